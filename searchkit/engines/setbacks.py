"""Compiles that came to nothing, kept on disk so that the next run does not pay for them again.

A setback only puts the next try off, since another instance of the class may fare better. It is
void once the file of the class or of the refused line has been edited, and each run halves it.
"""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from typing import Any, NamedTuple

from searchkit.compiler.refusal import Refusal
from searchkit.support import cache
from searchkit.support.introspection import code_of_actions

_WORTH_KEEPING = 0.1
"""Seconds. A try that cost less is simply made again."""
_DELAY = 20
"""The next try waits for a search that has taken so many times as long as the last try."""


class Setback(NamedTuple):
    why: str
    delay: float
    """The seconds of search after which compiling is tried again."""
    stamps: dict[str, int]
    """When each file that it depends on was last changed."""


def remember(problem: Any, kernel: object, refusal: Refusal, seconds: float) -> None:
    """So many `seconds` were lost. A class with no file, as in a notebook, is not remembered."""
    if seconds > _WORTH_KEEPING:
        files = [*files_of(problem), refusal.place.file if refusal.place else __file__]
        with suppress(OSError):
            setback = Setback(str(refusal), _DELAY * seconds, stamps_of(files))
            _store(name_for(problem, kernel), setback)


def recall(problem: Any, kernel: object) -> Setback | None:
    if data := cache.recall(name := name_for(problem, kernel)):
        setback = Setback(*pickle.loads(data))
        with suppress(OSError):
            if setback.delay > _WORTH_KEEPING and setback.stamps == stamps_of([*setback.stamps]):
                _store(name, setback._replace(delay=setback.delay / 2))
                return setback
    return None


def forget(problem: Any, kernel: object) -> None:
    if cache.recall(name := name_for(problem, kernel)):
        cache.store(name, b"")


def _store(name: str, setback: Setback) -> None:
    cache.store(name, pickle.dumps(tuple(setback)))


def name_for(problem: Any, kernel: object, suffix: str = "setback") -> str:
    """That of a file in the cache, about this class with this kernel."""
    line = getattr(code_of_actions(problem), "co_firstlineno", 0)
    key = ascii((type(problem), files_of(problem), line, type(kernel)))
    return f"{hashlib.sha256(key.encode()).hexdigest()[:40]}.{suffix}"


def files_of(problem: Any) -> list[str]:
    """Those of its class, of its `actions`, and of this version of searchkit."""
    home = getattr(sys.modules.get(type(problem).__module__), "__file__", None) or ""
    return [home, getattr(code_of_actions(problem), "co_filename", home), __file__]


def stamps_of(files: list[str]) -> dict[str, int]:
    return {file: os.stat(file).st_mtime_ns for file in files}
