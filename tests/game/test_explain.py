"""What a move does, against definitions that look at every line."""

import random

import pytest

import tictactoe_rs as ttt
from helpers import random_position
from tictactoe_rs import Board, Game, explain


def lines_of(board):
    for row, column in (divmod(cell, board.width) for cell in range(len(board))):
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            places = [(row + n * down, column + n * right) for n in range(board.k)]
            if all(0 <= r < board.height and 0 <= c < board.width for r, c in places):
                yield {r * board.width + c for r, c in places}


def kind_by_definition(board, move, lines):
    free = set(board.legal_moves)

    def wins(marks):
        return free & {min(gaps) for line in lines if len(gaps := line - marks) == 1}

    def added_and_all(marks):
        return wins(marks | {move}) - wins(marks), wins(marks | {move})

    own = {cell for cell, mark in enumerate(board) if mark == board.turn}
    theirs = set(range(len(board))) - free - own
    (new, threats), (their_new, their_threats) = added_and_all(own), added_and_all(theirs)
    kinds = {
        "win": move in wins(own),
        "block": move in wins(theirs),
        "fork": new and len(threats) > 1,
        "block_fork": their_new and len(their_threats) > 1,
        "threat": new,
        "quiet": True,
    }
    return next(kind for kind, holds in kinds.items() if holds)


@pytest.mark.parametrize(("width", "height", "k"), [(3, 3, 3), (5, 4, 3), (6, 6, 4), (9, 8, 5)])
def test_the_kind_is_the_first_that_holds(width, height, k):
    start, rng, seen = Board.empty(width, height, k=k), random.Random(width), set()
    lines = list(lines_of(start))
    for _ in range(60):
        board = random_position(start, rng.randrange(len(start) * 2 // 3), rng)
        for move in board.legal_moves[:: len(start) // 24 + 1]:
            kind = explain(board, move).kind
            assert kind == kind_by_definition(board, move, lines), (board, move)
            seen.add(kind)
    assert len(seen) == 6


@pytest.mark.parametrize(
    ("board", "move", "kind", "cells", "text"),
    [
        ("XX./OO./...", "c1", "win", (0, 1, 2), "c1 wins."),
        ("XX./.O./...", 2, "block", (0, 1, 2), "c1 blocks the top row."),
        ("XO./.X./..O", (1, 0), "fork", (5, 6), "a2 makes two threats."),
        ("X../.O./..X", "c1", "block_fork", (1, 5), "c1 stops X making two threats there."),
        ("X../.O./...", "b1", "threat", (2,), "b1 threatens to complete the top row."),
        (".../.../...", "b2", "quiet", (), "b2 is a quiet move."),
        ("XX./.O./...", "c3", "quiet", (), "c3 is a quiet move, but X can win at c1."),
        (
            "XX./OO./...",
            "c2",
            "block",
            (3, 4, 5),
            "c2 blocks the middle row, but misses the win at c1.",
        ),
    ],
)
def test_the_cells_and_the_sentence(board, move, kind, cells, text):
    assert explain(board, move).to_dict() == {"kind": kind, "cells": list(cells), "text": text}


def test_a_win_that_is_left_to_the_opponent_is_always_told():
    text = "c3 is a quiet move, but misses the win at c1, and O can win at c2."
    assert explain("XX./OO./...", "c3").text == text
    for board in ttt.positions():
        for move in board.legal_moves:
            after = board.play(move)
            can_win = any(after.play(reply).winner for reply in after.legal_moves)
            assert (f"{after.turn} can win at" in explain(board, move).text) == can_win


def test_an_open_three_on_a_large_board():
    board = Game(Board.empty(15), "g8 a1 h8 a15").board
    assert explain(board, "i8") == ttt.Explanation(
        "quiet", (board.cell("f8"), board.cell("j8")), "i8 prepares two threats at once."
    )
    assert explain(board.play("i8"), "j8").kind == "block_fork"


@pytest.mark.parametrize(("board", "move"), [("X........", 0), ("X........", 9), ("XXXOO....", 8)])
def test_an_illegal_move_has_no_explanation(board, move):
    with pytest.raises(ttt.IllegalMoveError):
        explain(board, move)
