"""Translations that outlast their process.

A script whose search always ends first would never get code. So its runs are counted on disk, and
now and then one waits at exit, for half as long as the earlier ones have searched in all.
"""

import atexit
import pickle
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from searchkit.engines import setbacks
from searchkit.engines.background import BackgroundTask
from searchkit.support import cache

_WORTH_COUNTING = 0.3
"""Seconds of search in a run. For less, loading the code would take as long as it saves."""
_SHARE = 0.5

_left: WeakKeyDictionary[BackgroundTask[Any], tuple[str, list[str], float]] = WeakKeyDictionary()
"""For each task: the name of its count, the files that it depends on, and the seconds searched."""


def leave(task: BackgroundTask[Any], problem: Any, kernel: object, searched: float) -> None:
    """The searches that wanted `task` have ended, after so many seconds in all."""
    if searched > _WORTH_COUNTING:
        name = setbacks.name_for(problem, kernel, "unfinished")
        _left[task] = name, setbacks.files_of(problem), searched
        atexit.unregister(_finish_all)
        atexit.register(_finish_all)  # The last to register runs first, so before a copy is ended.


def _finish_all() -> None:
    with suppress(KeyboardInterrupt):
        for task, count in list(_left.items()):
            with suppress(OSError):  # A class in a notebook has no file.
                if task.is_unfinished:
                    task.finish(_count_run(*count))


def _count_run(name: str, files: list[str], searched: float) -> float:
    """How long this run is to wait. Only the 3rd, 5th, 9th… since an edit wait at all."""
    stamps = setbacks.stamps_of(files)
    before, runs, seconds = pickle.loads(data) if (data := cache.recall(name)) else (None, 0, 0)
    if before != stamps:
        runs = seconds = 0
    cache.store(name, pickle.dumps((stamps, runs + 1, seconds + searched)))
    return _SHARE * seconds if runs > 1 and runs.bit_count() == 1 else 0
