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
from searchkit.families.local import LocalProblem, lacks_direction
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, PermutationProblem, Problem

T = TypeVar("T")
Answer = Literal["path", "move", "state"]


class PerFamily(Generic[T]):
    """A table by family. A class may be of several families: the first row that fits is taken."""

    def __init__(self, rows: Mapping[type, T]) -> None:
        self._rows = rows
        self.for_class: Callable[[type], T] = lru_cache(maxsize=256)(self._first_row)

    def __call__(self, problem: object) -> T:
        return self.for_class(problem.__class__)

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
    """Whether more is better. A step may then lessen the loss, and a cycle may do so for ever."""
    overestimate: str
    """The complaint about an estimate, where a solution shows how much was `left`."""

    def price(self, problem: Problem) -> Callable[[Any, Any], float]:
        """The method of `problem` that prices a step."""
        method: Callable[[Any, Any], float] = getattr(problem, self.name)
        return method

    def signed(self, amount: float) -> float:
        """An amount as a loss, or a loss as an amount."""
        return 0 - amount if self.is_gain else amount


_TOO_HIGH = "a goal is reached from there for {left}: it must never be too high"
_TOO_LOW = "a solution gains {left} from there: it must never be too low"
COST = Objective("cost", "heuristic", is_gain=False, overestimate=_TOO_HIGH)
REWARD = Objective("reward", "bound", is_gain=True, overestimate=_TOO_LOW)


@dataclass(frozen=True)
class Family:
    base: type
    """The class that users subclass. Its abstract methods are the ones that they must supply."""
    answer: Answer = "path"
    """What `solve` gives: a `Result`, a `GameResult` or a `LocalResult`."""
    has_paths: bool = True
    """Whether a strategy that finds paths can be run on it."""
    verbs: tuple[str, ...] = ("solve", "solutions", "count")
    flaw: Callable[[Any], str | None] = lambda _: None
    """What a problem lacks besides its methods, if anything."""
    end_fields: tuple[str, ...] = ()
    """The attributes of a solution's last state that `to_dict` gives too."""

    @property
    def name(self) -> str:
        return self.base.__name__


FAMILIES = (
    Family(GeneralGame, "move", has_paths=False),
    Family(LocalProblem, "state", has_paths=False, verbs=("solve",), flaw=lacks_direction),
    Family(ConstraintProblem, end_fields=("assignment",)),
    Family(RewardProblem),
    Family(Game, "move"),
    Family(PermutationProblem),
    Family(Problem),
)
CONTRACTS = (*(family.base for family in reversed(FAMILIES)), Dominance)
"""The classes that users subclass, each after its base."""

family_of = PerFamily({family.base: family for family in FAMILIES})
objective_of = PerFamily({RewardProblem: REWARD, Problem: COST})


def why_unserved(problem: Problem, bases: tuple[type, ...], answer: Answer) -> str | None:
    """Why a strategy for subclasses of `bases` does not fit, as the rest of a sentence; or None."""
    if answer == "path" and not (family := family_of(problem)).has_paths:
        return f"finds paths, which a {family.name} does not ask for"
    if not isinstance(problem, bases):
        return "needs a " + " or a ".join(base.__name__ for base in bases)
    return None
