"""Games in files: as other programs write them, when they are bad, and when they cannot be held."""

import json
import random
from contextlib import suppress

import pytest
from sgfmill import sgf

from tictactoe_rs import Board, Game, RecordError

FIVE = Board.empty(15)
X_WINS = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
SGF_X_WINS = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n"
OWN = {"version": 1, "start": ".../.../...", "moves": [4]}


def random_game(rng, start):
    game = Game(
        start, x=rng.choice([None, "007", "A]\\b [c]", "Žofie 五"]), o=rng.choice([None, "-1"])
    )
    for _ in range(rng.randrange(len(start) + 1)):
        if not game.result:
            game.play(rng.choice(game.board.legal_moves))
    if not game.result and rng.random() < 0.3:
        game.end("O" if game.board.turn == "X" else "X", rng.choice(["time", "forfeit"]))
    return game


@pytest.mark.parametrize("suffix", [".json", ".sgf", ".PSQ"])
def test_a_saved_game_loads_as_the_same_game(suffix, tmp_path):
    rng = random.Random(suffix)
    for width, height in [(3, 3), (5, 5), (15, 15), (20, 20), (26, 7), (6, 26)] * 6:
        game = random_game(rng, Board.empty(width, height, turn=rng.choice("XO")))
        game.save(tmp_path / f"a{suffix}")
        assert Game.load(tmp_path / f"a{suffix}") == game


def test_another_sgf_library_agrees_in_both_directions(tmp_path, load):
    game = Game(Game(FIVE, "a1 b1 o15").board, "c2 h9", x="A]\\b", o="Žofie")
    game.resign()
    game.save(tmp_path / "a.sgf")
    theirs = sgf.Sgf_game.from_bytes((tmp_path / "a.sgf").read_bytes())
    root, *nodes = theirs.get_main_sequence()
    # It counts rows from the bottom.
    assert root.get_setup_stones() == ({(14, 0), (0, 14)}, {(14, 1)}, set())
    assert [node.get_move() for node in nodes] == [("w", (13, 2)), ("b", (6, 7))]
    assert [root.get(name) for name in ("GM", "PB", "PW", "RE")] == [4, "A]\\b", "Žofie", "B+R"]
    assert load(theirs.serialise()) == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "(;FF[4]GM[4]SZ[15]PB[An\\\nn]PW[Bé]C[not (;B[aa\\]) a move]\n"
        ";B[hh]\n(;W[ig]C[\\\\])(;W[aa];B[bb]))",
        "Sent from a mail program\n( ;GaMe[4] PB [Ann] PW[Bé] RU[0] ; Black[hh] ; W [ig] )\nbye",
        "(;GM[1]RU[Freestyle]SZ[15:15]PB[Ann]PW[Bé]RE[Void]((;B[hh];W[ig])))",
        f"{PSQ}Ann\nBé\n-1\n1,Freestyle15_2\n",
        f"\n{PSQ}\nAnn\nBé",
        json.dumps(Game(FIVE, "h8 i7", "Ann", "Bé").to_dict(), indent=1, ensure_ascii=False),
    ],
    ids=["variations", "old names", "go software", "gomocup", "no code", "json"],
)
def test_files_as_other_programs_write_them(text, newline, encoding, load):
    assert load(text.replace("\n", newline).encode(encoding)) == Game(FIVE, "h8 i7", "Ann", "Bé")


@pytest.mark.parametrize(
    ("charset", "stated", "name"),
    [("latin-1", "", "Bé"), ("gbk", "CA[GB2312]", "五子"), ("shift_jis", "CA[Shift_JIS]", "表")],
)
def test_sgf_s_character_set(charset, stated, name, load):
    assert load(f"(;GM[4]{stated}PB[{name}];B[hh])".encode(charset)).x == name


def test_set_up_stones_make_the_start(load):
    game = load("(;GM[4]SZ[6:5]AB[aa:bb];AE[bb]AW[fe][ee][de]PL[W];W[ca])")
    assert (game.start.notation, game.moves) == ("XX..../X...../....../....../...OOO turn=O", (2,))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("(;GM[4]RE[W+Resign];B[hh])", ("O", "resignation")),
        ("(;GM[4]RE[B+T];B[hh])", ("X", "time")),
        ("(;GM[4]RE[B+1];B[hh])", ("X", "decision")),
        ("(;GM[4]RE[0];B[hh])", ("draw", "agreement")),
        ("(;GM[4]RE[?];B[hh])", (None, None)),
        (f"(;GM[4]RE[B+R]{SGF_X_WINS})", ("X", None)),
        (f"{PSQ}a\nb\n15\n", ("O", "time")),
        (f"{PSQ}a\nb\n0\n", ("O", "time")),
        (f"{PSQ}-1\n", (None, None)),
    ],
)
def test_how_a_recorded_game_ended(text, ending, load):
    game = load(text)
    assert (game.result, game.reason) == ending


def test_one_of_several_games_is_chosen_by_number(load):
    several = "(;GM[4];B[aa])\n\n(;GM[4];B[bb])"
    assert load(several, number=2).move_string == "b2"
    for number in (None, 3):
        with pytest.raises(RecordError, match="holds 2 games"):
            load(several, number=number)


def test_a_move_string_needs_its_start_and_other_records_must_agree_with_one(load):
    assert load("\ufeffh8i9\r\nj10\r\n", start=FIVE) == Game(FIVE, "h8 i9 j10")
    with pytest.raises(RecordError, match="--size"):
        load("h8i9")
    with pytest.raises(RecordError, match="own start, on 15x15"):
        load(PSQ, start=Board.empty(20))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        (b"\x1f\x8b\x08\x00", "gzip"),
        (" " * (1 << 20) + PSQ, "over 1 MiB"),
        ("hello", "not JSON, SGF or .psq"),
        ("(;GM[4]\n;B[hh]\n;W[hh])", "move 2, line 3: h8 is taken"),
        ("(;GM[4]\n;B[zz])", "line 2: 'B.zz.' is not a point"),
        ("(;GM[4];B[hh];B[ii])", "move 2, .*out of turn"),
        ("(;GM[4];B[hh];W[])", "a pass"),
        ("(;GM[4];B[hh];W[tt])", "a pass"),
        ("(;GM[4];B[hh][ii])", "several points"),
        ("(;GM[4];B[hh];AW[aa])", "after the first move"),
        ("(;GM[4]AB[aa][bb][cc])", "set-up stones"),
        ("(;GM[4];B[hh](;W[ii])\n(;W[aa]", "line 2: .*cut short"),
        ("(;GM[4];B[hh]\n;W[i", "line 2: 'W.i' is not a property"),
        (f"(;GM[4]AB{'[aa:oo]' * 50})", "past 10,000 stones"),
        (f"{PSQ}3\x1c,4,0", "line 4: .*not a move"),
        ("(;GM[4]SZ[27])", "26"),
        ("(;GM[4]SZ[big])", "not a size"),
        ("(;SZ[19];B[hh])", "game of Go"),
        ("(;GM[11];B[hh])", "another game"),
        ("(;GM[4]RU[Pente];B[hh])", "Pente.*not a known rule.*--rule"),
        (f"(;GM[4]{SGF_X_WINS};W[oo])", "move 10, .*o15 comes after.*--rule"),
        (f"(;GM[4]RE[W+F]{SGF_X_WINS})", "win for O, but the moves end in a win for X"),
        ("Piskvorky\n8,8,0", "line 1: .*header"),
        (f"{PSQ}8,8,0\n", "line 4: .*taken"),
        (f"{PSQ}0,3,0\n", "line 4: 0,3 is off"),
        (f"{PSQ}10,1", "move 3, line 4: '10,1' is not a move"),
        (f"{PSQ}10,1\n", "move 3, line 4: '10,1' is not a move"),
        (f"{PSQ}15", "move 3, line 4: '15' is not a move"),
        (f"{PSQ}3,", "line 4: '3,' is not a move"),
        (f"{PSQ}x\n3,4,0\n-1\n", "line 4: 'x' is not a move"),
        ('{"version": 1,\n', "line 2: bad JSON"),
        ('{"a":' * 100_000, "nested"),
        ('{"board": "X........"}', "no version"),
        (json.dumps({**OWN, "version": 3}), "version '3'.*upgrade"),
        (json.dumps({**OWN, "start": "XXX......"}), "start: "),
        (json.dumps({**OWN, "moves": [4, True]}), "move 2"),
        (json.dumps({**OWN, "moves": [4, "5"]}), "move 2"),
        (json.dumps({**OWN, "x": 7}), "x must be text"),
        (json.dumps({**OWN, "result": "X"}), "do not end the game"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_record_names_the_file_and_the_cause(text, cause, load):
    with pytest.raises(RecordError, match=f"game: .*{cause}"):
        load(text)


def resigned_by_the_side_that_moved():
    game = Game(FIVE, "h8")
    game.resign("X")
    return game


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        (Game(Board.empty(15, k=4)), "a.sgf", "4 in a row"),
        (Game(Board.empty(5, 4)), "a.psq", "4 in a row"),
        (Game(FIVE.play("h8")), "a.psq", "a start with marks"),
        (Game(FIVE, x="two\nlines"), "a.sgf", "names"),
        (Game(FIVE, x="two\nlines"), "a.psq", "names"),
        (resigned_by_the_side_that_moved(), "a.psq", "result"),
        (Game(), "a.txt", "must end in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_cannot_hold_a_game_leaves_the_file_alone(game, name, cause, tmp_path):
    (tmp_path / name).write_text("before")
    with pytest.raises(RecordError, match=cause):
        game.save(tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]
    game.save(tmp_path / "a.json")
    assert Game.load(tmp_path / "a.json") == game


def damaged(data, rng):
    pieces = [*(bytes([byte]) for byte in b'()[];:,\\\n"{}09az-\xff\x00'), b"AB[aa:cc]", b"CA[hex]"]
    for _ in range(rng.randint(1, 3)):
        at, copied = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.choice(pieces), data[copied : copied + 9]])
        data = data[:at] + piece + data[at + rng.choice([0, 1, 1, 6]) :]
    return data


@pytest.mark.parametrize("suffix", [".json", ".sgf", ".psq"])
def test_a_damaged_file_is_a_game_or_a_one_line_error(suffix, tmp_path, load):
    Game(FIVE, X_WINS, "Ann", "Bob").save(tmp_path / f"a{suffix}")
    whole, rng = (tmp_path / f"a{suffix}").read_bytes(), random.Random(suffix)
    games, errors = [], []
    for _ in range(300):
        try:
            games.append(load(damaged(whole, rng), f"b{suffix}"))
        except RecordError as error:
            errors.append(str(error))
    assert games
    assert errors
    assert all(error.isprintable() for error in errors)
    assert all(Game.from_dict(game.to_dict()) == game for game in games)


def test_a_psq_file_cut_anywhere_gains_no_move_and_no_result(load):
    whole, moves = "Piskvorky 15x15, 0:0, 0\n10,12,50\n15,11,0\n11,10,120\n-1\n", "j12 o11 k10"
    games = []
    for end in range(len(whole)):
        with suppress(RecordError):
            games.append(load(whole[:end]))
    assert all(moves.split()[: len(game.moves)] == game.move_string.split() for game in games)
    assert {(len(game.moves), game.result) for game in games} == {(n, None) for n in range(4)}
    assert load("Piskvorky 15x15\n8,8\n10,1").move_string == "h8 j1"


def test_psq_marks_people_as_piskvork_does(tmp_path, load):
    game = Game(FIVE, "h8", x="Ann", o="pbrain-rapfi.exe")
    game.end("X", "time")
    game.save(tmp_path / "a.psq")
    assert (tmp_path / "a.psq").read_text().split()[-3:] == ["homo-Ann", "pbrain-rapfi.exe", "0"]
    assert Game.load(tmp_path / "a.psq") == game
    assert load(f"{PSQ}homo-1\nHOMO-Bo\n-1\n") == Game(FIVE, "h8 i7", None, "Bo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;GM[4]RE[W+R];B[hh];W[ig];B[hh];W[aa])", "h8 is taken by X"),
        ("(;GM[4];B[hh];W[ig];B[];W[aa])", "a pass"),
        (f"{PSQ}9,7,0\n1,1,0\n15\n", "i7 is taken by O"),
        (f"{PSQ}16,1,0\n", "16,1 is off"),
        (f"{PSQ}10,1", "not a move"),
        (json.dumps(Game(FIVE).to_dict() | {"moves": [112, 98, 112]}), "h8 is taken by X"),
        ("h8 i7 h8", "h8 is taken by X"),
        ("h8 i7 p1", "p1 is off"),
        ("h8 i7 resign", "not a move"),
    ],
)
def test_an_illegal_move_is_named_and_the_moves_before_it_load(text, cause, load):
    with pytest.raises(RecordError, match=f"game: move 3.*{cause}.*--until 2, or until=2"):
        load(text, start=FIVE)
    assert load(text, start=FIVE, until=2) == Game(FIVE, "h8 i7")


def test_until_keeps_the_result_only_of_a_whole_game(load):
    text = "(;GM[4]RE[W+R];B[hh];W[ig])"
    assert [load(text, until=n).result for n in range(4)] == [None, None, "O", "O"]
    with pytest.raises(ValueError, match="number of moves"):
        load(text, until=-1)


def test_each_sgf_game_has_its_own_character_set(load):
    games = [
        ("CA[GB2312]", "gbk", "朱镕基"),
        ("CA[UTF-8]", "utf-8", "Žofie"),
        ("CA[Shift_JIS]", "cp932", "髙表"),
        ("", "utf-8", "Zoë"),
        ("CA[KOI8-R]", "koi8-r", "Иван"),
        ("", "latin-1", "Bé"),
    ]
    data = b"A club's games\n" + b"\n".join(
        f"(;PB[{name}]GM[4]{stated}(;B[hh])(;B[aa]))".encode(charset)
        for stated, charset, name in games
    )
    assert [load(data, number=n).x for n in range(1, 7)] == [name for _, _, name in games]


@pytest.mark.parametrize("codec", ["punycode", "idna", "unicode_escape", "hex", "u7"])
def test_a_codec_that_is_no_character_set_is_ignored(codec, load):
    assert load(f"(;GM[4]CA[{codec}]PB[A\\u0041];B[hh])-ba") == Game(FIVE, "h8", "Au0041")


@pytest.mark.parametrize(
    ("times", "opening"), [("0 0 7 0", 2), ("0 0 0 0", 0), ("5 0 0 9", 0), ("0 0 0 10", 3)]
)
def test_psq_s_opening_is_the_leading_moves_that_took_no_time(times, opening, load):
    moves = "".join(f"{n},1,{time}\n" for n, time in enumerate(times.split(), 1))
    assert load(f"Piskvorky 15x15\n{moves}").opening == opening
    assert load(f"Piskvorky 15x15\n{moves}", until=1).opening == min(opening, 1)


@pytest.mark.parametrize("suffix", [".json", ".sgf", ".psq"])
def test_the_opening_is_saved(suffix, tmp_path):
    game = Game(FIVE, X_WINS)
    assert "opening" not in game.to_dict()
    game.opening = 3
    game.save(tmp_path / f"a{suffix}")
    assert Game.load(tmp_path / f"a{suffix}").opening == 3
