"""A solution shows what was left to pay at each of its states, and so can refute the heuristic."""

from collections.abc import Sequence
from numbers import Rational
from typing import Any

from searchkit.errors import brief
from searchkit.families import overrides
from searchkit.families.family import objective_of
from searchkit.families.losses import ends_anywhere, least_loss, step_loss
from searchkit.problem import Problem
from searchkit.results import Solution

_ROUNDING, _COARSE_ROUNDING = 1e-9, 1e-5
"""As shares of the whole path's cost; the second is for floats of 32 bits."""


class Vetted(Solution):
    """A solution on which a kernel has seen the heuristic be too high nowhere, or by rounding."""


def greatest_excess(
    problem: Problem, states: Sequence[Any], actions: Sequence[Any], with_end: bool
) -> tuple[int, float]:
    """The depth at which the estimate is furthest above the rest of the path, and by how much.

    The depth is -1 if it is above nowhere. Kernels call this too, so it keeps to what compiles.
    """
    worst, excess = -1, 0.0
    left: float = 0
    for depth in range(len(actions) - (not with_end), -1, -1):
        if depth < len(actions):
            left = left + step_loss(problem, states[depth], actions[depth])
        guess = least_loss(problem, states[depth])
        if guess > left and float(guess - left) > excess:
            worst, excess = depth, float(guess - left)
    return worst, excess


def is_rounding(excess: float, cost: float) -> bool:
    """Whether floats of 64 bits explain `excess`, on a path of that `cost`."""
    is_exact = isinstance(cost, Rational) and excess >= 1
    return excess == 0 or (not is_exact and excess <= _ROUNDING * float(cost))


def is_overestimate(guess: float, left: float, whole: float) -> bool:
    """Whether `guess` is above `left` by more than rounding, on a path of the size `whole`."""
    if not guess > left:
        return False
    is_coarse = any(getattr(number, "itemsize", 8) < 8 for number in (guess, left))
    if is_coarse and not float(guess).is_integer():
        return float(guess - left) > _COARSE_ROUNDING * float(whole)
    return not is_rounding(float(guess - left), whole)


def refutation(solution: Solution, with_goal: bool) -> str | None:
    """How `solution` shows that the heuristic is too high, or the bound too low, if it does.

    `with_goal` says whether the strategy asks for an estimate at a goal.
    """
    problem = solution._problem
    if isinstance(solution, Vetted) or not overrides(problem, objective_of(problem).estimate):
        return None
    states, actions, is_open = solution.states, solution.actions, ends_anywhere(problem)
    depth, _ = greatest_excess(problem, states, actions, is_open or (with_goal and bool(actions)))
    if depth < 0:
        return None
    losses = [step_loss(problem, *step) for step in zip(states, actions, strict=False)]
    guess, left = least_loss(problem, states[depth]), sum(losses[depth:])
    if not is_overestimate(guess, left, sum(map(abs, losses))):
        return None
    return complaint(problem, states[depth], guess, left)


def complaint(problem: Problem, state: Any, guess: float, left: float) -> str:
    """In words: at `state`, the least loss was put at `guess`, and a solution loses `left`."""
    objective = objective_of(problem)
    truth = objective.overestimate.format(left=objective.signed(left))
    return f"{objective.estimate}({brief(state)}) is {objective.signed(guess)}, but {truth}"
