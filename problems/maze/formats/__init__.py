"""From anything that may hold a maze to its plan."""

from typing import Any

from problems._reading import rows, tidy
from problems.maze.formats import image, movingai, walls
from problems.maze.formats.legend import Legend
from problems.maze.formats.sheet import sheet_of_array, sheet_of_rows
from problems.maze.formats.text import sheet_of_text
from problems.maze.plan import Plan
from searchkit import InputError
from searchkit.text import read_text


def read_plan(grid: Any, wall: Any, floor: Any, terrain: Any) -> Plan:
    """Tell what form `grid` has, and read it. The options are those of `Maze`."""
    if isinstance(grid, bytes) and grid.startswith(image.SIGNATURE):
        _refuse("an image", floor=floor, terrain=terrain)
        return image.read_png(grid, wall)
    if isinstance(grid, Plan):
        _refuse("this maze", wall=wall, floor=floor, terrain=terrain)
        return grid
    legend = Legend.of(wall, floor, terrain)
    if hasattr(grid, "astype"):
        return legend.read(sheet_of_array(grid))
    if not isinstance(grid, str | bytes):
        return legend.read(sheet_of_rows(grid))
    text = tidy(read_text(grid) if isinstance(grid, bytes) else grid)
    if plan := movingai.read_map(text):
        _refuse("a Moving AI map", wall=wall, floor=floor, terrain=terrain)
        return plan
    found = rows(text)
    if legend == Legend() and (plan := walls.read_drawing(found)):
        return plan
    return legend.read(sheet_of_text(found, legend.alphabet))


def _refuse(form: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name} does not apply to {form}: leave it out")
