"""From anything that may hold a maze to its plan."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, Literal, cast, get_args

from problems._options import without_options
from problems._reading import rows, shown, tidy
from problems.maze.formats import movingai, remarks, walls
from problems.maze.formats.legend import Legend
from problems.maze.formats.sheet import sheet_of_array, sheet_of_rows
from problems.maze.formats.stated_ends import with_ends, without_ends
from problems.maze.formats.text import sheet_of_text
from problems.maze.plan import Place, Plan
from searchkit import InputError
from searchkit.text import read_text

Format = Literal[
    "cells", "trimmed-cells", "characters", "spaced", "exact", "picture", "open-picture"
]

_OPTIONS = "wall", "floor", "terrain", "format", "neighbours", "start", "goal"


def read_plan(
    grid: Any,
    wall: Any,
    floor: Any,
    terrain: Any,
    format: Format | None,
    ends: Sequence[Place] = (),
) -> Plan:
    """Tell what form `grid` has, and read it. The options are those of `Maze`."""
    is_image = isinstance(grid, bytes) and grid.startswith(b"\x89PNG\r\n\x1a\n")
    _checked(format, is_image)
    if is_image:
        refuse("an image", floor=floor, terrain=terrain)
        if not find_spec("PIL"):
            raise InputError("reading a PNG needs the images extra: pip install pillow")
        from problems.maze.formats.image import read_png

        return read_png(grid, wall, format)
    if isinstance(grid, Plan):
        refuse("this maze", wall=wall, floor=floor, terrain=terrain)
        return grid
    if not isinstance(grid, str | bytes):
        sheet = sheet_of_array(grid) if hasattr(grid, "astype") else sheet_of_rows(grid)
        return Legend.of(wall, floor, terrain).read(sheet, ends)
    text = tidy(read_text(grid) if isinstance(grid, bytes) else grid)
    text, stated = without_options(text, *_OPTIONS)
    wall = stated.get("wall") if wall is None else wall
    floor = stated.get("floor") if floor is None else floor
    terrain = stated.get("terrain") if terrain is None else terrain
    format = format or _checked(stated.get("format"), is_image=False)
    for name in filter(stated.__contains__, ("start", "goal")):
        ends = [*ends, *_places(name, stated[name])]
    return _as_stated(_read_text(text, wall, floor, terrain, format, ends), stated)


def _checked(format: Any, is_image: bool) -> Format | None:
    fitting = [each for each in get_args(Format) if ("picture" in each) == is_image]
    if format not in (None, *fitting):
        raise InputError(f"this maze's format is one of {', '.join(fitting)}, not {shown(format)}")
    return cast(Format | None, format)


def _as_stated(plan: Plan, stated: dict[str, str]) -> Plan:
    """`plan`, with the ends and the neighbours that the last lines of its file give."""
    if (neighbours := stated.get("neighbours", str(plan.neighbours))) not in ("4", "8"):
        raise InputError(f"the file's neighbours must be 4 or 8, not {shown(neighbours)}")
    starts = _places("start", stated["start"]) if "start" in stated else plan.starts
    goals = _places("goal", stated["goal"]) if "goal" in stated else plan.goals
    return replace(plan, starts=starts, goals=goals, neighbours=int(neighbours))


def _places(name: str, text: str) -> tuple[Place, ...]:
    pairs = [re.fullmatch(r"(\d{1,9}),(\d{1,9})", word) for word in text.split()]
    if not (pairs and all(pairs)):
        raise InputError(f"the file's {name} must be written like 0,3, not {shown(text)}")
    return tuple((int(each[1]), int(each[2])) for each in pairs if each)


def _read_text(
    text: str, wall: Any, floor: Any, terrain: Any, format: Format | None, ends: Sequence[Place]
) -> Plan:
    legend = Legend.of(wall, floor, terrain)
    if plan := movingai.read_map(text):
        refuse("a Moving AI map", wall=wall, floor=floor, terrain=terrain)
        return plan
    found, stated = without_ends([row for row in rows(text) if not remarks.is_legend(row.text)])
    if legend != Legend() or not (plan := walls.read_thin_walls(found)):
        if legend == Legend():
            legend = Legend(walls=remarks.stated_walls(text))
        alphabet = legend.given + "XOWSGEFAB"  # Enough to tell a row such as `XOOA` from a word.
        plan = legend.read(sheet_of_text(found, alphabet, format), ends)
    return with_ends(plan, stated)


def refuse(form: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise InputError(f"--{given[0]} does not apply to {form}: leave it out")
