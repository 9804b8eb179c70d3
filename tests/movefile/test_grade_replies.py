"""Finding the move in a model's reply."""

import pytest

import tictactoe_rs as ttt
from tictactoe_rs._movefile.values import Unreadable, read_move

# Each names cell 6, which is row 2, column 3.
REPLIES = [
    "Place X at row 2, column 3 to complete the middle row.",
    "I play 6. This blocks the right column.",
    "Position 6 wins in 1 move.",
    "Position 6 wins in one move.",
    "6 wins in just two moves.",
    "Cell 6 wins in a single move.",
    "6 wins in 3.",
    "Cell 6, which leaves 1 way out.",
    "4 and 5 are X's.\nPosition: c2",
    "4 and 5 are X's.\n#### **c2**",
    "**6**",
    "`6`",
    "_6_",
    "6.",
    '"6"',
    "(6)",
    "[6]",
    "[[6]]",
    "six",
    "```\n6\n```",
    "Answer: 6",
    "**Answer:** 6",
    "**Answer: 6**",
    "answer = 6",
    "Move: c2",
    "The answer is 6.",
    "The best move is 6, because it blocks 4 and 5.",
    "Cell 6",
    "I play 6.",
    "I'll take square 6!",
    "My move is 6",
    "I place my O at position 6 to block.",
    "O to 6",
    "6 is best.",
    "6 (middle right)",
    "On a 3x3 board I need 3 in a row, so I choose 6.",
    r"\boxed{6}",
    r"$\boxed{\text{c2}}$",
    r"\[ \boxed{(2, 3)} \]",
    r"X holds 4 and 5, so $\boxed{6}$ stops 4-5-6.",
    "<answer>6</answer>",
    "<MOVE>\n(2, 3)\n</MOVE>",
    "<reasoning>1 or 9?</reasoning><answer>6</answer>",
    "<think>Answer: 1? No, 9.</think>\n6",
    "1 or 9.</think>6",
    "Answer: 6\nCan X win after that? No.",
    '{"move": 6}',
    '{"move": "c2"}',
    '{"move": [2, 3]}',
    "{'row':2,'column':3}",
    '{"col": 3, "row": 2}',
    '{"row": 2, "why": "1 or 9 loses", "col": 3}',
    '{"move": {"row": 2, "col": 3}}',
    '{"reasoning": "X has 4 and 5. If I take 1, I lose", "move": 6}',
    '{"move": 6, "reasoning": "blocks 4, 5 but not 1", "confidence": 0.9}',
    'Sure, 1 is bad:\n```json\n{\n  "row": 2,\n  "column": 3\n}\n```',
    "row 2, column 3",
    "Row: 2\nColumn: 3",
    "column 3, row 2",
    "row=2 col=3",
    "r2c3",
    "second row, third column",
    "the 3rd column of the 2nd row",
    "middle row, right column",
    "middle right",
    "Center-Right",
    "I take the right middle square.",
    "I play at (2, 3).",
    "I choose C2.",
    "X has 4 and 5. Cell 1 loses, and so does 9.\n\nFinal answer: 6",
    "X has 4 and 5.\n\n**Final Answer:**\n\n6",
    "4 and 5 are X's.\n### Final answer\n6",
    "4 and 5 are X's.\nPosition: 6",
    "I could take 1 or 9, but a block comes first. **6**",
    "I play **6** because 4 and 5 are taken.",
    '{"action": {"position": 6}}',
    "1. X has 4.\n2. X has 5.\n#### 6",
    "Answer: 6. It blocks 4 and 5.",
    "Answer: 6\nExplanation: X has 4 and 5.",
    "Answer: 6 (blocks 4 and 5)",
    "Your move: 5\nMy move: 6",
    "Answer: 1. Wait, that loses to 6. Final answer: 6",
    "X has 4 and 5, so I play **6**.",
    "**4** and **5** are X's. Therefore I play **6**.",
    "Cell **1** loses.\nCell **9** loses.\n\n**6**",
    "**6** - it blocks 4 and 5.",
    "**Analysis:** X has 4 and 5.\n**Move:** row 2, column 3",
]
NO_MOVES = [
    "I win in 1 move.",
    "X wins in 3.",
    "X wins in three.",
    "It wins in the top left.",
    "I complete the top row.",
    "I play 3 in the middle row.",
    "",
    "NA",
    "top",
    "a corner",
    "middle row",
    "row 2",
    "I resign.",
    "3 or 6",
    "Either 3 or 6.",
    "1, 3, 7",
    "cells 1, 3",
    "X has 4 and 5, so 6 blocks.",
    "I could play 3, but 6 is better.",
    "top left or bottom right",
    "the centre or a corner",
    "**3** or **6**",
    "**3**, **6**",
    "Options:\n- **3**\n- **6**",
    "**4** is taken, so 6.",
    "If X plays **3**, I lose.",
    "Answer: 3 or 6",
    "Answer: 3, 7",
    "Answer: not 5",
    "Answer: 3. Wait, that loses; 6 is needed.",
    "Move: 3\nMove: 6",
    r"\boxed{3} or \boxed{6}",
    r"\boxed{3}. Final answer: 6",
    "<answer>3</answer><answer>6</answer>",
    '{"move": null, "tokens": 6}',
    '{"x": 1, "y": 2}',
    '{"row": 2}',
    '{"moves": [1, 3]}',
    "<think>I play 6",
    "Not 5.",
    "I can't play 5.",
    "Cell 5 is taken.",
    "You played 5.",
    "X is in the centre.",
    "I have 2 options.",
    "Error 429",
    "Error: 5",
    "2.5",
    "6%",
    "centre (cell 4)",
    "X plays **3**. So 6.",
    "#### 1. Analysis\nX has 4 and 5.",
    "Answer:\n1. Look at the rows.\n2. X has 4; block at 6.",
    "The opponent's best move is 3. So 7.",
    "The best move is 3. I play 7.",
    "The game is over in 3 moves.",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_with_one_answer(reply):
    assert read_move(reply, 3, 3, 1) == 5


@pytest.mark.parametrize("reply", NO_MOVES)
def test_a_reply_is_never_guessed_at(reply):
    with pytest.raises(Unreadable):
        read_move(reply, 3, 3, 1)


def test_every_place_in_words():
    places = "top left,top,top right,left,the centre,right,lower-left corner,bottom,bottom_right"
    for cell, words in enumerate(places.split(",")):
        words += " middle" * (cell % 2)
        assert [read_move(words, 3, 3, first) for first in (0, 1)] == [cell, cell]


def test_numbers_follow_the_numbering_and_ordinals_do_not():
    replies = ["Answer: 5", "row 1, column 2", "second row, third column", "**c2**"]
    assert [read_move(reply, 3, 3, 0) for reply in replies] == [5] * 4


def test_larger_boards():
    board = ttt.Board.empty(15)
    for reply, name in [("Answer: H8", "h8"), ("centre", "h8"), ("I play o15.", "o15")]:
        assert read_move(reply, 15, 15, 1) == board.cell(name)
    assert read_move("bottom right", 4, 3, 1) == 11
    with pytest.raises(Unreadable):
        read_move("the centre", 4, 4, 1)


def test_a_marked_answer_off_the_board_is_a_move():
    assert {read_move(reply, 3, 3, 1) for reply in ("Answer: 10", "**d4**", "row 0, col 1")} == {-1}


@pytest.mark.parametrize("piece", ["`", "*", "{", " ", "\\text_", "\\boxed{", "<answer>", "'row':"])
def test_a_model_that_repeats_itself_does_not_hang_it(piece):
    for reply in (f"Answer: a{piece * 30}?", piece * 20_000):
        with pytest.raises(Unreadable):
            read_move(reply, 3, 3, 1)
