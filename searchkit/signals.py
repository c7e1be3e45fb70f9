"""Exceptions from signal handlers, such as an autograder's timeout.

Python raises one in whatever code happens to be running. It is meant for the caller of the search,
so code that goes on after an error must let it pass.
"""

import inspect
import traceback
from contextlib import suppress
from itertools import pairwise
from types import FrameType
from typing import Any


def is_from_a_signal(error: BaseException) -> bool:
    """A handler is known by its argument: the frame that it has interrupted."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(
        argument is interrupted
        for interrupted, frame in pairwise(frames)
        for argument in _arguments(frame)
    )


def _arguments(frame: FrameType) -> list[object]:
    names, rest, _, values = inspect.getargvalues(frame)
    more = values.get(rest or "")
    return [*map(values.get, names), *(more if isinstance(more, tuple) else ())]


def pass_on_signal(error: BaseException) -> None:
    """Raise `error` again if a signal handler raised it."""
    if is_from_a_signal(error):
        raise error


class tolerating(suppress):
    """Like `contextlib.suppress`, but it lets pass what a signal handler has raised."""

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        if error is None or not super().__exit__(kind, error, traceback):
            return False
        return not is_from_a_signal(error)
