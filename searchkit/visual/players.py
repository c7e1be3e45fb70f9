"""Who plays a game of either family, and how likely the moves of chance are."""

from typing import Any

from searchkit.families import overrides
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.problem import Game, Problem
from searchkit.strategies.games.chance import check_total, headcount, likelihood

AnyGame = Game | GeneralGame

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def players_of(game: AnyGame, state: Any) -> list[str]:
    """What people call each player of a game that has come to `state`."""
    if isinstance(game, Game):
        return list(map(str, game.players()))
    if (count := headcount(game, state)) > len(ORDINALS):
        return [f"Player {place + 1}" for place in range(count)]
    return [f"{word.title()} player" for word in ORDINALS[:count]] if count > 1 else ["The player"]


def is_chance(problem: Problem, state: Any) -> bool:
    """Whether chance is to move."""
    is_going = isinstance(problem, GeneralGame) and not problem.is_over(state)
    return is_going and problem.player(state) == CHANCE  # type: ignore[attr-defined]


def odds(game: Any, state: Any) -> tuple[list[Any], list[float]]:
    """What chance may do in `state`, and the probability of each."""
    moves = list(game.actions(state))
    if not overrides(game, "probability"):
        return moves, [1 / len(moves) for _ in moves]
    probabilities = [likelihood(game, state, move) for move in moves]
    check_total(state, sum(probabilities))
    return moves, probabilities
