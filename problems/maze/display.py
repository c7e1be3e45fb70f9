"""A maze as text and as a picture."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from problems.maze.plan import FLOOR, WALL, WATER, Place, Plan
from searchkit import Cell

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def arrows(path: Sequence[Place]) -> dict[Place, str]:
    """For each place between the ends of `path`, an arrow to the next."""
    return {
        here: _ARROWS[ahead[0] - here[0] + 1][ahead[1] - here[1] + 1]
        for here, ahead in pairwise(path[1:])
    }


class Artist:
    """Draws one maze, again and again."""

    def __init__(self, plan: Plan, start: Place, goals: Sequence[Place]) -> None:
        self.plan, self.start, self.goals = plan, start, goals
        self.symbols = {FLOOR: " ", WATER: "~", WALL: "█"}
        self.symbols |= {code: kind for code, (kind, _) in enumerate(plan.terrain, FLOOR + 1)}

    def text(self, marks: Mapping[Place, str]) -> str:
        """The maze with its goals and `marks` on it."""
        plan = self.plan
        drawn = plan.squares.decode().translate(self.symbols)
        lines = [drawn[at : at + plan.width] for at in range(0, len(drawn), plan.width)]
        for place, mark in {**dict.fromkeys(self.goals, "G"), **marks}.items():
            row, column = plan.square(place)
            lines[row] = lines[row][:column] + mark + lines[row][column + 1 :]
        return "\n".join(lines)

    def picture(self, agent: Place, steps: Mapping[Place, Place]) -> list[tuple[Cell, ...]]:
        """The maze with the agent in it, who can take `steps` to the cells around."""
        rows = list(self._backdrop)
        self._change(rows, agent, kind="agent")
        for place, step in steps.items():
            self._change(rows, place, action=step)
        return rows

    @cached_property
    def _backdrop(self) -> list[tuple[Cell, ...]]:
        cells = {code: Cell(symbol.strip()) for code, symbol in self.symbols.items()}
        cells[WALL] = Cell(kind="wall")
        squares, width = self.plan.squares, self.plan.width
        rows = [
            tuple(map(cells.__getitem__, squares[at : at + width]))
            for at in range(0, len(squares), width)
        ]
        self._change(rows, self.start, kind="start")
        for goal in self.goals:
            self._change(rows, goal, kind="goal")
        return rows

    def _change(self, rows: list[tuple[Cell, ...]], place: Place, **fields: Any) -> None:
        row, column = self.plan.square(place)
        cells = rows[row]
        rows[row] = (*cells[:column], cells[column]._replace(**fields), *cells[column + 1 :])
