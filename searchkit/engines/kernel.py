"""What an algorithm looks like when it is written once for both engines.

A kernel is an object whose attributes are its workspace: numbers, booleans, the containers of
`containers.py` and further workspaces, none of them shared. `begin` and `step`, with all that they
call, keep to the subset that the native engine compiles, and to six more rules:

- What must outlive one turn of a `while` loop is a number, or lives in a container.
- An attribute annotated `Final` in the class body is compiled in, so a test of it costs nothing.
  An `array` attribute is read-only data, and a `bytearray` is written in place.
- A number attribute that holds both ints and floats is a float on the native engine.
- It pauses when `expanded` reaches `limit`, which it reads anew before each expansion.
- A pause calls no method of the problem again, as a user may be counting the calls.
- An index into a container is in range, and negative only as a literal. It is not checked.

Between steps, Python code may read and set the number attributes, and read the stacks.
"""

import math
from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Final, Protocol

PAUSED: Final = 0
"""The budget is spent."""
FOUND: Final = 1
"""There is something for the strategy to look at."""
DONE: Final = 2
"""Nothing is left to search."""

_NUMBERS = frozenset({bool, int, float})


class Workspace:
    """A kernel or a part of one, of which an engine makes a copy with its own containers."""

    per_engine: ClassVar[tuple[str, ...]] = ("limit", "tested_at")
    """The attributes in which the engines may differ at the same point of a search."""


class Kernel(Workspace):
    """A resumable algorithm."""

    limit: Annotated[int, "volatile"]
    """Another thread may lower it during a step, so compiled code reads it anew each time."""
    others: Sequence[Any] = ()
    """Further starts, for a kernel that can set out from several."""
    keeps_ranges = False
    """Whether it takes a `range` of actions as it is, where others would list it."""
    shows_states = True
    """Whether Python reads its states. If only those of paths, their links need not be stored."""
    stops_midway = True
    """Whether a limit may end a step anywhere. Not if the search is to go on from there."""
    runs_unattended = False
    """Whether its solver leaves it alone until it has found something. If so, auto can give the
    solver one that is already part of the way there."""

    def __init__(self) -> None:
        self.limit = 0
        self.expanded = 0
        self.generated = 0
        self.tested_at = -1
        """`expanded`, when it last paused between testing a state and expanding it."""

    def begin(self, problem: Any, start: Any) -> None:
        """Put `start` into the workspace."""
        raise NotImplementedError

    def step(self, problem: Any) -> int:
        """Search on. Return `PAUSED` rather than let `expanded` pass `limit`."""
        raise NotImplementedError

    # What Python asks between steps

    def bounds(self) -> tuple[float | None, float]:
        """At a pause: the least that any solution loses, if known, and what the best one does."""
        return None, math.inf

    def share_done(self) -> float | None:
        """How much of the search is behind, if that can be told."""
        return None


class Machine(Protocol):
    """A kernel at work on either engine."""

    kernel: Kernel
    first_budget: int
    most_budget: int

    def step(self, limit: int) -> int: ...
    def interrupt(self) -> None: ...
    def memory(self) -> int: ...
    def close(self) -> None: ...


def rebuilt(workspace: Workspace, twin: Callable[[Any], Any]) -> Any:
    """A copy of `workspace`, in which `twin(part)` stands for each part that is no number."""
    copy = object.__new__(type(workspace))
    for name, part in vars(workspace).items():
        if type(part) not in _NUMBERS:
            part = rebuilt(part, twin) if isinstance(part, Workspace) else twin(part)
        setattr(copy, name, part)
    return copy
