"""Which of the optional methods a problem supplies, and what follows from that."""

import math
from typing import Any

from searchkit.families.family import CONTRACTS, family_of
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem


def overrides(problem: Problem, name: str) -> bool:
    """Whether `problem` supplies its own version of the optional method `name`."""
    for owner in type(problem).__mro__:
        if name in owner.__dict__:
            break
    if owner not in CONTRACTS:
        return True
    # Not by `vars(problem)`, after which CPython 3.11 reads the problem's attributes more slowly.
    ours, its = getattr(owner, name), getattr(problem, name)
    return callable(its) and getattr(its, "__func__", its) is not getattr(ours, "__func__", ours)


def ends_anywhere(problem: Problem) -> bool:
    """Whether every path is a solution, as in a `RewardProblem` that has no goals."""
    if not isinstance(problem, RewardProblem) or overrides(problem, "is_goal"):
        return False
    owners = [base for base in type(problem).__mro__ if "is_goal" in vars(base)]
    return owners == [RewardProblem, Problem]


def lacks_goal(problem: object) -> bool:
    """Whether it is a problem that only `distances` takes."""
    is_plain = isinstance(problem, Problem) and family_of(problem).base is Problem
    return is_plain and not overrides(problem, "is_goal")  # type: ignore[arg-type]


def maximises(problem: Problem) -> bool:
    """Whether what is reported is the loss with its sign changed."""
    return (
        problem.maximize
        if isinstance(problem, LocalProblem)
        else isinstance(problem, RewardProblem)
    )


def may_close_steps(problem: Problem) -> bool:
    """Whether `is_closed` is worth asking."""
    return isinstance(problem, RewardProblem) or overrides(problem, "cost")


def is_closed(problem: Problem, state: Any, action: Any) -> bool:
    """Whether no path may take a step, as it costs infinity or gains minus infinity."""
    if isinstance(problem, RewardProblem) and problem.reward(state, action) == -math.inf:
        return True
    return problem.cost(state, action) == math.inf
