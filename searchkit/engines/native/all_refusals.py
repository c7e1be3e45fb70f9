"""Every refusal in a problem's methods at once, for `explain`.

Each method is compiled by itself on some sample states, and the compiler goes on past what it
refuses.
"""

from itertools import islice
from typing import Any

from searchkit.compiler.assumptions import SEE_ALL, Assumptions
from searchkit.compiler.cache.sources import Roots
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import shape_of
from searchkit.engines.native.probes import MethodProbe
from searchkit.engines.native.translate import Translator
from searchkit.problem import Problem
from searchkit.signals import tolerating

_STEPS = 12


def refusals(problem: Problem, start: Any) -> list[Refusal]:
    steps = _sample_steps(problem, start)
    try:
        shape_of(steps)
    except Refusal:  # Each state may hold the one before.
        del steps[2:]
    roots = Roots(problem, MethodProbe(), steps)
    return Translator(roots, {}, Assumptions((SEE_ALL,))).refusals()


def _sample_steps(problem: Problem, state: Any) -> list[tuple[Any, tuple[Any, ...]]]:
    """Some states, each with a few of its actions."""
    steps: list[tuple[Any, tuple[Any, ...]]] = [(state, ())]
    with tolerating(Exception):
        while len(steps) < _STEPS and not problem.is_goal(state):
            actions = tuple(islice(problem.actions(state), _STEPS))
            steps.append((state, actions))
            state = problem.result(state, actions[len(steps) % len(actions)])
    return steps
