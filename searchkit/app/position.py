"""A puzzle or a game as a person plays it: a state, and the moves that led there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from searchkit import InputError, Problem, ProblemError
from searchkit.errors import brief, no_moves, no_result
from searchkit.families.family import objective_of
from searchkit.mixins import Playable
from searchkit.run.contract import check_class, check_start
from searchkit.strategies.games.chance import odds
from searchkit.support.hooks import hook
from searchkit.visual.families import presenter
from searchkit.visual.wording import label_of

_MOST_ROLLS = 10_000


class ByHand(NamedTuple):
    """A move that a `Playable` puzzle has made for a person, and that is none of its actions."""

    words: str


class Step(NamedTuple):
    """What is shown of a move. Its `price` is its cost, or its reward if the puzzle has those."""

    label: str
    phrase: str
    player: int | None = None
    price: float = 0
    points: float = 0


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

    @cached_property
    def step(self) -> Step:
        """The move that led here. It is kept, so that a long game is as quick as a short one."""
        assert self.before
        if isinstance(self.move, ByHand):
            return Step(self.move.words, self.move.words)
        problem, state, shown = self.problem, self.before.state, presenter(self.problem)
        points = hook(problem, Playable.points_scored)
        return Step(
            label_of(problem, self.move),
            shown.phrase(state, self.move),
            shown.player(state),
            objective_of(problem).price(problem)(state, self.move),
            points(state, self.move) if points else 0,
        )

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

    def after_labels(self, labels: str) -> "Position":
        """The position after the moves whose labels follow one another in a text."""
        position, rest = self, words(labels)
        while rest:
            spelt = {words(self.problem.label(move)): move for move in position.legal()}
            name = max((name for name in spelt if name == rest[: len(name)]), key=len, default=())
            if not name:
                number = len(position.history) + 1
                raise InputError(f"move {number} of the input, {brief(rest[0])}, is not legal")
            position, rest = position.after(spelt[name]), rest[len(name) :]
        return position

    def file_text(self, suffix: str = "") -> str:
        """A game's moves, or a puzzle as it stands, in the form that its own reader takes."""
        return presenter(self.problem).file_text(self.state, self.history, suffix)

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


def words(label: str) -> tuple[str, ...]:
    """What matters of a move's name, so that `1 2` and `1,2` pass for `(1, 2)`."""
    return tuple(re.findall(r"[^\s,()\[\]'\"]+", label.lower()))
