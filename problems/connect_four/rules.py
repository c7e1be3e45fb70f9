"""The rules of Connect Four.

A move is a column from 0, and is written from 1. A win scores 22 less the winner's stones.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from problems._records import replay
from problems.connect_four import heuristics
from problems.connect_four.bitboard import HEIGHT, STRIDE, WIDTH, completing, landing, playable
from problems.connect_four.formats import chosen_position, read_moves
from problems.connect_four.heuristics import CELLS, Position
from searchkit import (
    AlphaBeta,
    Cell,
    Drawn,
    Game,
    Phrased,
    Savable,
    Strategy,
    TranspositionTable,
    Validated,
    versioned,
)

CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)


@versioned("connect-four", 1, derived=("_notes",))
class ConnectFour(Game[Position, int], Drawn, Phrased, Savable, Validated):
    """Drop stones into 7 columns of 6, to make four in a row.

    It is a `Game`. A move is a column from 0, though `parse` and `label` count from 1. A win scores
    22 less the number of the winner's stones, so a quicker win scores more.

        >>> from problems.connect_four import ConnectFour
        >>> from searchkit import AlphaBeta, solve
        >>> result = solve(ConnectFour([3, 0, 3, 0, 3, 1]), AlphaBeta(depth=2))
        >>> result.move, result.value
        (3, 18)

    Args:
        moves: The columns played so far.

    Raises:
        InputError: If a move is not legal.
    """

    acyclic = True

    def __init__(self, moves: Iterable[int] = ()) -> None:
        played = tuple(moves)
        self.start = replay(self, Position(), played)
        self.played = played
        self._notes: list[str] = []

    def describe(self) -> str:
        return "; ".join(self._notes)

    def initial(self) -> Position:
        return self.start

    def why_invalid(self, position: object) -> str | None:
        if not isinstance(position, Position):
            return "make one with ConnectFour(moves).initial()"
        mine, taken, bottom = position.mine, position.taken, playable(0)
        theirs, stones = taken ^ mine, taken.bit_count()
        if taken & ~(bottom * (2**HEIGHT - 1)) or (taken + bottom) & taken or mine & ~taken:
            return "a stone is off the board, or rests on nothing"
        my_lines, their_lines = completing(mine), completing(theirs)
        if mine.bit_count() != stones // 2 or my_lines & mine:
            return "the players have not moved in turn, or have gone on after a win"
        derived = my_lines & ~taken, their_lines & ~taken, stones, bool(their_lines & theirs)
        return None if position[2:] == derived else "its fields do not agree with its stones"

    def player(self, position: Position) -> int:
        return position.stones & 1

    def actions(self, position: Position) -> Iterator[int]:
        for column in CENTRE_FIRST:
            if landing(position.taken, column):
                yield column

    def result(self, position: Position, column: int) -> Position:
        mine, taken, my_threats, their_threats, stones, _ = position
        cell = landing(taken, column)
        return Position(
            mine=taken ^ mine,
            taken=taken | cell,
            my_threats=their_threats & ~cell,
            their_threats=completing(mine | cell) & ~(taken | cell),
            stones=stones + 1,
            lost=bool(cell & my_threats),
        )

    def is_over(self, position: Position) -> bool:
        return position.lost or position.stones == CELLS

    def score(self, position: Position) -> int:
        win = heuristics.win_at(position.stones) if position.lost else 0
        return win if self.player(position) else -win

    # What guides a search

    def key(self, position: Position) -> int:
        return position.mine + position.taken

    def evaluate(self, position: Position) -> float:
        lead = heuristics.outlook(position)
        return -lead if self.player(position) else lead

    def value_bounds(self, position: Position) -> tuple[int, int]:
        least, most = heuristics.bounds(position)
        return (-most, -least) if self.player(position) else (least, most)

    def priority(self, position: Position, column: int) -> int:
        return heuristics.promise(position, column)

    def is_threatened(self, position: Position) -> bool:
        return bool(playable(position.taken) & position.their_threats)

    def levels(self) -> Mapping[str, Strategy]:
        return {**super().levels(), "full": AlphaBeta(selective=True, table=TranspositionTable())}

    # What people see

    def players(self) -> tuple[str, str]:
        return "Black", "White"

    def label(self, column: int) -> str:
        return str(column + 1)

    def render(self, position: Position) -> str:
        symbols = {"point": ".", "black": "X", "white": "O"}
        rows = [" ".join(symbols[cell.kind] for cell in row) for row in self.picture(position)]
        return "\n".join([*rows, " ".join(map(self.label, range(WIDTH)))])

    def picture(self, position: Position) -> list[list[Cell]]:
        theirs = position.taken ^ position.mine
        black = theirs if self.player(position) else position.mine
        # A stone is in a four if three others complete it, or if it is under one that is.
        four = completing(theirs) & theirs
        top = theirs & theirs << 1 & theirs << 2 & theirs << 3
        four |= top >> 1 | top >> 2 | top >> 3

        def draw(row: int, column: int) -> Cell:
            cell = 1 << STRIDE * column + HEIGHT - 1 - row
            if not cell & position.taken:
                return Cell(kind="point", action=None if position.lost else column)
            return Cell(kind="black" if cell & black else "white", marked=bool(cell & four))

        return [[draw(row, column) for column in range(WIDTH)] for row in range(HEIGHT)]

    def transcript(self, moves: Sequence[int], suffix: str = "") -> str:
        return "".join(map(self.label, (*self.played, *moves))) + "\n"

    def phrase(self, position: Position, column: int) -> str:
        return f"column {self.label(column)}"

    def axes(self) -> tuple[Sequence[int], Sequence[int]]:
        return (), range(1, WIDTH + 1)

    def moves_played(self) -> tuple[dict[str, str], Sequence[int]]:
        return {}, self.played

    @classmethod
    def parse(cls, text: str, *, first: str | None = None, number: int | None = None) -> Self:
        """Read the columns played so far, from 1 to 7, such as `4453`; or the board as a grid.

        Args:
            first: The symbol of the side that began, where a grid does not show that.
            number: Which position to take from a text that holds several, from 1.
        """
        text, notes = chosen_position(text, number)
        game = cls(read_moves(text, first))
        game._notes = notes
        return game
