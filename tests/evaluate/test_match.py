"""Matches: the counts, the Elo figures and the openings."""

import json
import math
import random

import pytest

from helpers import first_free, last_free, sized
from tictactoe_rs import Board, GameOverError, best_move, bots, match

EIGHT = Board.empty(8)


def test_the_counts_agree_with_the_games():
    result = match(bots.Fallible(0.5), bots.Random(), 51, seed=1)
    assert [(game.x, game.o) for game in result.games[:2]] == [
        ("Fallible", "Random"),
        ("Random", "Fallible"),
    ]
    for counts, games, order in [
        (result.as_x, result.games[::2], ["X", "draw", "O"]),
        (result.as_o, result.games[1::2], ["O", "draw", "X"]),
    ]:
        assert list(counts) == [sum(game.result == end for game in games) for end in order]
    assert result.score == (result.total.win + result.total.draw / 2) / 51
    assert 1 / (1 + 10 ** (-result.elo / 400)) == pytest.approx(result.score)


def test_a_seed_repeats_a_match_whether_it_is_the_match_s_or_the_bots():
    def moves(result):
        return [game.moves for game in result.games]

    for play in [
        lambda seed: match(bots.Random(), bots.Random(), 5, seed=seed),
        lambda seed: match(bots.Random(seed=seed), bots.Random(seed=9), 5),
    ]:
        assert moves(play(1)) == moves(play(1)) != moves(play(2))


@pytest.mark.filterwarnings("ignore:.*forfeit")
@pytest.mark.parametrize(("chance", "games"), [(0.5, 20), (0.7, sized(30, 100)), (0.95, 40)])
def test_the_elo_range_covers_the_true_difference_95_times_in_100(chance, games):
    rng, true_elo = random.Random(1), 400 * math.log10(chance / (1 - chance))
    # Whoever is X wins at once, in either corner, or forfeits.
    start, corners = Board("XOX/OXO/..."), random.Random(2)

    def winning(chance):
        return lambda board: corners.choice([6, 8]) if rng.random() < chance else None

    ranges = [
        match(winning(chance), winning(1 - chance), games, start).elo_range for _ in range(300)
    ]
    assert 0.92 < sum(low < true_elo < high for low, high in ranges) / 300 <= 1
    assert sum(low < true_elo - 300 for low, _ in ranges) < 60


@pytest.mark.filterwarnings("ignore:.*forfeit")
def test_a_one_sided_match_gives_a_bound_and_valid_json():
    result = match(bots.Random(), lambda board: None, 20, seed=1)
    assert (result.elo, result.elo_error, len(result.forfeits)) == (math.inf, math.inf, 20)
    assert "Elo difference at least +201" in str(result)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (data["elo"], data["elo_range"][1]) == (None, None)
    assert (result.games[0].result, result.games[0].reason) == ("X", "forfeit")
    assert match(best_move, best_move, 2).elo_error > 100


def test_each_opening_is_played_with_both_colours():
    seen = []
    result = match(
        first_free, last_free, openings=[[4], [1, 2]], progress=lambda r: seen.append(len(r.games))
    )
    assert [(game.x, game.moves[:2]) for game in result.games] == [
        ("first_free", (4, 8)),
        ("last_free", (4, 0)),
        ("first_free", (1, 2)),
        ("last_free", (1, 2)),
    ]
    assert seen == [1, 2, 3, 4]


def test_a_match_that_cannot_be_played_is_refused():
    with pytest.raises(ValueError, match="1 game or more"):
        match(first_free, first_free, 0)
    with pytest.raises(GameOverError, match=r"openings\[1\]"):
        match(first_free, first_free, openings=[[0], [0, 3, 1, 4, 2]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_openings(tmp_path, encoding):
    text = "# even\r\nd4e5 A1\r\n\r\n27\t36 0  # the same\r\nd4, e5, a1"
    (tmp_path / "o.txt").write_bytes(text.encode(encoding))
    result = match(first_free, last_free, start=EIGHT, openings=tmp_path / "o.txt")
    assert [game.moves[:3] for game in result.games] == [(27, 36, 0)] * 6


def test_a_crashing_bot_brings_a_warning_and_its_forfeits_are_shown():
    def crashing(board):
        return 1 / 0

    with pytest.warns(RuntimeWarning, match="3 of the .* crashing raised ZeroDiv") as caught:
        result = match(bots.Random(), crashing, 3, seed=1)
    assert [warning.filename for warning in caught] == [__file__]
    assert str(result).endswith("Forfeits: 3 by crashing.")
    assert "Forfeits" not in str(match(first_free, last_free, 2))


@pytest.mark.parametrize("openings", [None, [[4], [1], [0, 8]], [[4], [4], [1], [4]]])
def test_replayed_games_do_not_narrow_the_elo_range(openings):
    different = openings and list(dict.fromkeys(map(tuple, openings)))
    once = match(best_move, first_free, 2 * len(different or [()]), openings=different)
    again = match(best_move, first_free, 120, openings=openings)
    assert (once.replays, again.replays) == (0, 120 - len(once.games))
    assert again.elo_range == once.elo_range
    assert f"Replays: {again.replays}" in str(again)
    assert again.to_dict()["replays"] == again.replays


def test_games_that_repeat_by_chance_all_count():
    result = match(bots.Random(), bots.Random(), 400, Board("XO./.X./O.."), seed=1)
    assert len({game.moves for game in result.games}) < 100
    assert (result.replays, result.elo_error < 40) == (0, True)
