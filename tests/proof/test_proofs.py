"""`Solver`, `best_line`, `prove` and `verify`, as users call them."""

import json
import pickle
import random
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import tictactoe_rs as ttt
from helpers import cases, posix_only
from second_checker import Checker
from tictactoe_rs import Board, Proof, ProofError, Solver, cli

HARD = Board.empty(9, 7, k=5)


def after(board, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        board = board.play(move)
    return board


def sampled(name, step):
    return [
        (Board(row["board"], k=int(row["k"])), int(row["value"])) for row in cases(name)[::step]
    ]


def crowded(free, seed):
    """A 9x9 game with no winner, whose live cells fit the small prover."""
    rng, board = random.Random(seed), Board.empty(9, k=5)
    while len(board.legal_moves) > free:
        children = (board.play(move) for move in rng.sample(board.legal_moves, free))
        quiet = (c for c in children if not any(c.play(m).winner for m in c.legal_moves))
        board = next(quiet, Board.empty(9, k=5))
    return board


LARGE = [
    (after(Board.empty(15), "h8 a1 i8 a3 h9 o15 i10 o1"), 1),
    (after(Board.empty(15), "h8 a1 i8 a3 j8 o15 k8"), -1),
    (after(Board.empty(26), "m13 a1 n13 a3 o13 z26"), 1),
    (Board.empty(12, k=11), 0),
    (after(Board.empty(20, k=14), "j10"), 0),
]


def assert_plays_for_its_value(proof, rng):
    other = "O" if proof.board.turn == "X" else "X"
    for side in {1: [proof.board.turn], 0: "XO", -1: [other]}[proof.value]:
        board = proof.board
        while not board.is_over:
            is_own = board.turn == side
            board = board.play(proof.move(board) if is_own else rng.choice(board.legal_moves))
        plies = sum(map(bool, board)) - sum(map(bool, proof.board))
        assert plies <= proof.depth or proof.value == 0
        assert board.winner == side or (board.winner is None and proof.value == 0)


def test_proofs_have_the_recorded_values_and_pass_a_second_checker():
    rng, values = random.Random(1), set()
    for board, value in sampled("endgames.csv", 6) + sampled("openings.csv", 8):
        proof = ttt.prove(board)
        assert (proof.board, proof.value) == (board, value)
        assert proof.nodes > 300 or Checker(bytes(proof)).value == value
        assert_plays_for_its_value(proof, rng)
        values.add(value)
    assert values == {1, 0, -1}


@pytest.mark.parametrize(("board", "value"), LARGE, ids=range(len(LARGE)))
def test_large_boards_have_proofs(board, value):
    proof = ttt.prove(board)
    assert proof.value == value
    assert proof.nodes > 50 or Checker(bytes(proof)).value == value
    assert_plays_for_its_value(proof, random.Random(2))


def test_crowded_large_boards_have_proofs():
    for seed in range(8):
        board = crowded(44 + seed, seed)
        proof = Solver(threads=2).prove(board)
        assert proof.value == ttt.solve(board)
        assert_plays_for_its_value(proof, random.Random(seed))


def test_both_checkers_refuse_the_same_changes():
    rng, data, verdicts = random.Random(3), bytes(ttt.prove(Board.empty(4, 3, k=3))), set()
    for _ in range(300):
        body = bytearray(data[:-4])
        body[rng.randrange(34, len(body))] = rng.randrange(24)
        changed = bytes(body) + zlib.crc32(body).to_bytes(4, "little")
        accepted = []
        for checker in (Proof, Checker):
            try:
                accepted.append(checker(changed).value)
            except (ValueError, AssertionError, IndexError):
                accepted.append(None)
        assert accepted[0] == accepted[1]
        verdicts.add(accepted[0])
    assert verdicts == {1, None}


def test_a_proof_is_saved_loaded_and_pickled(tmp_path):
    proof = ttt.prove("X...O....")
    proof.save(tmp_path / "a.proof")
    for copy in (Proof.load(tmp_path / "a.proof"), pickle.loads(pickle.dumps(proof))):
        assert (copy.board, copy.value, bytes(copy)) == (Board("X...O...."), 0, bytes(proof))


def test_the_depth_is_that_of_the_longest_game():
    def longest(proof, board, winner):
        moves = (
            [proof.move(board)] if board.turn == winner and not board.is_over else board.legal_moves
        )
        return max((1 + longest(proof, board.play(move), winner) for move in moves), default=0)

    for text, winner in [
        ("XX.OO....", "X"),
        ("XO.......", "X"),
        ("XO..X....", "X"),
        ("XXXOO....", "X"),
    ]:
        proof = ttt.prove(text)
        assert proof.depth == longest(proof, proof.board, winner)


def test_a_proof_is_a_bot_that_never_loses():
    assert ttt.audit(ttt.prove(Board()).move).unbeatable


def test_a_proof_says_where_it_has_no_move():
    proof = ttt.prove(Board.empty(4, 3, k=3))
    with pytest.raises(ValueError, match="no win for O"):
        proof.move(proof.board.play(proof.move(proof.board)))
    with pytest.raises(ValueError, match="for 4x3 with k=3"):
        proof.move(Board())
    with pytest.raises(ttt.GameOverError):
        proof.move("XXX./OO../....")


def test_a_proof_that_would_take_too_much_memory_is_not_started():
    body = (
        b"tictactoe proof\n\x01\x1a\x1a\x03X\x00" + b"." * 676 + b"\x80\x80\x40" + b"\0\0" * 2**20
    )
    with pytest.raises(ProofError, match=r"not checked: that takes 3\d\d\d MiB"):
        Proof(body + zlib.crc32(body).to_bytes(4, "little"))


@posix_only
def test_an_endless_file_is_refused():
    with pytest.raises(ProofError, match="does not start as a proof"):
        Proof.load("/dev/zero")


def test_the_best_line_is_the_best_move_each_time_and_as_long_as_the_distance():
    for board, value in [*sampled("endgames.csv", 8), (Board(), 0), *LARGE[1:3]]:
        line = ttt.best_line(board)
        for ply, move in enumerate(line):
            assert move == ttt.best_move(after(board, line[:ply]))
        end = after(board, line)
        assert end.is_over
        assert value == (0 if end.winner is None else 1 if end.winner == board.turn else -1)
    assert len(ttt.best_line(Board.empty(6, 5, k=4))) == 11
    assert ttt.best_line("XXXOO....") == ()


@pytest.mark.parametrize(("memory", "threads"), [(1 << 20, 1), (1 << 62, 3)])
def test_a_solver_answers_as_the_functions_do(memory, threads):
    solver = Solver(memory, threads)
    opened = [after(Board.empty(6, 5, k=4), "c3 d3"), after(Board.empty(7, 4, k=4), "d2 d3 c3")]
    for board in [*opened, Board(), crowded(30, 1)]:
        for name in ("solve", "best_move", "best_moves", "analyze", "best_line"):
            assert getattr(solver, name)(board) == getattr(ttt, name)(board)


def test_a_solver_keeps_its_table():
    solver, board, stopped = Solver(), Board.empty(7, k=5), threading.Event()
    stopped.set()
    with pytest.raises(ttt.SearchTimeout):
        solver.solve(board, stop=stopped)
    assert solver.solve(board) == 0 == solver.solve(board, stop=stopped)


def test_threads_that_are_stopped_leave_the_answer_right():
    solver, board = Solver(threads=2), after(Board.empty(9, 4, k=4), "e2 e3 a1 d2")
    for limit in (0, 0.002, 0.01):
        with pytest.raises(ttt.SearchTimeout):
            solver.solve(Board.empty(9, 4, k=4), time_limit=limit)
    stop, reports = threading.Event(), []

    def progress(nodes, share):
        reports.append((nodes, share))
        stop.set()

    with pytest.raises(ttt.SearchTimeout, match="stopped"):
        solver.solve(Board.empty(9, 4, k=4), stop=stop, progress=progress)
    assert reports[0][0] > 0
    assert 0 <= reports[0][1] < 1
    assert solver.solve(board) == ttt.solve(board)


def test_calls_from_several_threads_may_share_a_solver():
    boards, values = zip(*sampled("openings.csv", 3), strict=True)
    with ThreadPoolExecutor(3) as pool:
        assert tuple(pool.map(Solver().solve, boards)) == values


def test_a_solver_refuses_bad_settings():
    for settings in ({"memory": 5}, {"threads": 0}, {"threads": 10**6}):
        with pytest.raises(ValueError, match=next(iter(settings))):
            Solver(**settings)
    with pytest.raises(TypeError, match="'limit'"):
        Solver().solve(HARD, limit=1)
    with pytest.raises(TypeError, match="progress"):
        Solver().solve(HARD, progress=1)


def test_the_commands_write_and_verify_a_proof(in_tmp, capsys):
    def run(*words):
        return cli.main(words), *capsys.readouterr()

    status, out, _ = run("solve", "XX.OO....", "--line", "--proof", "p", "--memory=1.5g", "--json")
    assert (status, json.loads(out)["plies"], json.loads(out)["line"]) == (0, 1, [3])
    status, out, _ = run("verify", "p", "--json")
    valid = {"valid": True, "board": Board("XX.OO....").notation, "value": 1}
    assert (status, json.loads(out)) == (0, valid)

    (in_tmp / "p").write_bytes((in_tmp / "p").read_bytes().replace(b"XX.", b"X.X"))
    status, out, err = run("verify", "p", "--json")
    assert (status, json.loads(out)["valid"], "checksum" in err) == (1, False, True)
    assert run("verify", "missing")[0] == run("solve", "--memory", "lots")[0] == 2
    assert run("solve", "--size", "9x7", "--proof", "no/such/folder")[0] == 2
    assert run("solve", "--size", "9x7", "--proof", "q", "--time-limit", "0")[0] == 3
    assert [path.name for path in in_tmp.iterdir()] == ["p"]
