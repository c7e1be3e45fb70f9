"""A small problem that has no picture, as a graph of its states for `static/diagram.js`."""

from collections.abc import Iterator
from itertools import chain
from statistics import median
from typing import Any

from searchkit.families import overrides
from searchkit.families.family import objective_of
from searchkit.families.losses import has_prices, is_closed
from searchkit.problem import Problem
from searchkit.visual.wording import number

_MOST_STATES = 60
_MOST_STEPS = 800
_SHORT_NAME = 24
"""The drawing shortens a longer name. If most are longer, a state is better shown as its text."""


class _DoesNotFit(Exception):
    """There are too many states or steps, or their texts will not do as names."""


def diagram_of(problem: Problem) -> dict[str, Any] | None:
    """The states' names, the steps as (from, to, price), and the goals; None for too many."""
    states: list[Any] = []
    numbers: dict[str, int] = {}
    costs: dict[tuple[int, int], float] = {}

    def number_of(state: Any) -> int:
        name = str(problem.render(state))
        if numbers.setdefault(name, len(states)) == len(states):
            states.append(state)
        is_taken = problem.key(states[numbers[name]]) != problem.key(state)
        if is_taken or "\n" in name or len(states) > _MOST_STATES:
            raise _DoesNotFit
        return numbers[name]

    objective = objective_of(problem)
    goals = problem.goal_states() if overrides(problem, "goal_states") else ()
    try:
        for state in chain([problem.initial()], goals):
            number_of(state)
        steps = (step for state in states for step in _steps(problem, state))  # `states` grows.
        for count, (before, action, after) in enumerate(steps):
            if count > _MOST_STEPS:
                raise _DoesNotFit
            ends = number_of(before), number_of(after)
            if ends[0] != ends[1] and not is_closed(problem, before, action):
                cost = objective.price(problem)(before, action)
                costs[ends] = min(cost, costs.get(ends, cost), key=objective.signed)
    except Exception:  # Also an error in a state that the search may never meet.
        return None
    if median(map(len, numbers)) > _SHORT_NAME and not overrides(problem, "predecessors"):
        return None
    is_priced = has_prices(problem)
    return {
        "names": list(numbers),
        "steps": [[*ends, number(cost) if is_priced else None] for ends, cost in costs.items()],
        "goals": [at for at, state in enumerate(states) if problem.is_goal(state)],
    }


def _steps(problem: Problem, state: Any) -> Iterator[tuple[Any, Any, Any]]:
    """The steps from `state`, and those known to lead to it. A tree ends at its goals."""
    is_graph = overrides(problem, "predecessors")
    for action in problem.actions(state) if is_graph or not problem.is_goal(state) else ():
        if (after := problem.result(state, action)) is not None:
            yield state, action, after
    for before, action in problem.predecessors(state) if is_graph else ():
        yield before, action, state
