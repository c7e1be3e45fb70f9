"""What a step or a path loses: its cost, or its reward with the sign changed.

Every search for paths makes the loss least. Kernels call these functions, so they compile.
"""

import math
from collections.abc import Sequence
from typing import Any, Final

from searchkit.errors import bad_cost, bad_heuristic, bad_number, bad_reward
from searchkit.families import overrides
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem

CLOSED: Final = math.inf
"""The cost of a step that no path may take."""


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


def step_reward(problem: Problem, state: Any, action: Any) -> float:
    """It is 0 in a problem that has no rewards."""
    return problem.reward(state, action) if isinstance(problem, RewardProblem) else 0


def step_loss(problem: Problem, state: Any, action: Any) -> float:
    """What a search that makes a sum least pays for a step: its cost, or minus its reward."""
    if not isinstance(problem, RewardProblem):
        if not (cost := problem.cost(state, action)) >= 0:  # As `step_cost`, less the call.
            raise bad_cost(state, action, cost)
        return cost
    if overrides(problem, "cost") and problem.cost(state, action) == CLOSED:
        return CLOSED
    reward = problem.reward(state, action)
    if not reward < math.inf:
        raise bad_reward(state, action, reward)
    return 0 - reward


def least_loss(problem: Problem, state: Any) -> float:
    """What the steps from `state` to a goal lose at least: the heuristic, or minus the bound."""
    if not isinstance(problem, RewardProblem):
        if not (remaining := problem.heuristic(state)) >= 0:
            raise bad_heuristic(state, remaining)
        return remaining
    bound = problem.bound(state)
    if not bound <= math.inf:
        raise bad_number("bound", bound, state)
    return 0 - bound


def is_closed(problem: Problem, state: Any, action: Any) -> bool:
    """Whether no path may take a step, as it costs infinity or gains minus infinity."""
    if isinstance(problem, RewardProblem) and problem.reward(state, action) == -math.inf:
        return True
    return problem.cost(state, action) == CLOSED


# What Python asks before a search


def has_prices(problem: Problem) -> bool:
    """Whether its steps have costs or rewards of their own, and so may be closed."""
    return isinstance(problem, RewardProblem) or overrides(problem, "cost")


def has_heuristic(problem: Problem) -> bool:
    """Whether it has a `heuristic` that bears on the loss."""
    return overrides(problem, "heuristic") and not isinstance(problem, RewardProblem)


def ends_anywhere(problem: Problem) -> bool:
    """Whether every path is a solution, as in a `RewardProblem` that has no goals."""
    if not isinstance(problem, RewardProblem) or overrides(problem, "is_goal"):
        return False
    owners = [base for base in type(problem).__mro__ if "is_goal" in vars(base)]
    return owners == [RewardProblem, Problem]


def unbeatable_starts(problem: Problem, starts: Sequence[Any]) -> list[Any]:
    """Those that are goals, unless a path from another start could gain."""
    return [] if isinstance(problem, RewardProblem) else list(filter(problem.is_goal, starts))


def may_merge_paths(problem: Problem) -> bool:
    """Whether the best path to a state is the only one worth going on from."""
    return problem.acyclic or not isinstance(problem, RewardProblem)


def maximises(problem: Problem) -> bool:
    """Whether what is reported is the loss with its sign changed."""
    if isinstance(problem, LocalProblem):
        return problem.maximize
    return isinstance(problem, RewardProblem)


def require_rewards(problem: Problem) -> RewardProblem:
    """`problem`, for the `reward` of one of its solutions."""
    if not isinstance(problem, RewardProblem):
        name = type(problem).__name__
        raise AttributeError(f"{name} is no RewardProblem, so a solution has no reward")
    return problem
