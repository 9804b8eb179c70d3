"""The example web page, played over loopback."""

import re
import runpy
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

EXAMPLE = runpy.run_path(Path(__file__).parents[2] / "examples/web_game.py")


@pytest.fixture(scope="module")
def get():
    with ThreadingHTTPServer(("127.0.0.1", 0), EXAMPLE["Handler"]) as server:
        threading.Thread(target=server.serve_forever).start()
        opener, site = build_opener(ProxyHandler({})), f"http://127.0.0.1:{server.server_port}"
        yield lambda path: opener.open(site + path).read().decode()
        server.shutdown()


def click(get, page, cell):
    return get(re.search(r'location = "(.*?)"', page)[1] + str(cell))


def test_clicking_each_cell_in_turn_loses_to_the_top_level(get):
    page = get("/?level=6")
    for cell in range(9):
        page = click(get, page, cell)
    assert "You lose." in page


def test_five_in_a_row_gets_a_reply(get):
    page = click(get, get("/?size=15&level=1"), 112)
    assert page.count("<g ") == 225
    assert re.search(r"moves=h8\+[a-o]\d+&", page)


@pytest.mark.parametrize(
    "query", ["size=99", "level=0", "moves=b2b2", "moves=<b>", "size=%E4%BA%94"]
)
def test_a_bad_address_is_refused(query, get):
    with pytest.raises(HTTPError, match="400") as refusal:
        get(f"/?{query}")
    assert b"<b>" not in refusal.value.read()
