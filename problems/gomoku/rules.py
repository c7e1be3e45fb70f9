"""The rules of gomoku.

A move is a (row, column). Black, who is player 0, moves first. A position carries a survey of
what a stone would make on each empty cell, from which it is known when one makes five.
"""

from array import array
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Literal, NamedTuple

from problems.gomoku.patterns import Threat
from problems.gomoku.survey import Survey, Surveyor
from searchkit import Game, Validated

Move = tuple[int, int]
Rule = Literal["freestyle", "exactly-five"]

MIN_SIZE, MAX_SIZE = 5, 20
WIN = 1_000_000
"""A win scores this, less the stones on the board, so that a quicker one is better."""

# A random number for each cell and player. A position's key is that of its stones, xored.
_KEYS = array("q", map(Random(0).getrandbits, [62] * 2 * MAX_SIZE**2))


class Position(NamedTuple):
    cells: bytes
    """Row by row: 0 if empty, 1 for black and 2 for white."""
    player: int
    stones: int
    last: int
    """The cell of the last move, or -1."""
    won: bool
    key: int
    survey: Survey


class Rules(Game[Position, Move], Validated):
    """Five in a row, on an empty board whose side is `size`."""

    acyclic = True

    def __init__(self, size: int, rule: Rule) -> None:
        self.size = size
        self.rule = rule
        self.surveyor = Surveyor(size, exact=rule == "exactly-five")
        self.start = self.arrange({}, 0)

    def arrange(self, stones: Mapping[Move, int], player: int) -> Position:
        """The position with these players' stones, none of them in a five, and `player` to move."""
        cells, key = bytearray(self.size**2), player
        for (row, column), owner in stones.items():
            cells[row * self.size + column] = owner + 1
            key ^= _KEYS[2 * (row * self.size + column) + owner] << 1
        survey = self.surveyor.of(bytes(cells))
        return Position(bytes(cells), player, len(stones), -1, False, key, survey)

    def initial(self) -> Position:
        return self.start

    def why_invalid(self, position: Any) -> str | None:
        if not isinstance(position, Position):
            return "make one with arrange() or result()"
        cells = position.cells
        if len(cells) != self.size**2 or max(cells) > 2 or position.player not in (0, 1):
            return f"it is no position on a board of {self.size}×{self.size}"
        key = position.player
        for cell, stone in enumerate(cells):
            key ^= _KEYS[2 * cell + stone - 1] << 1 if stone else 0
        if (position.key, position.stones) != (key, len(cells) - cells.count(0)):
            return "its fields do not agree with its cells, so make one with arrange() or result()"
        if not position.won and position.survey != self.surveyor.of(cells):
            return f"it was made under another rule than {self.rule}"
        return None

    def player(self, position: Position) -> int:
        return position.player

    def actions(self, position: Position) -> Iterator[Move]:
        for cell, stone in enumerate(position.cells):
            if not stone:
                yield divmod(cell, self.size)

    def result(self, position: Position, move: Move) -> Position:
        cell, player = move[0] * self.size + move[1], position.player
        board = bytearray(position.cells)
        board[cell] = player + 1
        cells = bytes(board)
        return Position(
            cells=cells,
            player=1 - player,
            stones=position.stones + 1,
            last=cell,
            won=position.survey.threat(cell, player) == Threat.FIVE,
            key=position.key ^ _KEYS[2 * cell + player] << 1 ^ 1,
            survey=self.surveyor.update(position.survey, cells, cell),
        )

    def is_over(self, position: Position) -> bool:
        return position.won or position.stones == len(position.cells)

    def score(self, position: Position) -> int:
        win = WIN - position.stones if position.won else 0
        return win if position.player else -win

    def key(self, position: Position) -> int:
        return position.key
