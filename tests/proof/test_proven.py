"""The bundled proof of 15x15, and the bot that plays it."""

import pickle
import random

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, played, sized, tictactoe
from tictactoe_rs import Board, bots
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs.cli.game.setup import Setup

EMPTY = Board.empty(15)


def test_the_checker_accepts_the_bundled_file_as_a_win_on_the_empty_board():
    proof = bots.Proven().proof
    assert isinstance(proof, ttt.Proof)
    assert (proof.board, proof.value) == (EMPTY, 1)
    assert len(bytes(proof)) < 3_000_000


def test_it_wins_after_each_first_reply_within_the_depth_of_the_proof():
    proven, defender = bots.Proven(), bots.Level(3, seed=1)
    opened = EMPTY.play(proven(EMPTY))
    assert len(opened.legal_moves) == 224
    for reply in opened.legal_moves[:: sized(16, 1)]:
        board = opened.play(reply)
        while not board.is_over:
            board = board.play((proven if board.turn == "X" else defender)(board))
        assert board.winner == "X"
        assert sum(map(bool, board)) <= proven.proof.depth


def test_it_keeps_the_side_that_starts_in_a_match():
    proven = pickle.loads(pickle.dumps(bots.Proven()))
    assert ttt.match(proven, bots.Random(seed=1), 4, EMPTY).as_x == (4, 0, 0)
    result = ttt.match(bots.Level(4, seed=1), proven, 3, Board.empty(15, turn="O"))
    assert (result.as_x, result.as_o, result.forfeits) == ((0, 0, 3), (0, 0, 0), {})


def test_it_refuses_what_the_proof_does_not_cover():
    proven = bots.Proven()
    with pytest.raises(ValueError, match="outside the proof"):
        proven(played(EMPTY, ["a1", "h8"]))
    with pytest.raises(ttt.BoardError, match="only the side that starts, which is X"):
        proven(EMPTY.play("h8"))
    for other in (Board(), Board.empty(15, k=6), Board.empty(20)):
        with pytest.raises(ttt.BoardError, match="15x15 with k=5 only"):
            proven(other)
    with pytest.raises(ttt.BoardError, match="15x15 with k=5 only"):
        ttt.match(proven, bots.Random())


def test_an_environment_takes_it_as_the_opponent_that_starts():
    gym = pytest.importorskip("tictactoe_rs.gym")
    rng, env = random.Random(1), gym.TicTacToeEnv(opponent="proven", side="O", size=15)
    _, info = env.reset(seed=1)
    reward, is_over = 0, False
    while not is_over:
        _, reward, is_over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
    assert reward == -1
    with pytest.raises(ttt.BoardError, match="only the side that starts"):
        gym.TicTacToeEnv(opponent="proven", side="X", size=15)


def test_the_command_plays_it():
    done = tictactoe("play", "--size", "15", "--x", "proven", "--o", "level2", "--seed", "1")
    assert "X wins" in done.stdout
    assert_refused(tictactoe("match", "proven", "random"), "15x15 with k=5 only")
    assert_refused(tictactoe("play", "--size", "15", "--o", "proven"), "only the side that starts")
    astray = tictactoe("play", "--size", "15", "--x", "proven", "--moves", "a1")
    assert_refused(astray, "outside the proof")


def test_it_plays_any_proof_of_a_win_on_an_empty_board():
    start = Board.empty(6, 5, k=4)
    proven = pickle.loads(pickle.dumps(bots.Proven(ttt.prove(start))))
    assert ttt.match("level4", proven, 6, start).as_o == (0, 0, 6)
    with pytest.raises(ttt.BoardError, match="6x5 with k=4 only, not 15x15 with k=5"):
        ttt.match(proven, "random", 2, EMPTY)
    for board in (Board(), Board("XX./OO./...")):
        with pytest.raises(ValueError, match="not of a win on an empty board"):
            bots.Proven(ttt.prove(board))
    with pytest.raises(TypeError, match="must be a Proof, not str"):
        bots.Proven("6x5.proof")


def test_the_command_plays_a_file(tmp_path):
    path, size = tmp_path / "6x5.PROOF", ["--size", "6x5", "-k", "4"]
    assert_refused(tictactoe("play", *size, "--x", path), "6x5.PROOF")
    ttt.prove(Board.empty(6, 5, k=4)).save(path)
    assert "X wins" in tictactoe("play", *size, "--x", path, "--o", "level4").stdout
    assert tictactoe("match", "level1", path, *size, "--games", 4, "--jobs", 2).returncode == 0
    assert_refused(tictactoe("play", "--x", path), "6x5 with k=4 only, not 3x3")
    assert_refused(tictactoe("play", *size, "--o", path), "only the side that starts")
    path.write_bytes(path.read_bytes()[:-1])
    assert_refused(tictactoe("play", *size, "--x", path), "the proof is not valid")


def test_the_game_offers_it_on_15x15_and_lets_it_start_every_game():
    setup = Setup(Numbering())
    setup.choose("Game", "Five in a row")
    assert setup.rows()["Level"].values[-1] == "proven"
    setup.choose("Level", "proven")
    session = setup.session()
    session.resign()
    session.rematch()
    assert (session.game.start, session.game.x) == (EMPTY, "proven")
    setup.choose("Game", "Any size")
    assert (setup.chosen["Level"], "proven" in setup.rows()["Level"].values) == ("6", False)
