"""Which engine runs a search, and when `auto` changes over.

Auto starts in Python. Once a class has been searched for a while, its program is translated in
slices between the steps, and LLVM works in another process. When the code is there, the driver has
it rehearse what Python has done so far. If it does the same, and faster, the search restarts on it.
"""

from __future__ import annotations

import math
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from searchkit.compiler.backend.codegen import OPTIMISED, QUICK
from searchkit.compiler.refusal import Declined, Fault, FaultWarning, Misfit, Refusal
from searchkit.engines.errand import Errand, Pause
from searchkit.engines.kernel import Kernel, Machine
from searchkit.engines.python import PythonMachine
from searchkit.errors import NotCompilable
from searchkit.problem import Problem

if TYPE_CHECKING:
    from searchkit.engines.native.programs import Program
    from searchkit.engines.native.session import Session
    from searchkit.run.options import Options

_SESSION = "searchkit.engines.native.session"
_FIRST_LOOK = 0.005
"""Seconds after which a program that is already loaded is worth a restart."""
_PATIENCE = 0.03
"""Seconds of search, in one or in many, after which a class is compiled."""
_ADVANCE = 0.6
_SHARE = 0.25
"""Compiling may take `_ADVANCE` seconds, and then this share of the time that Python searches."""
_SLICE = 0.02
"""The least that is worth a turn."""
_TRIFLE = 3e-4
"""About what any native search costs. One that takes less in Python has nothing to gain."""
_MOST_HISTORIES = 128


class Restart(BaseException):
    """The engine or its program has changed, and the search must begin again."""


@dataclass
class _History:
    """The searches of one class with one kernel, since it was last compiled or refused."""

    searches: int = 0
    searching: float = 0.0
    compiling: float = 0.0
    patience: float = _PATIENCE
    errand: Errand[Program] | None = None
    """A translation that outlasted its search."""
    has_program: bool = False


_histories: dict[tuple[type, type], _History] = {}


class EngineChoice:
    """`check` raises at a limit of the search, and is called while this waits."""

    def __init__(
        self, problem: Problem, start: Any, options: Options, check: Callable[[], None]
    ) -> None:
        self.name: Literal["python", "native"]
        self.name = "native" if options.engine == "native" else "python"
        self.note = ""
        self.check = check
        self.optimises = False
        """Whether to wait for optimised code, as `prepare` does."""
        self.waited = 0.0
        """The seconds of this search that went on compiling and on rehearsals."""
        self._problem = problem
        self._start = start
        self._options = options
        self._session: Session | None = None
        self._kernel: Kernel | None = None
        self._history = _History()
        self._errand: Errand[Program] | None = None
        self._is_own_errand = False
        self._program: Program | None = None
        self._tier = QUICK
        self._next_look = _FIRST_LOOK if options.engine == "auto" else math.inf

    def stay_in_python(self, why: str) -> None:
        """Rule the native engine out."""
        if self._options.engine == "native":
            raise NotCompilable(why)
        self.name, self._next_look = "python", math.inf
        self.note = why if self._options.engine == "auto" else ""

    def machine(self, kernel: Kernel, memory_limit: int) -> Machine:
        earlier, self._kernel = self._kernel, kernel
        if (
            type(earlier) is not type(kernel)
            and self.name == "python"
            and self._next_look < math.inf
        ):
            self._meet(kernel, is_first=earlier is None)
        if self.name == "python":
            return PythonMachine(kernel, self._problem, self._start)
        try:
            if self.optimises:
                self._native().program(kernel).tiers.make(OPTIMISED)
            return self._native().machine(kernel, memory_limit)
        except Refusal as refusal:
            self._refused(refusal)
            raise Restart from None
        except Declined as declined:
            raise self.recover(declined) from None

    def recover(self, declined: Declined) -> Restart:
        """Go on after compiled code could not: with roomier containers, or else in Python."""
        if not (isinstance(declined, Misfit) and self._native().loosen(declined)):
            self.name, self._next_look = "python", math.inf
            self.note = f"{declined}, so Python took over"
        return Restart()

    def close(self, seconds: float) -> None:
        """Leave what this search has learnt to the next."""
        history = self._history
        if self.name == "python":
            history.searches += 1
            history.searching += seconds - self.waited
        self._set_errand_aside()
        self._session, self.check = None, lambda: None  # Both lead back here.

    # Auto, on its way to native code

    def is_ready(self, seconds: float) -> bool:
        """Take a turn at compiling if one is due, and say whether there is code to rehearse."""
        if seconds < self._next_look:
            return False
        try:
            if self._program is None:
                self._take_turn(seconds - self.waited)
            if self._program is None:
                return False
            self._program.tiers.order(self._tier)
            return self._program.tiers.has(self._tier)
        except Refusal as refusal:
            self._refused(refusal)
            return False

    def understudy(self) -> EngineChoice:
        """The native engine, for a rehearsal."""
        other = copy(self)
        other.name, other._history, other._errand = "native", _History(), None
        return other

    def change_over(self) -> Restart:
        assert self._program
        self._program.is_checked = True
        self.name, self.note, self._next_look = "native", "", math.inf
        return Restart()

    def too_slow(self) -> None:
        """The rehearsal fell behind Python. Optimised code gets a try of its own."""
        assert self._program
        if self._program.tiers.has(OPTIMISED):
            self._history.patience *= 4
            self.stay_in_python(
                "compiled code was slower than Python: it leaves out functools.cache, "
                "and searches a method's own sets and dicts item by item"
            )
        self._tier = OPTIMISED

    def disown(self, difference: str) -> None:
        """Compiled code did not do as Python does."""
        assert self._kernel
        self._native().evict(self._kernel)
        self._refused(Fault(f"compiled code differed from Python in {difference}"))

    def _meet(self, kernel: Kernel, is_first: bool) -> None:
        """Take up the history of a kernel. Many short searches count as one long one."""
        self._set_errand_aside()
        self._program, self._tier = None, QUICK
        key = type(self._problem), type(kernel)
        if key not in _histories and len(_histories) >= _MOST_HISTORIES:
            if errand := _histories.pop(next(iter(_histories)), _History()).errand:
                errand.abandon()
        self._history = history = _histories.setdefault(key, _History())
        if is_first and history.has_program:
            program = self._native().loaded(kernel)
            if program and program.is_checked and program.seconds_to_convert < _TRIFLE:
                self.name, self._next_look = "native", math.inf
                return
        if history.searching > max(history.patience, history.searches * _TRIFLE):
            self._next_look = min(self._next_look, history.searching / history.searches / 3)

    def _take_turn(self, searched: float) -> None:
        history = self._history
        if self._errand is None and not self._begin_errand(searched):
            return
        assert self._errand
        allowed = _ADVANCE + _SHARE * (history.searching + searched) - history.compiling
        if self._options.time_limit is not None:
            allowed = min(allowed, left := self._options.time_limit / 2 - self.waited)
            if left < _SLICE:
                self.stay_in_python("too little time was left to compile; prepare() compiles ahead")
        if allowed >= _SLICE:
            self._attend(self._errand, allowed)
        if self._errand.is_over:
            errand, self._errand = self._errand, None
            history.compiling = 0
            with nullcontext() if self._is_own_errand else suppress(Refusal):
                program = errand.result()
                self._program = program if self._is_own_errand else None
                history.has_program = True

    def _begin_errand(self, searched: float) -> bool:
        """Begin one, or take over an earlier search's, unless it is too soon."""
        history, kernel = self._history, self._kernel
        assert kernel
        is_worth = searched >= _PATIENCE or history.searching + searched >= history.patience
        loaded = self._native().loaded(kernel) if _SESSION in sys.modules else None
        if loaded:
            wait = loaded.seconds_to_convert - searched
        else:
            wait = (
                0 if is_worth else min(_PATIENCE, history.patience - history.searching) - searched
            )
        if wait > 0:
            self._next_look = self.waited + searched + wait
            return False
        waiting, history.errand = history.errand, None
        self._is_own_errand = waiting is None
        self._errand = waiting or Errand(partial(self._find_program, kernel))
        return True

    def _set_errand_aside(self) -> None:
        if self._errand and self._history.errand:
            self._errand.abandon()
        self._history.errand, self._errand = self._history.errand or self._errand, None

    def _find_program(self, kernel: Kernel, pause: Pause) -> Program:
        return self._native().program(kernel, pause)

    def _attend(self, errand: Errand[Program], seconds: float) -> None:
        began = time.perf_counter()
        try:
            errand.run(seconds, self.check)
        finally:
            self.waited += time.perf_counter() - began
            self._history.compiling += time.perf_counter() - began

    def _provide(self, kernel: Kernel) -> None:
        """Wait, with an eye on the limits, for a program that is needed after the change."""
        errand = Errand(partial(self._find_program, kernel))
        try:
            while not errand.is_over:
                errand.run(math.inf, self.check)
        finally:
            errand.abandon()
        program = errand.result()
        while program and not program.tiers.has(QUICK):
            self.check()
            program.tiers.order(QUICK)
            time.sleep(_FIRST_LOOK)

    def _refused(self, refusal: Refusal) -> None:
        self._history.patience = 4 * max(self._history.patience, self._history.searching)
        if isinstance(refusal, Fault):
            warnings.warn(str(refusal), FaultWarning, stacklevel=1)
        self.stay_in_python(str(refusal))

    def _native(self) -> Session:
        if self._session is None:
            from searchkit.engines.native.session import Session

            provide = self._provide if self._options.engine == "auto" else None
            self._session = Session(self._problem, self._start, provide)
        return self._session
