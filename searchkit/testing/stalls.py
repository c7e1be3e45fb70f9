"""Stopping a strategy that loops without expanding a state, which no node limit would notice."""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, get_ident

from searchkit.run import Run

SECONDS = 3
"""Of the processor's time, so that neither a busy machine nor a debugger makes a strategy fail."""


class Stalled(BaseException):
    """It is no `Exception`, so that a strategy's `except` lets it pass."""


class StallWatch:
    """Raises `Stalled` in the thread that it watches, if the run that it follows stands still."""

    def __init__(self) -> None:
        self._run: Run | None = None

    def follow(self, run: Run) -> None:
        self._run = run

    @contextmanager
    def watching(self, is_wanted: bool) -> Iterator[None]:
        is_over = Event()
        if is_wanted:
            with suppress(RuntimeError):  # This host has no threads.
                Thread(target=self._watch, args=(get_ident(), is_over), daemon=True).start()
        try:
            yield
        finally:
            is_over.set()

    def _watch(self, thread: int, is_over: Event) -> None:
        seen, since = None, time.process_time()
        while not is_over.wait(0.1):
            if (now := (self._run, self._run and self._run.expanded)) != seen:
                seen, since = now, time.process_time()
            elif time.process_time() - since > SECONDS:
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread), ctypes.py_object(Stalled))
                since = time.process_time()  # A bare `except` may swallow it.
