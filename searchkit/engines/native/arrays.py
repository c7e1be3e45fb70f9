"""The growable array under every native container, as Python sees it between steps.

Compiled code has its own versions of these methods, in `intrinsics.py`, and some more.
"""

import ctypes
import struct
from collections.abc import Iterator
from typing import Any

from searchkit.compiler.library.primitives import Primitive
from searchkit.compiler.packing import Decode, decoder, packed_size
from searchkit.compiler.shapes import NEVER, Shape
from searchkit.engines.containers import Holds

HEADER = struct.Struct("=Qqq")
"""In the workspace: the address of the items, their number, and how many there is room for."""


class _Decoded(dict[tuple[bytes], Any]):
    """Each item by its bytes, decoded when it is first met. A long path has few kinds of step."""

    def __init__(self, decode: Decode) -> None:
        self._decode = decode

    def __missing__(self, data: tuple[bytes]) -> Any:
        return self.setdefault(data, self._decode(data[0], 0))


class Copy:
    """Items as they were stored, turned into Python objects only when they are looped over."""

    def __init__(self, data: bytes, number: int, decode: Decode) -> None:
        self._data = data
        self._number = number
        self._decode = decode

    def __iter__(self) -> Iterator[Any]:
        if not self._data:
            return (self._decode(b"", 0) for _ in range(self._number))
        items = struct.iter_unpack(f"{len(self._data) // self._number}s", self._data)
        return map(_Decoded(self._decode).__getitem__, items)

    def __len__(self) -> int:
        return self._number

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Array:
    """`item` fixes the shape; otherwise it is what the kernel stores, as it is for `like`.

    If `keyed`, the items are rows of a number, a key, and numbers.
    """

    def __init__(
        self,
        holds: Holds = Holds.WORDS,
        item: Shape | None = None,
        keyed: bool = False,
        like: "Array | None" = None,
    ) -> None:
        self.holds = holds
        self.item = item
        self.keyed = keyed
        self.like = like
        self.bind(bytearray(HEADER.size), 0, NEVER, [])

    def bind(self, workspace: Any, offset: int, layout: Shape, words: list[str]) -> None:
        self._header = workspace, offset
        self._layout, self._words = layout, words
        self._decode: Decode | None = None

    def header(self) -> tuple[int, int, int]:
        return HEADER.unpack_from(*self._header)

    def set_header(self, address: int, number: int, room: int) -> None:
        HEADER.pack_into(*self._header, address, number, room)

    def _read(self, first: int, number: int) -> Copy:
        if self._decode is None:
            self._decode, self._size = decoder(self._layout, self._words), packed_size(self._layout)
        start = self.header()[0] + first * self._size
        return Copy(ctypes.string_at(start, number * self._size), number, self._decode)

    def __len__(self) -> int:
        return self.header()[1]

    def __getitem__(self, index: int) -> Any:
        return next(iter(self._read(range(len(self))[index], 1)))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy())

    def copy(self) -> Copy:
        return self._read(0, len(self))

    # In compiled code alone

    append: Any = Primitive()
    extend: Any = Primitive()
    pop: Any = Primitive()
    clear: Any = Primitive()
    __setitem__: Any = Primitive()
    __delitem__: Any = Primitive()
    expect: Any = Primitive()
    """Tells the compiler of an item that will be stored."""
    item_size: Any = Primitive()
    renew: Any = Primitive()
    """Replaces the items with so many that are all zeros."""
    swap: Any = Primitive()
