"""A local search, recorded as a sample of the states that it passes through."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from searchkit.families.local import LocalProblem
from searchkit.results import LocalResult
from searchkit.run.incumbent import BestState
from searchkit.run.request import Observer
from searchkit.visual.recording import evenly_spaced, summary
from searchkit.visual.snapshots import Snapshots
from searchkit.visual.wording import number

_MOST_KEPT = 500


class Sample(NamedTuple):
    """Where a search stood after so many steps, and the best that it had met, if that is known."""

    steps: int
    state: Any
    best_met: BestState | None


class LocalRecorder(Observer):
    """Samples a local search. Whenever it has too many states, it drops every second one.

    It calls no method of the problem until the end, so as not to slow a search with a time limit.
    """

    def __init__(self, problem: LocalProblem, limit: int) -> None:
        self._problem, self._most = problem, min(limit, _MOST_KEPT)

    def search_begins(self, start: Any, best: BestState | None) -> None:
        self._start, self._latest = start, Sample(0, start, None)
        self._kept = [self._latest]
        self._seen, self._stride = 0, 1
        self._earlier = best
        """The best state from before a change of engine, which this run has yet to reach."""

    def state_visited(self, steps: int, state: Any, best: BestState | None) -> None:
        if steps < self._latest.steps:
            self.search_begins(self._start, best)
        if steps == 0 and state is self._start:
            return
        self._latest = Sample(steps, state, None if best is self._earlier else best)
        self._seen += 1
        if self._seen % self._stride == 0:
            self._kept.append(self._latest)
        if len(self._kept) > 2 * self._most:
            self._kept, self._stride = self._kept[::2], 2 * self._stride

    def recording(self, result: LocalResult) -> dict[str, Any]:
        """What `static/plot.js` plays. Each sample is a node, and so is the answer."""
        kept = self._kept + [self._latest] * (self._kept[-1] is not self._latest)
        snapshots = Snapshots(self._problem, self._start)
        answer = snapshots.add(result.state)
        most = min(self._most, snapshots.room // snapshots.largest_cost)
        shown = [kept[place] for place in evenly_spaced(len(kept), most - 1)][-self._most :]
        pictures = [*(snapshots.add(each.state) for each in shown), answer]
        return {
            "album": snapshots.data(),
            "nodes": [[-1, each, "", 0, None, None, None, False, False] for each in pictures],
            "events": list(self._events(shown)),
            "paths": [],
            "line": [len(shown)],
            "found": 0,
            "result": summary(self._problem, result),
            "local": True,
        }

    def _events(self, shown: list[Sample]) -> Iterator[list[Any]]:
        problem, best = self._problem, math.inf
        sign = -1 if problem.maximize else 1
        for node, (steps, state, best_met) in enumerate(shown):
            value = problem.value(state)
            best = min(best, sign * value, best_met.loss if best_met else best)
            yield ["sight", node, number(value), {"steps": steps, "best": number(sign * best)}]
