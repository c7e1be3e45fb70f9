"""Distances as a picture: a heat map where states are places on a map, and else a bar chart."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from searchkit.mixins import Drawn
from searchkit.problem import Problem
from searchkit.support.hooks import hook
from searchkit.visual.snapshots import Picture, picture_of
from searchkit.visual.svg import MOST_CELLS, Panel, Square, agent_squares, as_svg, grid, label
from searchkit.visual.wording import written

COLOURS = "#fffbd1 #fff0a0 #ffdf7e #ffc96b #ffb066 #fb966c #f07f7c #dc7093 #bf6cac #9a70c2".split()  # noqa: SIM905
"""For the bands of distance, from near to far. Dark text can be read on each."""

_MOST_NUMBERED = 32
"""On a map with more rows or columns than this, a cell has no room for its distance."""
_MOST_BARS = 40


class Heat(NamedTuple):
    """A map, and the least distance of the states on each square of it."""

    picture: Picture
    costs: dict[Square, float]
    between: dict[Square, float]
    """The passages of a wall drawing, which are coloured and are no states."""
    farthest: float

    def band(self, cost: float) -> int:
        return min(len(COLOURS) - 1, int(len(COLOURS) * cost / (self.farthest or 1)))


def heat_of(problem: Problem, reach: Mapping[Any, float]) -> Heat | None:
    """None if the pictures have no agent, or are too many and too large to look for it."""
    picture = picture_of(problem, next(iter(reach)))
    if not picture:
        return None
    heat = Heat(picture, {}, {}, max(reach.values()))
    if agent_cells := hook(problem, Drawn.agent_cells):
        for state, cost in zip(reach, reach.values(), strict=True):
            square, *passages = agent_cells(state)
            heat.costs.setdefault(square, cost)
            heat.between.update({at: cost for at in passages if at not in heat.between})
    elif len(reach) * sum(map(len, picture)) <= MOST_CELLS:
        for square, cost in zip(agent_squares(problem, list(reach)), reach.values(), strict=False):
            heat.costs.setdefault(square, cost)
    return heat if heat.costs else None


def tally(reach: Mapping[Any, float]) -> list[tuple[str, int]]:
    """How many states lie at each distance; if there are many distances, in each range of them."""
    counts = list(Counter(reach.values()).items())
    size = -(-len(counts) // _MOST_BARS)
    rows = []
    for first in range(0, len(counts), size):
        costs, numbers = zip(*counts[first : first + size], strict=True)
        ends = dict.fromkeys(map(written, (costs[0], costs[-1])))
        rows.append((" to ".join(ends), sum(numbers)))
    return rows


def distances_svg(problem: Problem, reach: Mapping[Any, float]) -> str:
    heat = heat_of(problem, reach)
    return as_svg(_bars(tally(reach)) if heat is None else _map(heat))


def _map(heat: Heat) -> Panel:
    picture = [list(row) for row in heat.picture]
    if max(len(picture), *map(len, picture)) <= _MOST_NUMBERED:
        for (row, column), cost in heat.costs.items():
            text = str(round(cost, 1)).removesuffix(".0")
            picture[row][column] = picture[row][column]._replace(text=text)
    tints = {at: COLOURS[heat.band(cost)] for at, cost in (heat.between | heat.costs).items()}
    markup, width, height = grid(picture, 640, tints=tints)
    key = "".join(
        f'<rect x="{24 + 16 * band}" y="{height + 10:g}" width="16" height="14" fill="{colour}"/>'
        for band, colour in enumerate(COLOURS)
    )
    key += label(18, height + 22, "0", "end") + label(190, height + 22, written(heat.farthest))
    return Panel(markup + key, max(width, 270), height + 32)


def _bars(rows: list[tuple[str, int]]) -> Panel:
    most, left = max(number for _, number in rows), 16 + 7 * max(8, *(len(row[0]) for row in rows))
    parts = [label(left - 8, 18, "Distance", "end"), label(left, 18, "States")]
    for place, (name, number) in enumerate(rows):
        top, length = 26 + 18 * place, max(1, 400 * number / most)
        parts += [
            label(left - 8, top + 12, name, "end"),
            f'<rect x="{left}" y="{top}" width="{length:g}" height="15" fill="{COLOURS[5]}"/>',
            label(left + length + 6, top + 12, f"{number:,}"),
        ]
    return Panel("".join(parts), left + 490, 34 + 18 * len(rows))
