"""The memory of a search's caches, which `runtime.ll` takes from the C library in blocks.

It begins with four words: the newest block, the two ends of its free part, and the bytes in all.
Then come the headers of the tables' lists. Each block begins with the address of the one before.
"""

import ctypes
import weakref
from typing import Any

from searchkit.compiler.backend.jit import LIBC

FIRST_HEADER, HEADER_SIZE = 32, 24


class Lasting:
    def __init__(self, lists: int) -> None:
        self._words = (ctypes.c_uint64 * ((FIRST_HEADER + HEADER_SIZE * lists) // 8))()
        self.address = ctypes.addressof(self._words)
        weakref.finalize(self, _free, self._words).atexit = False

    def trim(self, most: int) -> None:
        """Forget all, if it has more than so many bytes. Between steps nothing points into it."""
        if self._words[3] > most:
            _free(self._words)


def _free(words: Any) -> None:
    block = words[0]
    ctypes.memset(words, 0, ctypes.sizeof(words))
    while block:
        block, newer = ctypes.c_uint64.from_address(block).value, block
        LIBC.free(newer)
