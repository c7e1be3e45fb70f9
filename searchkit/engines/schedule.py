"""When auto compiles, and for how long at a time.

The searches of one class with one kernel count together, so that many short ones are compiled as a
long one is, and a translation that outlasts one search goes on in the next.

Where a forked copy can translate, that costs the search nothing. Elsewhere the two take turns, and
`_History.allowance` says how long translating may go on.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from searchkit.compiler.refusal import Refusal
from searchkit.engines.background import BackgroundTask
from searchkit.engines.kernel import Kernel
from searchkit.engines.supply import Supply
from searchkit.support.introspection import code_of_actions

if TYPE_CHECKING:
    from searchkit.engines.native.programs import Program

_FIRST_LOOK = 0.005
"""Seconds after which a program that is already loaded is worth a restart."""
_PATIENCE = 0.03
"""Seconds of search after which a class is compiled."""
_ADVANCE = 0.6
"""Compiling may take so many seconds, and from then on as long as Python searches."""
_SMALL_ADVANCE, _SMALL_SHARE = 0.2, 0.25
"""A program that is known to be dear must wait for a search that has shown itself to be long."""
_SLICE = 0.02
"""The least that is worth a turn."""
_TRIFLE = 3e-4
"""About what any native search costs. One that takes less in Python has nothing to gain."""
_SHORT_WAIT, _LONG_WAIT = 0.1, 2
"""Multiples of the time to convert the data. The wait is short if searches outlast the long one."""
_PROBATION = 0.2, 1.0
"""Between these seconds of native steps, their pace is believed and little is lost by a restart."""
_FREE_PROGRAMS = 2
"""If a class needs more, its searches may each need their own, as for a new lambda each time."""
_MOST_HISTORIES = 128


@dataclass
class _History:
    searches: int = 0
    searching: float = 0.0
    usual: float = 0.0
    """About how long the last few searches took in Python, or would have."""
    compiling: float = 0.0
    """Since the last attempt came to an end."""
    put_off: float = 0.0
    """After a failure, short searches wait until they have taken so long in all."""
    task: BackgroundTask[Program] | None = None
    is_translating: bool = False
    """Whether some thread is at it now, which is then enough."""
    is_dear: bool = False
    has_program: bool = False
    programs: int = 0
    """How many have been translated, or read from disk."""
    patience: float = 0.0
    """The seconds that one search must take, to be worth another program."""
    setback: str | None = None
    """Why an earlier run did not compile, or ""; None until that has been looked up."""

    def count_program(self, elsewhere: float) -> None:
        """From the third on, a program is made only for searches that have outlasted its making.

        A forked copy has spent the seconds `elsewhere` on this one.
        """
        self.programs += 1
        if self.programs >= _FREE_PROGRAMS:
            self.patience = self.compiling + elsewhere
            self.put_off = max(self.put_off, self.searching + 4 * self.patience)

    def allowance(self, searched: float) -> float:
        """How much longer compiling may go on, when the present search has taken so long."""
        advance, share = (_SMALL_ADVANCE, _SMALL_SHARE) if self.is_dear else (_ADVANCE, 1)
        return advance + share * (self.searching + searched) - self.compiling


_histories: dict[tuple[object, ...], _History] = {}


def _history_of(key: tuple[object, ...]) -> _History:
    if key not in _histories and len(_histories) >= _MOST_HISTORIES:
        oldest = _histories.pop(next(iter(_histories)), _History())
        if oldest.task:
            oldest.task.abandon()
    return _histories.get(key) or _histories.setdefault(key, _History())


class Schedule:
    """One search's way to a program. Its times are those for which Python has searched."""

    def __init__(self, supply: Supply, kernel: Kernel) -> None:
        self.program: Program | None = None
        self._supply, self._kernel = supply, kernel
        problem = supply.problem
        self._history = history = _history_of(
            (type(problem), code_of_actions(problem), type(kernel))
        )
        self._task: BackgroundTask[Program] | None = None
        self._is_inherited = self._is_new = False
        self._due = _FIRST_LOOK
        self._pace = 0.0
        """Python's seconds for an expansion."""
        if history.searching > max(_PATIENCE, history.put_off, history.searches * _TRIFLE):
            self._due = min(self._due, history.searching / history.searches / 3)

    def can_begin_natively(self) -> bool:
        """Whether there is code that has been checked, and that costs next to nothing to start."""
        program = self._supply.loaded(self._kernel) if self._history.has_program else None
        if program is None or program.translation.lazy_fields:  # Python sets those of the start.
            return False
        return program.is_checked and program.seconds_to_convert < _TRIFLE

    def note_pace(self, seconds_an_expansion: float) -> None:
        self._pace = seconds_an_expansion

    def is_behind_python(self, seconds: float, expanded: int) -> bool:
        """Whether native code has taken longer than Python would, as seen early enough to stop."""
        return _PROBATION[0] < seconds < _PROBATION[1] and 0 < self._pace * expanded < seconds

    def take_turn(self, searched: float, most: float, check: Callable[[], None]) -> None:
        """Work toward `program` if that is due, for at `most` so many seconds. Raises `Refusal`."""
        if self.program or searched < self._due:
            return
        history = self._history
        task = self._task = self._task or self._begin(searched)
        if task is None or task.is_waiting:
            return
        if history.allowance(searched) < _SLICE and not task.is_over:
            return
        if most < _SLICE:
            raise Refusal("too little time was left to compile", "prepare() compiles ahead")
        until = history.compiling + most
        while (allowed := min(history.allowance(searched), until - history.compiling)) > 0:
            self._work(task, min(allowed, _SLICE), check)
            if task.is_over:
                break
        if task.is_over:
            if self._is_new:
                history.count_program(task.waited)
            self._task, history.compiling, history.has_program = None, 0, True
            if not self._is_inherited:
                self.program = task.result()
            else:
                with suppress(Refusal):  # That is said of another instance.
                    task.result()

    def _work(
        self, task: BackgroundTask[Program], seconds: float, check: Callable[[], None]
    ) -> None:
        history = self._history
        began, history.is_translating = time.perf_counter(), True
        try:
            task.run(seconds, check)
        finally:
            history.compiling += time.perf_counter() - began
            history.is_translating = False
        history.is_dear = not task.is_over and (history.is_dear or self._supply.is_dear)

    def put_off(self) -> None:
        """The program came to nothing, so let later searches be slower to try again."""
        self._history.put_off = 4 * max(_PATIENCE, self._history.searching)

    def remember(self, refusal: Refusal, seconds: float) -> None:
        """Let later runs be slower to try again too, as so many `seconds` were lost."""
        from searchkit.engines import setbacks

        setbacks.remember(self._supply.problem, self._kernel, refusal, seconds)

    @property
    def setback(self) -> str:
        """Why compiling has been put off, if an earlier run is the cause."""
        return self._history.setback or ""

    def close(self, searched: float | None, expanded: int = 0) -> None:
        """Leave the rest to later searches. `searched` is None if Python did not finish this."""
        history = self._history
        if searched is not None:
            history.searches += 1
            history.searching += searched
        if lasted := searched or self._pace * expanded:
            history.usual += (lasted - history.usual) / 4
        if self._task and history.task:
            self._task.abandon()
        history.task, self._task = history.task or self._task, None
        if history.task:
            from searchkit.engines import unfinished

            unfinished.leave(history.task, self._supply.problem, self._kernel, history.searching)

    def _begin(self, searched: float) -> BackgroundTask[Program] | None:
        """A new task, or an earlier search's; or None, if it is too soon."""
        history = self._history
        if program := self._supply.loaded(self._kernel):
            cost = program.seconds_to_convert
            self._due = cost * (_SHORT_WAIT if history.usual > cost * _LONG_WAIT else _LONG_WAIT)
        elif history.is_translating:
            return None
        else:
            together = max(_PATIENCE, history.put_off) - history.searching
            self._due = min(max(_PATIENCE, history.patience), together)
        if searched < self._due or (not program and self._recall_setback()):
            return None
        history.setback = ""
        waiting, history.task = history.task, None
        self._is_inherited, self._is_new, self._due = bool(waiting), not program, -math.inf
        return waiting or self._supply.task(self._kernel)

    def _recall_setback(self) -> bool:
        """Whether an earlier run has just been found to call for more patience."""
        from searchkit.engines import setbacks

        history, problem = self._history, self._supply.problem
        found = setbacks.recall(problem, self._kernel) if history.setback is None else None
        if found:
            history.setback = f"in an earlier run, {found.why}"
            history.patience = history.put_off = found.delay
        return found is not None
