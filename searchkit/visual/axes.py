"""The coordinates around a picture."""

import re
from collections.abc import Sequence

from searchkit.mixins import Drawn
from searchkit.problem import Problem
from searchkit.support.hooks import hook
from searchkit.visual.cells import Cell
from searchkit.visual.wording import label_of


def axes_of(problem: Problem, picture: Sequence[Sequence[Cell]]) -> dict[str, list[str]] | None:
    """The names of the rows and columns: the puzzle's own, or else from labels like "h8"."""
    if axes := hook(problem, Drawn.axes):
        down, across = axes()
        return {"rows": list(map(str, down)), "columns": list(map(str, across))}
    rows, columns = [""] * len(picture), [""] * max(map(len, picture))
    for r, row in enumerate(picture):
        for c, cell in enumerate(row):
            if cell.action is not None:
                match = re.fullmatch(r"([A-Za-z]+)(\d+)", label_of(problem, cell.action))
                if not match or columns[c] not in ("", match[1]) or rows[r] not in ("", match[2]):
                    return None
                columns[c], rows[r] = match.groups()
    is_whole = all(len(set(names) - {""}) == len(names) for names in (rows, columns))
    return {"rows": rows, "columns": columns} if is_whole else None
