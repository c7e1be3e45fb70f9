"""Runs a user's code apart from the server, in processes that can be ended."""

import os
import pickle
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread

import psutil

from searchkit import SearchError
from searchkit.app.sources import Stack, located
from searchkit.parallel.shipping import pack
from searchkit.support.host import can_start_python
from searchkit.web.child import SAMPLE_SECONDS, Sample, Setup
from searchkit.web.handlers import SEARCHES, Offer, Reply
from searchkit.web.monitor import Monitor
from searchkit.web.task import Limits, Task

_GRACE_SECONDS = 1.0
"""How long a request that is cancelled has to end by itself, which keeps its process."""
_MAIN = "from searchkit.web.child import main; main()"
_CALL = re.compile(r'^  File "(.*)", line (\d+) in ', re.MULTILINE)
"""A line of what `faulthandler` writes."""


class _Outdated(Exception):
    """A file has been saved since the process read it."""


class Processes:
    """Answers as `Handlers` does. A process takes one request at a time, and is kept for more."""

    def __init__(self, offer: Offer, limits: Limits) -> None:
        if not can_start_python():
            raise SearchError("sys.executable is no Python, so no process can run your code apart")
        self._offer = offer
        own = [
            each if isinstance(each, str) else pack(each, each.usual) for each in offer.strategies
        ]
        self._setup = Setup(offer.puzzle, own, limits, offer.sources(), secrets.randbits(31) + 1)
        self._edition = _edition_of(self._setup)
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._contents: Reply | None = None
        self._lock = Lock()

    def edition(self) -> str:
        """A text that changes whenever one of the files does. That ends the idle processes."""
        with self._lock:
            if _edition_of(self._setup) != self._edition:
                self._setup = self._setup._replace(sources=self._offer.sources())
                self._edition = _edition_of(self._setup)
                while self._idle:
                    self._idle.pop().end()
            return self._edition

    def answer(self, route: str, body: bytes, task: Task) -> Reply:
        """If a file is saved meanwhile, the work begins again with that."""
        while True:
            edition = self.edition()
            with suppress(_Outdated):
                reply = self._ask(route, body, task, edition)
                return self._as_contents(reply) if route == "contents" else reply

    def close(self) -> None:
        with self._lock:
            for process in (*self._idle, *self._busy):
                process.end()

    def _ask(self, route: str, body: bytes, task: Task, edition: str) -> Reply:
        with self._lock:
            while self._idle and not self._idle[-1].is_running():
                self._idle.pop().end()
            process = self._idle.pop() if self._idle else _Process(self._setup)
            self._busy.add(process)
        is_kept = False
        try:
            reply = process.ask(route, body, task, lambda: self.edition() != edition)
            # Python seldom gives back what a large search has taken.
            is_large = route in SEARCHES and process.memory() > self._setup.limits.process_bytes / 2
            is_kept = process.is_running() and not is_large
            return reply
        finally:
            with self._lock:
                self._busy.remove(process)
                if is_kept and edition == self._edition:
                    self._idle.append(process)
                else:
                    process.end()

    def _as_contents(self, reply: Reply) -> Reply:
        """If the files no longer load, what they last had. The page's next request says why."""
        if reply.status == 200:
            self._contents = reply
        return self._contents or reply


class _Process:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._folder = tempfile.TemporaryDirectory(prefix="searchkit-", ignore_cleanup_errors=True)
        self._last_words = Path(self._folder.name, "stack.txt")
        self._last_words.touch()
        # With one seed for hashes, every process lists a set of actions in the same order.
        same = {"PYTHONHASHSEED": str(setup.seed)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _MAIN, self._last_words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=same | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._messages = SimpleQueue[Sample | Reply]()
        Thread(target=self._listen, name="searchkit-listener", daemon=True).start()
        self._send(setup)

    def ask(self, route: str, body: bytes, task: Task, is_outdated: Callable[[], bool]) -> Reply:
        """The process's reply; or, if it has to be ended, an error that says why and where."""
        self._send((route, body))
        monitor, deadline = Monitor(route, task, self._setup.limits), None
        while True:
            message = self._next()
            if isinstance(message, Reply):
                return message
            progress, line = message or (None, "")
            task.progress = progress or task.progress
            if is_outdated():
                raise _Outdated
            if not self.is_running():
                status = self._process.returncode
                return self._ended(f"the code made Python exit, with status {status}")
            if why := monitor.overrun(line, self.memory()):
                # With no sample it is stuck in one call, which the earlier samples do not show.
                return self._ended(why, monitor.line if message else "")
            if task.cancel.is_set() and deadline is None:
                self._send(None)
                deadline = time.monotonic() + _GRACE_SECONDS
            if deadline and time.monotonic() > deadline:
                return self._ended("it was stopped")

    def is_running(self) -> bool:
        return self._process.poll() is None

    def memory(self) -> int:
        total = 0
        for each in self._family():
            with suppress(psutil.Error):
                total += each.memory_info().rss
        return total

    def end(self) -> None:
        self._kill_children()
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._folder.cleanup()

    def _family(self) -> list[psutil.Process]:
        """The process, and all that it has started."""
        with suppress(psutil.Error):
            if self.is_running():
                process = psutil.Process(self._process.pid)
                return [process, *process.children(recursive=True)]
        return []

    def _kill_children(self) -> None:
        for child in self._family()[1:]:
            with suppress(psutil.Error):
                child.kill()

    def _ended(self, why: str, line: str = "") -> Reply:
        """An error with the `line`; or with that of the stack, which a SIGTERM has it write."""
        self._kill_children()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        line = line or self._setup.sources.blame(self._last_stack())
        self.end()
        return Reply.error(located(why, line))

    def _last_stack(self) -> Stack:
        with suppress(OSError):
            text = self._last_words.read_bytes().decode("unicode_escape", errors="ignore")
            return [(file, int(number)) for file, number in reversed(_CALL.findall(text))]
        return []

    def _next(self) -> Sample | Reply | None:
        with suppress(Empty):
            return self._messages.get(timeout=2 * SAMPLE_SECONDS)
        return None

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # It has ended, as `ask` will see.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._messages.put(pickle.load(output))


def _edition_of(setup: Setup) -> str:
    return " ".join(map(_stamp, setup.sources.files))


def _stamp(file: Path) -> str:
    try:
        status = file.stat()
    except OSError:
        return "missing"
    return f"{status.st_mtime_ns}-{status.st_size}"
