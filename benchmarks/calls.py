"""One 3x3 call, a cold search, and starting up."""

import os
import subprocess
import sys
from functools import cache, partial
from operator import eq

import pyspiel
from easyAI import Negamax
from easyAI.AI import TranspositionTable
from open_spiel.python.algorithms.minimax import alpha_beta_search

import tictactoe_rs as ttt
from tictactoe_rs import _native, reference

from .easyai import Game
from .measure import faster, in_turns, within


def run():
    one_call()
    cold_search()
    start_up()


def one_call():
    boards = [board for board in ttt.positions() if not board.is_over]
    texts = [board.notation.replace("/", "") for board in boards]
    expected = list(map(reference.best_move, texts))
    table = dict(zip(texts, expected, strict=True))

    def from_dict(text):
        return table[text]

    def calls(function, arguments, check=expected.__eq__):
        return lambda: [function(each) for each in arguments], check

    def are_legal(moves):
        return "illegal" not in map(ttt.grade, boards, moves)

    contenders = [
        calls(cache(from_dict), texts),
        calls(from_dict, texts),
        calls(Negamax(9, tt=TranspositionTable()), list(map(Game, boards)), are_legal),
        calls(ttt.best_move, texts),
        calls(ttt.best_move, boards),
    ]
    cached, in_dict, easy, *both = (seconds / len(boards) for seconds in in_turns(contenders, 100))
    for name, ours in zip(["`best_move(str)`", "`best_move(Board)`"], both, strict=True):
        within(name, ours, "`functools.cache` hit", cached, 1.25)
        within(name, ours, "dict behind a function", in_dict, 1)
        faster(name, ours, "easyAI, warm table", easy, 10)


def cold_search():
    game, empty = pyspiel.load_game("tic_tac_toe"), ttt.Board()
    contenders = [
        (lambda: alpha_beta_search(game), lambda result: result[0] == 0),
        (lambda: _native._searched_best_move(empty), partial(eq, 0)),
        (lambda: _native._searched_analysis(empty, tuned=False), ttt.analyze(empty).__eq__),
        (lambda: reference.best_move("." * 9), partial(eq, 0)),
    ]
    peer, tuned, plain, in_python = in_turns(contenders, 10)
    faster("cold search of 3x3, tuned", tuned, "OpenSpiel alpha-beta", peer, 100)
    faster("cold search of 3x3, plain negamax", plain, "OpenSpiel alpha-beta", peer, 100)
    faster("cold search of 3x3, tuned", tuned, "`reference`", in_python)


def start_up():
    environment = {**os.environ}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def seconds(statements):
        code = (
            f"import sys, time; started = time.perf_counter(); {statements}; "
            "print(time.perf_counter() - started); assert not {'rich', 'numpy'} & {*sys.modules}"
        )
        command = [sys.executable, "-c", code]
        return min(float(subprocess.check_output(command, env=environment)) for _ in range(30))

    ours = seconds("import tictactoe_rs; assert tictactoe_rs.best_move('XX.OO....') == 2")
    within(
        "import and first `best_move`", ours, "`import argparse`", seconds("import argparse"), 0.5
    )
