"""Steps, costs and estimates as kernels use them: checked, and compared with an eye to rounding."""

import math
from collections.abc import Iterator
from typing import Any, Final

from searchkit.engines import Kernel
from searchkit.errors import bad_cost, bad_heuristic, bad_number, bad_reward, no_result
from searchkit.families import overrides
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem
from searchkit.run import Run

CLOSED: Final = math.inf
"""The cost of a step that no path may take."""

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


def step_loss(problem: Problem, state: Any, action: Any) -> float:
    """What a search that makes a sum least pays for a step: its cost, or minus its reward."""
    if not isinstance(problem, RewardProblem):
        return step_cost(problem, state, action)
    if overrides(problem, "cost") and problem.cost(state, action) == CLOSED:
        return CLOSED
    reward = problem.reward(state, action)
    if not reward < math.inf:
        raise bad_reward(state, action, reward)
    return 0 - reward


def least_loss(problem: Problem, state: Any) -> float:
    """What the steps from `state` to a goal lose at least: the heuristic, or minus the bound."""
    if not isinstance(problem, RewardProblem):
        return estimate(problem, state)
    bound = problem.bound(state)
    if not bound <= math.inf:
        raise bad_number("bound", bound, state)
    return 0 - bound


def cheaper(cost: float, other: float) -> bool:
    """Whether `cost` is less by more than adding the same floats in another order explains."""
    if cost >= other:
        return False
    if isinstance(cost, float) or isinstance(other, float):
        return cost < other * (1 - _ROUNDING if other > 0 else 1 + _ROUNDING)
    return True


def wants_closest(run: Run) -> bool:
    """Whether the result is to have the path that came nearest to a goal, should none be found."""
    is_guided = overrides(run.problem, "heuristic") and not isinstance(run.problem, RewardProblem)
    return run.verb == "solve" and is_guided
