"""Games with dice, or with any number of players."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Final

from searchkit.problem import A, Problem, S

CHANCE: Final = -1
"""What `GeneralGame.player` returns where dice, or a deck, decide what happens next.

    >>> from problems.twenty48 import Twenty48
    >>> from searchkit import CHANCE
    >>> game = Twenty48()  # It begins with two tiles that drop at random.
    >>> game.player(game.initial()) == CHANCE
    True
"""


class GeneralGame(Problem[S, A]):
    """A game for one player or more, each with their own score, in which chance may take turns.

    Subclass it, and supply `initial`, `actions`, `result`, `player`, `is_over` and `scores`. Where
    `player` returns `CHANCE`, the actions are the things that may happen. Nothing can be hidden
    from a player, since a search sees the whole state. `Expectimax` and `MonteCarlo` play it.

        >>> from searchkit import CHANCE, GeneralGame, solve
        >>> class Bet(GeneralGame):  # Take 3 points, or roll a die for its points.
        ...     def initial(self):
        ...         return "choose"
        ...     def player(self, state):
        ...         return CHANCE if state == "roll" else 0
        ...     def actions(self, state):
        ...         return range(1, 7) if state == "roll" else [3, "roll"]
        ...     def result(self, state, action):
        ...         return action
        ...     def is_over(self, state):
        ...         return state not in ("choose", "roll")
        ...     def scores(self, state):
        ...         return [state]
        >>> result = solve(Bet())
        >>> result.move, round(result.value, 2)
        ('roll', 3.5)
    """

    @abstractmethod
    def player(self, state: S, /) -> int:
        """Whose turn it is: 0, 1, 2 and so on, or `CHANCE`."""

    @abstractmethod
    def is_over(self, state: S, /) -> bool:
        """Whether the game has ended."""

    @abstractmethod
    def scores(self, state: S, /) -> Sequence[float]:
        """The outcome of a finished game: a number for each player."""

    def probability(self, state: S, action: A, /) -> float:
        """How likely chance is to take `action`; by default, as likely as any other.

        An action that `actions` lists twice counts twice, and all of them must add up to 1.
        """
        return 1 / sum(1 for _ in self.actions(state))

    def estimates(self, state: S, /) -> Sequence[float]:
        """A guess at the `scores` of an unfinished game. Without this method, it is 0 for all."""
        return ()

    def is_goal(self, state: S, /) -> bool:
        return self.is_over(state)
