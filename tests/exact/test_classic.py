"""3x3: the Rust engine against the reference, and against known counts."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

import tictactoe_rs as ttt
from helpers import cases, cells, colours_swapped, rows, sized
from tictactoe_rs import _native, reference


def test_winners_agree_with_the_reference():
    assert len(set(ttt.positions())) == 5478
    for board in [*ttt.positions(), *map(colours_swapped, ttt.positions())]:
        assert ttt.winner(board) == board.winner == reference.winner(rows(board))


@pytest.mark.parametrize("first", "XO")
def test_table_and_searches_agree_with_the_reference(unfinished, first):
    assert len(unfinished) == 4520
    for board in unfinished if first == "X" else map(colours_swapped, unfinished[:: -sized(9, 1)]):
        assert board.first == first
        scores = reference.scores(rows(board), turn=board.turn)
        top = max(scores.values())
        best = tuple(move for move in scores if scores[move] == top)
        analysis = ttt.analyze(board)
        assert [(move.move, move.score) for move in analysis] == list(scores.items())
        assert analysis == _native._searched_analysis(board, tuned=False)
        assert analysis == _native._searched_analysis(board, tuned=True)
        assert _native._searched_best_move(board) == best[0]
        assert ttt.search(board, time_limit=0).move in best
        for form in (board, board.notation, board.notation.replace("/", "")):
            assert (ttt.best_move(form), ttt.best_moves(form)) == (best[0], best)
            assert ttt.solve(form) == (top > 0) - (top < 0)


def test_exactly_the_possible_fillings_are_accepted():
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    reached = set()

    def walk(grid, turn):
        if (grid, turn) not in reached:
            reached.add((grid, turn))
            if not any({grid[int(cell)] for cell in line} in ({"X"}, {"O"}) for line in lines):
                for cell in (cell for cell in range(9) if grid[cell] == "."):
                    walk(grid[:cell] + turn + grid[cell + 1 :], "O" if turn == "X" else "X")

    walk("." * 9, "X")
    walk("." * 9, "O")
    for grid in map("".join, product("XO.", repeat=9)):
        for turn in ("X", "O", None):
            possible = [side for side in turn or "XO" if (grid, side) in reached]
            if possible:
                assert ttt.Board(grid, turn=turn).turn == possible[0]
            else:
                with pytest.raises(ttt.BoardError):
                    ttt.solve(grid, turn=turn)


def test_there_are_255168_games():
    @cache
    def games(board):
        return 1 if board.is_over else sum(games(board.play(move)) for move in board.legal_moves)

    assert games(ttt.Board()) == 255_168


def test_there_are_765_positions_up_to_symmetry():
    assert len({board.canonical() for board in ttt.positions()}) == 765


def test_best_and_optimal_differ_in_852_positions(unfinished):
    grades = [Counter(ttt.grade(board, move) for move in board.legal_moves) for board in unfinished]
    assert sum("slow" in counts for counts in grades) == 852
    assert [counts["best"] for counts in grades] == [len(ttt.best_moves(b)) for b in unfinished]


@pytest.mark.parametrize("engine", [ttt, reference])
class TestTraps:
    def test_a_full_board_is_a_draw_and_does_not_outscore_a_win(self, engine):
        assert engine.best_moves("XOX/XOO/OX.") == (8,)
        assert engine.best_moves("XOX/OXO/...") == (6, 8)
        assert engine.best_moves("XOO/OOX/XX.") == (8,)
        assert engine.best_moves("XXO/OOX/XO.") == (8,)
        assert engine.best_moves("XO./OOX/XX.") == (8,)

    def test_a_position_is_scored_for_the_side_to_move(self, engine):
        assert engine.best_moves("........X") == (4,)

    @pytest.mark.parametrize("case", cases("pitfalls.csv"), ids=lambda case: case["board"])
    def test_positions_that_other_engines_got_wrong(self, engine, case):
        assert engine.best_moves(case["board"], turn=case["turn"]) == cells(case["best"])
        assert engine.best_move(case["board"], turn=case["turn"]) == cells(case["best"])[0]


def test_a_win_past_eight_plies_does_not_round_to_a_draw():
    board = ttt.Board("XX..O./OOXXOX/OXO..O/.X..XX/..OO.X k=4")
    scores = reference.scores(rows(board), turn=board.turn, k=board.k)
    assert max(scores.values()) == 0.5
    assert {move.move: move.score for move in ttt.analyze(board)} == scores


@pytest.mark.parametrize(("board", "value"), [("XXXOO....", -1), ("XOXXOOOXX", 0)])
def test_a_finished_game_has_a_value_and_no_move(board, value):
    assert (ttt.solve(board), ttt.best_moves(board), ttt.analyze(board)) == (value, (), ())
    assert ttt.grade(board, 8) == "illegal"
    for ask in (ttt.best_move, ttt.search):
        with pytest.raises(ttt.GameOverError, match="the game is over"):
            ask(board)


@pytest.mark.parametrize(
    ("move", "verdict"),
    [(6, "best"), (2, "slow"), (1, "slow"), (0, "illegal"), (-1, "illegal"), (2**70, "illegal")],
)
def test_grades(move, verdict):
    assert ttt.grade("X../X.O/.O.", move) == verdict


@pytest.mark.parametrize(
    "board", ["XX.......", "XO/OX", "XOZ......", "XXXOOO...", "..../.../....."]
)
def test_the_reference_refuses_bad_boards(board):
    with pytest.raises(ValueError, match=r"board|no game"):
        reference.best_move(board)
