"""Cuts short a step that takes far longer than its budget was meant to, as when nodes grow dear.

One thread serves the whole process. It ends soon after the last step, and before a fork.
"""

import os
from contextlib import suppress
from threading import Event, Thread

from searchkit.engines.kernel import Machine

_TICK = 0.02


class _Watchdog:
    def __init__(self) -> None:
        self._is_overdue: dict[Machine, bool] = {}
        """For each machine in a step, whether it was in that step at the last tick."""
        self._was_used = False
        self._thread: Thread | None = None
        self._ending = Event()

    def step(self, machine: Machine, limit: int) -> int:
        """`machine.step(limit)`, which may pause early."""
        self._is_overdue[machine], self._was_used = False, True
        try:
            if self._thread is None:
                self._start()
            return machine.step(limit)
        finally:
            self._is_overdue.pop(machine, None)

    def _start(self) -> None:
        self._thread = thread = Thread(target=self._watch, name="searchkit-watchdog", daemon=True)
        with suppress(RuntimeError):  # Without threads, a step runs to the end of its budget.
            thread.start()

    def _watch(self) -> None:
        while not self._ending.wait(_TICK) and (self._was_used or self._is_overdue):
            self._was_used = False
            for machine, is_overdue in self._is_overdue.copy().items():
                if is_overdue:
                    machine.interrupt()
                elif machine in self._is_overdue:
                    self._is_overdue[machine] = True
        self._thread = None

    def end(self) -> None:
        if (thread := self._thread) and thread.is_alive():
            self._ending.set()
            thread.join()
            self._ending.clear()


_watchdog = _Watchdog()
step = _watchdog.step
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_watchdog.end, after_in_child=_watchdog.__init__)  # type: ignore[misc]
