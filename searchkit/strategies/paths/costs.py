"""Costs and estimates as kernels use them: checked, and compared with an eye to rounding."""

from typing import Any

from searchkit.errors import bad_cost, bad_heuristic
from searchkit.problem import Problem

_ROUNDING = 1e-12


def step_cost(problem: Problem[Any, Any], state: Any, action: Any) -> float:
    cost = problem.cost(state, action)
    if not cost >= 0:
        raise bad_cost(state, action, cost)
    return cost


def estimate(problem: Problem[Any, Any], state: Any) -> float:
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
