"""A recorded search as the plain data that `static/recording.js` plays."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from searchkit.families import overrides
from searchkit.families.family import objective_of
from searchkit.problem import Problem
from searchkit.results import Result, Solution
from searchkit.strategies.games.chance import odds
from searchkit.visual.families import presenter
from searchkit.visual.recorder import Event, Node, Recorder
from searchkit.visual.snapshots import Snapshots
from searchkit.visual.wording import (
    number,
    title_with_settings,
)

_MOST_FRAMES = 5_000
"""A longer solution is shown by states at even distances along it."""
_ALL_FRAMES = 50_000


def recording(
    problem: Problem, recorder: Recorder, result: Result, solutions: Sequence[Solution]
) -> dict[str, Any]:
    """As much of `solutions`, and then of the events, as there is room to draw."""
    writer = _Writer(problem, recorder)
    snapshots = writer.snapshots
    reserved, frames = snapshots.room // 3, 0
    paths: list[dict[str, Any]] = []
    for solution in solutions or filter(None, [result.closest]):
        if paths and (snapshots.room < reserved or frames > _ALL_FRAMES):
            break
        paths.append({"frames": writer.frames(solution)})
        frames += len(paths[-1]["frames"])

    events: list[list[Any]] = []
    for event in recorder.events:
        if snapshots.room < 0 and events:
            break
        events.append(writer.event(event))
    return {
        "album": snapshots.data(),
        "nodes": writer.nodes,
        "events": events,
        "paths": paths,
        "line": writer.line(solutions[len(paths) - 1] if solutions else None),
        **presenter(problem).recording_facts(recorder.root.state),
        "formula": _formula(*recorder.weights) if recorder.weights and writer.shows_h else None,
        "found": len(solutions),
        "result": summary(problem, result),
    }


def summary(problem: Problem, result: Result) -> dict[str, Any]:
    """`result` as plain data."""
    return {
        "strategy": type(result.strategy).__name__,
        "title": title_with_settings(result.strategy),
        "status": result.status,
        "headline": presenter(problem).headline(result),
        "expanded": result.stats.expanded,
        "generated": result.stats.generated,
        "seconds": result.stats.seconds,
        "engine": result.stats.engine,
        **presenter(problem).result_facts(result),
    }


def evenly_spaced(count: int, most: int) -> list[int]:
    """About `most` of the numbers below `count`, evenly spaced, with the first and the last."""
    return [*range(0, count - 1, math.ceil(count / max(most, 2))), count - 1]


class _Writer:
    """Numbers the nodes and the pictures as they are first needed."""

    def __init__(self, problem: Problem, recorder: Recorder) -> None:
        self.snapshots = Snapshots(problem, recorder.root.state)
        self.nodes: list[list[Any]] = []
        self._problem, self._shown = problem, presenter(problem)
        self._recorder = recorder
        self._weights = recorder.weights
        self._numbers: dict[Node, int] = {}
        is_guided = bool(recorder.weights and recorder.weights[1])
        uses_h = is_guided if recorder.is_reported else recorder.asks_heuristic
        guess = objective_of(problem).estimate
        self.shows_h, self._guess = uses_h and overrides(problem, guess), getattr(problem, guess)

    def event(self, event: Event) -> list[Any]:
        what, node, value, details = event
        plain = dict(details)
        for name in details.keys() & {"window", "values"}:
            plain[name] = list(map(number, details[name]))
        if what == "generate" and node.parent and self._shown.is_chance(node.parent.state):
            moves = zip(*odds(self._problem, node.parent.state), strict=True)
            plain["probability"] = sum(share for move, share in moves if move == node.action)
        if "skipped" in details:
            plain["skipped"] = [self._shown.phrase(node.state, move) for move in details["skipped"]]
        return [what, self._number(node), number(value), *([plain] if plain else [])]

    def frames(self, solution: Solution) -> list[list[Any]]:
        snapshots, states, actions = self.snapshots, solution.states, solution.actions
        spent = list(accumulate(map(self._recorder.price, states, actions), initial=0))
        snapshots.add(states[-1])
        most = min(_MOST_FRAMES, snapshots.room // 2 // snapshots.largest_cost)
        return [
            [
                step,
                snapshots.add(states[step]),
                self._shown.phrase(states[step - 1], actions[step - 1]) if step else "",
                *self._estimates(states[step], spent[step]),
            ]
            for step in evenly_spaced(len(states), most)
        ]

    def line(self, solution: Solution | None) -> list[int]:
        """The nodes along `solution` in the last round, as far as the trace has them."""
        line: list[int] = []
        recorder, actions = self._recorder, solution.actions if solution else ()
        node = recorder.root_at(solution._start) if solution else recorder.root
        while node and node in self._numbers:
            line.append(self._numbers[node])
            node = node.child(actions[node.depth]) if node.depth < len(actions) else None
        return line

    def _number(self, node: Node) -> int:
        if node not in self._numbers:
            parent, label = node.parent, ""
            if parent:
                before = node if node.backward else parent
                label = self._shown.phrase(before.state, node.action)
            g, h, f = self._estimates(node.state, node.spent)
            player = self._shown.player(node.state)
            above, picture = self._number(parent) if parent else -1, self.snapshots.add(node.state)
            self._numbers[node] = len(self.nodes)
            self.nodes.append([above, picture, label, g, h, player, f, node.backward, node.dropped])
        return self._numbers[node]

    def _estimates(self, state: Any, g: float) -> list[Any]:
        """g, h and f; of the last two, only what the search went by."""
        h = self._guess(state) if self.shows_h else None
        f = None if h is None or not self._weights else _weighted(self._weights, g, h)
        return list(map(number, (g, h, f)))


def _weighted(weights: tuple[float, float], g: float, h: float) -> float:
    return (g if weights[0] else 0) + weights[1] * h


def _formula(by_cost: float, by_heuristic: float) -> str:
    h = "h" if by_heuristic == 1 else f"{by_heuristic:g}·h"
    return f"f = g + {h}" if by_cost else f"f = {h}"
