"""Where mazes come from: text, files, arrays, a seed, or the brushes of the page."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from typing import Any, Literal, Self

from problems._options import options_in
from problems._reading import shown
from problems.maze import generator
from problems.maze.display import Display
from problems.maze.formats import Format, movingai, read_plan, refuse, writing
from problems.maze.plan import FLOOR, WALL, Place, given_ends, pair
from searchkit import Adjustable, InputError, Savable, versioned
from searchkit.text import read_bytes

EXAMPLE = """
2 2 2 S 2 2 2 0 0
2 0 0 0 0 0 2 0 0
2 0 2 2 2 2 2 2 2
0 0 0 0 0 0 0 0 2
2 0 2 2 2 2 0 2 2
2 0 2 2 0 0 0 2 2
2 0 2 2 0 2 2 0 2
2 0 2 0 0 0 0 0 G
2 0 2 2 2 2 2 2 2
"""


@versioned("maze", 1, derived=("plan", "_note"))
class Maze(Display, Adjustable, Savable):
    """Find the way from the start to a goal, trying right, down, left and up.

    It is a `Problem` whose state is a (row, column), and whose action is what a step adds to that.

        >>> from problems.maze import Maze
        >>> from searchkit import solve
        >>> solve(Maze("S#G/...")).solution.states
        ((0, 0), (1, 0), (1, 1), (1, 2), (0, 2))

    Args:
        grid: Text, a file's bytes, a list of rows, or a NumPy array.
        start: Where to begin, in place of the grid's own mark.
        goal: Where to end, or a list of such places.
        wall: The symbols that are walls, where the usual ones are wrong; in an image, the colour.
        floor: The symbols that are floor, likewise.
        neighbours: 4, or 8 to allow diagonal steps, which cost √2 and cut no corner.
        terrain: The cost of entering other symbols, as `{"r": 0.25}` or `"r=0.25"`.
        format: How to read the text or the image, where it could be read in two ways.

    Raises:
        InputError: If the grid cannot be read, or the start or the goal is missing or in a wall.
    """

    def __init__(
        self,
        grid: Any,
        start: Place | None = None,
        goal: Place | Sequence[Place] | None = None,
        *,
        wall: str | int | None = None,
        floor: str | int | None = None,
        neighbours: int | None = None,
        terrain: Mapping[Any, float] | str | None = None,
        format: Format | None = None,
    ) -> None:
        plan = read_plan(grid, wall, floor, terrain, format, given_ends(start, goal))
        neighbours = plan.neighbours if neighbours is None else neighbours
        if neighbours not in (4, 8):
            raise InputError(f"neighbours must be 4 or 8, not {shown(neighbours)}")
        if neighbours == 8 and plan.stride > 1:
            raise InputError("a wall drawing has no diagonal steps: use --neighbours 4")
        first, goals, self._note = plan.ends(start, goal)
        super().__init__(plan, first, goals, neighbours)

    def between(self, start: Place, goal: Place | Sequence[Place]) -> Self:
        """The same map with other ends. Nothing is read or copied again."""
        maze = copy(self)
        maze.start, maze.goals, maze._note = self.plan.ends(start, goal)
        vars(maze).pop("_backdrop", None)
        return maze

    def describe(self) -> str:
        parts = (f"{self.rows}×{self.columns} maze", *self.plan.notes, self._note)
        return "; ".join(parts) + ("; 8 neighbours" if self.neighbours == 8 else "")

    def brushes(self) -> tuple[str, ...]:
        return "wall", "floor", "start", "goal"

    def paint(self, brush: str, row: int, column: int) -> Self:
        if brush not in self.brushes():
            return super().paint(brush, row, column)
        plan, place = self.plan, self.plan.place(row, column)
        if not (0 <= row < plan.height and 0 <= column < plan.width):
            raise InputError(f"({row}, {column}) is outside the picture")
        if plan.stride > 1 and row % 2 == column % 2 == 0 and brush in ("wall", "floor"):
            return self  # The corner posts of a drawing stay.
        on_cell = plan.square(place) == (row, column)
        if brush == "wall" and on_cell and (plan.stride > 1 or place in (self.start, *self.goals)):
            return self
        squares = bytearray(plan.squares)
        if brush in ("wall", "floor") or (on_cell and squares[self._at(place)] == WALL):
            squares[row * plan.width + column] = WALL if brush == "wall" else FLOOR
        start = place if brush == "start" else self.start
        goals = [place] if brush == "goal" else self.goals
        painted = replace(plan, squares=bytes(squares))
        return type(self)(painted, start, goals, neighbours=self.neighbours)

    def file_text(self, place: Place) -> str:
        """The maze as it was drawn, wherever the walker is."""
        return writing.write(self.plan, self.start, self.goals, self.neighbours)

    def stated_options(self, text: str) -> set[str]:
        plan = self.plan
        marks = {"start": plan.starts, "goal": plan.goals, "neighbours": plan.neighbours == 8}
        return options_in(text) | {name for name, is_marked in marks.items() if is_marked}

    def current_options(self) -> dict[str, str]:
        goal = "" if self.goals[1:] else pair(self.goals[0])
        return {"start": pair(self.start), "goal": goal, "neighbours": str(self.neighbours)}

    def adjusted(self, **options: Any) -> Self:
        kept: Any = {"start": self.start, "goal": self.goals, "neighbours": self.neighbours}
        return type(self)(self.plan, **(kept | options))

    @classmethod
    def example(
        cls,
        *,
        start: tuple[int, int] | None = None,
        goal: tuple[int, int] | None = None,
        neighbours: Literal[4, 8] | None = None,
    ) -> Self:
        return cls(EXAMPLE, start, goal, neighbours=neighbours)

    @classmethod
    def parse(
        cls,
        text: str,
        /,
        *,
        start: tuple[int, int] | None = None,
        goal: tuple[int, int] | None = None,
        wall: str | None = None,
        floor: str | None = None,
        neighbours: Literal[4, 8] | None = None,
        terrain: str | None = None,
        scenario: int | None = None,
        format: Format | None = None,
    ) -> Self:
        """Read a grid such as `S..#/.#../...G`, a matrix, a wall drawing or a Moving AI map.

        Args:
            wall: The symbols that are walls, such as `x`; in an image, the colour.
            floor: The symbols that are floor, such as `o`.
            terrain: The cost of entering other symbols, such as `r=0.25,m=3`.
        """
        refuse("text", scenario=scenario)
        options: Any = {"wall": wall, "floor": floor, "neighbours": neighbours, "terrain": terrain}
        return cls(text, start, goal, format=format, **options)

    @classmethod
    def load(
        cls, source: str | PathLike[str] | bytes, /, *, scenario: int | None = None, **options: Any
    ) -> Self:
        """Read all that `parse` does, a PNG image, or one `scenario`, from 1, of a `.scen` file."""
        data = read_bytes(source)
        if not isinstance(source, bytes) and movingai.holds_scenarios(data):
            return cls(movingai.read_scenario(source, data, scenario), **options)
        refuse("any but the path of a .scen file", scenario=scenario)
        return cls(data, **options)

    @classmethod
    def random(
        cls,
        seed: int,
        /,
        *,
        rows: int = 21,
        columns: int = 21,
        loops: float = 0.1,
        blank: bool = False,
        neighbours: Literal[4, 8] | None = None,
    ) -> Self:
        """A maze of winding corridors, from the top left to the bottom right.

        Args:
            rows: Its height, walls included.
            columns: Its width, walls included.
            loops: The share of inner walls to knock through. With 0 there is just one path.
            blank: Leave out all the walls, to draw your own.
        """
        if blank:
            return cls(generator.blank(rows, columns), neighbours=neighbours)
        return cls(generator.carve(seed, rows, columns, loops), neighbours=neighbours)
