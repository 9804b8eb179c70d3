import random
import signal
import threading

import pytest

import tictactoe_rs as ttt
from helpers import cases, cells, colours_swapped, posix_only, random_position, rows
from tictactoe_rs import Board, reference

HARD = Board.empty(8)
EXACT = [ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze]


@pytest.mark.parametrize(
    ("width", "height", "k", "value"),
    [
        (4, 3, 3, 1),
        (4, 4, 4, 0),
        (5, 4, 4, 0),
        (5, 5, 4, 0),
        (6, 5, 4, 1),
        (6, 6, 5, 0),
        (7, 7, 5, 0),
        (8, 4, 4, 0),
    ],
)
def test_proves_the_known_values(width, height, k, value):
    assert ttt.solve(Board.empty(width, height, k=k)) == value
    assert ttt.solve(Board.empty(height, width, k=k, turn="O")) == value


@pytest.mark.parametrize(
    ("width", "height", "k", "plies"), [(4, 3, 3, 7), (4, 4, 3, 5), (6, 5, 4, 11), (6, 6, 4, 11)]
)
def test_finds_the_known_distances(width, height, k, plies):
    board = Board.empty(width, height, k=k)
    for _ in range(plies):
        board = board.play(ttt.best_move(board))
    assert board.winner == "X"


def test_agrees_with_the_brute_force_endgames():
    for case in cases("endgames.csv"):
        board = Board(case["board"], k=int(case["k"]))
        value, best, analysis = int(case["value"]), cells(case["best"]), ttt.analyze(board)
        assert (ttt.solve(board), ttt.best_moves(board), ttt.best_move(board)) == (
            value,
            best,
            best[0],
        )
        assert tuple(move.move for move in analysis if move.value == value) == cells(
            case["optimal"]
        )
        assert {move.plies for move in analysis if move.move in best} == {
            int(case["plies"]) if value else None
        }


def test_no_rotation_reflection_or_colour_changes_an_opening_s_value():
    for case in cases("openings.csv"):
        board = Board(case["board"], k=int(case["k"]))
        images = [rows(board), rows(board)[::-1], [row[::-1] for row in rows(board)]]
        images += [list(zip(*image, strict=True)) for image in images]
        boards = [colours_swapped(board), *(Board(image, k=board.k) for image in images)]
        assert {ttt.solve(image) for image in boards} == {int(case["value"])}, case


@pytest.mark.parametrize(
    ("width", "height", "k"), [(4, 3, 3), (4, 4, 4), (3, 6, 4), (5, 5, 4), (8, 8, 5), (21, 3, 5)]
)
def test_agrees_with_the_reference(width, height, k):
    rng = random.Random(k)
    for turn in "XO" * 4:
        board = random_position(Board.empty(width, height, k=k, turn=turn), width * height - 6, rng)
        assert len(board.legal_moves) <= 8
        scores = reference.scores(rows(board), turn=board.turn, k=k)
        assert {move.move: move.score for move in ttt.analyze(board)} == scores


@pytest.mark.parametrize("function", EXACT)
def test_a_timeout_gives_no_answer_and_spoils_no_later_one(function):
    with pytest.raises(ttt.SearchTimeout, match=r"0\.02 s"):
        function(HARD, time_limit=0.02)
    assert ttt.solve(Board.empty(6, 5, k=4), time_limit=float("inf")) == 1


@pytest.mark.parametrize("function", [*EXACT, ttt.search])
@pytest.mark.parametrize("limit", [-1, float("nan"), -(10**400)], ids=["negative", "nan", "huge"])
def test_a_bad_time_limit_is_refused_on_any_board(function, limit):
    for board in (".........", HARD):
        with pytest.raises(ValueError, match="time_limit"):
            function(board, time_limit=limit)


@posix_only
@pytest.mark.parametrize("function", [ttt.solve, ttt.search])
def test_ctrl_c_from_another_thread_stops_an_endless_search(function):
    # The timer's thread can run only if the search has released the GIL.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        function(HARD, time_limit=60)


def test_search_labels_an_estimate_and_a_proof():
    estimate = ttt.search(HARD, time_limit=0.05)
    assert estimate.value is None
    assert estimate.move in HARD.legal_moves
    assert estimate.nodes > 0
    won = Board.empty(6, 5, k=4)
    proof = ttt.search(won, time_limit=60)
    assert (proof.value, ttt.grade(won, proof.move)) == (1, "best")


def test_a_value_from_a_hurried_search_is_right_and_its_move_keeps_it():
    proven = set()
    for case in cases("openings.csv"):
        board = Board(case["board"], k=int(case["k"]))
        for nodes in (1, 400, 4000):
            result = ttt.search(board, time_limit=None, nodes=nodes)
            proven.add(result.value is not None)
            if result.value is not None:
                assert result.value == int(case["value"]) == -ttt.solve(board.play(result.move))
    assert proven == {True, False}


def test_with_no_time_search_still_wins_in_one_and_blocks():
    rng, seen = random.Random(1), set()
    for _ in range(300):
        board = random_position(HARD, rng.randrange(12, 36, 2), rng)
        passed = Board(rows(board), turn="O")
        wins, blocks = ([m for m in b.legal_moves if b.play(m).winner] for b in (board, passed))
        assert ttt.search(board, time_limit=0).move in (wins or blocks or board.legal_moves)
        seen.add((bool(wins), bool(blocks)))
    assert len(seen) == 4


@pytest.mark.parametrize("limit", [0, 0.003, 0.03])
@pytest.mark.parametrize(
    ("board", "defences"),
    [
        ("...O..../......../.OOOX.../..XXO.../..XOX.../..X...../..XX..../..O.....", (13, 41)),
        ("......../......../...X..../..XOX.../...OXX../....O.../......../.O......", (10, 46)),
        ("......XX../.O......../........../..........", (5, 8)),
    ],
)
def test_search_still_stops_a_fork_in_a_lost_game(board, defences, limit):
    assert ttt.search(board, time_limit=limit).move in defences
