"""Mazes saved as PNG images, one pixel a cell. This module needs Pillow."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from warnings import warn

from PIL import Image, ImageChops, ImageOps, PngImagePlugin
from PIL.ImageFilter import MinFilter

from problems._reading import shown, warn_of_rival
from problems.maze.plan import FLOOR, WALL, Place, Plan, check_size
from searchkit import InputError

_FLIP = Image.Transpose.TRANSPOSE
_ALIKE = 24
"""Tones that differ by less, out of 255, are the same to the eye."""


def read_png(data: bytes, wall: object, format: str | None) -> Plan:
    """The darker tones are walls, unless `wall` is "white". Green and red spots are the ends."""
    if (colour := "black" if wall is None else str(wall).lower()) not in ("black", "white"):
        raise InputError(f"for an image, --wall is black or white, not {shown(wall)}")
    picture = _opened(data)
    plain = Image.new("L", picture.size, 255)  # Where there is no mark.
    starts, goals = (_mark(picture, name, plain) for name in ("green", "red"))
    greys = picture.convert("L") if colour == "black" else ImageOps.invert(picture.convert("L"))
    walls = _walls(greys, plain)
    around = ImageChops.subtract(plain, plain.filter(MinFilter(3))) if starts + goals else None
    if around and not walls.histogram(around)[0]:
        warn(f"the marks lie deep in wall: if the walls are not {colour}, say so with --wall")
    left, top, right, bottom = box = walls.getbbox() or (0, 0, *walls.size)
    margins = top, left, walls.height - bottom, walls.width - right
    # The outer walls run on through the margin, so that no path goes round them.
    closed = _filled(walls, range(top, bottom), range(left, right))
    is_shut_out = any(closed.getpixel(end[::-1]) for end in starts + goals)
    is_maze = _is_walled_in(walls.crop(box)) and not is_shut_out
    usual = format or ("picture" if is_maze else "open-picture")
    if not format and any(margins) and is_maze != all(margins):
        warn_of_rival(usual, "open-picture" if is_maze else "picture")
    walls = ImageChops.darker(closed if usual == "picture" else walls, plain)
    squares = walls.tobytes().translate(bytes([FLOOR] * 255 + [WALL]))
    note = f"a cell for each pixel, {colour} wall"
    plan = Plan(squares, walls.width, 1, starts, goals, widest_gap=len(squares), notes=(note,))
    return replace(plan, margins=margins) if usual == "picture" else plan


def _mark(picture: Image.Image, name: str, plain: Image.Image) -> tuple[Place, ...]:
    """The middle of the one green or red spot, if there is one. It is cut out of `plain`."""
    others = list(picture.split()) if picture.mode == "RGB" else [picture] * 3
    lead = ImageChops.subtract(others.pop(name == "green"), ImageChops.lighter(*others))
    spot = lead.point(lambda by: 255 * (by > 64))
    if not (box := spot.getbbox()):
        return ()
    area, middle = spot.histogram()[255], ((box[0] + box[2] - 1) // 2, (box[1] + box[3] - 1) // 2)
    is_solid = spot.getpixel(middle) and 3 * area >= (box[2] - box[0]) * (box[3] - box[1])
    if not is_solid or 4 * area > spot.width * spot.height:
        warn(f"the {name} in the picture is not one small spot, so it is not taken for an end")
        return ()
    plain.paste(0, mask=spot)
    return (middle[::-1],)


def _walls(greys: Image.Image, plain: Image.Image) -> Image.Image:
    """White where the tone is nearer to the picture's darkest than to its lightest."""
    counts = greys.histogram(plain)
    tones = [tone for tone, count in enumerate(counts) if 200 * count > sum(counts)]
    for tone in tones if 3 <= len(tones) <= 8 else ():
        # Grid lines fill whole rows and columns, and their tone is found nowhere else.
        rows, columns = (_unruled(each, tone) for each in (greys, greys.transpose(_FLIP)))
        if rows and columns and not (unruled := _filled(greys, rows, columns)).histogram()[tone]:
            return _walls(unruled, _filled(plain, rows, columns))
    if not tones or tones[-1] - tones[0] < _ALIKE:  # The walls are thin, or there are none.
        tones = [tone for tone, count in enumerate(counts) if count]
    dark, light = (tones[0], tones[-1]) if tones and tones[-1] - tones[0] >= _ALIKE else (0, 255)
    limit = (dark + light) // 2
    if 1000 * max(counts[dark + _ALIKE : light - _ALIKE], default=0) > sum(counts):
        warn(f"the picture has more than two tones: of 255, those up to {limit} are taken for wall")
    return ImageChops.darker(greys.point(lambda tone: 255 * (tone <= limit)), plain)


def _unruled(greys: Image.Image, tone: int) -> list[int]:
    """The rows that are not a line of `tone` right across; none, unless such lines lie apart."""
    rows = _rows(greys)
    line = bytes([tone]) * max(row.count(tone) for row in rows)
    ruled = bytes(line in row for row in rows)
    return [n for n in range(len(rows)) if not ruled[n]] if 0 in ruled.strip(b"\0") else []


def _is_walled_in(walls: Image.Image) -> bool:
    """Whether there is floor, with mostly wall around it."""
    rows, columns = _rows(walls), _rows(walls.transpose(_FLIP))
    sides = rows[0] + rows[-1] + columns[0] + columns[-1]
    return 3 * sides.count(0) < len(sides) and any(0 in row for row in rows)


def _filled(image: Image.Image, rows: Sequence[int], columns: Sequence[int]) -> Image.Image:
    """`image`, in which every row and column but these is a copy of the nearest of them."""
    for kept in (rows, columns):
        lines, halves = _rows(image), [(one + other) / 2 for one, other in pairwise(kept)]
        data = b"".join(lines[kept[bisect(halves, at)]] for at in range(len(lines)))
        image = Image.frombytes("L", image.size, data).transpose(_FLIP)
    return image


def _rows(image: Image.Image) -> list[bytes]:
    data = image.tobytes()
    return [data[at : at + image.width] for at in range(0, len(data), image.width)]


def _opened(data: bytes) -> Image.Image:
    try:  # Not by `Image.open`, whose own size limit is below ours.
        image: Image.Image = PngImagePlugin.PngImageFile(BytesIO(data))
        check_size(image.height, image.width)
        if image.mode.startswith("I"):
            return Image.frombytes("L", image.size, image.convert("I").tobytes("raw", "I;16B")[::2])
        if image.has_transparency_data:
            paper = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(paper, image.convert("RGBA"))
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    except Exception as error:  # Pillow has no one class for a damaged file.
        raise InputError(f"the PNG image cannot be read: {str(error)!r:.100}") from None
