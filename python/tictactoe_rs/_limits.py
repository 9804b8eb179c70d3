"""What `stop=` takes. The other limits are plain numbers."""

from typing import Protocol


class Stop(Protocol):
    """Anything with `is_set`, such as a `threading.Event`."""

    def is_set(self) -> bool: ...
