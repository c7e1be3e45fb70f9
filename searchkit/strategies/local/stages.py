"""A local search spends its steps, or its time, in stages. Between them its strategy steers it."""

import math
from collections.abc import Iterator
from typing import Final, NamedTuple

from searchkit.results import Reason
from searchkit.run import Run, Stop
from searchkit.strategies.local.wandering import Wandering

ENDLESS: Final = 2**62

_MOST_STAGES = 400
_SHORTEST_STAGE = 0.0005
_USABLE = 0.98
"""The share of a time limit that is planned for."""
_HOPELESS = 0.2
"""A search that has made less than this share of its steps by half time will not make them all."""


class Stage(NamedTuple):
    """One `among` so many parts of a search, after which the share `done` of them is behind."""

    steps: int
    done: float
    among: int


class Stages:
    """Sets `kernel.until` for each stage. With None for `steps`, the clock says how many."""

    def __init__(self, run: Run, kernel: Wandering, steps: int | None) -> None:
        self._run, self._kernel, self._steps = run, kernel, steps
        self._half_time = (run.budget.seconds + run.budget.time_limit) / 2
        self._done = 0.0
        if steps is None:
            run.go_by_the_clock()

    def share_done(self) -> float:
        return self._done

    def __iter__(self) -> Iterator[Stage]:
        for stage in self._stages():
            self._done = stage.done - 1 / stage.among
            yield stage

    def _stages(self) -> Iterator[Stage]:
        kernel, steps = self._kernel, self._steps
        for stage in () if steps is None else _by_number(steps):
            kernel.until += stage.steps
            yield stage
            if not self._run.is_repeatable:
                break
        if self._run.is_repeatable:
            return
        for stage in _by_the_clock(self._run):
            kernel.until = min(kernel.until + stage.steps, steps or ENDLESS)
            yield stage
        if steps is not None:
            raise Stop(Reason.TIME_LIMIT)

    def mind_the_clock(self) -> None:
        """If the time limit would cut it off while it is hot, fit the search into what is left."""
        run, kernel = self._run, self._kernel
        is_behind = kernel.expanded < _HOPELESS * (self._steps or 0)
        if run.is_repeatable and is_behind and run.budget.seconds > self._half_time:
            run.go_by_the_clock()
            kernel.until = kernel.expanded


def _by_number(steps: int) -> Iterator[Stage]:
    if steps == ENDLESS:
        yield from (Stage(1 + int(1.02**number), 1, 1) for number in range(1900))
        return
    count = min(math.isqrt(steps), _MOST_STAGES)
    for number in range(1, count + 1):
        yield Stage(steps * number // count - steps * (number - 1) // count, number / count, count)


def _by_the_clock(run: Run) -> Iterator[Stage]:
    """Each gets an equal share of the time that is left, at the pace of the one before."""
    end, steps = _USABLE * run.budget.time_limit, 1
    count = int(max(1, min((end - run.budget.seconds) / _SHORTEST_STAGE, _MOST_STAGES)))
    for left in reversed(range(count)):
        began = run.budget.seconds
        yield Stage(steps, 1 - left / count, count)
        pace = steps / max(run.budget.seconds - began, 1e-6)
        steps = max(1, int(min(pace * (end - run.budget.seconds) / max(left, 1), 4 * steps + 1000)))
