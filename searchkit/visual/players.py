"""The players of a game, and how likely the moves of chance are."""

from typing import Any

from searchkit.families import overrides
from searchkit.families.general_game import GeneralGame
from searchkit.problem import Game
from searchkit.strategies.games.chance import check_total, likelihood

AnyGame = Game | GeneralGame

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def odds(game: Any, state: Any) -> tuple[list[Any], list[float]]:
    """What chance may do in `state`, and the probability of each."""
    moves = list(game.actions(state))
    if not overrides(game, "probability"):
        return moves, [1 / len(moves) for _ in moves]
    probabilities = [likelihood(game, state, move) for move in moves]
    check_total(state, sum(probabilities))
    return moves, probabilities
