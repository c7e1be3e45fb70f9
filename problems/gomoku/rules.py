"""The rules of gomoku.

A move is a (row, column). Black, who is player 0, moves first. A position carries a survey of
what a stone would make on each empty cell, from which it is known when one makes five.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

from problems._reading import whole_number
from problems._records import replay
from problems.gomoku import display, records, threats
from problems.gomoku.patterns import Threat
from problems.gomoku.records import MAX_SIZE, MIN_SIZE, Move, Rule
from problems.gomoku.survey import FIVES, Survey, Surveyor
from searchkit import AlphaBeta, Cell, Game, Strategy, TranspositionTable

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


class Gomoku(Game[Position, Move]):
    """Five in a row, across, down or diagonally.

    Args:
        size: The side of the board, from 5 to 20.
        rule: Under "freestyle" a row of six or more wins too; under "exactly-five" it does not.
        moves: The moves played so far.
    """

    __shipped__ = "gomoku", 1, ("surveyor", "start")
    acyclic = True

    def __init__(
        self, size: int = 15, rule: Rule = "freestyle", moves: Iterable[Move] = ()
    ) -> None:
        self.size = whole_number("size", size, MIN_SIZE, MAX_SIZE)
        self.rule = records.checked_rule(rule)
        self.surveyor = Surveyor(self.size, exact=rule == "exactly-five")
        self.played = tuple(moves)
        self.start = replay(self, self.arrange({}, 0), self.played)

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
        win = threats.WIN - position.stones if position.won else 0
        return win if position.player else -win

    # What guides a search

    def key(self, position: Position) -> int:
        return position.key

    def evaluate(self, position: Position) -> int:
        least, most = self.value_bounds(position)
        if_black_moves, if_white_moves = position.survey.outlooks
        return least if least == most else if_white_moves if position.player else if_black_moves

    def value_bounds(self, position: Position) -> tuple[int, int]:
        least, most = threats.bounds(position.survey, position.player, position.stones)
        return (-most, -least) if position.player else (least, most)

    def candidates(self, position: Position) -> Iterator[Move]:
        found = False
        for cell in threats.worth_searching(
            position.survey, position.player, position.stones, self.size
        ):
            found = True
            yield divmod(cell, self.size)
        if not position.stones:
            yield self.size // 2, self.size // 2
        elif not found:
            yield from self.actions(position)

    def priority(self, position: Position, move: Move) -> int:
        cell = move[0] * self.size + move[1]
        return self.surveyor.priority(position.survey, cell, position.player)

    def forcing(self, position: Position) -> Iterator[Move]:
        for cell in threats.fours(position.survey, position.player):
            yield divmod(cell, self.size)

    def is_threatened(self, position: Position) -> bool:
        return position.survey.number_of(FIVES, 1 - position.player) > 0

    def default_strategy(self) -> Strategy:
        return AlphaBeta(depth=6, selective=True)

    def levels(self) -> Mapping[str, Strategy]:
        return {
            "beginner": AlphaBeta(depth=1),
            "easy": AlphaBeta(depth=2),
            "medium": AlphaBeta(depth=4),
            "hard": AlphaBeta(depth=6, selective=True),
            "full": AlphaBeta(selective=True, table=TranspositionTable()),
        }

    # What people see

    def players(self) -> tuple[str, str]:
        return "Black", "White"

    def describe(self) -> str:
        return f"{self.size}×{self.size}, {self.rule}"

    def label(self, move: Move) -> str:
        return records.name(move, self.size)

    def render(self, position: Position) -> str:
        return display.text(self.picture(position))

    def picture(self, position: Position) -> list[list[Cell]]:
        five = position.won and display.five(position.cells, position.last, self.rule)
        return display.picture(position.cells, five or {position.last}, not position.won)

    def transcript(self, moves: Sequence[Move], suffix: str = "") -> str:
        record = records.Record(self.size, self.rule, (*self.played, *moves))
        return records.write_psq(record) if suffix == ".psq" else records.write_list(record)

    @classmethod
    def example(cls, *, size: int = 15, rule: Rule = "freestyle") -> Self:
        """An empty board."""
        return cls(size, rule)

    @classmethod
    def parse(cls, text: str, *, size: int | None = None, rule: Rule | None = None) -> Self:
        """Read a list of moves, such as `h8 i9`, or a `.psq` record."""
        return cls(*records.read(text, size, rule))
