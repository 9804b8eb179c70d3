"""Timing, and the rows of the report."""

import time


def fastest(work, check, repeats=5):
    """The shortest of several runs, in seconds. Every run's result must pass `check`."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        assert check(result), f"wrong answer: {result!r:.200}"
        del result
    return min(times)


def in_turns(contenders, repeats):
    """`fastest` for each (work, check). Taking turns spreads the machine's noise over them all."""
    rounds = [[fastest(*contender, repeats=2) for contender in contenders] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def shown(seconds):
    unit, size = next(
        pair
        for pair in [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9), ("ns", 0)]
        if seconds >= pair[1]
    )
    return f"{seconds / (size or 1e-9):.3g} {unit}"


def row(work, ours, peer, ratio, target="", met=None):
    verdict = {None: "", True: "met", False: "**missed**"}[met]
    print(f"| {work} | {ours} | {peer} | {ratio} | {target} | {verdict} |", flush=True)


def faster(work, ours, peer_name, peer, at_least=None):
    """A row for a target of the form "so many times faster"."""
    ratio = peer / ours
    goal = (f"≥ {at_least:,}x", ratio >= at_least) if at_least else ()
    row(
        work,
        shown(ours),
        f"{peer_name}: {shown(peer)}",
        f"{ratio:,.{int(ratio < 100)}f}x faster",
        *goal,
    )


def within(work, ours, peer_name, peer, at_most):
    """A row for a target of the form "at most so many times as long"."""
    ratio = ours / peer
    row(
        work,
        shown(ours),
        f"{peer_name}: {shown(peer)}",
        f"{ratio:.2f}x as long",
        f"≤ {at_most}x",
        ratio <= at_most,
    )
