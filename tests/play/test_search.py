"""`search` and `rank`."""

import json
import pickle
import random
from itertools import pairwise

import pytest

import tictactoe_rs as ttt
from helpers import (
    cases,
    cells,
    linux_only,
    played,
    python,
    random_position,
    rows,
)
from tictactoe_rs import Board, _native, bots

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
HARD = Board.empty(8)


def by_nodes(function, board, nodes, **keywords):
    return function(board, nodes=nodes, time_limit=None, **keywords)


def urgent_positions(width, height, k):
    """Positions in which a side could win in one, with the moves that must follow."""
    rng = random.Random(k)
    for _ in range(12):
        board = Board.empty(width, height, k=k)
        while not board.is_over:
            wins, blocks = _native._wins(board), _native._blocks(board)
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
