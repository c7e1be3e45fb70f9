"""Points and lines: the drawing of a shipped puzzle that has no grid."""

import math
from colorsys import hls_to_rgb
from statistics import median
from typing import Any, NamedTuple

from searchkit.problem import Problem
from searchkit.visual.shipped import Sketched, shipped

SIDE = 1000
"""The longer side of the box that holds the points."""

_LEAST_RADIUS, _MOST_RADIUS = 4, 34
_LEAST_NAMED = 12
"""A disc with a smaller radius has no room for its text."""
_SAMPLE = 40
_GOLDEN_TURN = 0.381966


class Sketch(NamedTuple):
    """A drawing, scaled to `SIDE`. A line is a chain of places in `points`."""

    points: list[tuple[float, float, str]]
    colours: list[int | None]
    lines: list[list[int]]

    def frame(self) -> dict[str, Any]:
        """The `radius` of a disc, whether it is `named`, and the `box` that holds them all."""
        spots = list(dict.fromkeys((x, y) for x, y, _ in self.points)) or [(0, 0)]
        gaps = (
            min((math.dist(one, other) for other in spots if other != one), default=SIDE)
            for one in spots[:: 1 + len(spots) // _SAMPLE]
        )
        radius = round(max(_LEAST_RADIUS, min(0.4 * median(gaps), _MOST_RADIUS)), 1)
        margin = 2 * radius + 10
        width, height = (max(along) + 2 * margin for along in zip(*spots, strict=True))
        box = [-margin, -margin, width, height]
        return {"radius": radius, "named": radius >= _LEAST_NAMED, "box": box}


def sketch_of(problem: Problem, state: Any) -> Sketch | None:
    """The sketch of `state`, if the problem has one."""
    if not isinstance(puzzle := shipped(problem), Sketched):
        return None
    points, pairs = puzzle.__sketch__(state)
    xs, ys = [x for x, *_ in points] or [0], [y for _, y, *_ in points] or [0]
    left, top = min(xs), min(ys)
    scale = SIDE / (max(max(xs) - left, max(ys) - top) or 1)
    lines: list[list[int]] = []
    for first, second in pairs:
        if lines and lines[-1][-1] == first:
            lines[-1].append(second)
        else:
            lines.append([first, second])
    return Sketch(
        [(round((x - left) * scale), round((y - top) * scale), text) for x, y, text, _ in points],
        [colour for *_, colour in points],
        lines,
    )


def paint(colour: int) -> str:
    """The colour with this number. Those of like hue differ in lightness; all take dark text."""
    shares = hls_to_rgb(colour * _GOLDEN_TURN % 1, (0.66, 0.48, 0.8)[colour % 3], 0.85)
    return "#" + "".join(f"{round(255 * (0.1 + 0.9 * share)):02x}" for share in shares)
