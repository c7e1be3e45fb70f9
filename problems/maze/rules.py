"""The rules of a maze.

A *place* is a cell, as (row, column), and is the whole state. A *step* is what an action adds to
it. A step costs its length times the *toll* of the cell that it enters, which is 1 for plain floor.
"""

import math
from array import array
from collections.abc import Iterator
from typing import Any

from problems.maze.plan import WALL, WATER, Place, Plan
from searchkit import Problem, Validated

Step = tuple[int, int]

STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))


class Rules(Problem[Place, Step], Validated):
    """The way from `start` to any of `goals`, by steps to 4 or 8 `neighbours`."""

    def __init__(self, plan: Plan, start: Place, goals: list[Place], neighbours: int) -> None:
        self.plan = plan
        self.start, self.goals = start, goals
        self.neighbours = neighbours
        self.squares, self.width, self.stride = plan.squares, plan.width, plan.stride
        self.rows, self.columns = plan.height // plan.stride, plan.width // plan.stride
        self.origin = (plan.stride - 1) * (plan.width + 1)
        tolls = [1, *(toll for _, toll in plan.terrain)]
        whole = all(isinstance(toll, int) for toll in tolls)
        self.tolls = array("q" if whole else "d", tolls + [1] * (WALL - len(tolls)))
        self.least_toll = min(self.tolls)
        self.diagonal = math.sqrt(2) if self.neighbours == 8 else 2
        """The shortest way to a cell one row and one column off."""
        self.straight = type(self.diagonal)(1)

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

    # What guides a search

    def cost(self, place: Place, step: Step) -> float:
        length = self.diagonal if step[0] and step[1] else self.straight
        return length * self.tolls[self.squares[self._at(self.result(place, step))]]

    def heuristic(self, place: Place) -> float:
        return self.least_toll * min(self._distance(place, goal) for goal in self.goals)

    def is_solvable(self, place: Place) -> bool:
        self.plan.checked("start", place)
        return True

    def why_invalid(self, place: Any) -> None:
        self.plan.checked("start", place)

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

    # The plan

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
        """Whether `step` is open, and cuts no corner: of a wall, or in water of the land."""
        return (
            self._is_open(place, step)
            and self._is_open(place, (step[0], 0))
            and self._is_open(place, (0, step[1]))
            and (self.squares[self._at(place)] != WATER or self._keeps_to_water(place, step))
        )

    def _keeps_to_water(self, place: Place, step: Step) -> bool:
        """Whether a `step` from water either leaves it, or has it on both sides."""
        here, down, across = self._at(place), step[0] * self.width, step[1]
        is_between = self.squares[here + down] == WATER == self.squares[here + across]
        return is_between or self.squares[here + down + across] != WATER

    def _distance(self, place: Place, goal: Place) -> float:
        down, across = abs(place[0] - goal[0]), abs(place[1] - goal[1])
        return abs(down - across) + self.diagonal * min(down, across)
