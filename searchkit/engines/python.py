"""The python engine, which runs a kernel as it stands."""

from typing import Any

from searchkit.engines.kernel import Kernel
from searchkit.problem import Problem
from searchkit.support.memory import footprint


class PythonMachine:
    """One kernel at work on one problem."""

    first_budget = 1
    most_budget = 2**12

    def __init__(self, kernel: Kernel, problem: Problem[Any, Any], start: Any) -> None:
        self.kernel = kernel
        self._problem = problem
        kernel.begin(problem, start)

    def step(self, limit: int) -> int:
        return self.kernel.step(self._problem, limit)

    def memory(self) -> int:
        return footprint(self.kernel)

    def close(self) -> None:
        """Leave the workspace to the garbage collector."""
