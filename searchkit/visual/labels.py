"""Where the names of a sketch's points go: on their discs if they fit, or else beside them."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_LETTER = 0.7
"""The width of a letter, over its height."""
_LEAST_SIZE, _SMALL_SIZE, _LARGE_SIZE = 26, 22, 32
_FEW = 50
_LONGEST = 24
_RINGS = 3
_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


class Label(NamedTuple):
    """A text around (x, y). `disc` is the index of the point that it lies on, if it does."""

    x: float
    y: float
    size: float
    text: str
    disc: int | None = None

    @property
    def box(self) -> Box:
        return around(self.x, self.y, _LETTER * self.size * len(self.text) / 2, self.size / 2)


def around(x: float, y: float, across: float, down: float) -> Box:
    return x - across, y - down, x + across, y + down


def place_labels(
    points: Sequence[tuple[float, float, str]], radius: float, may_be_inside: bool
) -> list[Label]:
    """No two overlap. A name for which there is no free place near its point is left out."""
    taken = [around(x, y, radius, radius) for x, y, _ in points]
    size = _LARGE_SIZE if len(points) <= _FEW else _SMALL_SIZE
    labels = []
    for index, (x, y, text) in enumerate(points):
        if not text:
            continue
        inner = round(radius * min(1, 1.45 / (_LETTER * len(text))), 1)
        if may_be_inside and inner >= _LEAST_SIZE:
            labels.append(Label(x, y, inner, text, index))
            continue
        short = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
        for label in _beside(Label(x, y, size, short), radius):
            box = label.box
            if not any(_overlap(box, other) for other in taken):
                labels.append(label)
                taken.append(box)
                break
    return labels


def _beside(label: Label, radius: float) -> Iterator[Label]:
    """`label`, moved off the disc that it lies on; the nearest places first."""
    half = label.box[2] - label.x
    for ring, (right, down) in product(range(_RINGS), _SIDES):
        clear = radius + 3 + ring * label.size / 2
        x = label.x + right * math.ceil(clear + half)
        yield label._replace(x=x, y=label.y + down * math.ceil(clear + label.size / 2))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
