"""A local search, recorded as a sample of the states that it passes through."""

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
    """Where a search stood after so many steps, and the best value that it had met."""

    steps: int
    state: Any
    value: float
    best: float


class Sightings:
    """Serves as `run.sighted`. When it has too many, it keeps every second one from then on."""

    def __init__(self, problem: LocalProblem, run: Run, limit: int) -> None:
        self._problem, self._run = problem, run
        self._most = min(limit, _MOST_KEPT)
        self._better = max if problem.maximize else min
        self._begin()

    def _begin(self) -> None:
        value = self._problem.value(self._run.start)
        self._latest = Sighting(0, self._run.start, value, value)
        self._kept = [self._latest]
        self._seen, self._stride = 0, 1
        self._earlier: Peak | None = self._run.peak
        """The best of the work on another engine, which is now being done again."""

    def __call__(self, steps: int, state: Any) -> None:
        if steps < self._latest.steps:
            self._begin()
        if steps == 0 and state is self._run.start:
            return
        value, peak = self._problem.value(state), self._run.peak
        best = self._better(self._latest.best, value)
        if peak and peak is not self._earlier:
            best = self._better(best, -peak.loss if self._problem.maximize else peak.loss)
        self._latest = Sighting(steps, state, value, best)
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
            "events": [
                ["sight", node, number(value), {"steps": steps, "best": number(best)}]
                for node, (steps, _, value, best) in enumerate(shown)
            ],
            "paths": [],
            "line": [len(shown)],
            "found": 0,
            "result": summary(self._problem, result),
            "local": True,
        }
