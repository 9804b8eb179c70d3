"""`prove` and `Proof`, as users call them."""

import pickle
import random
import zlib

import pytest

import tictactoe_rs as ttt
from helpers import crowded, played, posix_only, sampled
from second_checker import Checker
from tictactoe_rs import Board, Proof, ProofError, Solver

LARGE = [
    (played(Board.empty(15), "h8 a1 i8 a3 h9 o15 i10 o1"), 1),
    (played(Board.empty(15), "h8 a1 i8 a3 j8 o15 k8"), -1),
    (played(Board.empty(26), "m13 a1 n13 a3 o13 z26"), 1),
    (Board.empty(12, k=11), 0),
    (played(Board.empty(20, k=14), "j10"), 0),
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
    assert ttt.audit(ttt.prove(Board()).move, sample_time=0).unbeatable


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


def test_a_dead_draw_past_64_cells_has_a_proof():
    board = ttt.Game(Board.empty(3, 22, k=22), "a1 a2 b1 b2 c1 c2").board
    proof = ttt.prove(board)
    assert (proof.value, Checker(bytes(proof)).value) == (0, 0)
    assert proof.move(board) in board.legal_moves
