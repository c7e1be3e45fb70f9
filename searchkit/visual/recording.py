"""A recorded search as the plain data that `static/recording.js` plays."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from searchkit.problem import Game, Problem, overrides
from searchkit.results import GameResult, Result, Solution, Status
from searchkit.visual.recorder import Event, Node
from searchkit.visual.snapshots import Snapshots

_MOST_FRAMES = 5_000
"""A longer solution is shown by states at even distances along it."""
_ALL_FRAMES = 50_000
_LONGEST_LABEL = 200


def recording(
    problem: Problem, events: Sequence[Event], result: Result, solutions: Sequence[Solution]
) -> dict[str, Any]:
    """As much of `solutions`, and then of `events`, as there is room to draw."""
    snapshots = Snapshots(problem, events[0].node.state)
    reserved, frames = snapshots.room // 3, 0
    paths: list[dict[str, Any]] = []
    for solution in solutions or filter(None, [result.closest]):
        if paths and (snapshots.room < reserved or frames > _ALL_FRAMES):
            break
        paths.append(_path(problem, solution, snapshots))
        frames += len(paths[-1]["frames"])

    numbers: dict[Node | None, int] = {None: -1}
    nodes: list[list[Any]] = []
    steps: list[list[Any]] = []
    for what, node, value in events:
        if snapshots.room < 0 and steps:
            break
        for new in (node.parent, node):
            if new and new not in numbers:
                numbers[new] = len(nodes)
                nodes.append([numbers[new.parent], snapshots.add(new.state), *_facts(problem, new)])
        steps.append([what, numbers[node], number(value)])
    return {
        "album": snapshots.data(),
        "nodes": nodes,
        "events": steps,
        "paths": paths,
        "found": len(solutions),
        "result": summary(problem, result),
    }


def summary(problem: Problem, result: Result) -> dict[str, Any]:
    """`result` as plain data."""
    facts = {
        "strategy": type(result.strategy).__name__,
        "status": result.status,
        "headline": headline(result),
        "expanded": result.stats.expanded,
        "generated": result.stats.generated,
        "seconds": result.stats.seconds,
        "engine": result.stats.engine,
    }
    if isinstance(result, GameResult):
        line = [label_of(problem, move) for move in result.line]
        facts |= {"depth": result.depth, "value": number(result.value), "line": line}
    return facts


def headline(result: Result) -> str:
    """How the search ended, in a few words."""
    if result.status is Status.NO_SOLUTION:
        return "No solution"
    if result.status is Status.STOPPED:
        return f"Stopped: {str(result.reason).replace('_', ' ')}"
    if isinstance(result, GameResult):
        proof = ", proved" if result.optimal else ""
        return f"Value {written(result.value)} at depth {result.depth}{proof}"
    assert result.solution is not None
    steps, cost = len(result.solution.actions), result.solution.cost
    price = "" if cost == steps else f", cost {written(cost)}"
    return f"Solved in {steps:,} step{'s' * (steps != 1)}{price}{', optimal' * result.optimal}"


def label_of(problem: Problem, action: Any) -> str:
    """The label of `action`, of a length that a page can hold."""
    return str(problem.label(action))[:_LONGEST_LABEL]


def estimate_of(problem: Problem, state: Any) -> float | str | None:
    """The heuristic, if the problem has one."""
    return number(problem.heuristic(state)) if overrides(problem, "heuristic") else None


def number(value: float | None) -> float | str | None:
    """`value` for JSON, which has no infinity."""
    if value is None or isinstance(value, int):
        return value
    if math.isfinite(value):
        return float(value)
    return "?" if math.isnan(value) else "∞" if value > 0 else "−∞"


def written(value: float) -> str:
    """`value` for people."""
    plain = number(value)
    if isinstance(plain, float):
        return f"{plain:,.0f}" if abs(plain) >= 1e5 else f"{plain:,.6g}"
    return f"{plain:,}" if isinstance(plain, int) else str(plain)


def spaced(count: int, most: int) -> list[int]:
    """About `most` of the numbers below `count`, evenly spaced, with the first and the last."""
    return [*range(0, count - 1, math.ceil(count / max(most, 2))), count - 1]


def _facts(problem: Problem, node: Node) -> list[Any]:
    """The label of the action that led to `node`, its g and h, and who is to move there."""
    return [
        label_of(problem, node.action) if node.parent else "",
        number(node.spent),
        None if node.backward else estimate_of(problem, node.state),
        int(problem.player(node.state)) if isinstance(problem, Game) and node.expanded else None,
    ]


def _path(problem: Problem, solution: Solution, snapshots: Snapshots) -> dict[str, Any]:
    states, actions = solution.states, solution.actions
    spent = list(accumulate(map(problem.cost, states, actions), initial=0))
    snapshots.add(states[-1])
    frames = [
        [
            step,
            snapshots.add(states[step]),
            label_of(problem, actions[step - 1]) if step else "",
            number(spent[step]),
            estimate_of(problem, states[step]),
        ]
        for step in spaced(len(states), min(_MOST_FRAMES, snapshots.room // 2 // snapshots.dearest))
    ]
    return {"frames": frames}
