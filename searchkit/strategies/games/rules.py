"""Where a `Game` and a `GeneralGame` differ, for the Python code that serves both."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Real
from typing import Any

from searchkit.errors import no_moves
from searchkit.families.family import PerFamily
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.problem import Game
from searchkit.strategies.games.chance import headcount, mover, worths
from searchkit.strategies.games.values import for_both, guess, outcome, plain, side_of

_MOST_GLANCED = 4096
"""The search may have been stopped because there are too many moves to list."""


class Rules:
    """Those of a `Game`. *Values* have a number for each player; a *value* is what `score` is."""

    value_form = "a number, as score() does, or None"

    def players(self, game: Any, state: Any) -> int:
        return 2

    def mover(self, game: Any, state: Any, players: int) -> int:
        return 0 if side_of(game, state) > 0 else 1

    def scores(self, game: Any, end: Any, players: int) -> Sequence[float]:
        return for_both(outcome(game, end, 0, hurry=False)[0])

    def has_choice(self, game: Any, state: Any) -> bool:
        """Whether a player is to move."""
        return not game.is_over(state)

    def glance(self, game: Any, state: Any) -> tuple[list[Any], Sequence[float]]:
        """With no search: a line of one move, if a player is to move, and the values."""
        if game.is_over(state):
            return [], self.scores(game, state, 2)
        moves = list(islice(game.candidates(state), _MOST_GLANCED))
        moves = moves or _first_moves(game.actions(state), state)
        move = max(moves, key=lambda move: game.priority(state, move))
        return [move], for_both(guess(game, state)[0])

    def value_from(self, values: Sequence[float]) -> Any:
        return values[0]

    def values_from(self, value: Any, players: int) -> Sequence[float] | None:
        """None if `value` has the wrong form."""
        return for_both(value) if _is_number(value) else None


class GeneralRules(Rules):
    """Those of a `GeneralGame`, in which a value is what `scores` is."""

    value_form = "a number for each player, as scores() does, or None"

    def players(self, game: Any, state: Any) -> int:
        return headcount(game, state)

    def mover(self, game: Any, state: Any, players: int) -> int:
        return mover(game, state, players)

    def scores(self, game: Any, end: Any, players: int) -> Sequence[float]:
        return list(map(plain, worths(game, end, True, players)))

    def has_choice(self, game: Any, state: Any) -> bool:
        return not game.is_over(state) and game.player(state) != CHANCE

    def glance(self, game: Any, state: Any) -> tuple[list[Any], Sequence[float]]:
        moves = _first_moves(game.actions(state), state) if self.has_choice(game, state) else []
        values = worths(game, state, game.is_over(state), headcount(game, state))
        return moves[:1], list(map(plain, values))

    def value_from(self, values: Sequence[float]) -> Any:
        return tuple(values)

    def values_from(self, value: Any, players: int) -> Sequence[float] | None:
        """A lone number will do where there is one player."""
        is_row = isinstance(value, Iterable) and not isinstance(value, Mapping | Set)
        values = list(value) if is_row else [value]
        return values if len(values) == players and all(map(_is_number, values)) else None


rules_of = PerFamily({GeneralGame: GeneralRules(), Game: Rules()})


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and value == value  # NaN is not.


def _first_moves(actions: Iterable[Any], state: Any) -> list[Any]:
    if not (moves := list(islice(actions, _MOST_GLANCED))):
        raise no_moves(state)
    return moves
