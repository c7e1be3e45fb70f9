"""The process in which a user's code runs. It reads pickles from its input, and writes others.

In come its `Setup`, and then for each request `(route, body)`, which None cancels.
Out go any number of `Sample`, and then a `Reply`.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from searchkit import compiler
from searchkit.app.sources import Sources
from searchkit.parallel.shipping import unpack
from searchkit.web.handlers import Handlers, Offer
from searchkit.web.monitor import stack_of
from searchkit.web.task import Limits, Task

SAMPLE_SECONDS = 0.05
_COMPILER = str(Path(compiler.__file__).parent)


class Setup(NamedTuple):
    """What every process for one edition of the user's files is given."""

    puzzle: str | None
    strategies: list[str | bytes]
    """Each as its `file.py:Class`, or packed."""
    limits: Limits
    sources: Sources
    seed: int


class Sample(NamedTuple):
    """A look at the work: its progress if that is new, and the user's line if it is in one."""

    progress: dict[str, Any] | None
    line: str


class _Child:
    def __init__(self) -> None:
        """Take the pipes, so that the user's `print` and `input` cannot reach them."""
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._setup: Setup = pickle.load(self._input)
        self._requests = SimpleQueue[tuple[str, bytes, Task]]()
        self._task: Task | None = None
        self._sending = threading.Lock()

    def serve(self) -> None:
        puzzle, parcels, limits, sources, seed = self._setup
        own = [unpack(each) if isinstance(each, bytes) else each for each in parcels]
        handlers = Handlers(Offer(puzzle, own), limits, sources, seed)
        for work in (self._listen, self._sample):
            threading.Thread(target=work, daemon=True).start()
        while True:
            route, body, self._task = self._requests.get()
            reply = handlers.answer(route, body, self._task)
            with self._sending:
                self._task = None
                self._send(reply)

    def _listen(self) -> None:
        task = Task(self._setup.limits)
        with suppress(EOFError):
            while True:
                if request := pickle.load(self._input):
                    (route, body), task = request, Task(self._setup.limits)
                    self._requests.put((route, body, task))
                else:
                    task.cancel.set()
        os._exit(0)  # The server has gone.

    def _sample(self) -> None:
        sent = None
        while True:
            time.sleep(SAMPLE_SECONDS)
            with self._sending:
                if task := self._task:
                    stack = stack_of(sys._current_frames()[threading.main_thread().ident or 0])
                    line = self._setup.sources.line_in(stack)
                    is_compiling = not line and any(file.startswith(_COMPILER) for file, _ in stack)
                    is_new, sent = task.progress is not sent, task.progress
                    self._send(Sample(sent if is_new or is_compiling else None, line))

    def _send(self, message: object) -> None:
        with suppress(OSError):  # The server has gone, and `_listen` ends the process.
            pickle.dump(message, self._output)
            self._output.flush()


def main() -> None:
    """The argument names a file for the stack, which is written there at a crash or a SIGTERM.

    That finds the line even within one endless call, such as `list(count())`, when no thread runs.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with open(sys.argv[1], "w") as last_words:
        faulthandler.enable(last_words, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, last_words, all_threads=False, chain=True)
        _Child().serve()
