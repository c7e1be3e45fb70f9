"""What the kernels and the library may do that the user's code may not.

The user's code must behave just as it does in Python. searchkit's own code is written for this
compiler, and so is spared some guards and checks. A module of ours can ask for more:

    UNCHECKED = True    its arithmetic wraps around at 64 bits
    WIDENS = True       its arithmetic is on the user's ints, which may need over 64 bits
"""

from types import FunctionType
from typing import NamedTuple

from searchkit.support.origin import is_ours


class Dialect(NamedTuple):
    """The defaults are those of the user's code."""

    is_guarded: bool = True
    """Its globals, its defaults and its code may be replaced, so each use leaves a guard."""
    has_places: bool = True
    """Refusals and declines name its lines. Otherwise they name the user's line that led here."""
    runs_in_python: bool = True
    """Python would run this very function. So it counts toward the recursion limit, makes its
    exceptions, changes data that the user can see, and can be called in Python if it is refused."""
    uses_primitives: bool = False
    """It sees the classes that stand in for Python's, and the plain container within a subclass.
    It says itself, with `AnyOrder`, which of its loops may be over a set."""
    counts_are_bounded: bool = False
    """Its `while` loops end, and `self.count += 1` cannot overflow, so neither is checked."""
    prefers_inlining: bool = False
    """It is inlined unless it is large, even into itself. If large, it is written for each type."""
    wraps_around: bool = False
    """Its arithmetic is not checked for overflow."""
    widens: bool = True
    """Its arithmetic has over 64 bits, on a line of the user's that has overflowed."""


_USERS = Dialect()
_OURS = {
    (wraps_around, widens): Dialect(
        is_guarded=False,
        has_places=False,
        runs_in_python=False,
        uses_primitives=True,
        counts_are_bounded=True,
        prefers_inlining=True,
        wraps_around=wraps_around,
        widens=widens,
    )
    for wraps_around in (False, True)
    for widens in (False, True)
}


def dialect_of(function: FunctionType) -> Dialect:
    module = function.__globals__
    return _OURS["UNCHECKED" in module, "WIDENS" in module] if is_ours(function) else _USERS
