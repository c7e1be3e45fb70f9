"""A local search, recorded as a sample of the states that it passes through."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from searchkit.families.local import LocalProblem
from searchkit.results import LocalResult
from searchkit.run import Run
from searchkit.run.driver import Peak
from searchkit.visual.recording import spaced, summary
from searchkit.visual.snapshots import Snapshots
from searchkit.visual.wording import number

_MOST_KEPT = 500


class Sighting(NamedTuple):
    """Where a search stood after so many steps, and the best that it had met, if that is known."""

    steps: int
    state: Any
    peak: Peak | None


class Sightings:
    """Serves as `run.sighted`. When it has too many, it keeps every second one from then on.

    It asks the problem nothing until the search is over, as that may go by the clock.
    """

    def __init__(self, problem: LocalProblem, run: Run, limit: int) -> None:
        self._problem, self._run = problem, run
        self._most = min(limit, _MOST_KEPT)
        self._begin()

    def _begin(self) -> None:
        self._latest = Sighting(0, self._run.start, None)
        self._kept = [self._latest]
        self._seen, self._stride = 0, 1
        self._earlier = self._run.peak
        """The best of the work on another engine, which is now being done again."""

    def __call__(self, steps: int, state: Any) -> None:
        if steps < self._latest.steps:
            self._begin()
        if steps == 0 and state is self._run.start:
            return
        peak = self._run.peak
        self._latest = Sighting(steps, state, None if peak is self._earlier else peak)
        self._seen += 1
        if self._seen % self._stride == 0:
            self._kept.append(self._latest)
        if len(self._kept) > 2 * self._most:
            self._kept, self._stride = self._kept[::2], 2 * self._stride

    def recording(self, result: LocalResult) -> dict[str, Any]:
        """What `static/plot.js` plays. Each sighting is a node, and so is the answer."""
        kept = self._kept + [self._latest] * (self._kept[-1] is not self._latest)
        snapshots = Snapshots(self._problem, self._run.start)
        answer = snapshots.add(result.state)
        most = min(self._most, snapshots.room // snapshots.dearest)
        shown = [kept[place] for place in spaced(len(kept), most - 1)][-self._most :]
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

    def _events(self, shown: list[Sighting]) -> Iterator[list[Any]]:
        problem, best = self._problem, math.inf
        sign = -1 if problem.maximize else 1
        for node, (steps, state, peak) in enumerate(shown):
            value = problem.value(state)
            best = min(best, sign * value, peak.loss if peak else best)
            yield ["sight", node, number(value), {"steps": steps, "best": number(sign * best)}]
