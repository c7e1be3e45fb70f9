"""The growable array under every native container, as Python sees it between steps.

Compiled code has its own versions of these methods, in `intrinsics.py`, and some more.
"""

import ctypes
import struct
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from operator import eq
from typing import Any

from searchkit.compiler.backend.jit import LIBC
from searchkit.compiler.library.primitives import Primitive
from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.joins import can_change
from searchkit.compiler.types.shapes import NEVER, Shape
from searchkit.compiler.types.unmarshal import Reader
from searchkit.engines.containers import Holds

HEADER = struct.Struct("=Qqq")
"""In the workspace: the address of the items, their number, and how many there is room for."""

_CHUNK = 4096


class Decoder(dict[tuple[bytes], Any]):
    """Items by their bytes, each decoded when it is first met. A path has few kinds of step."""

    def __init__(self, layout: Shape, words: list[str]) -> None:
        self._reader = reader = Reader(layout, words)
        self.size = reader.size
        self.can_change = can_change(layout)
        self.is_built_in = not (self.can_change or any(map(is_users, layout.kinds)))
        """Whether `==` says all that there is to say of two items."""
        self._is_shared = reader.size and not (reader.is_direct or self.can_change)
        """An item that can change is decoded anew each time, since its receiver might change it."""

    def all_in(self, data: bytes | memoryview, number: int) -> Iterator[Any]:
        if not self._is_shared:
            return self._reader.all_in(data, number)
        return map(self.__getitem__, struct.iter_unpack(f"{self.size}s", data))

    def __missing__(self, data: tuple[bytes]) -> Any:
        if len(self) > _CHUNK:
            self.clear()
        return self.setdefault(data, next(self._reader.all_in(data[0], 1)))


class Copy:
    """Items as they were stored, turned into Python objects only when they are looped over."""

    __slots__ = ("_data", "_decoder", "_number")

    def __init__(self, data: bytes | memoryview, number: int, decoder: Decoder) -> None:
        self._data = data
        self._number = number
        self._decoder = decoder

    def __iter__(self) -> Iterator[Any]:
        return self._decoder.all_in(self._data, self._number)

    def __getitem__(self, index: int) -> Any:
        return next(iter(self.part(index, index + 1)))

    def __len__(self) -> int:
        return self._number

    @property
    def can_change(self) -> bool:
        return self._decoder.can_change

    def part(self, first: int, end: int) -> "Copy":
        size = self._decoder.size
        return Copy(self._data[first * size : end * size], end - first, self._decoder)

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

    _header: tuple[Any, int] = bytes(HEADER.size), 0
    _decoder: Callable[[], Decoder] = staticmethod(partial(Decoder, NEVER, []))

    def bind(self, workspace: Any, offset: int, decoder: Callable[[], Decoder]) -> None:
        self._header, self._decoder = (workspace, offset), decoder

    def header(self) -> tuple[int, int, int]:
        return HEADER.unpack_from(*self._header)

    def set_header(self, address: int, number: int, room: int) -> None:
        HEADER.pack_into(*self._header, address, number, room)

    def _read(self, first: int, number: int) -> Copy:
        decoder = self._decoder()
        start = self.header()[0] + first * decoder.size
        return Copy(ctypes.string_at(start, number * decoder.size), number, decoder)

    def __len__(self) -> int:
        return self.header()[1]

    def __getitem__(self, index: int) -> Any:
        return next(iter(self._read(range(len(self))[index], 1)))

    def __iter__(self) -> Iterator[Any]:
        for first in range(0, len(self), _CHUNK):
            yield from self._read(first, min(_CHUNK, len(self) - first))

    def is_plainly(self, items: list[Any]) -> bool:
        """Whether it has these items, where that is quick to see."""
        return self._decoder().is_built_in and all(map(eq, self, items))

    def copy(self) -> Copy:
        return self._read(0, len(self))

    def detach(self) -> Copy:
        """Hand over the memory itself, which then outlives the kernel. The array is left empty."""
        (address, number, _), decoder = self.header(), self._decoder()
        if not address:
            return self.copy()
        self.set_header(0, 0, 0)
        block = (ctypes.c_char * (number * decoder.size)).from_address(address)
        weakref.finalize(block, LIBC.free, address).atexit = False
        return Copy(memoryview(block).cast("B"), number, decoder)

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
