"""Which engine runs a search, and when `auto` changes its mind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from searchkit.engines.kernel import Kernel
from searchkit.engines.python import PythonMachine
from searchkit.errors import NotCompilable
from searchkit.options import Options
from searchkit.problem import Problem

if TYPE_CHECKING:
    from searchkit.driver import Machine


class Restart(BaseException):
    """The engine has changed, and the search must begin again."""


class EngineChoice:
    def __init__(self, problem: Problem[Any, Any], start: Any, options: Options) -> None:
        self.name: Literal["python", "native"] = "python"
        self.note = ""
        self._problem = problem
        self._start = start
        self._options = options

    def stay_in_python(self, why: str) -> None:
        """Rule the native engine out."""
        if self._options.engine == "native":
            raise NotCompilable(why)
        self.note = why

    def machine(self, kernel: Kernel, memory_limit: int) -> Machine:
        if self._options.engine == "native":
            raise NotCompilable("the native engine is not available")
        return PythonMachine(kernel, self._problem, self._start)

    def reconsider(self, seconds: float, expanded: int) -> None:
        """Raise `Restart` if the native engine would now pay."""
