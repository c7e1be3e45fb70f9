"""Work that a forked copy of this process does, while the search goes on in the original.

The copy has all of the user's classes and data as they stand, so nothing is sent to it. It holds
none of the user's files, runs none of their signal handlers, and ends when the original does.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import warnings
import weakref
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Generic, NoReturn, TypeVar

T = TypeVar("T")


def can_fork() -> bool:
    """Whether a copy would be safe, and have a core of its own.

    A thread of the user's might hold a lock, which in the copy nothing would release. And the
    libraries of systems other than Linux do not allow for a fork at all.
    """
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return False
    ours = {one.ident for one in threading.enumerate() if one.name.startswith("searchkit-")}
    return sys._current_frames().keys() - ours == {threading.get_ident()}


class Forked(Generic[T]):
    """Does `work` in a copy, which is ended when this is collected. Raises `OSError`."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.seconds = 0.0
        """How long the copy has worked, once `result` has been asked for."""
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        self._answer = file.fileno()
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, ())
        try:
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
            with warnings.catch_warnings(action="ignore"):  # It counts NumPy's threads, and ours.
                self._pid = os.fork() or self._be_the_copy(work)
            self.end = weakref.finalize(self, _end, self._pid)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    @property
    def is_over(self) -> bool:
        if self.end.alive and not _is_running(self._pid):
            self.end.detach()
        return not self.end.alive

    def result(self) -> T | None:
        """What the work returned, once it is over; None if it raised, or was ended."""
        answer: T | None = None
        with suppress(EOFError, pickle.UnpicklingError):
            written = os.pread(self._answer, os.fstat(self._answer).st_size, 0)
            answer, self.seconds = pickle.loads(written)
        return answer

    def _be_the_copy(self, work: Callable[[], T]) -> NoReturn:
        try:
            gc.disable()  # A finaliser of the user's must run only in the original.
            nowhere = os.open(os.devnull, os.O_RDWR)
            for descriptor in set(map(int, os.listdir("/proc/self/fd"))) - {self._answer}:
                os.dup2(nowhere, descriptor)
            os.write(self._answer, pickle.dumps((work(), time.process_time())))
        finally:
            os._exit(0)


def _is_running(pid: int) -> bool:
    """Not if the user's program has waited for it, or has itself forked since."""
    with suppress(ChildProcessError):
        return not os.waitpid(pid, os.WNOHANG)[0]
    return False


def _end(pid: int) -> None:
    if _is_running(pid):
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
