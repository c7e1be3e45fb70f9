"""Mazes saved as PNG images, one pixel a cell."""

import struct
from io import BytesIO
from typing import Any

from problems._reading import shown
from problems.maze.plan import FLOOR, WALL, Plan, check_size
from searchkit import InputError

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def read_png(data: bytes, wall: Any) -> Plan:
    """Dark pixels are walls, unless `wall` is "white". Clear ones count as white."""
    colour = "black" if wall is None else str(wall).lower()
    if colour not in ("black", "white"):
        raise InputError(f"for an image, --wall is black or white, not {shown(wall)}")
    if len(data) >= 24 and data[12:16] == b"IHDR":
        width, height = struct.unpack(">II", data[16:24])
        check_size(height, width)
    greys, width = _greys(data)
    dark, light = (WALL, FLOOR) if colour == "black" else (FLOOR, WALL)
    squares = greys.translate(bytes([dark] * 128 + [light] * 128))
    note = f"a cell for each pixel, {colour} wall"
    return Plan(squares, width, widest_gap=len(squares), notes=(note,))


def _greys(data: bytes) -> tuple[bytes, int]:
    try:
        from PIL import Image, PngImagePlugin
    except ImportError:
        raise InputError("reading a PNG needs the images extra: pip install pillow") from None
    try:
        # Not `Image.open`, whose own size limit is below ours.
        image: Image.Image = PngImagePlugin.PngImageFile(BytesIO(data))
        check_size(image.height, image.width)
        if image.mode.startswith("I"):
            return image.convert("I").tobytes("raw", "I;16B")[::2], image.width
        if image.has_transparency_data:
            paper = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(paper, image.convert("RGBA"))
        return image.convert("L").tobytes(), image.width
    except InputError:
        raise
    except Exception as error:  # Pillow has no one class for a damaged file.
        raise InputError(f"the PNG image is damaged: {shown(str(error))}") from None
