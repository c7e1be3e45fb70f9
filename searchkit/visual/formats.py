"""The kinds of file that a trace is saved as."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from searchkit.errors import InputError

FORMATS = {
    ".html": "a page that replays the search",
    ".htm": "a page that replays the search",
    ".gif": "an animation of the search",
    ".png": "the last frame of the search",
    ".svg": "the last frame of the search",
}


def encoder_for(path: Path) -> Callable[[dict[str, Any]], bytes]:
    """What turns a recording into the bytes of `path`. It raises now if that cannot be done."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(
            f"cannot save a trace as {path}: end the name in .html, .gif, .png or .svg"
        )
    if suffix in (".html", ".htm"):
        from searchkit.visual.page import page

        return lambda recording: page(recording).encode()
    from searchkit.visual.film.frames import Film

    if suffix == ".svg":
        return lambda recording: Film(recording).last_frame().encode()
    from searchkit.visual.film import raster

    if suffix == ".png":
        return lambda recording: raster.png(Film(recording).last_frame())
    return lambda recording: raster.gif(Film(recording).frames())
