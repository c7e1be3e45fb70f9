"""The graph that `diagram.py` describes. A point is a complex number, and a place is (node, 0)."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import Any

from searchkit.visual.svg import ACCENT, FLOOR, INK, SOFT, Panel, Square, clipped, label
from searchkit.visual.wording import written

_HALF_HEIGHT, _LETTER, _BORDER = 15, 8, 24
_LONGEST_NAME = 24
_WIDTH, _HEIGHT, _MOST_STRETCH = 640, 320, 150
_SWEEPS = 60


class Graph:
    def __init__(self, diagram: dict[str, Any]) -> None:
        self._names = [clipped(name, _LONGEST_NAME) for name in diagram["names"]]
        self._costs = {(start, end): cost for start, end, cost in diagram["steps"]}
        self._goals = diagram["goals"]
        self._halves = [max(_HALF_HEIGHT, _LETTER * len(name) / 2 + 8) for name in self._names]
        points = _spread(_relaxed(_hops(len(self._names), list(self._costs))), self._halves)
        low, high = _corners(points)
        margin = complex(max(self._halves) + 10, _BORDER)
        self._points = [point - low + margin for point in points]
        self._size = high - low + 2 * margin

    def draw(self, here: Square, route: Sequence[Square], tints: Mapping[Square, str]) -> Panel:
        taken = set(pairwise(node for node, _ in route))
        links = [link for ends in self._costs for link in self._link(*ends, taken)]
        parts = [line for line, _ in links] + [cost for _, cost in links]
        for node, name in enumerate(self._names):
            place, point = (node, 0), self._points[node]
            if node in self._goals:
                parts.append(self._pill(node, 5, "none", "#e0a100"))
            face, ink = (ACCENT, "#fff") if place == here else (tints.get(place, FLOOR), INK)
            parts.append(self._pill(node, 0, face, ACCENT if place in route else SOFT))
            parts.append(label(point.real, point.imag + 5, name, "middle", size=14, fill=ink))
        return Panel("".join(parts), self._size.real, self._size.imag)

    def _pill(self, node: int, more: int, face: str, edge: str) -> str:
        half = complex(self._halves[node] + more, _HALF_HEIGHT + more)
        corner = self._points[node] - half
        return (
            f'<rect x="{corner.real:g}" y="{corner.imag:g}" width="{2 * half.real:g}" '
            f'height="{2 * half.imag:g}" rx="{half.imag:g}" fill="{face}" stroke="{edge}" '
            'stroke-width="2"/>'
        )

    def _link(self, start: int, end: int, taken: set[tuple[int, int]]) -> Iterator[tuple[str, str]]:
        """A line and its cost. One way has an arrowhead, and two ways that differ bend apart."""
        cost, has_way_back = self._costs[start, end], (end, start) in self._costs
        is_two_way = has_way_back and self._costs[end, start] == cost
        if is_two_way and start > end:
            return
        tail, tip = self._points[start], self._points[end]
        bend = cmath.rect(24 * (has_way_back and not is_two_way), cmath.phase(1j * (tip - tail)))
        control, middle, head = (tail + tip) / 2 + bend, (tail + tip + bend) / 2, ""
        if not is_two_way:
            back = cmath.phase(control - tip)
            flat = self._halves[end] - _HALF_HEIGHT
            tip += cmath.rect(_HALF_HEIGHT + 5 + flat * math.cos(back) ** 4, back)
            left, right = (tip + cmath.rect(10, back + turn) for turn in (-0.45, 0.45))
            head = f"M{_pair(left)}L{_pair(tip)}L{_pair(right)}"
        is_taken = (start, end) in taken or (is_two_way and (end, start) in taken)
        colour, width = (ACCENT, 4) if is_taken else ("#a3abb9", 1.5)
        path = f"M{_pair(tail)}Q{_pair(control)} {_pair(tip)}{head}"
        line = f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        if cost is None:
            yield line, ""
        else:
            text = label(middle.real, middle.imag + 4, written(cost), "middle")
            yield line, f'<g stroke="#fff" stroke-width="5" paint-order="stroke">{text}</g>'


def _hops(count: int, links: list[tuple[int, int]]) -> list[list[float]]:
    """The fewest steps between each two nodes, either way. Those with no way count as far."""
    nodes = range(count)
    apart = [[0 if one == other else math.inf for other in nodes] for one in nodes]
    for start, end in links:
        apart[start][end] = apart[end][start] = 1
    for via, one, other in product(nodes, repeat=3):
        apart[one][other] = min(apart[one][other], apart[one][via] + apart[via][other])
    far = 1 + max(hops for row in apart for hops in row if hops < math.inf)
    return [[min(hops, far) for hops in row] for row in apart]


def _relaxed(apart: list[list[float]]) -> list[complex]:
    """Stress majorization: each two points come to be about as far `apart` as they should."""
    points = [complex(hops, math.sin(7 * node)) for node, hops in enumerate(apart[0])]
    for _, (node, row) in product(range(_SWEEPS), enumerate(apart)):
        pulls = [
            (hops**-2, other + cmath.rect(hops, cmath.phase(points[node] - other)))
            for other, hops in zip(points, row, strict=True)
            if hops
        ]
        total = sum(weight for weight, _ in pulls) or 1
        points[node] = sum(weight * target for weight, target in pulls) / total
    turn = cmath.phase(max((point - points[0] for point in points), key=abs))
    return [point * cmath.rect(1, -turn) for point in points]


def _spread(points: list[complex], halves: list[float]) -> list[complex]:
    """`points` stretched over the frame, and pushed apart until no two of their pills overlap."""
    low, high = _corners(points)
    across = min(_MOST_STRETCH, _WIDTH / ((high - low).real or 1))
    down = min(_MOST_STRETCH, _HEIGHT / ((high - low).imag or 1))
    points = [complex(point.real * across, point.imag * down) for point in points]
    for _, (one, other) in product(range(_SWEEPS), combinations(range(len(points)), 2)):
        gap = points[other] - points[one]
        wide, high_enough = halves[one] + halves[other] + 16, 2 * _HALF_HEIGHT + 16
        if (nearness := max(abs(gap.real) / wide, abs(gap.imag) / high_enough)) < 1:
            push = gap * (1 / nearness - 1) / 2 if nearness else 1j
            points[one], points[other] = points[one] - push, points[other] + push
    return points


def _corners(points: list[complex]) -> tuple[complex, complex]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _pair(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
