"""Holding the `change` of a `LocalProblem` to its `value`. Kernels use this, so it compiles."""

import math
from typing import Any

from searchkit.errors import ProblemError, brief
from searchkit.families.local import LocalProblem

_ALL_WHOLE = 2.0**52
_ROUNDING = 1e-5
"""As a share of the values' size. It is so wide as to allow for floats of 32 bits."""
_WHOLE_ROUNDING = 1e-12


def next_audit(step: int) -> int:
    """After a check of `change` at `step`, when the next is due: at once at first, then seldom."""
    return step + 1 + step // 8


def disagree(expected: float, actual: float, size: float) -> bool:
    """Whether two values differ by more than rounding, in a sum of others of that `size`."""
    if expected == actual or math.isinf(expected):  # An infinite change only forbids a move.
        return False
    if math.isinf(actual):
        return True
    size = max(size, abs(expected), abs(actual))
    are_whole = _is_whole(expected) and _is_whole(actual)
    return abs(expected - actual) > size * (_WHOLE_ROUNDING if are_whole else _ROUNDING)


def _is_whole(number: float) -> bool:
    """Not by `%`, which on floats is a call into Python."""
    return not abs(number) < _ALL_WHOLE or number == int(number)


def wrong_change(problem: LocalProblem, state: Any, action: Any) -> ProblemError:
    """The error for values that disagree after `action`, through its change or an earlier one."""
    before, after = problem.value(state), problem.value(problem.result(state, action))
    change = problem.change(state, action)
    if not disagree(float(before + change), float(after), abs(float(before))):
        return drifted(state)
    return ProblemError(
        f"change({brief(state)}, {brief(action)}) is {change}, but value() goes from {before} to "
        f"{after}: it must be the new value less the old, here {after - before}"
    )


def drifted(state: Any) -> ProblemError:
    return ProblemError(
        f"change() does not add up to value() on the way to {brief(state)}: it must be the new "
        "value less the old, and check_problem shows where it is not"
    )
