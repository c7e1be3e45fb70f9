"""`count` with no strategy named: it backtracks, unless merging repeated states pays.

A scout finds that out. It is dynamic programming in Python, which adds up what backtracking would
have expanded in its place. It gets a short start, and then a small share of the time.
"""

import math
from collections.abc import Iterator
from time import perf_counter
from typing import Any, cast
from weakref import WeakSet

from searchkit.engines import PAUSED, Stack
from searchkit.engines.python import PythonMachine
from searchkit.engines.restart import Cause, Restart
from searchkit.problem import Problem
from searchkit.results import Reason, Solution
from searchkit.run import Run, Solver, Stop
from searchkit.signals import pass_on_signal
from searchkit.strategies.paths.backtracking import Backtracking
from searchkit.strategies.paths.dynamic_programming import DynamicProgramming, Ways
from searchkit.support.mutation import StateChanged

_GAIN = 4
"""About how many expansions backtracking makes in the time that merging takes for one."""
_LITTLE_GAIN = 1.5
_SHARE = 0.02
_SLICE = 8
_HEAD_START = 32
_A_LEVEL = 4
"""The start has so many more expansions for each level, as nothing repeats on the way down."""
_LONGEST_START = 20_000
_MOST_BYTES = 2**26
_FEW = 1000
"""So many states are not worth weighing."""

_trees: WeakSet[type] = WeakSet()
"""The classes in which a start gained little. Their next counts go without one."""


class MergingIfItPays(Solver):
    """For the one count of `run`. A rehearsal of that follows the choice, and does not make it."""

    def __init__(self, run: Run) -> None:
        self.strategy: Solver = Backtracking()
        self._run = run
        self._scout: _Scout | None = None

    def takes_starts(self, problem: Problem) -> bool:
        return True

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        self.run_count(run)  # Only to be compiled.
        return iter(())

    def run_count(self, run: Run) -> None:
        if self._scout is None and run is self._run and type(run.problem) not in _trees:
            self._scout = _Scout(run)
            if self._scout.set_out():
                self.strategy = DynamicProgramming()
        if isinstance(self.strategy, DynamicProgramming):
            self._merge(run)
        elif run is self._run:
            with run.at_each_pause(self._look):
                self._backtrack(run)
        else:
            self._backtrack(run)

    def _merge(self, run: Run) -> None:
        try:
            self.strategy.run_count(run)
        except Stop as stop:
            if stop.reason is not Reason.MEMORY_LIMIT or run is not self._run:
                raise
            self.strategy = Backtracking()
            raise Restart(Cause.SAME_ENGINE) from None

    def _backtrack(self, run: Run) -> None:
        for start in run.starts:
            run.set_out_from([start])
            if run.problem.is_goal(start) and not run.only_compiles:
                run.count_solutions(1)
            else:
                self.strategy.run_count(run)

    def _look(self) -> None:
        self._scout = self._scout or _Scout(self._run)
        if self._scout.go_on(_SHARE * self._run.pace.stepping):
            self.strategy = DynamicProgramming()
            raise Restart(Cause.SAME_ENGINE)


class _Sizes(Ways):
    """Also keeps, for each node, how many expansions backtracking makes from there."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.sizes: Stack[int] = Stack()

    def add_value(self, is_end: bool) -> None:
        self.sizes.append(int(self.ends_anywhere or not is_end))

    def combine(self, node: int, action: Any, price: float, child: int) -> None:
        self.sizes[node] += self.sizes[child]

    def gain(self) -> float:
        """A cycle counts as endless gain, so that `DynamicProgramming` is there to name it."""
        plain = min(sum(self.sizes[node] for node in self.tops()), 2**63)
        return math.inf if self.again >= 0 else plain / max(self.expanded, 1)


class _Scout:
    """Each method says whether merging has been shown to pay. That is said once."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._machine: PythonMachine | None = PythonMachine(
            _Sizes(run),
            run.problem,
            run.start,
            min(_MOST_BYTES, run.budget.memory_limit),
            run.check,
        )
        self._seconds = 0.0
        self._expanded = self._deepest = 0
        self._gain = 1.0
        """At the last look, backtracking's expansions for each of its own."""
        self._next_look = _HEAD_START

    def set_out(self) -> bool:
        most = min(_LONGEST_START, self._run.budget.node_limit)
        while self._machine and self._expanded < min(most, _HEAD_START + _A_LEVEL * self._deepest):
            self._run.check()
            self._step(self._machine)
        if self._expanded >= _HEAD_START and self._gain < _LITTLE_GAIN:
            _trees.add(type(self._run.problem))
        return self._gain > _GAIN

    def go_on(self, seconds: float) -> bool:
        """Until it has had so many since the start."""
        if self._machine is None:
            return False
        while self._machine and self._seconds < seconds:
            began = perf_counter()
            self._step(self._machine)
            self._seconds += perf_counter() - began
        return self._gain > _GAIN

    def _step(self, machine: PythonMachine) -> None:
        """A slice of work. Once there is no more to learn, the table is let go."""
        kernel, self._machine = cast(_Sizes, machine.kernel), None
        try:
            is_over = machine.step(kernel.expanded + _SLICE) != PAUSED
        except StateChanged:
            raise
        except Exception as error:  # A state may not be hashable; else backtracking will meet it.
            machine.close()
            pass_on_signal(error)
            return
        self._expanded, self._deepest = kernel.expanded, max(self._deepest, len(kernel.frames))
        if is_over or kernel.expanded >= self._next_look:
            self._next_look, self._gain = kernel.expanded * 5 // 4, kernel.gain()
            room = min(_MOST_BYTES, self._run.budget.memory_limit)
            is_over |= self._gain > _GAIN or (kernel.expanded > _FEW and machine.memory() > room)
        if is_over:
            machine.close()
        else:
            self._machine = machine
