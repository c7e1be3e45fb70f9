"""Who does the tasks: our own threads or processes, or the user's executor."""

import os
import signal
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from searchkit.errors import InputError, SearchError, brief
from searchkit.parallel.tasks import Job, Report, Site, Task, hosted, perform
from searchkit.run.options import Engine, Options
from searchkit.signals import pass_on_signal
from searchkit.support.host import can_start_python

_SMALL_PARCEL = 2**16
_PATIENCE_SECONDS = 3.0
"""How long `auto` may stay in Python on one thread before it gets processes."""
_RESUME = "with checkpoint= the same call goes on where it stopped"


@contextmanager
def explaining_loss(*signs: type[Exception]) -> Iterator[None]:
    """Say so if a worker or the executor is gone, of which these errors are further `signs`."""
    signs += (CancelledError,)
    try:
        yield
    except BrokenExecutor as error:
        raise SearchError(
            f"a worker process died, perhaps for lack of memory; {_RESUME}"
        ) from error
    except signs as error:
        pass_on_signal(error)
        raise SearchError(f"the executor was shut down or lost its scheduler; {_RESUME}") from error


def check_executor(executor: object) -> None:
    """Raise unless `executor` is None or can run tasks."""
    if isinstance(executor, type) or not (
        executor is None or isinstance(executor, Executor) or hasattr(executor, "get_executor")
    ):
        raise InputError(
            "executor must be a Dask Client or a concurrent.futures.Executor, "
            f"not {brief(executor)}"
        )


def executor_of(given: Any) -> Executor:
    """The `Executor` of a Dask `Client`, or what is one already."""
    executor: Executor = given if isinstance(given, Executor) else given.get_executor(pure=False)
    return executor


def size_of(given: object) -> int:
    """How many tasks an executor or a `Client` can do at once."""
    threads: Callable[[], dict[str, int]] | None = getattr(given, "nthreads", None)
    with explaining_loss(Exception):
        size = sum(threads().values()) if threads else getattr(given, "_max_workers", None)
    return size or os.cpu_count() or 1


def processes(workers: int) -> Any:
    """An executor of our own, whose `shutdown` can `kill_workers`."""
    from loky import ProcessPoolExecutor

    if not can_start_python():
        raise SearchError("sys.executable is no Python, so no worker can start: pass executor=")
    return ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),))


class Pool:
    """The workers of one job.

    Attributes:
        width: How many tasks to have out at once.
        engine: The engine to ask of them.
        shortest: The least slice of time that is worth sending, in seconds.
    """

    def __init__(self, job: Job, options: Options) -> None:
        self.site = Site(job)
        self.width = self._workers = options.workers or 1
        self.engine: Engine = options.engine
        self.shortest = 0.005
        self._options = options
        self._name = uuid.uuid4().hex
        self._asked = False
        self._counted = 0.0
        self._threads = ThreadPoolExecutor(self._workers + 1, "searchkit")
        self._processes: Any = None
        self._executor: Executor = self._threads
        if options.executor is not None:
            self.shortest = 0.05
            self._executor = executor_of(options.executor)
            self._count_workers()
        elif self.engine == "python":
            self._hire_processes()
        elif self.engine == "auto":  # One thread, until it is known which engine it comes to.
            self.width = 1
        hosted[self._name] = self.site

    @property
    def longest(self) -> float:
        """The longest slice: short for an even finish, but a few hundred tasks a second at most."""
        return 0.5 if self._workers == 1 else max(20 * self.shortest, self.width / 200)

    @property
    def remote(self) -> bool:
        """Whether tasks may run in another process."""
        return self._executor is not self._threads

    def submit(self, task: Task, *, with_job: bool = False) -> Future[Report | None]:
        """Hand `task` out. A large job goes along only when a worker has asked for it."""
        self._asked |= with_job
        send = with_job or (self._asked and len(self._parcel) < _SMALL_PARCEL)
        parcel = self._parcel if send else None
        with explaining_loss(Exception):
            return self._executor.submit(perform, self._name, task, parcel)

    def submit_here(self, task: Task) -> Future[Report | None]:
        """Run `task` on a spare thread of this process."""
        return self._threads.submit(perform, self._name, task, None)

    def adapt(self, report: Report, seconds: float) -> None:
        """Follow the size of a cluster; or take threads for native code, processes for Python."""
        if self._options.executor is not None:
            if seconds > self._counted + 2:
                self._counted = seconds
                self._count_workers()
        elif self._processes is None:
            if report.stats.engine == "native":
                self.engine, self.width = "native", self._workers
            elif report.stats.engine_note or seconds > _PATIENCE_SECONDS:
                self._hire_processes()

    def close(self) -> None:
        self.site.stop.set()
        if self._processes is not None:
            self._processes.shutdown(kill_workers=True)
        self._threads.shutdown(cancel_futures=True)
        del hosted[self._name]
        if self._options.executor is None:  # Otherwise one of its threads may still be at work.
            self.site.close()

    @cached_property
    def _parcel(self) -> bytes:
        from searchkit.parallel.shipping import pack

        return pack(self.site.job, self.site.job.tree.problem)

    def _hire_processes(self) -> None:
        if self._workers > 1 and can_start_python():
            self._executor = self._processes = processes(self._workers)
            self.width, self.shortest = self._workers, 0.01

    def _count_workers(self) -> None:
        """Have two tasks out for each of the executor's workers, so that none waits for mail."""
        size = size_of(self._options.executor)
        self.width = self._workers = self._options.workers or 2 * size


def _serve(parent: int) -> None:
    """Make a worker process leave Ctrl-C to its parent, and end if the parent is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
