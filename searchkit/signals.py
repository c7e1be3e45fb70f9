"""Exceptions from signal handlers, such as an autograder's timeout.

Python raises one in whatever code happens to be running. It is meant for the caller of the search,
so code that goes on after an error must let it pass.
"""

import inspect
import sys
import traceback
from contextlib import suppress
from itertools import pairwise
from threading import get_ident, main_thread
from types import FrameType
from typing import Any

_rescued: list[BaseException] = []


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


class Rescuing:
    """Within this, no signal is lost to a finaliser, where Python only prints an exception.

    It is raised by the next call of `raise_rescued`, or else at the end of the block.
    """

    _earlier_hook: Any = None

    def __enter__(self) -> None:
        if get_ident() == main_thread().ident:  # No other thread runs a handler.
            self._earlier_hook, sys.unraisablehook = sys.unraisablehook, self._rescue

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._earlier_hook and sys.unraisablehook == self._rescue:
            sys.unraisablehook = self._earlier_hook
        raise_rescued()

    def _rescue(self, unraisable: Any) -> None:
        error = unraisable.exc_value
        if error and (isinstance(error, KeyboardInterrupt) or is_from_a_signal(error)):
            _rescued.append(error)
        else:
            self._earlier_hook(unraisable)


def raise_rescued() -> None:
    """Raise what a signal handler has raised in a finaliser, if anything."""
    if _rescued and get_ident() == main_thread().ident:
        raise _rescued.pop()
