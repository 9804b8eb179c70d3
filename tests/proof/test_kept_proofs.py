"""The proofs in proofs/, which a source distribution leaves out."""

import re
from pathlib import Path

import pytest

import tictactoe_rs as ttt
from second_checker import Checker

ROOT = Path(__file__).parents[2]
PATHS = sorted(ROOT.glob("proofs/*.proof"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_each_proves_a_win_on_the_board_in_its_name(path):
    width, height, k = map(int, re.findall(r"\d+", path.name))
    proof = ttt.Proof.load(path)
    assert (proof.board, proof.value) == (ttt.Board.empty(width, height, k=k), 1)
    assert path.stat().st_size <= 25_000_000
    page = (ROOT / "docs/reference/results.md").read_text("utf-8")
    assert re.search(rf"`{path.name}` \| [^|]* \| {proof.nodes:,} \|", page)


@pytest.mark.skipif(not PATHS, reason="it needs a clone")
def test_the_smallest_passes_a_second_checker():
    assert Checker(min((path.read_bytes() for path in PATHS), key=len)).value == 1


@pytest.mark.skipif(not PATHS, reason="it needs a clone")
def test_the_parts_for_11x11_win_against_every_reply_but_the_one_beside_the_centre():
    start = ttt.Board.empty(11).play("f6")
    proofs = [ttt.Proof.load(path) for path in ROOT.glob("proofs/11x11-k5-unfinished/*.part")]
    assert {proof.value for proof in proofs} == {1}
    closed = {proof.board.canonical() for proof in proofs}
    replies = {start.play(cell).canonical() for cell in start.legal_moves}
    assert replies - closed == {start.play("f5").canonical()}
