"""The laws that speak of several states. Each holds on any part of the space that was explored.

A path that was seen is real, so it refutes a heuristic or a promise even where a shorter one may
lie unseen.
"""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice, pairwise
from typing import Any

from searchkit.errors import brief
from searchkit.families import overrides
from searchkit.strategies.games import chance
from searchkit.testing.exploration import Exploration
from searchkit.testing.facts import Facts, Step, alike, exceeds
from searchkit.visual.snapshots import check_cell, picture_of

_SHOWN_STATES = 10
_ALIAS_STEPS = 2000
"""How many steps to try from states that share their key with another."""


def check_common_laws(explored: Exploration) -> None:
    """Raise `AssertionError` for the first law that the problem breaks."""
    laws = {
        "key": _equal_keys_have_equal_futures,
        "state_index": _indices_are_distinct,
        "goal_states": _listed_goals_are_goals,
        "heuristic": _heuristic_is_admissible,
        "is_solvable": _is_solvable_is_right,
        "value_bounds": _value_bounds_hold,
    }
    for hook, law in laws.items():
        if hasattr(explored.problem, hook) and overrides(explored.problem, hook):
            law(explored)
    if explored.problem.acyclic:
        _has_no_cycle(explored)


def check_player_count(explored: Exploration) -> None:
    """A `GeneralGame` has the same number of players in every state."""
    game: Any = explored.problem
    with explored.calling_problem_at(explored.root):
        players = chance.headcount(game, explored.start)
    for key, facts in explored.facts.items():
        with explored.calling_problem_at(key):
            list(chance.worths(game, explored.states[key], facts.is_goal, players))
            if not facts.is_goal:
                chance.mover(game, explored.states[key], players)


def check_display(explored: Exploration) -> None:
    problem = explored.problem
    for key, facts in islice(explored.facts.items(), _SHOWN_STATES):
        with explored.calling_problem_at(key):
            texts = [("render", problem.render(explored.states[key]))]
            texts += [("label", problem.label(step.action)) for step in facts.steps]
            for cell in chain.from_iterable(picture_of(problem, explored.states[key]) or ()):
                check_cell(cell)
        for name, text in texts:
            if not isinstance(text, str):
                raise explored.fault(f"{name}() returned {brief(text)}: return a string", key)


def doubts(explored: Exploration, unused: Iterable[str]) -> Iterator[str]:
    """Warnings of what is allowed but seldom meant, with those of `unused` methods among them."""
    goal_met = any(facts.is_goal for facts in explored.facts.values())
    if not goal_met and explored.problem.is_goal(explored.start) is None:
        yield "is_goal() returns None, and no goal was met: does it lack a return?"
    yield from unused
    for key, step in explored.edges():
        here, there = explored.facts[key].heuristic, explored.facts[step.key].heuristic
        if exceeds(here, step.cost + there):
            yield explored.with_path(
                f"heuristic() is inconsistent: it falls from {here} to {there} over "
                f"{brief(step.action)}, which costs {step.cost}. A* may expand a state twice",
                explored.path(key),
            )
            break
    values = [(key, facts, abs(facts.value or 0)) for key, facts in explored.facts.items()]
    win = max((value for _, facts, value in values if facts.is_goal), default=0)
    for key, facts, value in values:
        if 0 < win < value:
            yield explored.with_path(
                f"evaluate() is {facts.value}, beyond the greatest score that was met, {win}: "
                "the search would prefer this position to a win",
                explored.path(key),
            )
            break


def _equal_keys_have_equal_futures(explored: Exploration) -> None:
    """States that share a key agree, except that each may leave out the step back."""

    def future(facts: Facts, back: set[Hashable]) -> object:
        if facts.steps_are_a_sample:
            return facts.is_goal, facts.scores
        onward = {
            (step.key, step.cost, step.reward, step.probability)
            for step in facts.steps
            if step.key not in back
        }
        return facts.is_goal, facts.player, facts.is_goal and facts.value, facts.scores, onward

    def aliases(steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if step.key in explored.facts and not alike(step.child, explored.states[step.key]):
                yield step

    waiting = deque(
        (key, step, key, [step.action])
        for key, facts in explored.facts.items()
        for step in aliases(facts.steps)
    )
    budget = _ALIAS_STEPS
    while waiting and budget > 0:
        parent, step, origin, actions = waiting.popleft()
        with explored.calling_problem_at(origin, *actions):
            other = explored.asker(explored.problem, step.child).facts()
        budget -= 1 + len(other.steps)
        back = {parent, explored.arrivals[step.key][0]}
        if future(other, back) != future(explored.facts[step.key], back):
            message = (
                f"key() takes this state for {brief(explored.states[step.key])}, but their futures "
                "differ: put all that matters into the key"
            )
            raise explored.fault(message, origin, *actions)
        waiting += ((step.key, on, origin, [*actions, on.action]) for on in aliases(other.steps))


def _indices_are_distinct(explored: Exploration) -> None:
    owners: dict[int, Hashable] = {}
    for key, state in explored.states.items():
        with explored.calling_problem_at(key):
            index, size = explored.problem.state_index(state), explored.problem.state_count()
        if not (hasattr(index, "__index__") and 0 <= index < size):
            raise explored.fault(f"state_index() is {index!r}: it must be in range({size})", key)
        if owners.setdefault(index, key) != key:
            other = brief(explored.states[owners[index]])
            raise explored.fault(f"state_index() gives {index} to this state and to {other}", key)


def _listed_goals_are_goals(explored: Exploration) -> None:
    for state in explored.problem.goal_states():
        if not explored.problem.is_goal(state):
            raise AssertionError(f"goal_states() lists {brief(state)}, which is_goal() refuses")


def _heuristic_is_admissible(explored: Exploration) -> None:
    distances = explored.distances()
    for key, facts in explored.facts.items():
        if key in distances and exceeds(facts.heuristic, distances[key]):
            message = (
                f"heuristic() is {facts.heuristic}, but a goal can be reached for "
                f"{distances[key]}: it must never be too high, or A* may miss the best solution"
            )
            raise explored.fault(message, key)


def _is_solvable_is_right(explored: Exploration) -> None:
    distances = explored.distances()
    for key in explored.facts:
        with explored.calling_problem_at(key):
            denied = key in distances and not explored.problem.is_solvable(explored.states[key])
        if denied:
            raise explored.fault("is_solvable() is False, but a goal can be reached from here", key)


def _has_no_cycle(explored: Exploration) -> None:
    try:
        TopologicalSorter(explored.successors()).prepare()
    except CycleError as error:
        loop = error.args[1][:0:-1]
        order = {key: place for place, key in enumerate(explored.facts)}
        first = loop.index(min(loop, key=order.__getitem__))
        loop = loop[first:] + loop[: first + 1]
        actions = [
            next(step.action for step in explored.facts[key].steps if step.key == following)
            for key, following in pairwise(loop)
        ]
        message = f"acyclic is True, but the last {len(actions)} of these actions go in a circle"
        raise explored.fault(message, loop[0], *actions) from None


def _value_bounds_hold(explored: Exploration) -> None:
    game: Any = explored.problem
    values = _true_values(explored)
    for key, facts in explored.facts.items():
        if facts.is_goal:
            continue
        with explored.calling_problem_at(key):
            low, high = game.value_bounds(explored.states[key])
        if low > high or (key in values and not low <= values[key] <= high):
            truth = f"its true value is {values[key]}" if key in values else "that is no range"
            raise explored.fault(f"value_bounds() is ({low}, {high}), but {truth}", key)


def _true_values(explored: Exploration) -> dict[Hashable, Any]:
    """The minimax value of each position from which every line was seen to its end."""
    values: dict[Hashable, Any] = {}
    for key, facts in explored.from_the_ends():
        if facts.is_goal:
            values[key] = facts.value
        elif facts.steps and all(step.key in values for step in facts.steps):
            best = max if facts.player == 0 else min
            values[key] = best(values[step.key] for step in facts.steps)
    return values
