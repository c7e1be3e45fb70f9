"""The whole contract between a puzzle and the strategies that search it."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, Self, runtime_checkable

from typing_extensions import TypeVar

from searchkit.errors import InputError, ProblemError
from searchkit.text import read_text

if TYPE_CHECKING:
    from searchkit.strategy import Strategy
    from searchkit.visual.cells import Cell

S = TypeVar("S", default=Any)
A = TypeVar("A", default=Any)
T = TypeVar("T", default=Any)


@runtime_checkable
class State(Protocol):
    """The usual kind of state: a hashable value that never changes, such as a tuple.

    This is a protocol for type hints, and no class has to inherit from it. A state that is not
    hashable, such as a list of lists, can be searched too if the problem defines `key`.

        >>> from searchkit import State
        >>> isinstance((1, 2), State), isinstance([1, 2], State)
        (True, False)
    """

    def __hash__(self) -> int:
        return object.__hash__(self)


class Problem(Generic[S, A]):
    """A puzzle with states of type `S` and actions of type `A`.

    Subclass it, and supply `initial`, `actions`, `result` and `is_goal`. All the rest is optional.
    Each method must give the same answer whenever it is given the same state. States must be
    hashable, unless you define `key`.

    A search raises `ProblemError` if a required method is missing, or if it notices a broken
    promise, such as a negative cost. `check_problem` looks for the faults that a search does not
    notice.

        >>> from searchkit import Problem, solve
        >>> class Reach(Problem):
        ...     def initial(self):
        ...         return 1
        ...     def actions(self, number):
        ...         return ["+1", "*2"]
        ...     def result(self, number, action):
        ...         return number + 1 if action == "+1" else number * 2
        ...     def is_goal(self, number):
        ...         return number == 10
        >>> solve(Reach()).solution.states
        (1, 2, 4, 5, 10)
    """

    acyclic: bool = False
    """A promise that no path returns to a state, which saves the check."""

    @abstractmethod
    def initial(self) -> S:
        """The state that a search starts from."""

    @abstractmethod
    def actions(self, state: S, /) -> Iterable[A]:
        """What can be done in `state`, in the order to try it."""

    @abstractmethod
    def result(self, state: S, action: A, /) -> S:
        """The new state that `action` leads to. The old one is never changed."""

    @abstractmethod
    def is_goal(self, state: S, /) -> bool:
        """Whether `state` solves the puzzle."""

    # What guides a search

    def cost(self, state: S, action: A, /) -> float:
        """The price of one step; never negative. A step that costs infinity is never taken."""
        return 1

    def heuristic(self, state: S, /) -> float:
        """A guess at the cost from `state` to a goal; never negative.

        `AStar` and `IDAStar` find a cheapest solution only if the guess is never too high.
        """
        return 0

    def is_solvable(self, state: S, /) -> bool:
        """Whether a goal may be in reach. A search asks this of its start.

        False ends the search with `NO_SOLUTION`, so it must be certain. True promises nothing.
        """
        return True

    def key(self, state: S, /) -> Hashable:
        """A hashable value that identifies `state`. States with equal keys count as one.

        Define it if a state is not hashable: for a list of lists, return `tuple(map(tuple,
        state))`. It also lets a state carry derived data that is no part of the position.
        """
        return state

    def state_count(self) -> int:
        """How many numbers `state_index` uses.

        With both methods, compiled code keeps states in arrays instead of hash tables.
        """
        raise ProblemError(f"{type(self).__name__} defines state_index, so it needs state_count")

    def state_index(self, state: S, /) -> int:
        """A number below `state_count()` that two states share only if they share a key."""
        raise ProblemError(f"{type(self).__name__} defines no state_index")

    def goal_states(self) -> Iterable[S]:
        """Every goal, for a search that starts from both ends."""
        raise ProblemError(f"{type(self).__name__} defines no goal_states")

    def predecessors(self, state: S, /) -> Iterable[tuple[S, A]]:
        """Every `(earlier, action)` for which `result(earlier, action)` is `state`."""
        raise ProblemError(f"{type(self).__name__} defines no predecessors")

    def default_strategy(self) -> Strategy | None:
        """The strategy to use when none is named; None leaves the choice to searchkit."""
        return None

    # What people see

    def describe(self) -> str:
        """A line about this instance, such as how its file was read."""
        return ""

    def render(self, state: S, /) -> str:
        """`state` as text."""
        return str(state)

    def render_path(self, states: Sequence[S], /) -> str:
        """A solution as text, given its states from the start on."""
        return self.render(states[-1])

    def label(self, action: A, /) -> str:
        """`action` as text."""
        return str(action)

    def picture(self, state: S, /) -> Sequence[Sequence[Cell]] | None:
        """`state` as rows of cells, for the web page, SVG and Jupyter."""
        return None

    def brushes(self) -> Sequence[str]:
        """The names of the tools with which a person can edit the picture, such as "wall"."""
        return ()

    def paint(self, brush: str, row: int, column: int, /) -> Self:
        """A new problem, in which `brush` has been used on one cell of the picture."""
        raise InputError(f"{type(self).__name__} has no brush {brush!r}")

    def _repr_html_(self) -> str:
        from searchkit.visual.svg import problem_html

        return problem_html(self)

    # Where instances come from. Typed keywords become flags and form fields.

    @classmethod
    def example(cls) -> Self:
        """The instance to use when no input is given."""
        return cls()

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """The instance that `text` describes. Bad text raises `InputError`."""
        raise InputError(f"{cls.__name__} takes no input: give it a parse(text) class method")

    @classmethod
    def load(cls, source: str | PathLike[str] | bytes, /, **options: Any) -> Self:
        """`parse` the file at a path, or a file's bytes, in any common encoding."""
        return cls.parse(read_text(source), **options)

    @classmethod
    def random(cls, seed: int, /) -> Self:
        """A new instance; the same seed gives the same one."""
        raise InputError(f"{cls.__name__} deals no puzzles: give it a random(seed) class method")


class Arrangement(NamedTuple, Generic[T]):
    """A state of a `PermutationProblem`. In a solution's last state, `items` is the answer.

        >>> from problems.magic_square import MagicSquare
        >>> from searchkit import solve
        >>> square = solve(MagicSquare(3)).solution.states[-1]
        >>> square.items, square.placed
        ((2, 7, 6, 9, 5, 1, 4, 3, 8), 9)

    Attributes:
        items: All the items, with the settled ones first.
        placed: How many are settled.
        repeats: Whether any two items are equal.
    """

    items: tuple[T, ...]
    placed: int
    repeats: bool


class PermutationProblem(Problem[Arrangement[T], int]):
    """A `Problem` whose solutions are orderings. Supply `items` and `accepts`.

    The items must be hashable. A state is an `Arrangement`, and an action is the position of the
    item to swap into the first unsettled place. An ordering is a solution if `accepts` is true of
    each of its prefixes, so `accepts` need only check the last item.

        >>> from searchkit import PermutationProblem, solutions
        >>> class NoneInPlace(PermutationProblem):
        ...     def items(self):
        ...         return [1, 2, 3]
        ...     def accepts(self, prefix):
        ...         return prefix[-1] != len(prefix)
        >>> [solution.states[-1].items for solution in solutions(NoneInPlace())]
        [(2, 3, 1), (3, 1, 2)]
    """

    acyclic = True

    @abstractmethod
    def items(self) -> Iterable[T]:
        """The things to order. Equal ones give no duplicate orderings."""

    @abstractmethod
    def accepts(self, prefix: Sequence[T], /) -> bool:
        """Whether an ordering may begin so. Asked of every non-empty prefix, the full one too."""

    def initial(self) -> Arrangement[T]:
        items = tuple(self.items())
        return Arrangement(items, 0, len(set(items)) < len(items))

    def actions(self, state: Arrangement[T], /) -> Iterator[int]:
        items, placed, repeats = state
        settled = items[:placed]
        for position in range(placed, len(items)):
            item = items[position]
            if not (repeats and item in items[placed:position]) and self.accepts((*settled, item)):
                yield position

    def result(self, state: Arrangement[T], action: int, /) -> Arrangement[T]:
        items = list(state.items)
        items[state.placed], items[action] = items[action], items[state.placed]
        return Arrangement(tuple(items), state.placed + 1, state.repeats)

    def is_goal(self, state: Arrangement[T], /) -> bool:
        return state.placed == len(state.items)

    def render(self, state: Arrangement[T], /) -> str:
        return " ".join(map(str, state.items[: state.placed]))


class Game(Problem[S, A]):
    """A game for two, in which one player's gain is the other's loss.

    Subclass it, and supply `initial`, `actions` (every legal move), `result`, `player`, `is_over`
    and `score`. It is a `Problem`, so it can also define `key`, `render` and the like. Scores and
    values are always from player 0's side.

    The game must have perfect information: a search sees the whole state, so it would read a hidden
    hand of cards. For dice or more players, use `GeneralGame`. A search raises `ProblemError` if an
    unfinished game has no move.

        >>> from searchkit import Game, solve
        >>> class Nim(Game):  # Take one or two stones. Whoever takes the last one wins.
        ...     def initial(self):
        ...         return 5, 0  # The stones, and whose turn it is.
        ...     def player(self, state):
        ...         return state[1]
        ...     def actions(self, state):
        ...         return [take for take in (1, 2) if take <= state[0]]
        ...     def result(self, state, take):
        ...         return state[0] - take, 1 - state[1]
        ...     def is_over(self, state):
        ...         return state[0] == 0
        ...     def score(self, state):
        ...         return 1 if state[1] == 1 else -1
        >>> result = solve(Nim())
        >>> result.move, result.value
        (2, 1)
    """

    @abstractmethod
    def player(self, state: S, /) -> int:
        """Whose turn it is, 0 or 1. The same player may move twice."""

    @abstractmethod
    def is_over(self, state: S, /) -> bool:
        """Whether the game has ended."""

    @abstractmethod
    def score(self, state: S, /) -> float:
        """The outcome of a finished game: positive if player 0 won."""

    def evaluate(self, state: S, /) -> float:
        """A guess at the `score` of an unfinished game, for a search that stops before the end."""
        return 0

    def candidates(self, state: S, /) -> Iterable[A]:
        """The moves worth searching. If it leaves out a legal move, the result is no proof."""
        return self.actions(state)

    def priority(self, state: S, action: A, /) -> float:
        """How good a move looks to its maker. `AlphaBeta` tries the highest first."""
        return 0

    def value_bounds(self, state: S, /) -> tuple[float, float]:
        """The least and the most that an unfinished game can score under best play.

        A game that defines this must give a quicker win a better `score`, if it cares for one.
        """
        return -math.inf, math.inf

    def forcing(self, state: S, /) -> Iterable[A]:
        """The moves, such as captures, that a selective search follows past its depth."""
        return ()

    def is_threatened(self, state: S, /) -> bool:
        """Whether the mover must answer a threat, so that a selective search may not stop here."""
        return False

    def players(self) -> tuple[str, str]:
        """What people call player 0 and player 1."""
        return "First player", "Second player"

    def levels(self) -> Mapping[str, Strategy]:
        """The computer opponents on offer by name, weakest first. Each plays under a time limit."""
        from searchkit.strategies.games.alpha_beta import AlphaBeta

        return {
            "beginner": AlphaBeta(depth=1),
            "easy": AlphaBeta(depth=2),
            "medium": AlphaBeta(depth=4),
            "full": AlphaBeta(),
        }

    def transcript(self, moves: Sequence[A], suffix: str = "", /) -> str:
        """The record of `moves`, played from `initial()`, for a file that ends in `suffix`."""
        return " ".join(map(self.label, moves)) + "\n"

    def is_goal(self, state: S, /) -> bool:
        return self.is_over(state)
