"""Work that is done a slice at a time, between the steps of a search.

It has a thread, but only as a place to wait: the search rests while it works, so neither sees the
other change anything. The search's own thread stays free to notice a limit or Ctrl-C.
"""

import os
import time
from collections.abc import Callable
from threading import Semaphore, Thread, current_thread
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from weakref import WeakSet

from searchkit.compiler.refusal import Refusal
from searchkit.signals import pass_on_signal
from searchkit.support.memory import no_collections

if TYPE_CHECKING:
    from searchkit.engines.forked import Forked

T = TypeVar("T")

Pause = Callable[[], None]
"""What the work calls wherever it may be set aside."""

_LOOK = 0.01


class _Abandoned(BaseException):
    pass


class BackgroundTask(Generic[T]):
    """If it comes `after` the work of a forked copy, it is not to be run until that is over."""

    def __init__(self, work: Callable[[Pause], T], after: "Forked[Any] | None" = None) -> None:
        self.is_over = False
        self._after = after
        self._outcome: T | BaseException = _Abandoned()
        self._until = 0.0
        self._is_abandoned = self._has_turn = False
        self._turn, self._rest = Semaphore(0), Semaphore(0)
        self._thread = Thread(target=self._do, args=[work], name="searchkit-compile", daemon=True)

    @property
    def is_waiting(self) -> bool:
        return self._after is not None and not self._after.is_over

    @property
    def waited(self) -> float:
        """The seconds that the copy took, if there was one."""
        return self._after.seconds if self._after else 0

    def run(self, seconds: float, check: Callable[[], None]) -> None:
        """Let it work for about so long, and call `check` meanwhile. That may raise."""
        if self not in _tasks:
            self._start()
        self._until = time.perf_counter() + seconds
        try:
            with no_collections():
                if not self._has_turn:
                    self._has_turn = True
                    self._turn.release()
                while not self.is_over and not self._rest.acquire(timeout=_LOOK):
                    check()
                self._has_turn = False
        finally:
            self._until = 0

    @property
    def is_unfinished(self) -> bool:
        """Whether the copy is still at work; or if there is none, whether this has more to do."""
        return self.is_waiting if self._after else self in _tasks and not self.is_over

    def finish(self, seconds: float) -> None:
        """Give the copy, or else the work itself, so much longer."""
        until = time.perf_counter() + seconds
        while self.is_unfinished and time.perf_counter() < until:
            if self._after:
                time.sleep(_LOOK)
            else:
                self.run(_LOOK, lambda: None)

    def result(self) -> T | None:
        """What the work returned or raised; None if it was abandoned."""
        if isinstance(self._outcome, _Abandoned):
            return None
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome

    def abandon(self) -> None:
        self._is_abandoned, self._until = True, 0
        self._turn.release()
        if self._after:
            self._after.end()

    def _start(self) -> None:
        try:
            self._thread.start()
        except RuntimeError as error:
            pass_on_signal(error)
            raise Refusal("no thread can be started, to compile beside the search") from None
        _tasks.add(self)

    def _do(self, work: Callable[[Pause], T]) -> None:
        try:
            self._await_turn()
            self._outcome = work(self._pause)
        except BaseException as error:
            self._outcome = error
        self.is_over = True
        self._rest.release()

    def _pause(self) -> None:
        if time.perf_counter() > self._until:
            self._rest.release()
            self._await_turn()

    def _await_turn(self) -> None:
        self._turn.acquire()
        if self._is_abandoned:
            raise _Abandoned


def _abandon_all() -> None:
    """A forked process would have their state, but not their threads."""
    for task in list(_tasks):
        if task._thread is not current_thread():
            task.abandon()
            task._thread.join()


_tasks: WeakSet[BackgroundTask[Any]] = WeakSet()
"""Those whose threads have been started."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_abandon_all)
