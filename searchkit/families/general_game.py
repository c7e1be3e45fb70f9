"""Games with dice, or with any number of players."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Final

from searchkit.problem import A, Problem, S

CHANCE: Final = -1
"""What `player` returns where dice, or a deck, decide what happens next."""


class GeneralGame(Problem[S, A]):
    """A game for one player or more, each after a high score of their own, with chance or without.

    Supply `initial`, `actions`, `result`, `player`, `is_over` and `scores`. Where chance moves,
    the actions are the things that may happen.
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
