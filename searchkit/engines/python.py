"""The python engine, which runs a kernel as it stands."""

import sys
from collections.abc import Callable
from typing import Any

from searchkit.engines.containers import Cache, Heap, Nodes, Stack, Trail
from searchkit.engines.kernel import Kernel, rebuilt
from searchkit.engines.watch import Watch
from searchkit.problem import Problem
from searchkit.support.memory import footprint


class PythonMachine:
    """A copy of a kernel at work on one problem."""

    first_budget = 1
    most_budget = 2**12

    def __init__(
        self,
        kernel: Kernel,
        problem: Problem,
        start: Any,
        memory_limit: int = sys.maxsize,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        self.kernel: Kernel = rebuilt(kernel, _twin)
        self.began_afresh = not any(
            part.entries for part in vars(kernel).values() if isinstance(part, Cache)
        )
        """Whether it has nothing from an earlier search."""
        self.kernel.begin(problem, start)
        self._watch = Watch(self.kernel, problem, start, memory_limit, check)

    def step(self, limit: int) -> int:
        self.kernel.limit = limit
        return self._watch.step()

    def interrupt(self) -> None:
        self.kernel.limit = 0

    def memory(self) -> int:
        return footprint(self.kernel)

    def close(self) -> None:
        """Leave the workspace to the garbage collector."""
        self._watch.close()


def _twin(part: Any) -> Any:
    if isinstance(part, Stack):
        return []  # CPython has fast paths for a list, and none for a subclass.
    return type(part)() if isinstance(part, Heap | Nodes | Trail) else part
