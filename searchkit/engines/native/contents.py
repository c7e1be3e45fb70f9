"""The exact contents of plain data, by which a later search knows that it has not changed."""

import pickle
from collections import defaultdict
from typing import Any

from searchkit.signals import tolerating

_CLASSES = frozenset({int, float, str, tuple, list, set, dict, defaultdict})
"""Those of which a pickle may tell. Not `bytearray`, as compiled code reads that in place."""


class _Frames(list[bytes]):
    """A file that takes at most `room` bytes."""

    def __init__(self, room: int) -> None:
        self._room = room

    def write(self, frame: Any) -> None:
        self._room -= len(frame)
        if self._room < 0:
            raise ValueError("it is too large")
        self.append(frame)


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Pickling anything else could run the user's code, or leave part of it out."""
        if type(value) is defaultdict or (type(value) is type and value in _CLASSES):
            return NotImplemented
        raise ValueError("it is not plain")


def contents_of(data: Any, most: int) -> list[bytes] | None:
    """Bytes that change with any type, value or order within `data`, and hold none of its objects.

    It is None if they would be more than `most`, or if `data` is not made of built-in types alone.
    """
    frames = _Frames(most)
    pickler = _PlainPickler(frames, protocol=4)  # From 5 on, a bytearray does not name its class.
    pickler.fast = True  # So equal parts look alike, whether or not they are one object.
    with tolerating(ValueError, RecursionError, pickle.PicklingError):
        pickler.dump(data)
        return frames
    return None
