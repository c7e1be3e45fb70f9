"""The rules of a maze.

A *place* is a cell, as (row, column), and is the whole state. A *step* is what an action adds to
it. A step costs its length times the *toll* of the cell that it enters, which is 1 for plain floor.
"""

import math
from array import array
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from typing import Any, Literal, Self

from problems._reading import shown
from problems.maze import generator, movingai
from problems.maze.display import Artist, arrows
from problems.maze.plan import FLOOR, WALL, WATER, Place
from problems.maze.reading import read_plan
from searchkit import Cell, InputError, Problem
from searchkit.text import read_bytes

Step = tuple[int, int]

STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
NAMES = ("right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right")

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


class Maze(Problem[Place, Step]):
    """Find the way from the start to a goal, trying right, down, left and up.

    Args:
        grid: Text, a file's bytes, a list of rows, or a NumPy array.
        start: Where to begin, in place of the grid's own mark.
        goal: Where to end, or a list of such places.
        wall: The symbols that are walls, where the usual ones are wrong.
        floor: The symbols that are floor, likewise.
        neighbours: 4, or 8 to allow diagonal steps, which cost √2 and cut no corner.
        terrain: The cost of entering other symbols, as `{"r": 0.25}` or `"r=0.25"`.
    """

    __shipped__ = "maze", 1, ("plan", "_note", "_artist")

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
    ) -> None:
        self.plan = plan = read_plan(grid, wall, floor, terrain)
        self.squares, self.width, self.stride = plan.squares, plan.width, plan.stride
        self.rows, self.columns = plan.height // plan.stride, plan.width // plan.stride
        self.origin = (plan.stride - 1) * (plan.width + 1)
        self.neighbours = plan.neighbours if neighbours is None else neighbours
        if self.neighbours not in (4, 8):
            raise InputError(f"neighbours must be 4 or 8, not {shown(neighbours)}")
        if self.neighbours == 8 and plan.stride > 1:
            raise InputError("a wall drawing has no diagonal steps: use --neighbours 4")

        tolls = [1, *(toll for _, toll in plan.terrain)]
        whole = all(isinstance(toll, int) for toll in tolls)
        self.tolls = array("q" if whole else "d", tolls + [1] * (WALL - len(tolls)))
        self.least_toll = min(self.tolls)
        self.diagonal = math.sqrt(2) if self.neighbours == 8 else 2
        """The shortest way to a cell one row and one column off."""
        self.straight = type(self.diagonal)(1)
        self._set_ends(*plan.ends(start, goal))

    def initial(self) -> Place:
        return self.start

    def actions(self, place: Place) -> Iterator[Step]:
        for step in STRAIGHT:
            if self._is_open(place, step):
                yield step
        if self.neighbours == 8:
            for step in DIAGONAL:
                if self._allows(place, step):
                    yield step

    def result(self, place: Place, step: Step) -> Place:
        return place[0] + step[0], place[1] + step[1]

    def is_goal(self, place: Place) -> bool:
        return place in self.goals

    def cost(self, place: Place, step: Step) -> float:
        length = self.diagonal if step[0] and step[1] else self.straight
        return length * self.tolls[self.squares[self._at(self.result(place, step))]]

    def heuristic(self, place: Place) -> float:
        return self.least_toll * min(self._distance(place, goal) for goal in self.goals)

    def is_solvable(self, place: Place) -> bool:
        self.plan.checked("start", place)
        return True

    def state_count(self) -> int:
        return self.rows * self.columns

    def state_index(self, place: Place) -> int:
        return place[0] * self.columns + place[1]

    def goal_states(self) -> list[Place]:
        return self.goals

    def predecessors(self, place: Place) -> Iterator[tuple[Place, Step]]:
        for step in (STRAIGHT + DIAGONAL)[: self.neighbours]:
            earlier = place[0] - step[0], place[1] - step[1]
            standing = self._is_inside(earlier) and self.squares[self._at(earlier)] != WALL
            if standing and self._allows(earlier, step):
                yield earlier, step

    def between(self, start: Place, goal: Place | Sequence[Place]) -> Self:
        """The same map with other ends. Nothing is read or copied again."""
        maze = copy(self)
        maze._set_ends(*self.plan.ends(start, goal))
        return maze

    def _set_ends(self, start: Place, goals: list[Place], note: str) -> None:
        self.start, self.goals, self._note = start, goals, note
        self._artist = Artist(self.plan, start, goals)

    def _at(self, place: Place) -> int:
        return self.origin + self.stride * (place[0] * self.width + place[1])

    def _is_inside(self, place: Place) -> bool:
        return 0 <= place[0] < self.rows and 0 <= place[1] < self.columns

    def _is_open(self, place: Place, step: Step) -> bool:
        if not self._is_inside(self.result(place, step)):
            return False
        here = self._at(place)
        ahead = self.squares[here + step[0] * self.width + step[1]]
        return ahead < WATER or ahead == WATER == self.squares[here]

    def _allows(self, place: Place, step: Step) -> bool:
        """Whether `step` is open, and cuts no corner."""
        return (
            self._is_open(place, step)
            and self._is_open(place, (step[0], 0))
            and self._is_open(place, (0, step[1]))
        )

    def _distance(self, place: Place, goal: Place) -> float:
        down, across = abs(place[0] - goal[0]), abs(place[1] - goal[1])
        return abs(down - across) + self.diagonal * min(down, across)

    # What people see

    def describe(self) -> str:
        parts = (f"{self.rows}×{self.columns} maze", *self.plan.notes, self._note)
        return "; ".join(parts) + ("; 8 neighbours" if self.neighbours == 8 else "")

    def render(self, place: Place) -> str:
        return self._artist.text({self.start: "S", place: "@"})

    def render_path(self, places: Sequence[Place]) -> str:
        return self._artist.text({places[0]: "S", **arrows(places)})

    def label(self, step: Step) -> str:
        return NAMES[(STRAIGHT + DIAGONAL).index(step)]

    def picture(self, place: Place) -> list[tuple[Cell, ...]]:
        steps = {self.result(place, step): step for step in self.actions(place)}
        return self._artist.picture(place, steps)

    def brushes(self) -> tuple[str, ...]:
        return "wall", "floor", "start", "goal"

    def paint(self, brush: str, row: int, column: int) -> Self:
        if brush not in self.brushes():
            return super().paint(brush, row, column)
        plan, place = self.plan, self.plan.place(row, column)
        if not (0 <= row < plan.height and 0 <= column < plan.width):
            raise InputError(f"({row}, {column}) is outside the picture")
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

    # Where mazes come from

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
    ) -> Self:
        """Read a grid of symbols, a matrix, a wall drawing or a Moving AI map.

        Args:
            start: Where to begin, as row,column from 0.
            goal: Where to end, as row,column from 0.
            wall: The symbols that are walls; for an image, black or white.
            floor: The symbols that are floor.
            neighbours: 8 allows diagonal steps.
            terrain: The cost of entering other symbols, such as r=0.25,m=3.
            scenario: Which scenario of a Moving AI .scen file, from 1.
        """
        movingai.refuse_scenario(scenario)
        return cls(
            text, start, goal, wall=wall, floor=floor, neighbours=neighbours, terrain=terrain
        )

    @classmethod
    def load(
        cls, source: str | PathLike[str] | bytes, /, *, scenario: int | None = None, **options: Any
    ) -> Self:
        """Read all that `parse` does, a PNG image, or the path of a Moving AI `.scen` file."""
        data = read_bytes(source)
        if not isinstance(source, bytes) and movingai.holds_scenarios(data):
            return cls(movingai.read_scenario(source, data, scenario), **options)
        movingai.refuse_scenario(scenario)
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
        neighbours: Literal[4, 8] | None = None,
    ) -> Self:
        """A maze of winding corridors, from the top left to the bottom right.

        Args:
            rows: Its height, walls included.
            columns: Its width, walls included.
            loops: The share of inner walls to knock through. With 0 there is just one path.
            neighbours: 8 allows diagonal steps.
        """
        return cls(generator.carve(seed, rows, columns, loops), neighbours=neighbours)
