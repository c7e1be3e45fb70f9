"""From anything that may hold a maze to its plan."""

from importlib.util import find_spec
from typing import Any, Literal, get_args

from problems._reading import rows, shown, tidy
from problems.maze.formats import movingai, walls
from problems.maze.formats.legend import Legend
from problems.maze.formats.sheet import sheet_of_array, sheet_of_rows
from problems.maze.formats.text import sheet_of_text
from problems.maze.plan import Plan
from searchkit import InputError
from searchkit.text import read_text

Format = Literal["cells", "characters", "spaced", "exact", "picture", "open-picture"]


def read_plan(grid: Any, wall: Any, floor: Any, terrain: Any, format: Format | None) -> Plan:
    """Tell what form `grid` has, and read it. The options are those of `Maze`."""
    is_image = isinstance(grid, bytes) and grid.startswith(b"\x89PNG\r\n\x1a\n")
    fitting = [each for each in get_args(Format) if ("picture" in each) == is_image]
    if format not in (None, *fitting):
        raise InputError(f"this maze's format is one of {', '.join(fitting)}, not {shown(format)}")
    if is_image:
        refuse("an image", floor=floor, terrain=terrain)
        if not find_spec("PIL"):
            raise InputError("reading a PNG needs the images extra: pip install pillow")
        from problems.maze.formats.image import read_png

        return read_png(grid, wall, format)
    if isinstance(grid, Plan):
        refuse("this maze", wall=wall, floor=floor, terrain=terrain)
        return grid
    legend = Legend.of(wall, floor, terrain)
    if not isinstance(grid, str | bytes):
        return legend.read(sheet_of_array(grid) if hasattr(grid, "astype") else sheet_of_rows(grid))
    text = tidy(read_text(grid) if isinstance(grid, bytes) else grid)
    if plan := movingai.read_map(text):
        refuse("a Moving AI map", wall=wall, floor=floor, terrain=terrain)
        return plan
    found = rows(text)
    if legend == Legend() and (plan := walls.read_drawing(found)):
        return plan
    alphabet = legend.given + "XOWSGEFAB"  # Enough to tell a row such as `XOOA` from a word.
    return legend.read(sheet_of_text(found, alphabet, format))


def refuse(form: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise InputError(f"--{given[0]} does not apply to {form}: leave it out")
