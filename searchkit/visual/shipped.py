"""What the puzzles that ship with searchkit tell the page, beyond the contract of `Problem`.

None of this is public, and the page works without it. The names are dunders, as `__shipped__` is.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from searchkit.problem import Problem


def shipped(problem: Problem) -> object:
    """`problem` if it is a shipped puzzle; None for a subclass, whose rules may be others."""
    return problem if "__shipped__" in vars(type(problem)) else None


@runtime_checkable
class Phrased(Protocol):
    def __phrase__(self, state: Any, action: Any, /) -> str:
        """`action` in words. Its label is for records and JSON, and cannot change."""


@runtime_checkable
class Ruled(Protocol):
    def __axes__(self) -> tuple[Sequence[object], Sequence[object]]:
        """The names of the picture's rows, and of its columns."""


@runtime_checkable
class Placed(Protocol):
    def __squares__(self, state: Any, /) -> Sequence[tuple[int, int]]:
        """Where the picture has the agent; then any passages beside that, in a wall drawing."""


@runtime_checkable
class Sketched(Protocol):
    def __sketch__(
        self, state: Any, /
    ) -> tuple[list[tuple[float, float, str, int | None]], list[tuple[int, int]]]:
        """A drawing in place of a picture: points, and lines as pairs of places among those.

        A point is (x, y, text, colour number or None), in any units, with y growing downwards.
        """


@runtime_checkable
class Written(Protocol):
    def __file_text__(self, state: Any, /) -> str:
        """What `parse` reads as this puzzle, starting from `state`."""


@runtime_checkable
class Adjustable(Protocol):
    def __options__(self) -> Mapping[str, str]:
        """The options that `__adjusted__` takes, as they stand and as a person would type them."""

    def __adjusted__(self, **options: Any) -> Problem:
        """The same board under other options."""


@runtime_checkable
class Recorded(Protocol):
    def __record__(self) -> tuple[Mapping[str, str], Sequence[Any]]:
        """The options of `example`, and the moves that lead from there to `initial()`."""


@runtime_checkable
class Incomplete(Protocol):
    """An `InputError` for input that lacks only some options."""

    def __guess__(self) -> tuple[Mapping[str, str], str]:
        """Options with which it can be read, and what to tell the person of them."""
