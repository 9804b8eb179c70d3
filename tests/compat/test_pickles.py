"""Objects that a release pickled behave today as they did in that release.

To record a release, run this file with that release installed: `python test_pickles.py COMMIT`.
"""

import base64
import json
import lzma
import os
import pickle
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, batch, bots, gym

HERE = Path(__file__).parent
WIN_IN_ONE = "XXX./OOO./..../...."


def raised(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return error
    raise AssertionError("nothing was raised")


def first_free(board):
    return board.legal_moves[0]


def with_file(text, use):
    with TemporaryDirectory() as folder:
        path = Path(folder, "moves.csv")
        path.write_text(text)
        return use(path)


def started(env):
    """An environment or a SelfPlay, one move into its games."""
    if isinstance(env, gym.TicTacToeEnv | gym.TicTacToeVectorEnv):
        env.reset(seed=1)
        env.step(env.action_masks().reshape(*env.action_space.shape, -1).argmax(-1))
    elif hasattr(env, "random_actions"):
        env.reset()
        env.step(env.random_actions())
    else:
        env.reset()
        env.step(5)
    return env


def resigned_game():
    game = ttt.Game(Board.empty(5, 4, k=4), "b2 c3 d1", x="Ada", o="Bo")
    game.undo()
    game.resign()
    return game


def undone_game():
    game = ttt.Game(moves=[4, 0, 8])
    game.undo()
    return game


GRADED = "board,move,model\nXX.OO....,3,a\nXX.OO....,9,b\n.........,what,b\n"
MAKERS = {
    "Board": lambda: Board(WIN_IN_ONE),
    "MoveScore": lambda: ttt.analyze("XX.OO....")[0],
    "SearchResult": lambda: ttt.search("XX.OO...."),
    "Game": undone_game,
    "Game, resigned": resigned_game,
    "MoveReview": lambda: ttt.Game(moves=[4, 1]).review()[1],
    "Explanation": lambda: ttt.explain("XX.OO....", 2),
    "Proof": lambda: ttt.prove("X.O/.../..."),
    "Solver": lambda: ttt.Solver(1 << 20, 2),
    "Engine": lambda: ttt.Engine(["pbrain-tictactoe"], 0.05, move_time=60, quiet=True),
    "MatchResult": lambda: ttt.match(bots.Random(), bots.Fallible(0.5), 7, seed=1),
    "MatchResult, forfeited": lambda: ttt.match(ttt.best_move, lambda board: None, 2),
    "AuditReport": lambda: ttt.audit(lambda board: 8, start=Board("XO./.X./O..")),
    "AuditReport, with mistakes": lambda: ttt.audit(first_free, start=Board("X../.O./..X")),
    "GaugeReport": lambda: ttt.gauge(first_free, start=Board(), games=4),
    "GradeReport": lambda: with_file(GRADED, lambda path: ttt.grade_file(path, by="model")),
    "BoardError": lambda: raised(Board, "XXXX"),
    "IllegalMoveError": lambda: raised(Board().play, 9),
    "GameOverError": lambda: raised(ttt.best_move, "XXXOO...."),
    "SearchTimeout": lambda: ttt.SearchTimeout("out of time"),
    "ProofError": lambda: raised(ttt.Proof, b"no proof"),
    "RecordError": lambda: raised(ttt.Game.from_dict, {}),
    "MoveFileError": lambda: ttt.MoveFileError("a cause", "a remedy"),
    "functions": lambda: [
        getattr(ttt, name)
        for name in ("audit", "explain", "gauge", "grade_file", "match", "prove")
        if hasattr(ttt, name)
    ],
    "Random": lambda: bots.Random(seed=1),
    "Perfect": lambda: bots.Perfect(seed=2, time_limit=5),
    "Fallible": lambda: bots.Fallible(0.25, seed=3),
    "RuleBased": lambda: bots.RuleBased(seed=4),
    "Tricky": lambda: bots.Tricky(seed=5),
    "Proven": lambda: bots.Proven(seed=6),
    "Timed": lambda: bots.Timed(0.5),
    "Level": lambda: bots.Level(3, seed=7, threads=2),
    "SelfPlay": lambda: started(batch.SelfPlay(3, size=(4, 3), seed=1)),
    "Step": lambda: batch.SelfPlay(2).reset(),
    "env, new": lambda: gym.TicTacToeEnv("tricky", render_mode="ansi"),
    "env": lambda: started(gym.TicTacToeEnv("rules", "O", "ansi")),
    "env, with a bot that does not pickle": lambda: started(
        gym.TicTacToeEnv(lambda board: board.legal_moves[-1])
    ),
    "env, 4x4": lambda: started(gym.TicTacToeEnv("random", size=4)),
    "env, with a level": lambda: started(gym.TicTacToeEnv("level2", size=5)),
    "env, with a function": lambda: started(gym.TicTacToeEnv(ttt.best_move, size=(4, 3))),
    "vector env": lambda: started(gym.TicTacToeVectorEnv(3, "tricky", "random", "ansi")),
    "vector env, with a limit": lambda: started(
        gym.TicTacToeVectorEnv(2, size=4, max_episode_steps=3)
    ),
    "PettingZoo env": lambda: started(ttt.pettingzoo.env(4, 3, "ansi")),
}


def fields(value, names):
    return {name: getattr(value, name) for name in names.split() if hasattr(value, name)}


def gym_steps(env, is_new):
    """Plays on, through the end of a game and a reset."""
    steps = [env.reset(seed=2)[0]] if is_new else []
    for _ in range(7):
        actions = env.action_masks().reshape(*env.action_space.shape, -1).argmax(-1)
        planes, reward, ended, truncated, _ = env.step(actions)
        steps.append([np.flatnonzero(planes), reward, ended, truncated, env.render()])
        if ended is True:
            env.reset()
    return [*steps, np.flatnonzero(env.reset(seed=3)[0])]


def use(name, value):
    """What a program would see. It leaves out whatever a stronger player may change."""
    match name.partition(",")[0]:
        case "Board":
            return value.notation, value.k, value.play(3).winner
        case "MoveScore" | "SearchResult" | "MoveReview" | "Explanation":
            return fields(value, "move value plies verdict better proven kind cells text")
        case "Game":
            seen = fields(value, "moves undone x o result reason")
            return seen, value.undo() if value.reason else value.redo(), value.board.notation
        case "Proof":
            return fields(value, "value nodes depth"), value.move(value.board)
        case "Solver":
            return value.memory, value.threads, value.best_move(WIN_IN_ONE)
        case "Engine":
            with value:
                return value(Board("XXXX./OOOO./...../...../....."))
        case "MatchResult":
            seen = fields(value, "names as_x as_o total score forfeits seconds_a_move")
            return seen, [game.moves for game in value.games], str(value).splitlines()[:4]
        case "AuditReport":
            # The releases did not say which move lost.
            lines = str(value).splitlines()[1:]
            added = ("Move ", "The start was already lost")
            return value.to_dict(), [line for line in lines if not line.startswith(added)]
        case "GaugeReport":
            return value.to_dict(), value.losing_game().moves
        case "GradeReport":
            return [
                (fields(counts, "rows best mistake unreadable bad_rows"), counts.random.best)
                for counts in (value, *value.groups.values())
            ]
        case "functions":
            return [function is getattr(ttt, function.__name__) for function in value]
        case "Random" | "Perfect" | "Fallible" | "RuleBased" | "Tricky":
            return fields(value, "slip time_limit"), [value(Board("X........")) for _ in range(9)]
        case "Proven":
            return value(Board.empty(15))
        case "Timed" | "Level":
            return fields(value, "level time_limit"), value(Board(WIN_IN_ONE))
        case "SelfPlay":
            return [value.step(value.random_actions()).masks for _ in range(4)]
        case "Step":
            return value.masks, value.rewards
        case "env" if "level" in name:
            planes = value.step(value.action_masks().argmax())[0]
            return planes.sum(axis=(0, 1))
        case "env" | "vector env":
            return gym_steps(value, is_new="new" in name)
        case "PettingZoo env":
            value.step(0)
            return value.agent_selection, np.flatnonzero(value.state()), value.render()
    assert isinstance(value, getattr(ttt, name))
    return str(value)


def as_json(data):
    return json.loads(json.dumps(data, default=lambda array: array.tolist()))


def record(commit):
    lines = []
    for name, make in MAKERS.items():
        try:
            value = make()
        except (AttributeError, TypeError, ValueError) as error:
            print(f"{commit} has no {name}: {error}")
            continue
        stored = base64.b64encode(lzma.compress(pickle.dumps(value))).decode()
        case = {"name": name, "numpy": np.__version__, "use": as_json(use(name, value))}
        lines.append(json.dumps({**case, "pickle": stored}) + "\n")
    (HERE / f"pickles-{commit}.jsonl").write_text("".join(lines))


CASES = {
    f"{path.stem.removeprefix('pickles-')} {case['name']}": case
    for path in sorted(HERE.glob("pickles-*.jsonl"))
    for case in map(json.loads, path.read_text().splitlines())
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_stored_object_works_and_can_be_stored_again(case, monkeypatch):
    stored = lzma.decompress(base64.b64decode(case["pickle"]))
    if b"numpy" in stored and np.__version__[0] < case["numpy"][0]:
        pytest.skip("NumPy cannot open the arrays of its next major version")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    stored_again = pickle.loads(pickle.dumps(pickle.loads(stored)))
    for value in (pickle.loads(stored), stored_again):
        assert as_json(use(case["name"], value)) == case["use"]


def test_every_public_class_pickles_under_a_public_name():
    for module in (ttt, batch, bots, gym, ttt.pettingzoo):
        classes = [getattr(module, name) for name in module.__all__]
        assert {each.__module__ for each in classes if isinstance(each, type)} == {module.__name__}


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        pickle.loads(b"ctictactoe_rs._nothing\nGame\n.")


if __name__ == "__main__":
    record(sys.argv[1])
