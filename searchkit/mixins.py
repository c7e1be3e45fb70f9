"""What a problem may opt in to, beyond the contract of its family.

Name a mixin beside the family, as in `class Jugs(Problem, Phrased)`. None changes a search.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Self, TypeVar

from searchkit.errors import InputError
from searchkit.results import Stats

C = TypeVar("C", bound=type)


class Phrased:
    """A mixin that puts moves into words, on the page's buttons, in traces and in pictures.

    >>> from problems.queens import Queens
    >>> from searchkit import Phrased, record
    >>> class Chess(Queens, Phrased):
    ...     def phrase(self, state, column):
    ...         return f"queen to file {'abcd'[column]}"
    >>> "queen to file b" in record(Chess(4)).html()
    True
    """

    @abstractmethod
    def phrase(self, state: Any, action: Any, /) -> str:
        """`action` in `state` as people read it. Its `label` is what they type and store."""


class Drawn:
    """A mixin that adds to `picture`, or draws in its place. Supply any of the methods.

    >>> from problems.queens import Queens
    >>> from searchkit import Drawn, record
    >>> class Named(Queens, Drawn):
    ...     def axes(self):
    ...         return ["top", "upper", "lower", "bottom"], ["A", "B", "C", "D"]
    >>> record(Named(4)).save("named.html")
    """

    def axes(self) -> tuple[Sequence[object], Sequence[object]]:
        """The names of the picture's rows, and of its columns. Either may be empty."""
        return (), ()

    def sketch(
        self, state: Any, /
    ) -> tuple[Sequence[tuple[float, float, str, int | None]], Sequence[tuple[int, int]]]:
        """`state` as points and lines, for a problem that has no grid.

        A point is (x, y, text, colour), with y growing downwards, and a colour that is a number
        from 0 or None. A line is the indices of two points. The drawing is scaled to fit.
        """
        return (), ()

    def agent_cells(self, state: Any, /) -> Sequence[tuple[int, int]]:
        """The agent's (row, column) in the picture; then any cells to colour as that one is.

        With this, a heat map of `distances` need not look for the agent in each state's picture.
        """
        return ()


class Playable:
    """A mixin for what a person does on the page, beyond `actions`. Supply any of the methods.

    A place is the number of a cell of the picture, in reading order, or of a point of the sketch.
    `enter` and `join` return the new state and the move in words, or raise `InputError` to say why
    the move cannot be made.

        >>> from problems.queens import Queens
        >>> from searchkit import Playable
        >>> class Helpful(Queens, Playable):
        ...     def why_no_move(self, state, place):
        ...         return f"No queen can go in column {place % self.size + 1} of that row yet."
        >>> Helpful(4).why_no_move(Helpful(4).initial(), 6)
        'No queen can go in column 3 of that row yet.'
    """

    def entries(self) -> Sequence[str]:
        """What a person can put on a place, such as the digits."""
        return ()

    def enter(self, state: Any, place: int, entry: str, /) -> tuple[Any, str]:
        """Put one of the `entries` on `place`. An empty `entry` clears it."""
        raise InputError("nothing can be entered here")

    def join(self, state: Any, place: int, other: int, /) -> tuple[Any, str]:
        """Make the move that a person means by picking `place`, and then `other`."""
        raise InputError("these cannot be joined")

    def why_no_move(self, state: Any, place: int, /) -> str:
        """What to tell a person who clicks a cell that has no action."""
        return ""

    def points_scored(self, state: Any, action: Any, /) -> float:
        """What `action` adds to the score that the page shows."""
        return 0


class Savable:
    """A mixin for the page's Save and Load. Supply any of the methods.

    Before it saves a puzzle, the page checks that `load` reads the text back.

        >>> from problems.queens import Queens
        >>> from searchkit import Savable
        >>> class Saved(Queens, Savable):
        ...     def file_text(self, state):
        ...         return str(self.size)
        >>> Saved.parse(Saved(6).file_text(Saved(6).initial())).size
        6
    """

    def file_text(self, state: Any, /) -> str:
        """What `parse` reads as this puzzle, starting from `state` or else from `initial()`.

        A `Game` has `transcript` instead.
        """
        return ""

    def stated_options(self, text: str, /) -> Collection[str]:
        """The options whose values are given by `text`, which this puzzle was read from.

        On the page these replace what a person had set before loading it.
        """
        return ()

    def moves_played(self) -> tuple[Mapping[str, str], Sequence[Any]]:
        """For a game: the options of `example`, and the moves from its start to `initial()`."""
        return {}, ()


class Adjustable:
    """A mixin that lets a person change a puzzle's options on the page, and keep its board.

    The options are the typed keywords of `example`, or of the class if it has no `example`. Supply
    both methods. `adjusted` is given only the options that changed, converted to their types.

        >>> from problems.maze import Maze
        >>> from searchkit import solve
        >>> maze = Maze.parse("S./.G")  # A maze is Adjustable.
        >>> maze.current_options()["neighbours"]
        '4'
        >>> solve(maze.adjusted(neighbours=8)).solution.states
        ((0, 0), (1, 1))
    """

    @abstractmethod
    def current_options(self) -> Mapping[str, str]:
        """The options that can change, each with its value as a person would type it."""

    @abstractmethod
    def adjusted(self, /, **options: Any) -> Self:
        """A new problem that differs from this one only in `options`."""


class Validated:
    """A mixin that has each `start` checked before a search.

    Supply `why_invalid`. If it gives a reason, the search raises `InputError` with that reason.

        >>> from searchkit import InputError, Problem, Validated, solve
        >>> class Countdown(Problem, Validated):
        ...     def initial(self):
        ...         return 3
        ...     def actions(self, number):
        ...         return [-1]
        ...     def result(self, number, step):
        ...         return number + step
        ...     def is_goal(self, number):
        ...         return number == 0
        ...     def why_invalid(self, number):
        ...         return None if number in range(100) else "it must be from 0 to 99"
        >>> try:
        ...     solve(Countdown(), start=-1)
        ... except InputError as error:
        ...     print(error)
        the start -1 is no state of this puzzle: it must be from 0 to 99
    """

    @abstractmethod
    def why_invalid(self, state: Any, /) -> str | None:
        """Why `state`, which may be any value, is no state of this problem; None if it is one.

        It may raise an `InputError` of its own instead.
        """


class Minimising:
    """A mixin for a puzzle with a number, such as of colours, that should be as low as it can.

    Supply both methods. `searchkit solve` and the page call `find_least` if `seeks_least` is true.
    The function `solve` does not.

        >>> from problems.colouring import Colouring
        >>> triangle = Colouring.parse("A B/B C/C A")  # A colouring is Minimising.
        >>> triangle.seeks_least()
        True
        >>> puzzle, words, proved, work = triangle.find_least()
        >>> puzzle.colours, proved
        (3, True)
    """

    @abstractmethod
    def seeks_least(self) -> bool:
        """Whether the number was left out, so that the command line and the page look for it."""

    @abstractmethod
    def find_least(self, /, **options: Any) -> tuple[Self, str, bool, Sequence[Stats]]:
        """Look for the number. `options` are those of `solve`, with limits for all the searches.

        Returns:
            The puzzle with the lowest number found, which `Backtracking` must solve quickly; that
            number in words; whether it is proved the lowest; and the work of each search.
        """


def versioned(name: str, version: int, *, derived: Sequence[str] = ()) -> Callable[[C], C]:
    """A class decorator that lets checkpoints and cached tables outlive changes to the code.

    Without it, a file belongs to the exact code that wrote it. With it, the file belongs to `name`,
    `version` and the instance's data. You must then raise `version` whenever the states, their
    order or their costs change, or an old file may give a wrong answer.

        >>> from problems.queens import Queens
        >>> from searchkit import count, versioned
        >>> @versioned("my-queens", 1)
        ... class MyQueens(Queens):
        ...     pass
        >>> count(MyQueens(6), checkpoint="my-queens.db")
        4

    Args:
        name: What tells the class from all others.
        version: The version of its rules.
        derived: The attributes that follow from the others, and so do not identify an instance.
    """

    def mark(kind: C) -> C:
        kind.__versioned__ = name, version, derived  # type: ignore[attr-defined]
        return kind

    return mark
