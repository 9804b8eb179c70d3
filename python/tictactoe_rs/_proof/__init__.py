"""Solving large boards, and proofs of the results."""


def __getattr__(name: str) -> object:
    """An earlier release's pickles look for `prove` here."""
    if name != "prove":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .solver import prove

    return prove
