"""Points and lines: the drawing of a problem that has no grid."""

import math
from colorsys import hls_to_rgb
from operator import index
from typing import Any, NamedTuple

from searchkit.errors import ProblemError, brief
from searchkit.mixins import Drawn
from searchkit.problem import Problem
from searchkit.support.hooks import hook
from searchkit.visual.labels import around, place_labels

SIDE = 1000
"""The longer side of the box that holds the points."""

_LEAST_RADIUS, _DOT_RADIUS, _MOST_RADIUS = 3, 9, 58
_LEAST_NAMED = 26
"""A disc with a smaller radius has no room for its text."""
_MOST_LABELS = 150
_MARGIN = 24
_SAMPLE = 40
_GOLDEN_TURN = 0.381966
_PAINTS = (
    *("#f2574f", "#4f92ff", "#ffdf33", "#35b558", "#b574f2", "#ff9a26", "#4fe6ee", "#ffb3d1"),
    *("#b8f06a", "#ad7f58", "#f055c4", "#97a0ad", "#1fa5a0", "#cbc8ff", "#a8a520", "#ffe2b5"),
)


class Sketch(NamedTuple):
    """A drawing, scaled to `SIDE`. A line is a chain of indices into `points`."""

    points: list[tuple[float, float, str]]
    colours: list[int | None]
    lines: list[list[int]]

    def frame(self) -> dict[str, Any]:
        """The `radius` of a disc, the `labels`, and the `box` that holds them all.

        The discs are `named` if they have room for text, and are otherwise dots.
        Lines that outnumber the points are a `web`, which is drawn faintly.
        """
        spots = list(dict.fromkeys((x, y) for x, y, _ in self.points)) or [(0, 0)]
        is_labelled = len(self.points) <= _MOST_LABELS
        gaps = sorted(
            min((math.dist(one, other) for other in spots if other != one), default=SIDE)
            for one in spots[:: 1 if is_labelled else 1 + len(spots) // _SAMPLE]
        )
        is_web = sum(len(line) - 1 for line in self.lines) > len(self.points)
        radius = min(0.45 * gaps[0], _MOST_RADIUS)
        if not (is_named := is_labelled and radius >= _LEAST_NAMED):
            most = (
                _LEAST_NAMED if is_web else _DOT_RADIUS
            )  # A web's discs may have to show colours.
            radius = max(_LEAST_RADIUS, min(0.45 * gaps[len(gaps) // 4], most))
        radius = round(radius, 1)
        labels = place_labels(self.points, radius, is_named) if is_labelled else []
        boxes = [around(x, y, radius, radius) for x, y in spots] + [each.box for each in labels]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top = round(min(lefts)) - _MARGIN, round(min(tops)) - _MARGIN
        box = [left, top, round(max(rights)) + _MARGIN - left, round(max(bottoms)) + _MARGIN - top]
        return {"radius": radius, "named": is_named, "web": is_web, "box": box, "labels": labels}


def sketch_of(problem: Problem, state: Any) -> Sketch | None:
    """The sketch of `state`, if the problem has one."""
    if not (draw := hook(problem, Drawn.sketch)):
        return None
    drawing = draw(state)
    try:
        return _scaled(*map(list, drawing))
    except (TypeError, ValueError, IndexError, OverflowError) as error:
        raise ProblemError(
            f"sketch() returned {brief(drawing)} ({error}): return a list of points as "
            "(x, y, text, colour number or None), and a list of lines as pairs of their indices"
        ) from None


def _scaled(points: list[Any], pairs: list[Any]) -> Sketch:
    xs, ys = [x for x, *_ in points] or [0], [y for _, y, *_ in points] or [0]
    left, top = min(xs), min(ys)
    scale = SIDE / (max(max(xs) - left, max(ys) - top) or 1)
    colours = [None if colour is None else index(colour) for *_, colour in points]
    if any(colour and colour < 0 for colour in colours):
        raise ValueError("a colour is negative")
    lines: list[list[int]] = []
    indices = range(len(points))
    for first, second in ((indices[a], indices[b]) for a, b in pairs):
        if lines and lines[-1][-1] == first:
            lines[-1].append(second)
        else:
            lines.append([first, second])
    return Sketch(
        [(round((x - left) * scale), round((y - top) * scale), str(t)) for x, y, t, _ in points],
        colours,
        lines,
    )


def paint(colour: int) -> str:
    """The colour with this number. Dark text can be read on each."""
    if colour < len(_PAINTS):
        return _PAINTS[colour]
    shares = hls_to_rgb(colour * _GOLDEN_TURN % 1, (0.64, 0.74, 0.84)[colour % 3], 0.6)
    return "#" + "".join(f"{round(255 * share):02x}" for share in shares)
