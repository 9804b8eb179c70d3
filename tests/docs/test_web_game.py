"""The example's server, played over loopback."""

import asyncio
import json
import runpy
import threading
from contextlib import asynccontextmanager, closing
from pathlib import Path
from urllib.parse import urlencode

import pytest

import tictactoe_rs as ttt

EXAMPLE = runpy.run_path(Path(__file__).parents[2] / "examples/web_game.py")
DOUBLE_THREE = {"size": 15, "rule": "renju", "moves": "f8 a1 g8 c1 h9 e1 h10 g1"}
PATIENCE = 60  # seconds; only a failing test waits for them


@asynccontextmanager
async def sent(target):
    """Sends a request to a new server, and hangs up at the end of the block."""
    with closing(await asyncio.start_server(EXAMPLE["handle"], "127.0.0.1", 0)) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        with closing(writer):
            writer.write(f"GET {target} HTTP/1.1\r\n\r\n".encode())
            yield reader


async def fetch(target):
    async with sent(target) as reader:
        return (await reader.read()).decode().split("\r\n\r\n", 1)


def get(target):
    return asyncio.run(fetch(target))


def ask(query, **more):
    return get("/game?" + urlencode(query | more))[1]


def test_the_page_is_served_and_no_other_file():
    assert 'id="board"' in get("/?size=15")[1]
    assert "404" in get("/web_game.py")[0]


def test_taking_the_first_free_cell_loses_to_the_top_level():
    game = json.loads(ask({"level": 6}))
    assert ">b2</text>" in game["picture"]
    while game["status"] == "Your move, as X.":
        move = next(name for name in game["names"] if name not in game["state"]["moves"])
        game = json.loads(ask(game["state"], move=move))
        assert game["thinking"]
        game = json.loads(ask(game["state"]))
    assert game["status"] == "You lose."


def test_a_foul_is_shown_and_explained():
    assert json.loads(ask(DOUBLE_THREE))["picture"].count(">foul<") == 1
    assert ask(DOUBLE_THREE, move="h8").startswith("cell h8 is a foul: X may not make a double th")
    assert json.loads(ask(DOUBLE_THREE, rule="freestyle", move="h8"))["thinking"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("size=99", "26"),
        ("size=%E4%BA%94", "size must be a whole number"),
        ("size=" + "9" * 30, "26"),
        ("level=0", "level"),
        ("rule=chess", "chess"),
        ("rule=renju", "renju"),
        ("moves=b2b2", "taken"),
        ("moves=b2a1&move=a1", "a1 is"),
        ("moves=a1b1a2b2a3&move=c3", "over"),
        ("move=5", "names no cell"),
        ("move=<b>", "<b>"),
    ],
)
def test_a_bad_request_gets_its_cause_in_plain_text(query, cause):
    head, text = get(f"/game?{query}")
    assert "400 Bad Request" in head
    assert "text/plain" in head
    assert cause in text


def test_a_search_blocks_no_one_and_stops_when_the_browser_leaves(monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def slow_bot(board, stop):
        started.set()
        if stop.wait(PATIENCE):
            stopped.set()
        return board.legal_moves[0]

    async def visit():
        async with sent("/game?moves=b2"):
            assert await asyncio.to_thread(started.wait, PATIENCE)
            assert "200 OK" in (await fetch("/game"))[0]
            assert not stopped.is_set()
        assert await asyncio.to_thread(stopped.wait, PATIENCE)

    monkeypatch.setattr(ttt.bots, "Level", lambda level: slow_bot)
    asyncio.run(visit())
