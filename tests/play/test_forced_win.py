"""Wins by fours and by threats, against a search that knows only the rules."""

import random

import pytest

import tictactoe_rs as ttt
from helpers import sized
from tictactoe_rs import Board, Game, bots
from tictactoe_rs._native import _wins


def plainly_wins(board, known):
    """By fours alone, with every reply tried."""

    def is_four(after):
        replies = map(after.play, after.legal_moves)
        return not after.is_over and not _wins(after) and any(map(_wins, replies))

    if _wins(board) or board.is_over:
        return bool(_wins(board))
    if board not in known:
        known[board] = any(
            is_four(after) and all(plainly_wins(after.play(r), known) for r in after.legal_moves)
            for after in map(board.play, board.legal_moves)
        )
    return known[board]


def casual_positions(start, count, each=1):
    rng = random.Random(1)
    for seed in range(count):
        game, bot = Game(start), bots.Level(1, seed=seed)
        while not game.result:
            game.play(bot(game.board))
        yield from rng.sample(game.boards[-7:-1], each)


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-long"])
def test_wins_by_fours_agree_with_a_plain_search(rule):
    found = set()
    for board in casual_positions(Board.empty(9, rule=rule), sized(12, 150)):
        line = ttt.forced_win(board, time_limit=None)
        assert (line is not None) == plainly_wins(board, {}), board
        assert line is None or Game(board, line).result == board.turn
        found.add(line is None)
    assert found == {True, False}


@pytest.mark.parametrize("rule", ["freestyle", "renju", "caro"])
def test_wins_by_threats_include_those_by_fours_and_are_true(rule):
    only_by_threats = 0
    for board in casual_positions(Board.empty(8, rule=rule), sized(40, 100), each=6):
        line, by_fours = ttt.forced_win(board, "threats", time_limit=None), ttt.forced_win(board)
        assert line or not by_fours
        if line:
            assert Game(board, line).result == board.turn
            only_by_threats += not by_fours
            assert rule != "freestyle" or ttt.solve(board) == 1
    assert only_by_threats


def test_every_win_in_five_plies_is_a_win_by_threats():
    for puzzle in ttt.puzzles(Board.empty(7, k=4), 5, sized(10, 100), seed=2):
        assert ttt.forced_win(puzzle.board, "threats")


def test_none_is_never_a_lack_of_time():
    board = Game(Board.empty(15), "h8 h9 j10 i9 g9 i7 i8 g8 j7 j9 k9 k8").board
    assert ttt.forced_win(Board.empty(15), "threats", time_limit=0) is None
    with pytest.raises(ttt.SearchTimeout):
        ttt.forced_win(board, "threats", time_limit=0)


def test_bad_arguments_are_refused():
    with pytest.raises(ttt.ArgumentError, match="'fours' or 'threats'"):
        ttt.forced_win(Board(), "vcf")
    with pytest.raises(ttt.GameOverError):
        ttt.forced_win("XXXOO....")
