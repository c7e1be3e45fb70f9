"""Mazes saved as PNG images, one pixel a cell. This module needs Pillow."""

import re
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops, ImageOps, PngImagePlugin
from PIL.ImageFilter import MinFilter

from problems._options import two_readings
from problems._reading import shown
from problems.maze.formats.tones import FLIP, filled, find_walls, rows_of
from problems.maze.plan import FLOOR, WALL, Place, Plan, check_size
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

_BANDS = "red", "green", "blue"
_WALL = re.compile(r"(black|white)?[, ]?(25[0-5]|2[0-4]\d|1?\d?\d)?")


def read_png(data: bytes, wall: object, format: str | None) -> Plan:
    """The darker tones are walls, unless `wall` is "white". Coloured spots are the ends.

    `wall` may also give the last tone that is wall, as in "200" or "white,200".
    """
    if not (asked := _WALL.fullmatch("" if wall is None else str(wall).lower())):
        wanted = "black or white, a tone from 0 to 255, or both as in white,200"
        raise InputError(f"for an image, --wall is {wanted}, not {shown(wall)}")
    colour, picture = asked[1] or "black", _opened(data)
    plain = Image.new("L", picture.size, 255)  # Where there is no mark.
    starts, goals = (_mark(picture, name, plain, wall is not None) for name in ("green", "red"))
    if len(starts + goals) == 1 and (blue := _mark(picture, "blue", plain, is_tone=True)):
        starts, goals = starts + goals, blue
    greys = picture.convert("L") if colour == "black" else ImageOps.invert(picture.convert("L"))
    walls = find_walls(greys, plain, colour, int(asked[2]) if asked[2] else None)
    around = ImageChops.subtract(plain, plain.filter(MinFilter(3))) if starts + goals else None
    if wall is None and around and not walls.histogram(around)[0]:
        choices = [Choice("wall", each, f"{each} walls") for each in ("white", "black")]
        raise Ambiguous("the marks lie deep in black, so that may be the floor", choices)
    left, top, right, bottom = box = walls.getbbox() or (0, 0, *walls.size)
    margins = top, left, walls.height - bottom, walls.width - right
    # The outer walls run on through the margin, so that no path goes round them.
    closed = filled(walls, range(top, bottom), range(left, right))
    is_shut_out = any(closed.getpixel(end[::-1]) for end in starts + goals)
    is_maze = _is_walled_in(walls.crop(box)) and not is_shut_out
    usual = format or ("picture" if is_maze else "open-picture")
    is_unclear = (bool(starts + goals) and not all(margins)) if is_maze else all(margins)
    if not format and any(margins) and is_unclear and not is_shut_out:
        raise two_readings(
            {"picture": "paths that keep out of the margin", "open-picture": "a margin of floor"}
        )
    walls = ImageChops.darker(closed if usual == "picture" else walls, plain)
    squares = walls.tobytes().translate(bytes([FLOOR] * 255 + [WALL]))
    note = f"a cell for each pixel, {colour} wall"
    plan = Plan(squares, walls.width, 1, starts, goals, widest_gap=len(squares), notes=(note,))
    return replace(plan, margins=margins) if usual == "picture" else plan


def _mark(picture: Image.Image, name: str, plain: Image.Image, is_tone: bool) -> tuple[Place, ...]:
    """The middle of the one spot of that colour, if there is one. It is cut out of `plain`.

    Any other patch of that colour is refused, unless it is known that such a patch `is_tone`.
    """
    others = list(picture.split()) if picture.mode == "RGB" else [picture] * 3
    lead = ImageChops.subtract(others.pop(_BANDS.index(name)), ImageChops.lighter(*others))
    spot = lead.point(lambda by: 255 * (by > 64))
    if not (box := spot.getbbox()):
        return ()
    area, middle = spot.histogram()[255], ((box[0] + box[2] - 1) // 2, (box[1] + box[3] - 1) // 2)
    is_solid = spot.getpixel(middle) and 3 * area >= (box[2] - box[0]) * (box[3] - box[1])
    if not is_solid or 4 * area > spot.width * spot.height:
        if is_tone:
            return ()
        cause = f"the {name} in the picture is not one small spot, so it marks no end"
        raise Ambiguous(cause, [Choice("wall", "black", "walls wherever the picture is dark")])
    plain.paste(0, mask=spot)
    return (middle[::-1],)


def _is_walled_in(walls: Image.Image) -> bool:
    """Whether there is floor, with mostly wall around it."""
    rows, columns = rows_of(walls), rows_of(walls.transpose(FLIP))
    sides = rows[0] + rows[-1] + columns[0] + columns[-1]
    return 3 * sides.count(0) < len(sides) and any(0 in row for row in rows)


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
