"""LLVM in a process of its own. Unlike a thread, that holds no lock and can be ended at once."""

import os
import subprocess
import sys
import weakref
from collections import deque
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import Any

from searchkit.compiler.backend import codegen
from searchkit.support.host import can_start_python


class Child:
    """Makes an object file for each of `tiers`. It ends when this is collected, or Python exits.

    Raises:
        OSError: If no process can be started.
    """

    def __init__(self, tiers: tuple[str, ...]) -> None:
        llvmlite = find_spec("llvmlite")
        if not (can_start_python() and llvmlite and llvmlite.origin):
            raise OSError("there is no Python with llvmlite to start")
        self.tiers = tiers
        self.parent = os.getpid()
        self.made: deque[tuple[str, bytes]] = deque()
        """What has arrived, with its tier."""
        packages = Path(llvmlite.origin).parent.parent
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-P", codegen.__file__, packages, *tiers],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the search.
        )
        self._talking: Thread | None = None
        weakref.finalize(self, _end, self._process, self.parent)

    def send(self, text: str) -> None:
        """Raises `RuntimeError` if no thread can be started."""
        arguments = self._process, text, self.tiers, self.made
        self._talking = Thread(target=_talk, args=arguments, name="searchkit-llvm", daemon=True)
        self._talking.start()

    def is_over(self) -> bool:
        """Whether no more will arrive, because it has made all or has failed."""
        return self._talking is not None and not self._talking.is_alive()


def _talk(process: Any, text: str, tiers: tuple[str, ...], made: deque[tuple[str, bytes]]) -> None:
    to, back = process.stdin, process.stdout
    with suppress(OSError, ValueError):
        with to:
            to.write(b"%d\n%b" % (len(data := text.encode()), data))
        for tier in tiers:
            size = int(back.readline())
            if len(binary := back.read(size)) == size:
                made.append((tier, binary))


def _end(process: "subprocess.Popen[bytes]", parent: int) -> None:
    if os.getpid() == parent:
        with suppress(OSError), process:
            process.kill()
