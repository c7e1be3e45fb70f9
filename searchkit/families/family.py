"""The families of problems, each of which describes itself.

A layer that must treat the families differently has one `PerFamily` table, and asks no other way.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar

from searchkit.families.constraints import ConstraintProblem
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, PermutationProblem, Problem

T = TypeVar("T")


class PerFamily(Generic[T]):
    """A table by family. A class may be of several families, so the first row that fits is taken.

    The last row is that of `Problem`, which fits all.
    """

    def __init__(self, rows: Mapping[type, T]) -> None:
        self._rows = rows
        self.for_class: Callable[[type], T] = lru_cache(maxsize=256)(self._first_row)

    def __call__(self, problem: object) -> T:
        return self.for_class(type(problem))

    def _first_row(self, kind: type) -> T:
        return next(row for base, row in self._rows.items() if issubclass(kind, base))


@dataclass(frozen=True)
class Objective:
    """What paths are judged by. Every search makes their *loss* least."""

    name: Literal["cost", "reward"]
    """The method that prices a step, and the attribute of a solution that adds those up."""
    estimate: Literal["heuristic", "bound"]
    """The method that guesses at the rest of a path."""
    is_gain: bool
    """Whether more is better."""

    def price(self, problem: Problem) -> Callable[[Any, Any], float]:
        """The method of `problem` that prices a step."""
        method: Callable[[Any, Any], float] = getattr(problem, self.name)
        return method

    def signed(self, amount: float) -> float:
        """An amount as a loss, or a loss as an amount."""
        return 0 - amount if self.is_gain else amount


COST = Objective("cost", "heuristic", is_gain=False)
REWARD = Objective("reward", "bound", is_gain=True)


@dataclass(frozen=True)
class Family:
    base: type
    """The class that users subclass. Its abstract methods are the ones that they must supply."""
    answer: Literal["path", "move", "state"] = "path"
    """What `solve` gives: a `Result`, a `GameResult` or a `LocalResult`."""

    @property
    def name(self) -> str:
        return self.base.__name__


FAMILIES = (
    Family(GeneralGame, "move"),
    Family(LocalProblem, "state"),
    Family(ConstraintProblem),
    Family(RewardProblem),
    Family(Game, "move"),
    Family(PermutationProblem),
    Family(Problem),
)
CONTRACTS = (*(family.base for family in reversed(FAMILIES)), Dominance)
"""The classes that users subclass, each after its base."""

family_of = PerFamily({family.base: family for family in FAMILIES})
objective_of = PerFamily({RewardProblem: REWARD, Problem: COST})
