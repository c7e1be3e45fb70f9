"""Which engine runs a search, and when `auto` changes its mind.

Auto stays in Python until the search has cost as much as translating usually does.
That aims at twice the time of the better engine, and misses where translating is slow. LLVM then
works on a thread of its own, while Python searches on.
"""

from __future__ import annotations

import math
import sys
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal

from searchkit.compiler.refusal import Declined, Misfit, Refusal
from searchkit.engines.kernel import Kernel, Machine
from searchkit.engines.python import PythonMachine
from searchkit.errors import NotCompilable
from searchkit.problem import Problem
from searchkit.support.memory import items_held

if TYPE_CHECKING:
    from searchkit.engines.native.session import Session
    from searchkit.run.options import Options

_SESSION = "searchkit.engines.native.session"
_FIRST_LOOK = 0.005
"""Seconds after which a program that this process has already compiled is worth a restart."""
_TRANSLATING = 0.5
"""About what it takes to import the compiler and write a program."""
_SECONDS_AN_ITEM = 3e-6
"""What each item in the problem's lists, sets and dicts adds to that."""
_REDOING = 0.05
"""About what share of the time in Python it takes to do the same work again natively."""
_AMPLE = 3
"""Translating cannot be interrupted, so it starts only with this many times its cost left."""


class Restart(BaseException):
    """The engine or its program has changed, and the search must begin again."""


class EngineChoice:
    def __init__(self, problem: Problem, start: Any, options: Options) -> None:
        self.name: Literal["python", "native"]
        self.name = "native" if options.engine == "native" else "python"
        self.note = ""
        self._problem = problem
        self._start = start
        self._options = options
        self._session: Session | None = None
        self._kernel = Kernel()
        self._next_look = _FIRST_LOOK if options.engine == "auto" else math.inf
        self._compiling: Thread | None = None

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
        """Whether to switch now. If not, it may set when to look again."""
        if self._compiling is not None:
            self._compiling.join(_FIRST_LOOK)  # It needs the interpreter now and then.
            if self._compiling.is_alive():
                self._next_look = seconds
                return False
            return self._can_afford(seconds * _REDOING, seconds, expanded)
        if _SESSION in sys.modules:
            warm = self._native().seconds_to_start(self._kernel)
            if warm < math.inf:
                self._next_look = warm if warm > seconds else math.inf
                return warm <= seconds
        converting = items_held(self._problem) * _SECONDS_AN_ITEM
        if seconds < _TRANSLATING + converting:
            self._next_look = _TRANSLATING + converting
        elif self._can_afford(_TRANSLATING + converting, seconds, expanded):
            try:
                self._compiling = self._native().compile_aside(self._kernel)
            except Refusal as refusal:
                self.stay_in_python(str(refusal))
            else:
                self._next_look = seconds
        return False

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
            except (ImportError, OSError) as error:
                what = f"the native engine cannot be loaded ({error})"
                raise Refusal(what, "pip install llvmlite") from None
            self._session = module.Session(self._problem, self._start)
        return self._session
