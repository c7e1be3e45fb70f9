"""Which engine runs a search, and how `auto` changes over.

Auto starts in Python. In time, as `schedule.py` has it, the program is translated and compiled
beside the search. When the code is there, the driver has it rehearse what Python has done so far.
If it does the same, and faster, the search restarts on it, where possible from the rehearsal's end.
"""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Any, Literal

from searchkit.compiler.backend.codegen import OPTIMISED, QUICK, TIERS
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.refusal import (
    Declined,
    Fault,
    FaultWarning,
    Misfit,
    Refusal,
)
from searchkit.engines.containers import Holds
from searchkit.engines.kernel import Kernel, Machine
from searchkit.engines.python import PythonMachine
from searchkit.engines.restart import Cause, Discrepancy, Restart, Why
from searchkit.engines.schedule import Schedule
from searchkit.engines.supply import Supply
from searchkit.errors import NotCompilable

if TYPE_CHECKING:
    from searchkit.engines.native.machine import NativeMachine
    from searchkit.run.request import Request

EngineName = Literal["python", "native"]

_AHEAD = "after one call of prepare(), each run finds the code on disk"
_NOT_TRANSLATED_YET = f"translating the methods took longer than the search; {_AHEAD}"
_NO_CODE_YET = f"making machine code that is fast enough took longer than the search; {_AHEAD}"
_WORTH_A_NOTE = 1.0
"""Seconds of search. For less, nobody needs to be told that it ended in Python."""
_TOO_SLOW = "compiled code was slower than Python; explain() shows if it calls into Python"
_DEAR_MEMO = "writing a cache's entries back to Python took longer than compiled code saved"


def _nothing() -> None:
    pass


class EngineChoice:
    """`check` raises at a limit of the search, and is called while this waits."""

    def __init__(self, request: Request, check: Callable[[], None]) -> None:
        problem, options = request.problem, request.options
        self.name: EngineName = "native" if options.engine == "native" else "python"
        self.note = ""
        self.obstacle: Refusal | None = None
        """What `note` tells of."""
        self.call_outs: list[Refusal] = []
        """Those of the last program that ran."""
        self.fills_memos = False
        """Whether that program writes to a dict of the user's."""
        self.unlinked: frozenset[Holds] = frozenset()
        """What the present kernel stores without its links."""
        self.lazy_fields: frozenset[str] = frozenset()
        """The attributes that it works out on first use, and may leave unset."""
        self.journal = Journal(type(problem), request.is_shared)
        self.waited = 0.0
        """The seconds that went on other things than searching, such as compiling."""
        self._problem = problem
        self._options = options
        self._optimises = request.only_prepares
        self._check = check
        self._supply = Supply(problem, self.journal, check if options.engine == "auto" else None)
        self._kernel: Kernel | None = None
        self._is_open = options.engine == "auto"
        """Whether auto may yet change over."""
        self._schedule: Schedule | None = None
        self._waited_before = 0.0
        """`waited`, when the schedule began."""
        self._progress = ""
        self._tier = QUICK
        self._is_rehearsing = False

    def stay_in_python(self, why: Refusal | str) -> None:
        """Rule the native engine out."""
        self.obstacle, why = Declined(why).why, str(why)
        if self._options.engine == "native":
            raise NotCompilable(why)
        self.name, self._is_open = "python", False
        self.note = why if self._options.engine == "auto" else ""

    def machine(
        self, kernel: Kernel, start: Any, memory_limit: int, rehearsed: Any = None
    ) -> Machine:
        """`kernel`, begun on the present engine. The native one raises `Refusal` or `Declined`.

        A machine that has `rehearsed` the beginning of this very work is used as it stands.
        """
        self._supply.set_out_from(start)
        earlier, self._kernel = self._kernel, kernel
        if self._is_open and type(earlier) is not type(kernel):
            self._plan(kernel, is_first=earlier is None)
        if self.name == "python":
            self.unlinked = frozenset()
            return PythonMachine(kernel, self._problem, start, memory_limit, self._check)
        if self._optimises:
            self._supply.native().fill_properties()
            self._supply.native().program(kernel).tiers.make(OPTIMISED)
        machine: NativeMachine = rehearsed or self._supply.native().machine(kernel, memory_limit)
        self.call_outs = [Refusal(*note) for note in machine.call_outs]
        self.fills_memos = machine.translation.fills_memos
        self.lazy_fields = machine.translation.lazy_fields
        self.unlinked = machine.translation.unlinked
        return machine

    def is_compiled(self, kernel: Kernel, start: Any) -> bool:
        """Whether `kernel` will run natively with no wait for auto."""
        self._supply.set_out_from(start)
        return self.name == "native" or (self._is_open and self._supply.loaded(kernel) is not None)

    @property
    def writes_back(self) -> bool:
        """Whether compiled code changes the user's data, which then shows how far it has come."""
        return self.name == "native" and (self.fills_memos or bool(self.journal.tallies))

    def go_on(self) -> None:
        """The search begins, or goes on after the user has had control."""
        if self._options.engine != "python" and not (self._is_rehearsing or self.journal.is_shared):
            self.journal.tallies.note(self._problem)

    def change(self, why: Why) -> None:
        """Get ready for the search to begin again."""
        if why is Cause.SAME_ENGINE:
            self.go_on()
        else:
            self.journal.tallies.rewind()
        if isinstance(why, Exception):
            self.journal.undo()
        match why:
            case Cause.NATIVE_IS_CHECKED:
                if self._schedule and self._schedule.program:
                    self._schedule.program.is_checked = True
                self.name, self._is_open = "native", False
            case Misfit():
                self._supply.native().loosen(why)
            case Declined():
                self.name, self.note = "python", f"{why}, so Python took over"
                self.obstacle = why.why
            case Refusal():
                self.give_up(why)

    def give_up(self, refusal: Refusal) -> None:
        """Stay in Python, and have later searches be slower to try again."""
        if self._schedule:
            self._schedule.put_off()
            if self._options.time_limit is None and not isinstance(refusal, Fault):
                self._schedule.remember(refusal, self.waited - self._waited_before)
        if isinstance(refusal, Discrepancy) and self._kernel:
            self._supply.native().evict(self._kernel)
        if isinstance(refusal, Fault):
            warnings.warn(str(refusal), FaultWarning, stacklevel=1)
        self.stay_in_python(Refusal(refusal.what, refusal.advice, refusal.place))

    def note_at(self, seconds: float) -> str:
        """`note`; or if auto is still on its way after so long a search, how far it has come."""
        if self.note or not (self._is_open and seconds > _WORTH_A_NOTE):
            return self.note
        return self._progress

    def leave_out(self, seconds: float) -> None:
        """So many were not spent searching, and say nothing of whether compiling will pay."""
        self.waited += seconds

    def before_yield(self) -> Callable[[], None]:
        """The user is about to have control. What this returns is to be called after that."""
        session = self._supply.session
        if session is None or self.name == "python":
            self.journal.has_yielded = True
            return session.forget_inputs if session else _nothing
        watch = session.watch()
        if self._is_rehearsing or not self.journal.has_cached:
            return watch.require
        self.journal.restore_cached()

        def resume() -> None:
            self.journal.mark_cached()
            watch.require()

        return resume

    def close(self, seconds: float, expanded: int) -> None:
        if self.name == "native" and not self._is_rehearsing:
            self.journal.restore_cached()
        if self._schedule:
            self._schedule.close(seconds - self.waited if self.name == "python" else None, expanded)
        if not self._is_rehearsing:
            self._supply.close()
        self._schedule, self._check = None, _nothing  # That leads back here.

    # Auto, on its way to native code

    def is_ready(self, seconds: float, seconds_an_expansion: float) -> bool:
        """Take a turn at compiling if one is due, and say whether there is code to rehearse."""
        if not (self._is_open and self._schedule):
            return False
        self._schedule.note_pace(seconds_an_expansion)
        try:
            return self._take_turn(self._schedule, seconds - self.waited)
        except Refusal as refusal:
            self.give_up(refusal)
            return False

    def _take_turn(self, schedule: Schedule, searched: float) -> bool:
        limit, began = self._options.time_limit, time.perf_counter()
        most = math.inf if limit is None else limit / 2 - self.waited
        try:
            schedule.take_turn(searched, most, self._check)
            if not (program := schedule.program):
                self._progress = schedule.setback or _NOT_TRANSLATED_YET
                return False
            self._progress = _NO_CODE_YET
            program.tiers.order(self._tier)
            return program.tiers.has(self._tier)
        finally:
            self.waited += time.perf_counter() - began

    def require_gain(self, seconds: float, expanded: int) -> None:
        """A rehearsal adds nothing to the user's caches, so what that costs is seen only now."""
        schedule = self._schedule if self.name == "native" and self.fills_memos else None
        if schedule and schedule.program and schedule.is_behind_python(seconds, expanded):
            schedule.program.is_checked = False
            raise Restart(Refusal(_DEAR_MEMO, "leave the cache out"))

    def for_rehearsal(self) -> EngineChoice:
        """The native engine, for a rehearsal."""
        other = copy(self)
        other.name, other._is_open, other._schedule = "native", False, None
        other._is_rehearsing = True
        return other

    @property
    def can_do_better(self) -> bool:
        """Whether there is a better tier than the one that is to be rehearsed."""
        return self._tier != OPTIMISED

    def too_slow(self) -> None:
        """The rehearsal fell behind Python. Each better tier gets a try of its own."""
        if self._tier == OPTIMISED:
            self.give_up(Refusal(_TOO_SLOW))
        else:
            self._tier = TIERS[TIERS.index(self._tier) + 1]

    def _plan(self, kernel: Kernel, is_first: bool) -> None:
        if self._schedule:
            self._schedule.close(None)
        self._schedule, self._waited_before = Schedule(self._supply, kernel), self.waited
        if is_first and self._schedule.can_begin_natively():
            self.name, self._is_open = "native", False
