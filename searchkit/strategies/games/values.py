"""What a position is worth, and how far that can be trusted.

A value is a pair, compared as a pair: the game's own number, then a tie-break that is greater for
a quicker win and a slower loss. No value lies between `value` and `above(value)`, whatever the
game's scale, and that makes a null window.
"""

import math
from typing import Any, Final

from searchkit.errors import ProblemError, bad_number, brief
from searchkit.problem import Game

Value = tuple[float, int]

_FAR: Final = 2**30
LOWEST: Final[Value] = (-math.inf, -2 * _FAR)
HIGHEST: Final[Value] = (math.inf, 2 * _FAR)

# Doubts, as bits. A value without any is the game's true one.
GUESSED: Final = 1
"""It rests on `evaluate`, so a deeper search may change it."""
NARROWED: Final = 2
"""It rests on a list of moves that left some out."""


def side_of(game: Game, state: Any) -> int:
    """1 if player 0 is to move, and -1 if player 1 is."""
    player = game.player(state)
    if player != 0 and player != 1:
        raise ProblemError(
            f"player({brief(state)}) is {player!r}: it must be 0 or 1. "
            "For dice or more players, inherit from GeneralGame"
        )
    return 1 if player == 0 else -1


def outcome(game: Game, state: Any, ply: int, hurry: bool) -> Value:
    """The value to player 0 of a game that ended `ply` moves from the root."""
    score = game.score(state)
    if not score >= -math.inf:
        raise bad_number("score", score, state)
    if not hurry or score == 0:
        return score, 0
    return score, _FAR - ply if score > 0 else ply - _FAR


def guess(game: Game, state: Any) -> Value:
    """The value to player 0 of a game that is not searched further."""
    score = game.evaluate(state)
    if not score >= -math.inf:
        raise bad_number("evaluate", score, state)
    return score, 0


def signed(value: Value, side: int) -> Value:
    """`value` as it is for a `side` of 1, and from the other player's side for -1."""
    return value if side > 0 else (-value[0], -value[1])


def above(value: Value) -> Value:
    return value[0], value[1] + 1


def below(value: Value) -> Value:
    return value[0], value[1] - 1


def sooner(value: Value, plies: int) -> Value:
    """`value`, were the game to end so many `plies` sooner."""
    score, tie = value
    if tie == 0:
        return value
    return score, tie + plies if tie > 0 else tie - plies


def for_both(score: float) -> tuple[float, float]:
    """What a `score` is worth to player 0 and to player 1."""
    return plain(score), plain(0 - score)


def plain(score: float) -> float:
    """`score` as both engines report it: a whole number is an int."""
    return int(score) if isinstance(score, float) and score.is_integer() else score
