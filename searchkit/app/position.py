"""A puzzle or a game as a person plays it: a state, and the moves that led there."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from searchkit import Problem, ProblemError
from searchkit.errors import brief, no_moves, no_result
from searchkit.run.contract import check_class, check_start
from searchkit.strategies.games.chance import odds
from searchkit.visual.families import presenter

_MOST_ROLLS = 10_000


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
        return presenter(self.problem).is_over(self.state)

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

    def rolls(self, dice: Random) -> Iterator[tuple[int, "Position"]]:
        """Let chance move while it is its turn. Gives each move's place, and where it leads."""
        position = self
        for _ in range(_MOST_ROLLS):
            if not presenter(self.problem).is_chance(position.state):
                return
            moves, probabilities = odds(self.problem, position.state)
            if not moves:
                raise no_moves(position.state)
            (place,) = dice.choices(range(len(moves)), probabilities)
            yield place, (position := position.after(moves[place]))
        raise ProblemError(
            f"chance has moved {_MOST_ROLLS:,} times since {brief(self.state)}, "
            "and no player has had a turn"
        )
