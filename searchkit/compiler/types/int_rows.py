"""Long runs of tuples of small ints, such as the cells of a grid, checked and packed in one pass.

    marshal.dumps([(3, -1)], 2)  ->  [ 1...  ( 2...  i 3...  i -1...

`marshal` writes a tag for each exact type and four bytes for each number. So like tuples lie at
even distances in its output, and slices of that check and move them, with no Python object made.
"""

import marshal
import sys
from collections.abc import Sequence
from typing import Any

_FIELD = 5
_SIGN = bytes(255 * (byte >= 128) for byte in range(256))


def dumped(rows: Sequence[Any], width: int) -> bytes | None:
    """None unless each of `rows` is a tuple of `width` ints that fit in 32 bits."""
    try:
        data = marshal.dumps(list(rows), 2)[_FIELD:]
    except ValueError:
        return None
    stride, head = _FIELD * (width + 1), b"(" + width.to_bytes(4, "little")
    tags = [*enumerate(head), *((at, ord("i")) for at in range(_FIELD, stride, _FIELD))]
    is_even = all(data[at::stride] == bytes([tag]) * len(rows) for at, tag in tags)
    return data if is_even and len(data) == stride * len(rows) else None


def packed(rows: Sequence[Any], width: int) -> bytearray | None:
    """The ints of such `rows` as 64-bit words, end to end."""
    if sys.byteorder != "little" or (data := dumped(rows, width)) is None:
        return None
    words, stride = bytearray(8 * width * len(rows)), _FIELD * (width + 1)
    for column in range(width):
        parts = [data[_FIELD * (column + 1) + byte :: stride] for byte in range(1, _FIELD)]
        for byte, part in enumerate(parts + [parts[-1].translate(_SIGN)] * 4):
            words[8 * column + byte :: 8 * width] = part
    return words
