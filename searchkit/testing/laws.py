"""The laws that speak of several states. Each holds on any part of the space that was surveyed.

A path that was seen is real, so it refutes a heuristic or a promise even where a shorter one may
lie unseen.
"""

import heapq
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count, islice, pairwise
from typing import Any

from searchkit.album import check_cell, picture_of
from searchkit.contract import brief, overrides
from searchkit.testing.facts import Facts, Step, alike, exceeds, facts_of
from searchkit.testing.survey import Survey

_SHOWN_STATES = 10
_ALIAS_STEPS = 2000
"""How many steps to try from states that share their key with another."""


def check_laws(survey: Survey) -> None:
    """Raise `AssertionError` for the first law that the problem breaks."""
    laws = {
        "key": _key_keeps_what_matters,
        "state_index": _indices_are_distinct,
        "goal_states": _listed_goals_are_goals,
        "heuristic": _heuristic_is_admissible,
        "is_solvable": _unsolvable_is_true,
        "value_bounds": _bounds_hold,
    }
    for hook, law in laws.items():
        if hasattr(survey.problem, hook) and overrides(survey.problem, hook):
            law(survey)
    if survey.problem.acyclic:
        _no_path_returns(survey)
    _can_be_shown(survey)


def _can_be_shown(survey: Survey) -> None:
    problem = survey.problem
    for key, facts in islice(survey.facts.items(), _SHOWN_STATES):
        with survey.asking(key):
            texts = [("render", problem.render(survey.states[key]))]
            texts += [("label", problem.label(step.action)) for step in facts.steps]
            for cell in chain.from_iterable(picture_of(problem, survey.states[key]) or ()):
                check_cell(cell)
        for name, text in texts:
            if not isinstance(text, str):
                raise survey.fault(f"{name}() returned {brief(text)}: return a string", key)


def doubts(survey: Survey) -> Iterator[str]:
    """What is allowed, and yet seldom meant."""
    goal_met = any(facts.is_goal for facts in survey.facts.values())
    if not goal_met and survey.problem.is_goal(survey.start) is None:
        yield "is_goal() returns None, and no goal was met: does it lack a return?"
    for key, step in survey.edges():
        here, there = survey.facts[key].heuristic, survey.facts[step.key].heuristic
        if exceeds(here, step.cost + there):
            yield survey.located(
                f"heuristic() is inconsistent: it falls from {here} to {there} over "
                f"{brief(step.action)}, which costs {step.cost}. A* may expand a state twice",
                survey.path(key),
            )
            break
    values = [(key, facts, abs(facts.value or 0)) for key, facts in survey.facts.items()]
    win = max((value for _, facts, value in values if facts.is_goal), default=0)
    for key, facts, value in values:
        if 0 < win < value:
            yield survey.located(
                f"evaluate() is {facts.value}, beyond the greatest score that was met, {win}: "
                "the search would prefer this position to a win",
                survey.path(key),
            )
            break


def _key_keeps_what_matters(survey: Survey) -> None:
    """States that share a key agree, except that each may leave out the step back."""

    def future(facts: Facts, back: set[Hashable]) -> object:
        onward = {(step.key, step.cost) for step in facts.steps if step.key not in back}
        return facts.is_goal, facts.player, facts.is_goal and facts.value, onward

    def aliases(steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if step.key in survey.facts and not alike(step.child, survey.states[step.key]):
                yield step

    waiting = deque(
        (key, step, key, [step.action])
        for key, facts in survey.facts.items()
        for step in aliases(facts.steps)
    )
    budget = _ALIAS_STEPS
    while waiting and budget > 0:
        parent, step, origin, actions = waiting.popleft()
        with survey.asking(origin, *actions):
            other = facts_of(survey.problem, step.child)
        budget -= 1 + len(other.steps)
        back = {parent, survey.parent(step.key)}
        if future(other, back) != future(survey.facts[step.key], back):
            message = (
                f"key() takes this state for {brief(survey.states[step.key])}, but their futures "
                "differ: put all that matters into the key"
            )
            raise survey.fault(message, origin, *actions)
        waiting += ((step.key, on, origin, [*actions, on.action]) for on in aliases(other.steps))


def _indices_are_distinct(survey: Survey) -> None:
    owners: dict[int, Hashable] = {}
    for key, state in survey.states.items():
        with survey.asking(key):
            index, size = survey.problem.state_index(state), survey.problem.state_count()
        if not (hasattr(index, "__index__") and 0 <= index < size):
            raise survey.fault(f"state_index() is {index!r}: it must be in range({size})", key)
        if owners.setdefault(index, key) != key:
            other = brief(survey.states[owners[index]])
            raise survey.fault(f"state_index() gives {index} to this state and to {other}", key)


def _listed_goals_are_goals(survey: Survey) -> None:
    for state in survey.problem.goal_states():
        if not survey.problem.is_goal(state):
            raise AssertionError(f"goal_states() lists {brief(state)}, which is_goal() refuses")


def _heuristic_is_admissible(survey: Survey) -> None:
    distances = _distances(survey)
    for key, facts in survey.facts.items():
        if key in distances and exceeds(facts.heuristic, distances[key]):
            message = (
                f"heuristic() is {facts.heuristic}, but a goal can be reached for "
                f"{distances[key]}: it must never be too high, or A* may miss the best solution"
            )
            raise survey.fault(message, key)


def _unsolvable_is_true(survey: Survey) -> None:
    distances = _distances(survey)
    for key in survey.facts:
        with survey.asking(key):
            denied = key in distances and not survey.problem.is_solvable(survey.states[key])
        if denied:
            raise survey.fault("is_solvable() is False, but a goal can be reached from here", key)


def _no_path_returns(survey: Survey) -> None:
    try:
        TopologicalSorter(_onward(survey)).prepare()
    except CycleError as error:
        loop = error.args[1][:0:-1]
        order = {key: place for place, key in enumerate(survey.facts)}
        first = loop.index(min(loop, key=order.__getitem__))
        loop = loop[first:] + loop[: first + 1]
        actions = [
            next(step.action for step in survey.facts[key].steps if step.key == following)
            for key, following in pairwise(loop)
        ]
        message = f"acyclic is True, but the last {len(actions)} of these actions go in a circle"
        raise survey.fault(message, loop[0], *actions) from None


def _bounds_hold(survey: Survey) -> None:
    game: Any = survey.problem
    values = _true_values(survey)
    for key, facts in survey.facts.items():
        if facts.is_goal:
            continue
        with survey.asking(key):
            low, high = game.value_bounds(survey.states[key])
        if low > high or (key in values and not low <= values[key] <= high):
            truth = f"its true value is {values[key]}" if key in values else "that is no range"
            raise survey.fault(f"value_bounds() is ({low}, {high}), but {truth}", key)


def _onward(survey: Survey) -> dict[Hashable, list[Hashable]]:
    return {key: [step.key for step in facts.steps] for key, facts in survey.facts.items()}


def _distances(survey: Survey) -> dict[Hashable, float]:
    """The cost of the cheapest path that was seen to a goal, for each state that has one."""
    sources, ages = survey.sources(), count()
    heap: list[tuple[float, int, Hashable]]
    heap = [(0, next(ages), key) for key, facts in survey.facts.items() if facts.is_goal]
    distances: dict[Hashable, float] = {}
    while heap:
        distance, _, key = heapq.heappop(heap)
        if key not in distances:
            distances[key] = distance
            for earlier, step in sources[key]:
                heapq.heappush(heap, (distance + step.cost, next(ages), earlier))
    return distances


def _true_values(survey: Survey) -> dict[Hashable, Any]:
    """The minimax value of each position from which every line was seen to its end."""
    sources = survey.sources()
    unknown = {key: len(facts.steps) for key, facts in survey.facts.items()}
    values: dict[Hashable, Any] = {
        key: facts.value for key, facts in survey.facts.items() if facts.is_goal
    }
    settled = list(values)
    while settled:
        for key, _ in sources[settled.pop()]:
            unknown[key] -= 1
            if unknown[key] == 0:
                facts = survey.facts[key]
                best = max if facts.player == 0 else min
                values[key] = best(values[step.key] for step in facts.steps)
                settled.append(key)
    return values
