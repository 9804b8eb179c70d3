"""What `analyze` returns."""

from typing import Any

from .._native import Board, MoveScore


class Analysis(tuple[MoveScore, ...]):
    """What `analyze` returns: a tuple with a MoveScore for each legal move.

    A notebook draws it as a heat map. A copy or a pickle of it is a plain tuple.

    >>> analysis = ttt.analyze("XX./OO./...")
    >>> {each.move: each.value for each in analysis}
    {2: 1, 5: 0, 6: -1, 7: -1, 8: -1}
    """

    __module__ = "tictactoe_rs"
    _board: Board | None = None

    def to_dict(self) -> dict[str, Any]:
        """The `best` moves and the fields of all the `moves`, as data for JSON.

        >>> ttt.analyze("XOX/OXO/OX.").to_dict()
        {'best': [8], 'moves': [{'move': 8, 'value': 1, 'plies': 1}]}
        """
        top = max((each.score for each in self), default=None)
        return {
            "best": [each.move for each in self if each.score == top],
            "moves": [each.to_dict() for each in self],
        }

    def _repr_svg_(self) -> str | None:
        if self._board is None:
            return None
        words = {1: "win", 0: "draw", -1: "loss"}
        return self._board.to_svg(
            labels={s.move: words[s.value] + (f" {s.plies}" if s.plies else "") for s in self},
            heat={s.move: s.value * (0.5 + 0.5 / (s.plies or 1) ** 0.5) for s in self},
        )

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)
