"""Which engine runs a search, and when `auto` changes its mind.

Auto rents before it buys: it stays in Python until that has cost as much as compiling would, so it
never takes much more than twice as long as the better engine.
"""

from __future__ import annotations

import math
import sys
import time
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from searchkit.engines.kernel import Kernel
from searchkit.engines.native.refusal import Declined, Misfit, Refusal
from searchkit.engines.python import PythonMachine
from searchkit.errors import NotCompilable
from searchkit.options import Options
from searchkit.problem import Problem

if TYPE_CHECKING:
    from searchkit.driver import Machine
    from searchkit.engines.native.session import Session

_SESSION = "searchkit.engines.native.session"
_FIRST_LOOK = 0.005
"""Seconds after which a program that this process has already compiled is worth a restart."""
_TRANSLATING = 0.4
"""About what it takes to import the compiler and write a program, which tells what LLVM needs."""
_AMPLE = 3
"""A compile cannot be interrupted, so one starts only with this many times its cost left."""


class Restart(BaseException):
    """The engine or its program has changed, and the search must begin again."""


class EngineChoice:
    def __init__(self, problem: Problem[Any, Any], start: Any, options: Options) -> None:
        self.name: Literal["python", "native"] = (
            "native" if options.engine == "native" else "python"
        )
        self.note = ""
        self._problem = problem
        self._start = start
        self._options = options
        self._session: Session | None = None
        self._kernel = Kernel()
        self._next_look = _FIRST_LOOK if options.engine == "auto" else math.inf
        self._cost: float | None = None

    def stay_in_python(self, why: str) -> None:
        """Rule the native engine out."""
        if self._options.engine == "native":
            raise NotCompilable(why)
        self.name, self._next_look = "python", math.inf
        self.note = why if self._options.engine == "auto" else ""

    def machine(self, kernel: Kernel, memory_limit: int) -> Machine:
        if self.name == "python":
            self._kernel = kernel
            return PythonMachine(kernel, self._problem, self._start)
        try:
            return self._native().machine(kernel, memory_limit)
        except Refusal as refusal:
            self.stay_in_python(str(refusal))
            raise Restart from None
        except Declined as declined:
            raise self.recover(declined) from None

    def recover(self, declined: Declined) -> Restart:
        """Go on after compiled code could not: with roomier containers, or else in Python."""
        if not (isinstance(declined, Misfit) and self._native().loosen(declined)):
            self.name, self.note = "python", f"{declined}, so Python took over"
        return Restart()

    def reconsider(self, seconds: float, expanded: int) -> None:
        """Raise `Restart` if the native engine would now pay."""
        if seconds >= self._next_look:
            self._next_look = math.inf
            if self._pays(seconds, expanded):
                self.name = "native"
                raise Restart

    def _pays(self, seconds: float, expanded: int) -> bool:
        if _SESSION in sys.modules and self._native().has_program(self._kernel):
            return True
        if seconds < _TRANSLATING:
            self._next_look = _TRANSLATING
            return False
        if self._cost is None:
            if not self._can_afford(_TRANSLATING, seconds, expanded):
                return False
            began = time.perf_counter()
            try:
                self._cost = self._native().seconds_to_load(self._kernel)
            except Refusal as refusal:
                self.stay_in_python(str(refusal))
                return False
            if self._cost > seconds:
                self._next_look = self._cost + time.perf_counter() - began
                return False
        return self._can_afford(self._cost, seconds, expanded)

    def _can_afford(self, cost: float, seconds: float, expanded: int) -> bool:
        """Whether a limit leaves enough of the search for a wait of `cost` seconds to pay."""
        time_limit, node_limit = self._options.time_limit, self._options.node_limit
        if time_limit is not None and time_limit - seconds < _AMPLE * cost:
            self.note = "too little time was left to compile; prepare() compiles ahead"
            return False
        return node_limit is None or seconds * (node_limit - expanded) > cost * expanded

    def _native(self) -> Session:
        if self._session is None:
            try:
                module = import_module(_SESSION)
            except ImportError as error:
                what = f"the native engine cannot be loaded ({error})"
                raise Refusal(what, "pip install llvmlite") from None
            self._session = module.Session(self._problem, self._start)
        return self._session
