"""Which pixels of a picture are wall. This module needs Pillow."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageChops
from PIL.ImageFilter import MaxFilter, MinFilter

from searchkit.text import Ambiguous, Choice

FLIP = Image.Transpose.TRANSPOSE
_ALIKE = 24
"""Tones that differ by less, out of 255, are the same to the eye."""
_FEW_TONES = 8
"""A picture with more has been smoothed."""


def find_walls(
    greys: Image.Image, plain: Image.Image, colour: str, limit: int | None
) -> Image.Image:
    """White where the tone is at most `limit`, or else nearer to the darkest than to the lightest.

    `plain` is white where there is no mark, and `colour` is what was made dark in `greys`.
    """
    counts = greys.histogram(plain)
    tones = [tone for tone, count in enumerate(counts) if 200 * count > sum(counts)]
    for tone in tones if 3 <= len(tones) <= _FEW_TONES else ():
        # Grid lines fill whole rows and columns, and their tone is found nowhere else.
        rows, columns = (_unruled(each, tone) for each in (greys, greys.transpose(FLIP)))
        if rows and columns and not (unruled := filled(greys, rows, columns)).histogram()[tone]:
            return find_walls(unruled, filled(plain, rows, columns), colour, limit)
    if not tones or tones[-1] - tones[0] < _ALIKE:  # The walls are thin, or there are none.
        tones = [tone for tone, count in enumerate(counts) if count]
    dark, light = (tones[0], tones[-1]) if tones and tones[-1] - tones[0] >= _ALIKE else (0, 255)
    if limit is None:
        limit = (dark + light) // 2
        between = range(dark + _ALIKE, light - _ALIKE + 1)
        if any(counts[tone] for tone in between):
            _check_greys(greys, plain, between, limit, colour)
    return ImageChops.darker(_up_to(greys, limit), plain)


def _check_greys(
    greys: Image.Image, plain: Image.Image, between: range, limit: int, colour: str
) -> None:
    """Raise if a tone `between` those of wall and floor is more than a soft edge."""
    soft = ImageChops.lighter(_slopes(greys, 1, 0), _slopes(greys, 0, 1))
    alone = ImageChops.subtract(plain, soft)
    if (
        len(greys.getcolors() or ()) > _FEW_TONES
    ):  # Smoothing lightens thin walls, and spreads marks.
        walls = _up_to(greys, limit)
        thin = ImageChops.darker(walls, ImageChops.invert(walls).filter(MaxFilter(3)))
        alone = ImageChops.darker(ImageChops.subtract(alone, thin), plain.filter(MinFilter(3)))
    counts = greys.histogram(alone)
    if tones := [tone for tone in between if counts[tone]]:
        side = "" if colour == "black" else f"{colour},"
        choices = [
            Choice("wall", f"{side}{max(tones[-1], limit)}", "a maze in which it is wall"),
            Choice("wall", f"{side}{min(tones[0] - 1, limit)}", "one in which it is floor"),
        ]
        raise Ambiguous("the picture has a tone between those of its walls and its floor", choices)


def _slopes(greys: Image.Image, across: int, down: int) -> Image.Image:
    """White where a pixel has a darker one on one side, and a lighter one on the other."""
    sides = ImageChops.offset(greys, across, down), ImageChops.offset(greys, -across, -down)
    above_one = ImageChops.subtract(greys, ImageChops.darker(*sides))
    below_other = ImageChops.subtract(ImageChops.lighter(*sides), greys)
    return ImageChops.darker(above_one, below_other).point(lambda by: 255 * (by > 0))


def _up_to(greys: Image.Image, limit: int) -> Image.Image:
    return greys.point(lambda tone: 255 * (tone <= limit))


def _unruled(greys: Image.Image, tone: int) -> list[int]:
    """The rows that are not a line of `tone` right across; none, unless such lines lie apart."""
    rows = rows_of(greys)
    line = bytes([tone]) * max(row.count(tone) for row in rows)
    ruled = bytes(line in row for row in rows)
    return [n for n in range(len(rows)) if not ruled[n]] if 0 in ruled.strip(b"\0") else []


def filled(image: Image.Image, rows: Sequence[int], columns: Sequence[int]) -> Image.Image:
    """`image`, in which every row and column but these is a copy of the nearest of them."""
    for kept in (rows, columns):
        lines, halves = rows_of(image), [(one + other) / 2 for one, other in pairwise(kept)]
        data = b"".join(lines[kept[bisect(halves, at)]] for at in range(len(lines)))
        image = Image.frombytes("L", image.size, data).transpose(FLIP)
    return image


def rows_of(image: Image.Image) -> list[bytes]:
    data = image.tobytes()
    return [data[at : at + image.width] for at in range(0, len(data), image.width)]
