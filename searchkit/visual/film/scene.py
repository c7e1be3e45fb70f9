"""One state of a recording, with what the search has laid over it."""

from collections.abc import Mapping, Sequence
from typing import Any

from searchkit.visual.film.graph import Graph
from searchkit.visual.film.playback import Playback
from searchkit.visual.sketch import Sketch
from searchkit.visual.svg import SOFT, Panel, Square, grid, label, lettered, sketched

_MOST_LINES, _MOST_LETTERS = 40, 100
_MOST_NAMES = 24
"""A picture with more rows or columns than this has no room for its coordinates."""
_GUTTER = 20


class Scene:
    """Draws the pictures of `playback`, about `size` pixels along their longer side."""

    def __init__(self, playback: Playback, size: int) -> None:
        self._playback, self._size = playback, size
        diagram = playback.album["diagram"]
        self._graph = Graph(diagram) if diagram else None

    def draw(
        self, number: int, route: Sequence[Square] = (), tints: Mapping[Square, str] | None = None
    ) -> Panel:
        picture = self._playback.picture(number)
        if isinstance(picture, Sketch):
            return sketched(picture, self._size)
        if not isinstance(picture, str):
            panel = grid(picture, self._size, route, tints)
            axes, shape = self._playback.album["axes"], (len(picture), max(map(len, picture)))
            return _ruled(panel, axes, *shape) if axes and max(shape) <= _MOST_NAMES else panel
        if self._graph and (place := self._playback.place(number)):
            return self._graph.draw(place, route, tints or {})
        lines = [line[:_MOST_LETTERS] for line in picture.expandtabs().splitlines()]
        return lettered("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))


def _ruled(panel: Panel, axes: dict[str, Any], rows: int, columns: int) -> Panel:
    """`panel` with the names of its rows to the left, and those of its columns below."""
    cell = panel.width / columns
    names = [
        label(_GUTTER / 2, (r + 0.5) * cell + 4, name, "middle", fill=SOFT)
        for r, name in enumerate(axes["rows"][:rows])
    ] + [
        label(_GUTTER + (c + 0.5) * cell, panel.height + 15, name, "middle", fill=SOFT)
        for c, name in enumerate(axes["columns"][:columns])
    ]
    markup = f'<g transform="translate({_GUTTER} 0)">{panel.markup}</g>{"".join(names)}'
    return Panel(markup, panel.width + _GUTTER, panel.height + _GUTTER)
