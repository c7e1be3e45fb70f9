"""The shapes and threats of every empty cell, kept up to date stone by stone.

A new stone changes only the cells within reach of it along its four lines. Cells are numbered
row by row, and hold 0, or the number of their stone's player plus 1.
"""

from array import array
from functools import cache
from itertools import product
from typing import NamedTuple

from problems.gomoku.patterns import FIVE, FREE, REACH, Threat, shape_table, threat_of
from problems.gomoku.weights import MOVING, URGENCY, WAITING, Weights

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

# The census counts each player's cells of three kinds, in nine bits each.
FOURS, WINS, FIVES = range(3)
_KINDS = dict.fromkeys(range(Threat.FOUR, Threat.WINNING), FOURS)
_KINDS |= {Threat.WINNING: WINS, Threat.FIVE: FIVES}
_COUNTED = [1 << 9 * _KINDS[threat] if threat in _KINDS else 0 for threat in range(16)]
_CENSUS = array("q", (black + (white << 27) for white in _COUNTED for black in _COUNTED))


class Survey(NamedTuple):
    """In each byte, the low four bits are about black and the high four about white."""

    shapes: bytes
    """Four for each cell, one for each direction."""
    threats: bytes
    census: int
    outlooks: tuple[int, int]
    """Black's lead in points if black is to move, and if white is."""

    def threat(self, cell: int, player: int) -> int:
        return self.threats[cell] >> 4 if player else self.threats[cell] & 15

    def number_of(self, kind: int, player: int) -> int:
        return (self.census >> 27 if player else self.census) >> 9 * kind & 511


class Surveyor:
    """The tables for one size of board and one rule."""

    def __init__(
        self, size: int, exact: bool, moving: Weights = MOVING, waiting: Weights = WAITING
    ) -> None:
        self.size = size
        self.reach = REACH if exact else REACH - 1
        self.behind = (4**self.reach - 1) * 4 ** (REACH - self.reach)
        self.ahead = (4**self.reach - 1) * 4**REACH
        """With `behind`: the bits of an index into `shapes` that matter under this rule."""
        self.steps = array("b", (down * size + right for down, right in DIRECTIONS))
        self.room = _room(size, 2 * self.reach)
        self.shapes = shape_table(exact)
        self.threats = _threat_table()
        self.turn = moving.turn
        self.moving = _points_table(moving)
        self.waiting = _points_table(waiting)
        self.urgency = _points_table(URGENCY)

    def of(self, cells: bytes) -> Survey:
        """The survey of a whole board."""
        survey = Survey(bytes(4 * len(cells)), bytes(len(cells)), 0, (self.turn, -self.turn))
        for cell in range(len(cells)):
            survey = self.update(survey, cells, cell)
        return survey

    def update(self, survey: Survey, cells: bytes, cell: int) -> Survey:
        """The survey of `cells`, given that of a board which differs from it only at `cell`."""
        shapes, threats = bytearray(survey.shapes), bytearray(survey.threats)
        census, (black_moves, white_moves) = survey.census, survey.outlooks
        moving, waiting = self.moving, self.waiting
        for direction in range(4):
            step = self.steps[direction]
            before, after = self.room[8 * cell + direction], self.room[8 * cell + 4 + direction]
            line = 0
            for offset in range(after, -before - 1, -1):
                line = (line & 2**42 - 1) << 2 | FREE ^ cells[cell + offset * step]
            line <<= 2 * (2 * REACH - before)
            for offset in range(-min(before, self.reach), min(after, self.reach) + 1):
                near, window = cell + offset * step, line >> 2 * (REACH + offset)
                empty = window >> 2 * REACH & 3 == FREE
                shape = self.shapes[window & self.behind | window >> 2 & self.ahead] if empty else 0
                if shape == shapes[4 * near + direction]:
                    continue
                old_black, old_white = codes(shapes, near)
                shapes[4 * near + direction] = shape
                black, white = codes(shapes, near)
                black_moves += moving[black] - moving[old_black]
                black_moves -= waiting[white] - waiting[old_white]
                white_moves += waiting[black] - waiting[old_black]
                white_moves -= moving[white] - moving[old_white]
                threat = self.threats[black] | self.threats[white] << 4
                if threat != threats[near]:
                    census += _CENSUS[threat] - _CENSUS[threats[near]]
                    threats[near] = threat
        return Survey(bytes(shapes), bytes(threats), census, (black_moves, white_moves))

    def priority(self, survey: Survey, cell: int, player: int) -> int:
        """What a stone on `cell` makes for `player`, and a little less, what it spoils."""
        black, white = codes(survey.shapes, cell)
        mine, theirs = (white, black) if player else (black, white)
        return 3 * self.urgency[mine] + 2 * self.urgency[theirs]


def codes(shapes: bytes | bytearray, cell: int) -> tuple[int, int]:
    """Black's four shapes at `cell` as the hexadecimal digits of one number, and white's."""
    low = shapes[4 * cell] | shapes[4 * cell + 1] << 8
    high = shapes[4 * cell + 2] | shapes[4 * cell + 3] << 8
    return low & 0x0F0F | (high & 0x0F0F) << 4, high & 0xF0F0 | low >> 4 & 0x0F0F


@cache
def _room(size: int, most: int) -> bytes:
    """For each cell, how many lie before it in each direction, and then how many after it."""

    def distance(start: int, step: int) -> int:
        return most if step == 0 else min(most, size - 1 - start if step > 0 else start)

    return bytes(
        min(distance(row, sign * down), distance(column, sign * right))
        for row, column in product(range(size), repeat=2)
        for sign in (-1, 1)
        for down, right in DIRECTIONS
    )


@cache
def _combinations() -> dict[int, tuple[tuple[int, ...], int]]:
    """The shapes and the threat that each of the `codes` stands for."""
    return {
        a | b << 4 | c << 8 | d << 12: ((a, b, c, d), threat_of((a, b, c, d)))
        for a, b, c, d in product(range(FIVE + 1), repeat=4)
    }


@cache
def _threat_table() -> bytes:
    table = bytearray(2**16)
    for code, (_, threat) in _combinations().items():
        table[code] = threat
    return bytes(table)


@cache
def _points_table(weights: Weights) -> "array[int]":
    table = array("h", [0]) * 2**16
    for code, (shapes, threat) in _combinations().items():
        table[code] = sum(map(weights.shapes.__getitem__, shapes)) + weights.threats[threat]
    return table
