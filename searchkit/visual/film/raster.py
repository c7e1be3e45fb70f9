"""SVG frames as PNG and GIF."""

from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from math import dist
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from searchkit.support.extras import needs
from searchkit.visual.film.frames import Frame

with needs("images", "pillow resvg-py"):
    from PIL import Image, ImageFont
    from resvg_py import svg_to_bytes

_PNG_ZOOM = 2
_GIF_COLOURS, _ALIKE = 63, 14
_SAMPLES = 6
"""So many frames choose the colours of a GIF."""


def png(svg: str) -> bytes:
    (data,) = _rendered([svg], _PNG_ZOOM)
    return data


def gif(frames: Iterable[Frame]) -> bytes:
    """All frames share one palette, so that the file holds only the pixels that change."""
    drawings, seconds = zip(*frames, strict=True)
    images = [Image.open(BytesIO(data)).convert("RGB") for data in _rendered(drawings, 1)]
    palette = _palette(images[:: -max(1, len(images) // _SAMPLES)])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    file, delays = BytesIO(), [round(1000 * each, -1) for each in seconds]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=delays, loop=0)
    return file.getvalue()


def _palette(images: list[Image.Image]) -> Image.Image:
    """The commonest colours, exactly. One that is much like a commoner one is left out."""
    counts: Counter[Any] = Counter()
    for image in images:
        found = image.getcolors(image.width * image.height) or ()
        counts.update({colour: count for count, colour in found})
    colours: list[tuple[int, ...]] = []
    for colour, _ in counts.most_common():
        if len(colours) < _GIF_COLOURS and all(dist(colour, each) > _ALIKE for each in colours):
            colours.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in colours for part in colour])
    return palette


def _rendered(drawings: Iterable[str], zoom: int) -> Iterator[bytes]:
    """Pillow's own font is the last resort, since without any font the text would be left out."""
    font: Any = ImageFont.load_default(12)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "fallback.ttf")).write_bytes(font.font_bytes)
        for svg in drawings:
            yield svg_to_bytes(
                svg, zoom=zoom, font_files=[str(path)], serif_family=font.getname()[0]
            )
