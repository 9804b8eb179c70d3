import pytest

from tictactoe_rs import Game


@pytest.fixture
def load(tmp_path):
    def load(content, name="game", **keywords):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Game.load(tmp_path / name, **keywords)

    return load
