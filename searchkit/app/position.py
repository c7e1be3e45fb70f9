"""A puzzle or a game as a person plays it: a state, and the moves that led there."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit import Game, Problem
from searchkit.errors import no_result
from searchkit.run.contract import check_class, check_start


@dataclass(frozen=True, eq=False)
class Position:
    """A state of a problem, with the position before it and the move between the two."""

    problem: Problem
    state: Any
    before: "Position | None" = None
    move: Any = None

    @classmethod
    def first(cls, problem: Problem) -> "Position":
        check_class(problem)
        check_start(problem, start := problem.initial())
        return cls(problem, start)

    @property
    def is_over(self) -> bool:
        problem, state = self.problem, self.state
        return bool(problem.is_over(state) if isinstance(problem, Game) else problem.is_goal(state))

    @property
    def history(self) -> list[Any]:
        """The moves from the start."""
        return [each.move for each in self.backwards() if each.before][::-1]

    def backwards(self) -> Iterator["Position"]:
        """This position, and each before it."""
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def legal(self) -> list[Any]:
        return [] if self.is_over else list(self.problem.actions(self.state))

    def after(self, move: Any) -> "Position":
        state = self.problem.result(self.state, move)
        if state is None:
            raise no_result(self.state, move)
        return Position(self.problem, state, self, move)
