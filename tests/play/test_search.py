"""`search`, `rank`, `stop=` and the levels."""

import asyncio
import json
import pickle
import random
import threading
from itertools import pairwise

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, cases, cells, linux_only, played, python, rows, tictactoe
from tictactoe_rs import Board, bots

EMPTY = Board.empty(15)
OPENING = played(EMPTY, ["b2", "h8", "n3"])
SIZES = [
    (3, 3, 3),
    (4, 4, 3),
    (8, 8, 5),
    (9, 9, 4),
    (15, 15, 5),
    (26, 3, 4),
    (20, 20, 6),
    (26, 26, 26),
]


def by_nodes(function, board, nodes, **keywords):
    return function(board, nodes=nodes, time_limit=None, **keywords)


def urgent_positions(width, height, k):
    """Positions in which a side could win in one, with the moves that must follow."""
    rng = random.Random(k)
    for _ in range(12):
        board = Board.empty(width, height, k=k)
        while not board.is_over:
            wins, blocks = bots._wins(board), bots._blocks(board)
            if wins or blocks:
                yield board, wins or blocks
            board = board.play(rng.choice(board.legal_moves))


@pytest.mark.parametrize("size", SIZES[:-1], ids=str)
def test_a_win_in_one_is_taken_and_a_loss_in_one_blocked(size):
    positions = random.Random(1).sample(list(urgent_positions(*size)), 12)
    players = [bots.Timed(0), *(bots.Level(level, seed=1) for level in range(2, 6))]
    for board, needed in positions:
        assert {player(board) for player in players} <= {*needed}
        assert ttt.rank(board, 3, time_limit=0)[0].move in needed


@pytest.mark.parametrize(("width", "height", "k"), SIZES)
def test_every_size_gets_a_legal_line_and_a_score(width, height, k):
    board = Board.empty(width, height, k=k)
    for _ in range(4):
        result = by_nodes(ttt.search, board, 2000)
        assert result.line[0] == result.move
        assert abs(result.score) < 1 if result.value is None else result.score == result.value
        played(board, result.line)
        board = board.play(result.move)


def test_the_first_move_is_the_centre_unless_a_seed_varies_it():
    assert ttt.search(EMPTY).move == 112
    for make in (lambda seed: bots.Timed(0.01, seed=seed), lambda seed: bots.Level(4, seed=seed)):
        openings = {EMPTY.cell_name(make(seed)(EMPTY)) for seed in range(12)}
        assert len(openings) > 3
        assert openings <= {column + row for column in "ghi" for row in "789"}
    assert len({bots.Timed(seed=seed)(Board()) for seed in range(12)}) > 3


def test_wins_of_up_to_15_plies_are_proven_and_their_lines_win():
    short = [case for case in cases("five-wins.csv") if int(case["plies"]) <= 15]
    assert len(short) == 37
    for case in short:
        board = played(EMPTY, cells(case["moves"]))
        result = by_nodes(ttt.search, board, 500_000)
        assert (result.value, played(board, result.line).winner) == (1, board.turn)


def test_a_proven_win_is_converted_against_the_player_itself():
    for case in cases("five-wins.csv")[:24:3]:
        board = played(EMPTY, cells(case["moves"]))
        winner = board.turn
        while not board.is_over:
            result = by_nodes(ttt.search, board, 500_000 if board.turn == winner else 5000)
            assert result.value in ([1] if board.turn == winner else [-1, None])
            board = board.play(result.move)
        assert board.winner == winner


def test_a_search_by_nodes_repeats_exactly_in_another_process():
    call = f"ttt.search({OPENING.notation!r}, nodes=20_000, time_limit=None, seed=-7)"
    result = eval(call)
    assert python(f"import tictactoe_rs as ttt; print({call})") == repr(result)
    assert (result.value, 19_000 < result.nodes <= 20_000) == (None, True)
    assert pickle.loads(pickle.dumps(result)) == eval(repr(result), vars(ttt)) == result
    assert json.loads(json.dumps(result.to_dict()))["line"] == list(result.line)


def test_threads_share_the_work_and_keep_proofs_sound():
    assert by_nodes(ttt.search, OPENING, 50_000, threads=3).depth > 3
    for case in cases("five-wins.csv")[18:24]:
        board = played(EMPTY, cells(case["moves"]))
        result = by_nodes(ttt.search, board, 2_000_000, threads=3)
        assert (result.value, ttt.solve(board.play(result.move))) == (1, -1)


def test_rank_gives_the_leading_moves_best_first():
    results = by_nodes(ttt.rank, OPENING, 20_000)
    assert len({result.move for result in results}) == 5
    assert all(first.score >= second.score for first, second in pairwise(results))
    assert len(ttt.rank(EMPTY, 1000, time_limit=0)) == 225
    exact = ttt.rank("XX./OO./...", 9)
    assert [(result.move, result.value) for result in exact[:2]] == [(2, 1), (5, 0)]
    assert [result.value for result in exact[2:]] == [-1] * 3


def test_rank_proves_that_ignoring_a_four_loses():
    board = played(EMPTY, ["d8", "c8", "e8", "a1", "f8", "o1", "g8"])
    block, *others = by_nodes(ttt.rank, board, 50_000, count=3)
    assert (board.cell_name(block.move), [other.value for other in others]) == ("h8", [-1, -1])


class StopSoon:
    """Is set from its third look on."""

    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 2


@pytest.mark.parametrize("board", [Board.empty(9, 7), OPENING], ids=["small", "large"])
def test_stop_acts_as_the_time_running_out(board):
    endless = {"time_limit": float("inf")}
    for function in (ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze):
        with pytest.raises(ttt.SearchTimeout, match="stopped"):
            function(board, stop=StopSoon(), **endless)
    with pytest.raises(ttt.SearchTimeout, match="stopped"):
        ttt.grade(board, 0, stop=StopSoon(), **endless)
    assert ttt.search(board, stop=StopSoon(), threads=2, **endless).value is None
    assert len(ttt.rank(board, stop=StopSoon(), **endless)) == 5
    assert bots.Level(6, time_limit=None)(board, StopSoon()) in board.legal_moves


def test_asyncio_can_stop_a_search_in_another_thread():
    async def main():
        stop = asyncio.Event()
        asyncio.get_running_loop().call_later(0.05, stop.set)
        return await asyncio.to_thread(ttt.search, OPENING, time_limit=None, stop=stop)

    assert asyncio.run(main()).move in OPENING.legal_moves


def test_a_stop_that_is_already_set_leaves_3x3_exact():
    stop = threading.Event()
    stop.set()
    assert ttt.best_move("XX.OO....", stop=stop) == 2
    assert ttt.search("X........", stop=stop).move == 4
    assert ttt.search(OPENING, stop=stop, time_limit=None).nodes < 200


def test_an_error_in_stop_reaches_the_caller():
    class Broken(StopSoon):
        def is_set(self):
            return super().is_set() and 1 / 0

    with pytest.raises(ZeroDivisionError):
        ttt.search(OPENING, time_limit=None, stop=Broken())


@pytest.mark.parametrize("function", [ttt.search, ttt.rank])
@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"nodes": 0}, ValueError, "nodes must be 1 or more, not 0"),
        ({"nodes": 1e4}, TypeError, "nodes must be an integer"),
        ({"threads": -1}, ValueError, "threads must be from 1 to 256"),
        ({"threads": True}, TypeError, "not bool"),
        ({"memory": 64}, ValueError, "in bytes"),
        ({"seed": "a"}, TypeError, "seed must be an integer"),
        ({"stop": True}, TypeError, "is_set"),
    ],
)
def test_bad_keywords_are_refused_on_any_board(function, keywords, error, cause):
    for board in (Board(), EMPTY):
        with pytest.raises(error, match=cause):
            function(board, **keywords)


@linux_only
def test_a_search_takes_memory_as_it_needs_it_and_no_more_than_it_may():
    code = f"""
import tictactoe_rs as ttt
def peak(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
board = ttt.Board({OPENING.notation!r})
ttt.search(board, nodes=100)
start = peak()
ttt.search(board, nodes=5000, memory=1 << 40)
short = peak()
ttt.search(board, nodes=600_000, time_limit=None, memory=2 << 20)
print(short - start, peak() - start)
"""
    short, bounded = map(int, python(code).split())
    assert (short < 1024, bounded < 2560) == (True, True)


def game(x, o, board=EMPTY):
    while not board.is_over:
        board = board.play((x if board.turn == "X" else o)(board))
    return board


@pytest.mark.parametrize("level", range(1, 6))
def test_a_seed_repeats_a_level_s_game(level):
    first, again, other = (
        game(*[bots.Level(level, seed=seed)] * 2, Board.empty(10)) for seed in (1, 1, 2)
    )
    assert rows(first) == rows(again) != rows(other)


@pytest.mark.parametrize("level", range(2, 6))
def test_each_level_beats_the_one_below_even_moving_second(level):
    pairs = [(bots.Level(level - 1, seed=seed), bots.Level(level, seed=seed)) for seed in range(8)]
    assert sum(game(*pair).winner == "O" for pair in pairs) > 4


def test_level_1_can_be_beaten_by_one_straight_line():
    def straight(board):
        return next((cell for cell in range(105, 120) if board[cell] is None), board.legal_moves[0])

    winners = {game(straight, bots.Level(1, seed=seed)).winner for seed in range(40)}
    assert winners == {"X", "O"}


def test_the_top_level_is_unbeatable_on_3x3():
    assert ttt.audit(bots.Level(6, seed=3)).unbeatable


@pytest.mark.parametrize(("level", "error"), [(0, ValueError), (7, ValueError), ("3", TypeError)])
def test_a_bad_level_is_refused_at_once(level, error):
    with pytest.raises(error, match="level must be"):
        bots.Level(level)


def test_the_search_command_names_its_move_and_what_is_known():
    arguments = ["search", "--size", "15x15", "--moves", "g8a1 h8,c1 (8,9) 225"]
    assert tictactoe(*arguments).stdout.splitlines()[1] == "X to move: a win with perfect play."
    result = json.loads(tictactoe(*arguments, "--json").stdout)
    assert list(result) == ["board", "turn", "move", "value", "score", "line", "depth", "nodes"]
    assert (result["move"] in (111, 115), result["line"][0]) == (True, result["move"])
    estimate = tictactoe("search", "--size", 15, "--nodes", 500).stdout
    assert estimate.startswith("h8 (cell 113)\nX to move: an estimate of ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search"], "give a BOARD"),
        (["search", "--size", "27"], "at most 26"),
        (["search", "--size", "15", "--threads", "999"], "threads must be"),
        (["search", "XXXOO...."], "the game is over"),
        (["best", "--moves", "a1 a1"], "move 2, 'a1', is on a taken cell"),
        (["solve", "--moves", "a1 d1"], "move 2, 'd1', is off the 3x3 board"),
        (["analyze", "--moves", "centre"], "move 1, 'centre', is not a move"),
        (["best", "XX.OO....", "--moves", "3 6"], "after the end of the game"),
        (["best", "--moves", "1,2"], "could be cells, or rows and columns"),
        (["best", "120000000", "--symbols", "1,2"], "three symbols"),
    ],
)
def test_a_bad_position_gets_one_line(arguments, cause):
    assert_refused(tictactoe(*arguments), cause)


def test_a_long_exact_search_says_how_to_get_an_estimate():
    done = tictactoe("best", "--size", 15, "--time-limit", 3.5)
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.startswith("Still searching.")
    assert done.stderr.count("`tictactoe search`") == 2
