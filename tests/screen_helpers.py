"""Someone who uses the full-screen game, through Textual's pilot."""

import asyncio
import random
import re

import pytest

from tictactoe_rs import Game
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs._players.player import Player
from tictactoe_rs.cli.game import players, session
from tictactoe_rs.cli.game.app import GameApp, StudyApp


class Person:
    """Someone at the keyboard, who sees only what is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.press = pilot, pilot.press

    @property
    def game(self):
        return self.pilot.app.screen.controller.session.game

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.pilot.app.screen._compositor.render_strips())

    async def sees(self, pattern):
        for _ in range(1000):
            await self.pilot.pause(0.01)
            if re.search(pattern, self.screen):
                return
        pytest.fail(f"{pattern!r} is not on the screen:\n{self.screen}")

    async def clicks(self, text):
        await self.sees(re.escape(text))
        y, line = next(each for each in enumerate(self.screen.split("\n")) if text in each[1])
        await self.pilot.click(offset=(line.index(text) + len(text) // 2, y))


def played(start=None, moves="", size=(80, 24), *, club=False, swap2=False, **bots):
    """Runs a test against that game, or with no `start` from the start screen."""

    def decorate(test):
        async def run():
            first = None
            if start is not None:
                opponents = {
                    side: Player("bot", bot, random.Random(1))
                    if callable(bot)
                    else players.load_bots({side: bot}, start, seed=1, time_limit=3600)[side]
                    for side, bot in bots.items()
                }
                first = session.Session(
                    Game(start, moves), opponents, Numbering(club=club), 0.2, swap2=swap2
                )
            async with GameApp(Numbering(), first).run_test(size=size) as pilot:
                await test(Person(pilot))

        return lambda: asyncio.run(run())

    return decorate


def studied(game, size=(80, 24), *, club=False):
    """Runs a test against the analysis screen. `game` is called for the game to open."""

    def decorate(test):
        async def run():
            async with StudyApp(game(), Numbering(club=club)).run_test(size=size) as pilot:
                await test(Person(pilot))

        return lambda: asyncio.run(run())

    return decorate
