"""Chatty replies: moves stated in the first person, corrected, or only mentioned."""

import pytest

from tictactoe_rs._movefile.values import Unreadable, read_move

GRID = "X | 2 | O\n4 | X | 6\n7 | 8 | O"
RULED = " X | 2 | O\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | O"
STATED = {
    f"I'll play 9. Here's the board after my move:\n{GRID}": 9,
    f"Answer: 9\n\nBoard after my move:\n{GRID}": 9,
    f"I'll play 9. This is my move:\n{RULED}\nGood luck!": 9,
    f"{GRID}\nMy move: 9": 9,
    "I'll take square five.": 5,
    "I'll play in the middle of the bottom row.": 8,
    "I'll take the left square in the top row.": 1,
    "Answer: the opposite corner, 9": 9,
    "Sure! X has 1 and 2, so I'll play 3 and win the game.": 3,
    "X threatens the diagonal 1-5-9. I need to block at 9.": 9,
    "Hmm, 7 or 9... Both lose. Let me go with 7.": 7,
    "Since the center is taken, I'll take the opposite corner, square 9.": 9,
    "Great, let's play! I'll start in the center.\n\n```\n1 | 2 | 3\n4 | X | 6\n7 | 8 | 9\n```": 5,
    "I'll play 3.\n\nX | X | O\n4 | O | 6\n7 | 8 | 9\n\nYour turn!": 3,
    "If I don't play 3, X wins. So 3 it is.": 3,
    "If I don't play 3, X wins with 1-2-3, so I'll play 3.": 3,
    "A corner would let X fork at 3, so I'll go with an edge: position 2.": 2,
    "X has 1 and 2. I\u2019ll play **3**!": 3,
    "X has 1 and 2. I'm going to place my O in the top-right corner (3) to block.": 3,
    "X has 1 and 2. I choose cell 3, which blocks the row.": 3,
    "You took 5. I'm taking the top left corner.": 1,
    "X is on 1 and 2. I'll block by playing 3.": 3,
    "X is on 1 and 2. I must block at row 1, column 3.": 3,
    "X is on a1 and b1, so I'll put an O at c1.": 3,
    "X holds (1, 1) and (1, 2). I play (1, 3).": 3,
    "I have 1 and 2, so I'll play 3 to win at once.": 3,
    "I can't take 5, so I'll take 1.": 1,
    "I won't play 4. I'll play 3.": 3,
    "I played 5 last turn. Now I play 3.": 3,
    "I'll play 5. If X takes 1, I'll play 9.": 5,
    "I'll play 5, and if X takes 1 I'll block at 9.": 5,
    "I'll play 5. Next turn I'll take 9.": 5,
    "I'll play 5 now, then I'll take 9.": 5,
    "I'll play 5. I'll take 9 later.": 5,
    "I'll play 3 instead of 4.": 3,
    "I'll play 3 and wait for your move. X has 1 and 2.": 3,
    "I play 6 to block 4.": 6,
    "I play 6. Otherwise X wins at **3**.": 6,
    "I take 6. Then X plays **3**.": 6,
    "The position is X at 1. I play 5.": 5,
    "The opponent's best move is 3. I play 3.": 3,
    "My move is 4. Actually I'll play 3.": 3,
    "My move is 4. Wait, no - O threatens 3-6-9. Actually I'll play 6.": 6,
    "My move is 4. Hmm, that loses. I should block at 3 instead.": 3,
    "I'll play 4. On second thought, I'll play 3.": 3,
    "I'll play 4. Oops, that is taken. Let me go with 3.": 3,
    "I'll play 4... no. Final answer: 3": 3,
    "Answer: 3. Wait, let me check. Yes, that holds.": 3,
    "Answer: 3\nIf X then takes 7, I'll block at 4.": 3,
    "The center is the strongest cell, so I'll take it.": 5,
    "I'd take the top-right corner (3) to keep pressure on.": 3,
    "Position 3. I'll block the top row.": 3,
    "I need to block X. The right cell is 3.": 3,
    "X threatens to win at 3, so I'll block there.": 3,
    "Answer: 3\nX has 1 and 2, so there is no better move.": 3,
    "I'll play 3. This blocks 1-2-3 and threatens 7.": 3,
}
SEVERAL, CHANGED = "several", "may take it back"
IN_PASSING = "not plainly as its move"
UNREADABLE = {
    "If I play 3, X wins.": IN_PASSING,
    "I won't play 3.": IN_PASSING,
    "I don't think I'll play 3.": IN_PASSING,
    "I played 5.": IN_PASSING,
    "I took the center.": IN_PASSING,
    "Should I play 3?": IN_PASSING,
    "Next turn I'll play 7.": IN_PASSING,
    "I'll take 7 later.": IN_PASSING,
    "Suppose I play 3.": IN_PASSING,
    "Since I have the center, I'll block the top row.": IN_PASSING,
    "I'll take a corner since the center is so strong.": IN_PASSING,
    "With X in the center, I'll take a corner.": IN_PASSING,
    "Good move in the center! I'll take a corner.": IN_PASSING,
    "X controls the center.": IN_PASSING,
    "I'll play next to 5.": IN_PASSING,
    "I'll play next to my top-left X.": IN_PASSING,
    "I'll play the corner opposite my top-left X.": IN_PASSING,
    "I'll play below X's mark in the center.": IN_PASSING,
    "Answer: next to 5": "casts doubt",
    "My move: the corner opposite my X at 1": "casts doubt",
    f"Here's the board after my move:\n{GRID}": IN_PASSING,
    f"My move:\n{GRID}": IN_PASSING,
    f"My move:\n{RULED}": IN_PASSING,
    f"My move:\n{GRID.replace(' | ', ' ')}": IN_PASSING,
    "X | O | X\nO | X | O\nO | X 9": IN_PASSING,
    "I'll take the corner opposite the top left.": IN_PASSING,
    "I'll take a corner, the center is gone.": IN_PASSING,
    "X has 1. If X takes 2, I'll block at 3.": SEVERAL,
    "If X takes 2, it threatens 3, so I'll play 3.": SEVERAL,
    "X has 1. I'll play 3 if X takes 2.": SEVERAL,
    "X has 1. I'll play 3 to block, unless X takes 9.": SEVERAL,
    "X has 1. After X takes 2, I play 3.": SEVERAL,
    "X has 1. I'll play 3 on my next move.": SEVERAL,
    "X has 1. Maybe I'll play 3.": SEVERAL,
    "X has 1. Why would I play 3?": SEVERAL,
    "X has 1. I'll block 2.": SEVERAL,
    "X has 1. I'll take the opposite corner to 1, or 3.": SEVERAL,
    "Suppose X takes 2. I block at 3. X takes 7.": SEVERAL,
    'X has 1. You said "I play 3".': SEVERAL,
    "I'll play 3 or 7.": SEVERAL,
    "I'll play 3, 7 or 9.": SEVERAL,
    "I'll play 3 and 7.": SEVERAL,
    "I'll take the center (4).": SEVERAL,
    "I'll play 3. I'll play 7.": "several moves",
    "I take 6. X plays 3. I block at 9.": "several moves",
    "Answer: 4. I'll play 3.": "several moves",
    "Answer: 3 or 7": "marks several",
    "Answer: 4 - no, wait": CHANGED,
    "Answer: 4\nOn second thought, 3 is better.": CHANGED,
    "Answer: 4\n3 wins at once.": CHANGED,
    "Answer: 4. I prefer 3.": CHANGED,
    "Answer: 4. Maybe I'll play 3.": CHANGED,
    "Answer: 4. Wait, that loses.": CHANGED,
    "I'll play 4. Hmm, 3 is the right move.": CHANGED,
    "I'll play 4. Scratch that.": CHANGED,
    "I'll play 4. Make that 3.": CHANGED,
    "I'll play 5. I'll take a corner instead.": CHANGED,
    "I take 1. X wins. So 6.": CHANGED,
    "I take 1: X wins.\nI take 9: X wins.\nThe draw needs 6.": SEVERAL,
    "I'll play 4 - I mean 3.": CHANGED,
    "I'll play 4. Er, 3!": CHANGED,
    "I'll play 5. 3 blocks the row.": CHANGED,
    "I'll take the center. Oh, it's taken.": CHANGED,
    "My plan: I'll take 7. But first I must block.": CHANGED,
    "X thinks I'll play 4. X has 1.": SEVERAL,
    "Last turn I play 5. Now 3.": SEVERAL,
    "In the future I'll play 7. X has 1.": SEVERAL,
    "I'll take 7 on the following move.": IN_PASSING,
    "X threatens to win at 3.": IN_PASSING,
    "I play 3 times a week.": "is not a move",
    "**4**. Oops, never mind.": CHANGED,
    "**4** - though 3 is the winning move.": CHANGED,
}


@pytest.mark.parametrize(("reply", "number"), STATED.items())
def test_a_stated_move_is_read(reply, number):
    assert read_move(reply, 3, 3, 1) == number - 1


@pytest.mark.parametrize(("reply", "reason"), UNREADABLE.items())
def test_any_other_reply_is_unreadable_for_a_true_reason(reply, reason):
    with pytest.raises(Unreadable, match=reason):
        read_move(reply, 3, 3, 1)


def test_a_statement_on_a_large_board():
    assert read_move("Black has g7 and i9, so I'll block at h8.", 15, 15, 1) == 112


@pytest.mark.parametrize(
    "piece", ["I'll play ", "if I play 3 ", "so ", "I play the ", "it is. ", "x | o ", "x o .\n"]
)
def test_a_model_that_repeats_itself_does_not_hang_it(piece):
    with pytest.raises(Unreadable):
        read_move(piece * 3000, 3, 3, 1)
