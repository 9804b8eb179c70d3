"""A game in the browser, served with asyncio. Run it, and open the address it prints.

The page is web_game.html. Each request holds the whole game, so the server keeps nothing.
"""

import argparse
import asyncio
import json
import threading
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import parse_qsl

import tictactoe_rs as ttt

PAGE = Path(__file__).with_name("web_game.html")
DEFAULTS = {"size": "3", "rule": "freestyle", "level": "3", "moves": ""}
STATUS = {"X": "You win!", "O": "You lose.", "draw": "A draw."}


async def advance(query, stop):
    """Plays the computer's move if it is O's turn, or else the query's `move` if there is one."""
    state = {key: query.get(key, default) for key, default in DEFAULTS.items()}
    bot = ttt.bots.Level(number(state, "level"))
    game = ttt.Game(ttt.Board.empty(number(state, "size"), rule=state["rule"]), state["moves"])
    if computer_moves(game):
        # A search releases the GIL, so in a thread it leaves the event loop free for other players.
        # Cancelling a task cannot end a thread: that takes `stop`.
        game.play(await asyncio.to_thread(bot, game.board, stop=stop))
    elif "move" in query:
        game.play(query["move"])  # An illegal move raises a ValueError that says why.
    return {"state": state | {"moves": game.move_string}, **view(game)}


def number(state, key):
    if not state[key].isdecimal():
        raise ValueError(f"{key} must be a whole number, not {state[key]!r}")
    return int(state[key])


def computer_moves(game):
    return game.board.turn == "O" and not game.result


def view(game):
    """What the page shows of a game."""
    board, thinking = game.board, computer_moves(game)
    names = [board.cell_name(cell) for cell in range(len(board))]
    # A large board's picture has coordinates along its edges. On 3x3 they go in the cells.
    labels = {cell: names[cell] for cell in board.legal_moves} if board.width == 3 else {}
    labels |= dict.fromkeys(board.forbidden, "foul")
    red = dict.fromkeys(board.forbidden, -0.6)
    return {
        "picture": board.to_svg(highlight=game.moves[-1:], labels=labels, heat=red),
        "names": names,
        "thinking": thinking,
        "status": STATUS.get(game.result, "Thinking…" if thinking else "Your move, as X."),
        "comment": ttt.explain(game.boards[-2], game.moves[-1]).text if game.moves else "",
    }


async def respond(reader):
    """Reads a request, and returns the answer's status, content type and text."""
    try:
        method, target, _ = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
    except (ValueError, asyncio.LimitOverrunError):
        return "400 Bad Request", "text/plain", "the request is malformed or too long"
    path, _, query = target.partition("?")
    if method != "GET" or path not in ("/", "/game"):
        return "404 Not Found", "text/plain", "this server answers only GET / and GET /game"
    if path == "/":
        return "200 OK", "text/html", PAGE.read_text(encoding="utf-8")

    # The read ends when the browser hangs up, or when it is cancelled below, as after Ctrl+C.
    stop = threading.Event()
    hang_up = asyncio.create_task(reader.read(1))
    hang_up.add_done_callback(lambda _: stop.set())
    try:
        return "200 OK", "application/json", json.dumps(await advance(dict(parse_qsl(query)), stop))
    except ValueError as error:
        return "400 Bad Request", "text/plain", str(error)
    finally:
        hang_up.cancel()


async def handle(reader, writer):
    """Just enough HTTP for one request. In a real app, a web framework would call `advance`."""
    with closing(writer), suppress(ConnectionError, EOFError, asyncio.CancelledError):
        status, kind, text = await respond(reader)
        writer.write(f"HTTP/1.0 {status}\r\nContent-Type: {kind}; charset=utf-8\r\n".encode())
        writer.write(f"X-Content-Type-Options: nosniff\r\n\r\n{text}".encode())
        await writer.drain()


async def serve(port):
    with closing(await asyncio.start_server(handle, "127.0.0.1", port)) as server:
        print(f"Open http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", flush=True)
        await asyncio.Event().wait()  # until Ctrl+C


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", nargs="?", type=int, default=8000, help="0 takes any free port")
    port = parser.parse_args().port
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot serve on port {port}: {error}")
