"""What can be told of a Connect Four position without searching it, from the mover's side.

A threat is an empty cell that would give a player four in a row.
"""

from typing import NamedTuple

from problems.connect_four.bitboard import (
    BOARD,
    BOTTOM,
    COLUMN,
    HEIGHT,
    ODD_ROWS,
    STRIDE,
    WIDTH,
    completing,
    has_four,
    landing,
    playable,
)

CELLS = WIDTH * HEIGHT

_TURN = 3
"""Points for being the one to move, so that lines of odd and even length compare fairly."""
_CENTRE = COLUMN << 3 * STRIDE
_MIDDLE = (COLUMN << 2 * STRIDE | _CENTRE | COLUMN << 4 * STRIDE) & BOTTOM * 0b011110


class Position(NamedTuple):
    """Bitboards, in which "mine" belong to the player to move."""

    mine: int = 0
    taken: int = 0
    my_threats: int = 0
    their_threats: int = 0
    stones: int = 0
    lost: bool = False


def win_at(stone: int) -> int:
    """The score for winning with the game's `stone`th stone: 22 less the winner's stones."""
    return (CELLS + 2 - stone) // 2


def safe_cells(position: Position) -> int:
    """The moves after which the opponent cannot win at once."""
    cells = playable(position.taken)
    forced = cells & position.their_threats
    if forced & forced - 1:
        return 0
    return (forced or cells) & ~(position.their_threats >> 1)


def bounds(position: Position) -> tuple[int, int]:
    stones, open_cells = position.stones, playable(position.taken)
    if open_cells & position.my_threats:
        return win_at(stones + 1), win_at(stones + 1)
    if not safe_cells(position):
        return -win_at(stones + 2), -win_at(stones + 2)
    least, most = -max(0, win_at(stones + 4)), max(0, win_at(stones + 3))
    if not open_cells & ~ODD_ROWS:
        # The opponent can answer every move in the same column, and so claim the even rows.
        left_to_me = position.mine | ODD_ROWS & ~position.taken
        if not has_four(left_to_me):
            most = -1 if has_four(BOARD & ~left_to_me) else 0
    return min(least, most), most


def promise(position: Position, column: int) -> int:
    """A win comes first and a blunder last; between them, the more threats the better."""
    cell = landing(position.taken, column)
    if cell & position.my_threats:
        return 4 * CELLS
    if not cell & safe_cells(position):
        return -1
    threats = completing(position.mine | cell) & ~position.taken
    return threats.bit_count()


def outlook(position: Position) -> float:
    """A guess between -1 and 1, so that any win or loss outweighs it."""
    mine, taken, my_threats, their_threats, stones, _ = position
    # When the board fills up, the odd rows fall to the first player and the even to the second.
    my_rows = ~ODD_ROWS if stones & 1 else ODD_ROWS
    lead = _points(mine, my_threats, my_rows) - _points(taken ^ mine, their_threats, ~my_rows)
    return (lead + _TURN) / 1024


def _points(stones: int, threats: int, rows: int) -> int:
    central = (stones & _CENTRE).bit_count() + (stones & _MIDDLE).bit_count()
    return 2 * central + 4 * threats.bit_count() + 8 * (threats & rows).bit_count()
