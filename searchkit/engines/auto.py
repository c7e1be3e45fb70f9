"""Which engine runs a search, and how `auto` changes over.

Auto starts in Python. In time, as `schedule.py` has it, the program is translated in slices between
the steps, and LLVM works in another process. When the code is there, the driver has it rehearse
what Python has done so far. If it does the same, and faster, the search restarts on it.
"""

from __future__ import annotations

import math
import sys
import time
import warnings
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from searchkit.compiler.backend.codegen import OPTIMISED, QUICK, TIERS
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.refusal import (
    Declined,
    Fault,
    FaultWarning,
    Misfit,
    Refusal,
    no_native_engine,
)
from searchkit.engines.errand import Errand, Pause
from searchkit.engines.kernel import Kernel, Machine
from searchkit.engines.python import PythonMachine
from searchkit.engines.schedule import Schedule
from searchkit.errors import NotCompilable
from searchkit.problem import Problem
from searchkit.support.host import can_start_python

if TYPE_CHECKING:
    from searchkit.engines.native.programs import Program
    from searchkit.engines.native.session import Session
    from searchkit.run.options import Options

_NO_PYTHON = "sys.executable is no Python, so no process can compile beside the search"
_TOO_SLOW = "compiled code was slower than Python; explain() shows if it calls into Python"


class Restart(BaseException):
    """The engine or its program has changed, and the search must begin again."""


def _nothing() -> None:
    pass


class EngineChoice:
    """`check` raises at a limit of the search, and is called while this waits.

    A search `is_shared` if it is one thread's part of a larger one.
    """

    def __init__(
        self,
        problem: Problem,
        start: Any,
        options: Options,
        check: Callable[[], None],
        is_shared: bool = False,
    ) -> None:
        self.name: Literal["python", "native"]
        self.name = "native" if options.engine == "native" else "python"
        self.note = ""
        self.obstacle: Refusal | None = None
        """What `note` tells of."""
        self.call_outs: list[Refusal] = []
        """Those of the last program that ran."""
        self.fills_memos = False
        """Whether that program writes to a dict of the user's, and so may not run ahead."""
        self.journal = Journal(type(problem), is_shared)
        self.optimises = False
        """Whether to wait for optimised code, as `prepare` does."""
        self.waited = 0.0
        """The seconds of this search that auto spent on compiling and on rehearsals."""
        self._problem = problem
        self._start = start
        self._options = options
        self._check = check
        self._session: Session | None = None
        self._kernel: Kernel | None = None
        self._is_open = options.engine == "auto"
        """Whether auto may yet change over."""
        self._schedule: Schedule | None = None
        self._tier = QUICK
        self._is_understudy = False

    def stay_in_python(self, why: Refusal | str) -> None:
        """Rule the native engine out."""
        self.obstacle, why = Declined(why).why, str(why)
        if self._options.engine == "native":
            raise NotCompilable(why)
        self.name, self._is_open = "python", False
        self.note = why if self._options.engine == "auto" else ""

    def machine(self, kernel: Kernel, start: Any, memory_limit: int) -> Machine:
        self._start = start
        if self._session:
            self._session.start = start
        earlier, self._kernel = self._kernel, kernel
        if self._is_open and type(earlier) is not type(kernel):
            self._plan(kernel, is_first=earlier is None)
        if self.name == "python":
            return PythonMachine(kernel, self._problem, self._start, memory_limit, self._check)
        try:
            if self.optimises:
                self._native().program(kernel).tiers.make(OPTIMISED)
            machine = self._native().machine(kernel, memory_limit)
            self.call_outs = [Refusal(*note) for note in machine.call_outs]
            self.fills_memos = machine.fills_memos
            return machine
        except Refusal as refusal:
            self.journal.undo()
            self._refused(refusal)
            raise Restart from None
        except Declined as declined:
            raise self.recover(declined) from None

    def recover(self, declined: Declined) -> Restart:
        """Go on after compiled code could not: with a better program, or else in Python."""
        self.journal.undo()
        if isinstance(declined, Misfit):
            self._native().loosen(declined)
        else:
            self.name, self.note = "python", f"{declined}, so Python took over"
            self.obstacle = declined.why
        return Restart()

    def before_yield(self) -> Callable[[], None]:
        """The user is about to have control. What this returns is to be called after that."""
        if self._session is None or self.name == "python":
            self.journal.has_yielded = True
            return self._session.forget_inputs if self._session else _nothing
        watch = self._session.watch()
        if self._is_understudy or not self.journal.has_cached:
            return watch.require
        self.journal.restore_cached()

        def resume() -> None:
            self.journal.mark_cached()
            watch.require()

        return resume

    def close(self, seconds: float) -> None:
        if self.name == "native" and not self._is_understudy:
            self.journal.restore_cached()
        if self._schedule:
            self._schedule.close(seconds - self.waited if self.name == "python" else None)
        self._session = self._schedule = None  # These lead back here, and hold the user's data.
        self._check = lambda: None

    # Auto, on its way to native code

    def is_ready(self, seconds: float) -> bool:
        """Take a turn at compiling if one is due, and say whether there is code to rehearse."""
        if not (self._is_open and self._schedule):
            return False
        limit, began = self._options.time_limit, time.perf_counter()
        most = math.inf if limit is None else limit / 2 - self.waited
        try:
            self._schedule.take_turn(seconds - self.waited, most, self._check)
            if program := self._schedule.program:
                program.tiers.order(self._tier)
            return bool(program and program.tiers.has(self._tier))
        except Refusal as refusal:
            self._refused(refusal)
            return False
        finally:
            self.waited += time.perf_counter() - began

    def understudy(self) -> EngineChoice:
        """The native engine, for a rehearsal."""
        other = copy(self)
        other.name, other._is_open, other._schedule = "native", False, None
        other._is_understudy = True
        return other

    def change_over(self) -> Restart:
        if self._schedule and self._schedule.program:
            self._schedule.program.is_checked = True
        self.name, self._is_open = "native", False
        return Restart()

    @property
    def can_do_better(self) -> bool:
        """Whether there is a better tier than the one that is to be rehearsed."""
        return self._tier != OPTIMISED

    def too_slow(self) -> None:
        """The rehearsal fell behind Python. Each better tier gets a try of its own."""
        if self._tier == OPTIMISED:
            self._refused(Refusal(_TOO_SLOW))
        else:
            self._tier = TIERS[TIERS.index(self._tier) + 1]

    def disown(self, difference: str) -> None:
        """Compiled code did not do as Python does."""
        assert self._kernel
        self._native().evict(self._kernel)
        self._refused(Fault(f"compiled code differed from Python in {difference}"))

    def _plan(self, kernel: Kernel, is_first: bool) -> None:
        if self._schedule:
            self._schedule.close(None)
        key: tuple[type, type] = type(self._problem), type(kernel)
        loaded, find = partial(self._loaded, kernel), partial(self._find, kernel)
        self._schedule = Schedule(key, loaded, find, self._is_dear)
        if is_first and self._schedule.can_begin_natively():
            self.name, self._is_open = "native", False

    def _loaded(self, kernel: Kernel) -> Program | None:
        is_imported = "searchkit.engines.native.session" in sys.modules
        return self._native().loaded(kernel) if is_imported else None

    def _is_dear(self) -> bool:
        return self._session is not None and self._session.needs_ordered_sets

    def _find(self, kernel: Kernel, pause: Pause) -> Program:
        if not can_start_python():
            raise Refusal(_NO_PYTHON, 'engine="native" compiles in this process')
        try:
            return self._native().program(kernel, pause)
        except Refusal:
            raise
        except Exception as error:  # Nobody asked for a compile, so it must not end the search.
            raise Fault(f"compiling failed with {error!r}") from error

    def _await(self, kernel: Kernel) -> None:
        """Wait, with an eye on the limits, for a program that is needed after the change."""
        errand = Errand(partial(self._find, kernel))
        try:
            errand.run(math.inf, self._check)
        finally:
            errand.abandon()
        program = errand.result()
        while program and not program.tiers.has(QUICK):
            self._check()
            program.tiers.order(QUICK)
            time.sleep(0.002)

    def _refused(self, refusal: Refusal) -> None:
        if self._schedule:
            self._schedule.put_off()
        if isinstance(refusal, Fault):
            warnings.warn(str(refusal), FaultWarning, stacklevel=1)
        self.stay_in_python(Refusal(refusal.what, refusal.advice, refusal.place))

    def _native(self) -> Session:
        if self._session is None:
            try:
                import llvmlite  # noqa: F401

                from searchkit.engines.native.session import Session
            except ImportError as error:
                raise no_native_engine(error) from None

            provide = self._await if self._options.engine == "auto" else None
            self._session = Session(self._problem, self._start, self.journal, provide)
        return self._session
