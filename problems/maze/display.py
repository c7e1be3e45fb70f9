"""A maze as text and as a picture."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from problems.maze.plan import FLOOR, WALL, WATER, Place
from problems.maze.rules import DIAGONAL, STRAIGHT, Rules, Step
from searchkit import Cell, Drawn

_NAMES = ("right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right")
_ARROWS = ("↖↑↗", "← →", "↙↓↘")


class Display(Rules, Drawn):
    def label(self, step: Step) -> str:
        return _NAMES[(STRAIGHT + DIAGONAL).index(step)]

    def render(self, place: Place) -> str:
        return self._text({self.start: "S", place: "@"})

    def render_path(self, places: Sequence[Place]) -> str:
        arrows = {
            here: _ARROWS[ahead[0] - here[0] + 1][ahead[1] - here[1] + 1]
            for here, ahead in pairwise(places[1:])
        }
        return self._text({places[0]: "S", **arrows})

    def picture(self, place: Place) -> list[tuple[Cell, ...]]:
        rows = list(self._backdrop)
        self._change(rows, place, kind="agent")
        for step in self.actions(place):
            self._change(rows, self.result(place, step), action=step)
        return rows

    def agent_cells(self, place: Place) -> list[Place]:
        row, column = self.plan.square(place)
        steps = STRAIGHT[:2] if self.stride > 1 else ()
        passages = [
            (row + step[0], column + step[1]) for step in steps if self._is_open(place, step)
        ]
        return [(row, column), *passages]

    def axes(self) -> tuple[list[object], list[object]]:
        def names(squares: int) -> list[object]:
            """In a wall drawing, only every other square is a cell."""
            return [
                at // self.stride if (at + 1) % self.stride == 0 else "" for at in range(squares)
            ]

        return names(self.plan.height), names(self.plan.width)

    def _symbols(self) -> dict[int, str]:
        terrain = {code: kind for code, (kind, _) in enumerate(self.plan.terrain, FLOOR + 1)}
        return {FLOOR: " ", WATER: "~", WALL: "█"} | terrain

    def _text(self, marks: Mapping[Place, str]) -> str:
        """The maze with its goals and `marks` on it."""
        drawn = self.squares.decode().translate(self._symbols())
        lines = [drawn[at : at + self.width] for at in range(0, len(drawn), self.width)]
        for place, mark in {**dict.fromkeys(self.goals, "G"), **marks}.items():
            row, column = self.plan.square(place)
            lines[row] = lines[row][:column] + mark + lines[row][column + 1 :]
        return "\n".join(lines)

    @cached_property
    def _backdrop(self) -> list[tuple[Cell, ...]]:
        """The picture without the agent. A trace skips the rows that pictures share with it."""
        cells = {code: Cell(symbol.strip()) for code, symbol in self._symbols().items()}
        cells[WALL] = Cell(kind="wall")
        rows = [
            tuple(map(cells.__getitem__, self.squares[at : at + self.width]))
            for at in range(0, len(self.squares), self.width)
        ]
        self._change(rows, self.start, kind="start")
        for goal in self.goals:
            self._change(rows, goal, kind="goal")
        return rows

    def _change(self, rows: list[tuple[Cell, ...]], place: Place, **fields: Any) -> None:
        row, column = self.plan.square(place)
        cells = rows[row]
        rows[row] = (*cells[:column], cells[column]._replace(**fields), *cells[column + 1 :])
