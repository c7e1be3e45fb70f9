"""What the strategies for a `GeneralGame` ask of it, checked."""

import math
from collections.abc import Iterator, Mapping, Set
from itertools import islice
from random import Random
from typing import Any, Final

from searchkit.errors import ProblemError, brief, no_moves, no_result
from searchkit.families import overrides
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.support.mutation import checked_result

_LONGEST_TRIAL = 10_000
_MOST_MOVES = 4096
_ROUNDING: Final = 1e-9


def headcount(game: Any, state: Any) -> int:
    """How many play: by the length of `estimates`, or else of the `scores` of a random game."""
    dice, seen, result = Random(0), 1, checked_result(game, state)
    for _ in range(_LONGEST_TRIAL):
        if game.is_over(state):
            return length_of("scores", state, game.scores(state))
        if overrides(game, "estimates"):
            return length_of("estimates", state, game.estimates(state))
        seen = max(seen, mover(game, state, 2**16) + 1)
        if not (moves := list(islice(game.actions(state), _MOST_MOVES))):
            raise no_moves(state)
        if (child := result(state, move := dice.choice(moves))) is None:
            raise no_result(state, move)
        state = child
    return seen


def length_of(name: str, state: Any, values: Any) -> int:
    if isinstance(values, Mapping | Set) or not hasattr(values, "__len__") or not len(values):
        raise ProblemError(
            f"{name}({brief(state)}) is {brief(values)}: return a tuple, with a number a player"
        )
    return len(values)


def mover(game: GeneralGame, state: Any, players: int) -> int:
    player = game.player(state)
    if player not in range(CHANCE, players):
        raise ProblemError(
            f"player({brief(state)}) is {player!r}: it must be searchkit.CHANCE, "
            "or the place of a player in scores(), counted from 0"
        )
    return int(player)


def worths(game: GeneralGame, state: Any, is_over: bool, players: int) -> Iterator[float]:
    """For each player, the score or else the estimate."""
    if not (is_over or overrides(game, "estimates")):
        for _ in range(players):
            yield 0.0
        return
    values = game.scores(state) if is_over else game.estimates(state)
    if len(values) != players or not all(-math.inf < value < math.inf for value in values):
        raise ProblemError(
            f"{'scores' if is_over else 'estimates'}({brief(state)}) is {brief(values)}: "
            f"it must have a finite number for each player, and they are {players}"
        )
    for player in range(players):
        yield float(values[player])


def likelihood(game: GeneralGame, state: Any, action: Any) -> float:
    probability = float(game.probability(state, action))
    if not probability >= 0:
        raise ProblemError(
            f"probability({brief(state)}, {brief(action)}) is {probability!r}: it must be 0 to 1"
        )
    return probability


def odds(game: Any, state: Any) -> tuple[list[Any], list[float]]:
    """What chance may do in `state`, and the probability of each."""
    moves = list(game.actions(state))
    if not overrides(game, "probability"):
        return moves, [1 / len(moves) for _ in moves]
    probabilities = [likelihood(game, state, move) for move in moves]
    check_total(state, sum(probabilities))
    return moves, probabilities


def check_total(state: Any, total: float) -> None:
    if abs(total - 1) > _ROUNDING:
        raise ProblemError(f"the probabilities in {brief(state)} add up to {total:.10g}, not to 1")
