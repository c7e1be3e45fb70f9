"""Steps, costs and estimates as kernels use them: checked, and compared with an eye to rounding."""

import math
from collections.abc import Iterator
from typing import Any, Final

from searchkit.engines import Kernel
from searchkit.errors import bad_cost, bad_heuristic, no_result
from searchkit.problem import Problem, overrides
from searchkit.run import Run

CLOSED: Final = math.inf
"""The cost of a step that no path may take."""

_ROUNDING = 1e-12


def successors(kernel: Kernel, problem: Problem, state: Any) -> Iterator[tuple[Any, Any, float]]:
    """Expand `state`: yield each open step's action, result and cost, and count the work."""
    kernel.expanded += 1
    for action in tuple(problem.actions(state)):
        child = problem.result(state, action)
        if child is None:
            raise no_result(state, action)
        kernel.generated += 1
        if (cost := step_cost(problem, state, action)) < CLOSED:
            yield action, child, cost


def step_cost(problem: Problem, state: Any, action: Any) -> float:
    cost = problem.cost(state, action)
    if not cost >= 0:
        raise bad_cost(state, action, cost)
    return cost


def estimate(problem: Problem, state: Any) -> float:
    remaining = problem.heuristic(state)
    if not remaining >= 0:
        raise bad_heuristic(state, remaining)
    return remaining


def cheaper(cost: float, other: float) -> bool:
    """Whether `cost` is less by more than adding the same floats in another order explains."""
    if cost >= other:
        return False
    if isinstance(cost, float) or isinstance(other, float):
        return cost < other * (1 - _ROUNDING)
    return True


def wants_closest(run: Run) -> bool:
    """Whether the result is to have the path that came nearest to a goal, should none be found."""
    return run.verb == "solve" and overrides(run.problem, "heuristic")
