"""Steps as kernels take them, checked; and costs, compared with an eye to rounding."""

from collections.abc import Iterator
from typing import Any

from searchkit.engines import Kernel
from searchkit.errors import no_result
from searchkit.families.losses import CLOSED, has_heuristic, step_loss
from searchkit.problem import Problem
from searchkit.run import Run

_ROUNDING = 1e-12


def successors(kernel: Kernel, problem: Problem, state: Any) -> Iterator[tuple[Any, Any, float]]:
    """Expand `state`: yield each open step's action, result and `step_loss`, and count the work."""
    kernel.expanded += 1
    for action in tuple(problem.actions(state)):
        child = step_result(problem, state, action)
        kernel.generated += 1
        if (cost := step_loss(problem, state, action)) < CLOSED:
            yield action, child, cost


def step_result(problem: Problem, state: Any, action: Any) -> Any:
    child = problem.result(state, action)
    if child is None:
        raise no_result(state, action)
    return child


def cheaper(cost: float, other: float) -> bool:
    """Whether `cost` is less by more than adding the same floats in another order explains."""
    if cost >= other:
        return False
    if isinstance(cost, float) or isinstance(other, float):
        return cost < other * (1 - _ROUNDING if other > 0 else 1 + _ROUNDING)
    return True


def wants_closest(run: Run) -> bool:
    """Whether the result is to have the path that came nearest to a goal, should none be found."""
    return run.verb == "solve" and has_heuristic(run.problem)
