"""Calls, whether they succeed or fail, leave no memory behind."""

from helpers import linux_only, python_with_kib, sized


@linux_only
def test_calls_leak_nothing():
    code = f"""
        import sys, tictactoe_rs as ttt
        board, endgame = ttt.Board("X...O...."), ttt.Board("XOX./OXO./OXO.")
        calls = [
            lambda: ttt.best_move("XX.OO...."), lambda: ttt.analyze(board),
            lambda: ttt.solve(endgame), lambda: ttt.Board(board.to_rows()).notation,
            lambda: ttt.Board("x - o\\\\n- - -\\\\n- - -"),
            lambda: ttt.Board("XXXX....."), lambda: board.play(0), lambda: board.play(2**70),
            lambda: ttt.best_move(None), lambda: ttt.best_move("XXXOO...."),
        ]
        def run(rounds):
            failures = 0
            for _ in range(rounds):
                for call in calls:
                    try:
                        call()
                    except (ValueError, TypeError):
                        failures += 1
            assert failures == 5 * rounds
            return kib("VmRSS"), sys.getallocatedblocks(), sys.getrefcount(board)
        before, after = run(1000), run({sized(10_000, 100_000)})
        print(*(a - b for a, b in zip(after, before)))
    """
    kib, blocks, references = map(int, python_with_kib(code).split())
    assert (kib < 512, blocks < 100, references) == (True, True, 0)
