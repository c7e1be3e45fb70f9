"""Still pictures: SVG for a solution, and HTML for Jupyter."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

from searchkit.problem import Problem
from searchkit.results import Result, Solution
from searchkit.visual.cells import Cell
from searchkit.visual.families import presenter, presenter_for
from searchkit.visual.recording import evenly_spaced
from searchkit.visual.sketch import Sketch, paint, sketch_of
from searchkit.visual.snapshots import Picture, check_cell, picture_of

Square = tuple[int, int]
"""A row and a column of a picture."""

_GROUND = {"shade": "#dde3ee", "wall": "#2f3a4f", "tile": "#d5dbe7", "gap": "#d5dbe7"}
_GROUND |= dict.fromkeys(("point", "black", "white"), "#e6c184")
_DISCS = {"start": "#15966b", "goal": "#f5b921", "agent": "#2f6df0"}
INK, SOFT, MARK, ACCENT = "#1b2333", "#58657c", "#e5484d", "#2f6df0"
FLOOR, EXPLORED, FRONTIER = "#f3f5f9", "#c3d8ff", "#ffd98a"
_SANS = "system-ui, Segoe UI, Helvetica Neue, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"
_MONO = "Menlo, Consolas, DejaVu Sans Mono, Liberation Mono, monospace"
_WEB = "#58657c80"
_MOST_PANELS = 60
_PANELS_ACROSS = 8
_MOST_SQUARES = 8
"""On a larger board, stones stand where the lines cross."""
MOST_CELLS = 20_000_000
"""How many cells may be looked at to follow the agent; a longer route is sampled."""
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Panel(NamedTuple):
    markup: str
    width: float
    height: float


def problem_html(problem: Problem) -> str:
    """The start of `problem`, under its name."""
    picture = as_svg(_panel(problem, problem.initial(), 360))
    return _figure(type(problem).__name__, str(problem.describe()), picture)


def result_html(result: Result) -> str:
    """How a search ended, with its solution or else its closest path."""
    shown, stats = presenter_for(result), result.stats
    path, notes = shown.answer(result)
    notes += [type(result.strategy).__name__, f"{stats.expanded:,} expanded"]
    notes += [f"{stats.seconds:.3f} s", f"{stats.engine} engine"]
    if result.closest and not result.solution:
        notes.append("the closest path is shown")
    return _figure(shown.headline(result), " · ".join(notes), path.svg() if path else "")


def solution_svg(problem: Problem, solution: Solution) -> str:
    """A route on its map, a finished ordering or board, or else the states one after another."""
    states = solution.states
    last = picture_of(problem, states[-1])
    sample = evenly_spaced(len(states), max(500, MOST_CELLS // max(1, sum(map(len, last or ())))))
    if last and (route := agent_squares(problem, [states[step] for step in sample])):
        return as_svg(grid(last, 640, route))
    steps = evenly_spaced(len(states), _MOST_PANELS)
    filled = last and all(_is_part(picture_of(problem, states[step]), last) for step in steps)
    if filled or len(presenter(problem).steps_to_draw(solution)) == 1:
        return as_svg(_panel(problem, states[-1], 480))

    panels = [_panel(problem, states[step], 150) for step in steps]
    width = max(90, *(panel.width for panel in panels)) + 16
    height = max(panel.height for panel in panels) + 38
    across = max(1, min(len(panels), _PANELS_ACROSS, int(1100 // width)))
    parts = []
    for place, (step, panel) in enumerate(zip(steps, panels, strict=True)):
        move = step and presenter(problem).phrase(states[step - 1], solution.actions[step - 1])
        caption = f"{step}. {move}" if step else "start"
        row, column = divmod(place, across)
        parts.append(
            f'<svg x="{column * width + 8:g}" y="{row * height + 8:g}" width="{width - 8:g}" '
            f'height="{height:g}"><text y="12" font-size="12" fill="{INK}">{_text(caption)}</text>'
            f'<g transform="translate(0 20)">{panel.markup}</g></svg>'
        )
    return as_svg(Panel("".join(parts), across * width, math.ceil(len(panels) / across) * height))


def _figure(title: str, note: str, picture: str) -> str:
    return f"<div><p><b>{_text(title)}</b> {_text(note)}</p>{picture}</div>"


def as_svg(panel: Panel) -> str:
    markup, width, height = panel
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="{_SANS}" role="img">'
        f'<rect width="100%" height="100%" fill="#fff"/>{markup}</svg>'
    )


def _panel(problem: Problem, state: Any, size: int) -> Panel:
    if sketch := sketch_of(problem, state):
        return sketched(sketch, size * 4 // 3)
    if picture := picture_of(problem, state):
        return grid(picture, size)
    return lettered(presenter(problem).text(state))


def label(
    x: float, y: float, text: str, anchor: str = "start", *, size: float = 12, fill: str = INK
) -> str:
    looks = f'font-size="{size:g}" text-anchor="{anchor}" fill="{fill}"'
    return f'<text x="{x:g}" y="{y:g}" {looks}>{_text(text)}</text>'


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def lettered(text: str) -> Panel:
    lines = text.expandtabs().splitlines() or [""]
    markup = "".join(
        f'<text x="6" y="{18 * number + 18}" font-family="{_MONO}" font-size="14" '
        f'fill="{INK}" xml:space="preserve">{_text(line)}</text>'
        for number, line in enumerate(lines)
    )
    return Panel(markup, 8.5 * max(map(len, lines)) + 12, 18 * len(lines) + 10)


def sketched(sketch: Sketch, size: int) -> Panel:
    """As `static/sketch.js` draws it."""
    frame, points = sketch.frame(), sketch.points
    (left, top, width, height), radius = frame["box"], frame["radius"]
    scale = size / max(width, height)
    chains = ("L".join("{} {}".format(*points[place]) for place in line) for line in sketch.lines)
    stroke, thickness = (_WEB, 1 + radius / 16) if frame["web"] else (ACCENT, 3)
    looks = f'stroke="{stroke}" stroke-width="{thickness:g}"'
    parts = [f'<path d="{"".join(f"M{each}" for each in chains)}" fill="none" {looks}/>']
    bare = FLOOR if frame["named"] or frame["web"] else INK
    for (x, y, _), colour in zip(points, sketch.colours, strict=True):
        fill = bare if colour is None else paint(colour)
        parts.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}"/>')
    parts += [
        f'<text x="{x}" y="{y + 0.35 * tall:g}" font-size="{tall:g}">{_text(text)}</text>'
        for x, y, tall, text, _ in frame["labels"]
    ]
    markup = (
        f'<g transform="scale({scale:g}) translate({-left:g} {-top:g})" text-anchor="middle" '
        f'fill="{INK}" stroke-linejoin="round">{"".join(parts)}</g>'
    )
    return Panel(markup, math.ceil(width * scale), math.ceil(height * scale))


def _is_part(earlier: Picture | None, last: Picture) -> bool:
    """Whether all that was written or placed on `earlier` is still there on `last`."""
    return earlier is not None and _contents(earlier) <= _contents(last)


def _contents(picture: Picture) -> set[tuple[int, int, str, str]]:
    return {
        (r, c, cell.text, cell.kind)
        for r, row in enumerate(picture)
        for c, cell in enumerate(_cells(row))
        if cell.text or cell.kind not in ("floor", "shade", "point", "gap")
    }


def agent_squares(problem: Problem, states: Sequence[Any]) -> list[Square]:
    """Where the agent stands in each state; empty if there is no such thing."""
    route: list[Square] = []
    rows: Picture = picture_of(problem, states[0]) or []
    agentless = {id(row) for row in rows if not any(cell.kind == "agent" for cell in _cells(row))}
    for state in states:
        places = [
            (r, c)
            for r, row in enumerate(picture_of(problem, state) or ())
            if id(row) not in agentless
            for c, cell in enumerate(row)
            if cell.kind == "agent"
        ]
        if len(places) != 1:
            return []
        route += places
    return route


def grid(
    picture: Picture,
    size: int,
    route: Sequence[Square] = (),
    tints: Mapping[Square, str] | None = None,
) -> Panel:
    """`picture`, about `size` pixels along its longer side. Inside, a cell is 1 by 1."""
    rows, columns = len(picture), max(map(len, picture))
    scale = max(1, min(size // max(rows, columns), size // 4, 56))
    ground: dict[str, list[str]] = defaultdict(list)
    pieces = []
    for r, row in enumerate(picture):
        colours = [_GROUND.get(cell.kind, FLOOR) for cell in _cells(row)]
        if tints:
            colours = [tints.get((r, c), colour) for c, colour in enumerate(colours)]
        c = 0
        for colour, run in groupby(colours):
            length = len(list(run))
            ground[colour].append(f"M{c} {r}h{length}v1H{c}z")
            c += length
        for c, cell in enumerate(row):
            if piece := "".join(_piece(cell, squares=max(rows, columns) <= _MOST_SQUARES)):
                pieces.append(f'<g transform="translate({c + 0.5} {r + 0.5})">{piece}</g>')
    areas = (f'<path d="{"".join(runs)}" fill="{colour}"/>' for colour, runs in ground.items())
    points = " ".join(f"{c + 0.5},{r + 0.5}" for r, c in route)
    line = (
        f'<polyline points="{points}" fill="none" stroke="{ACCENT}" '
        f'stroke-width="{max(0.3, 2 / scale):g}" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    markup = (
        f'<g transform="scale({scale})" text-anchor="middle"><g shape-rendering="crispEdges">'
        f"{''.join(areas)}</g>{line if route else ''}{''.join(pieces)}</g>"
    )
    return Panel(markup, columns * scale, rows * scale)


def _piece(cell: Cell, *, squares: bool) -> Iterator[str]:
    """What stands on a cell, around (0, 0)."""
    ink = "#fff" if cell.kind in ("wall", "black", "agent", "start") else INK
    flat = cell.kind in ("tile", "floor", "shade")
    if cell.kind == "tile" or (flat and cell.marked):
        fill = cell.colour or ("#ffe2a8" if cell.marked else "#fff")
        yield f'<rect x="-.45" y="-.45" width=".9" height=".9" rx=".1" fill="{fill}"/>'
    elif cell.kind in _DISCS:
        yield f'<circle r=".36" fill="{_DISCS[cell.kind]}"/>'
    elif cell.kind in ("point", "black", "white"):
        ruling = "M-.5-.5h1v1h-1z" if squares else "M-.5 0h1M0-.5v1"
        yield f'<path d="{ruling}" fill="none" stroke="#8a6a35" stroke-width=".03"/>'
        if cell.kind != "point":
            yield f'<circle r=".44" fill="{cell.kind}" stroke="#555" stroke-width=".02"/>'
    if cell.marked and not flat:
        yield f'<circle r=".4" fill="none" stroke="{MARK}" stroke-width=".08"/>'
    if text := str(cell.text):
        size = min(48, 140 / len(text))
        yield (
            f'<text transform="scale(.01)" y="{size * 0.35:g}" font-size="{size:g}" '
            f'font-weight="600" fill="{ink}">{_text(text)}</text>'
        )


def _cells(row: Sequence[Cell]) -> Iterator[Cell]:
    for cell in row:
        check_cell(cell)
        yield cell


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text))
