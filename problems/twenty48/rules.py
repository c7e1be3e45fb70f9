"""The rules of 2048, Gabriele Cirulli's game.

The player slides all the tiles one way, and equal ones that meet become their sum. Then chance
drops a tile into a gap. The game goes on past 2048, until nothing can slide.
"""

from array import array
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from problems._boards import value_cells
from problems._options import with_options, without_options
from problems._reading import numeral, whole_number
from problems.twenty48.formats import ranks_in, text_cells
from problems.twenty48.lines import Lines, packed, rank_at, tables, transposed
from searchkit import (
    CHANCE,
    Cell,
    Expectimax,
    GeneralGame,
    Playable,
    Savable,
    Strategy,
    Validated,
    versioned,
)

SLIDES = "left", "right", "up", "down"

_COLOURS = (
    *("#f3ece0", "#f0dfb4", "#fbbf82", "#fa9d63", "#fa8072", "#f4665c", "#f5e06e", "#f2cc38"),
    *("#b5dd62", "#6fd08c", "#4fd1d9", "#7ab4ff", "#b19cff", "#e58ef0", "#ff9ecb"),
)
"""Of the tiles 2, 4, 8 and so on."""


class Board(NamedTuple):
    """A state of `Twenty48`. Get one from the game's `initial` or `result`.

    >>> from problems.twenty48 import Twenty48
    >>> board = Twenty48.parse("2 2 . ./. . . ./. . . ./. . . 8").initial()
    >>> board.tiles[3], board.drops
    ([0, 0, 0, 8], 0)
    """

    rows: Lines
    drops: int
    """How many tiles chance has to drop before the player moves."""

    @property
    def tiles(self) -> list[list[int]]:
        """Row by row, with 0 for a gap."""
        return [[1 << rank_at(row, column) & ~1 for column in range(4)] for row in self.rows]


class Drop(NamedTuple):
    """A move of chance in `Twenty48`: a `tile`, 2 or 4, appears in an empty cell.

    >>> from problems.twenty48 import Drop, Twenty48
    >>> game = Twenty48()
    >>> game.result(game.initial(), Drop(tile=4, row=0, column=1)).tiles[0]
    [0, 4, 0, 0]
    """

    tile: int
    row: int
    column: int


Move = str | Drop


@versioned("2048", 1, derived=("_to_start", "_to_end", "_promise"))
class Twenty48(GeneralGame[Board, Move], Playable, Savable, Validated):
    """Slide and merge tiles on a 4×4 board, to make 2048 and more.

    It is a `GeneralGame` for one player. A state is a `Board`. The player's moves are "left",
    "right", "up" and "down", and a move of chance is a `Drop`.

        >>> from problems.twenty48 import Twenty48
        >>> game = Twenty48.parse("2 2 . ./. . . ./. . . ./. . . .")
        >>> game.result(game.initial(), "left").tiles[0]
        [4, 0, 0, 0]

    Args:
        tiles: Four rows of four, with 0 for a gap. By default the board is empty.
        drops: How many tiles chance drops first: by default two on an empty board, or else none.

    Raises:
        InputError: If the board is not four rows of four, or holds a number that is no tile.
    """

    acyclic = True

    def __init__(
        self, tiles: Sequence[Sequence[int]] | str | None = None, *, drops: int | None = None
    ) -> None:
        tiles = [[0] * 4] * 4 if tiles is None else tiles
        ranks = ranks_in(
            text_cells(tiles) if isinstance(tiles, str) else value_cells(tiles, "board")
        )
        if drops is None:
            drops = 0 if any(ranks) else 2
        rows = packed(ranks[:4]), packed(ranks[4:8]), packed(ranks[8:12]), packed(ranks[12:])
        self.board = Board(rows, whole_number("drops", drops, 0, min(ranks.count(0), 2)))
        self._to_start, self._to_end, self._promise = tables()

    def initial(self) -> Board:
        return self.board

    def why_invalid(self, board: Any) -> str | None:
        match board:
            case Board(tuple(rows), int(drops)) if len(rows) == 4:
                if all(isinstance(row, int) and 0 <= row < 2**16 for row in rows):
                    fits = drops == 0 or 0 < drops <= min(sum(1 for _ in _gaps(board)), 2)
                    return None if fits else "its drops must be 0 to 2, and no more than its gaps"
        return "make one with Twenty48(tiles).initial()"

    def player(self, board: Board) -> int:
        return CHANCE if board.drops else 0

    def actions(self, board: Board) -> Iterator[Move]:
        if board.drops:
            for row, column in _gaps(board):
                yield Drop(2, row, column)
                yield Drop(4, row, column)
        else:
            for slide in SLIDES:
                if self._slid(board.rows, slide) != board.rows:
                    yield slide

    def probability(self, board: Board, drop: Move) -> float:
        assert isinstance(drop, Drop)
        return (0.9 if drop.tile == 2 else 0.1) / sum(1 for _ in _gaps(board))

    def result(self, board: Board, move: Move) -> Board:
        if isinstance(move, str):
            return Board(self._slid(board.rows, move), 1)
        rows = list(board.rows)
        rows[move.row] |= move.tile // 2 << 4 * move.column
        return Board((rows[0], rows[1], rows[2], rows[3]), board.drops - 1)

    def is_over(self, board: Board) -> bool:
        rows = board.rows
        return not board.drops and all(self._slid(rows, slide) == rows for slide in SLIDES)

    def scores(self, board: Board) -> tuple[float]:
        """The sum of the tiles, which grows with every turn that the player lasts."""
        return (sum(1 << rank_at(row, at) & ~1 for row in board.rows for at in range(4)),)

    def estimates(self, board: Board) -> tuple[float]:
        """The score so far, and the promise of each row and column. So to go on beats to lose."""
        lines = board.rows + transposed(board.rows)
        return (self.scores(board)[0] + sum(self._promise[line] for line in lines),)

    def largest_tile(self, board: Board) -> int:
        return max(map(max, board.tiles))

    def _slid(self, rows: Lines, slide: str) -> Lines:
        table = self._to_start if slide in ("left", "up") else self._to_end
        if slide in ("left", "right"):
            return _looked_up(table, rows)
        return transposed(_looked_up(table, transposed(rows)))

    def default_strategy(self) -> Strategy:
        return Expectimax(depth=5)

    def describe(self) -> str:
        largest = self.largest_tile(self.board)
        return f"4×4; starts with tiles up to {largest}" if largest else "4×4; starts empty"

    def render(self, board: Board) -> str:
        width = len(str(self.largest_tile(board)))
        return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in board.tiles)

    def label(self, move: Move) -> str:
        return move if isinstance(move, str) else "{} at {},{}".format(*move)

    def picture(self, board: Board) -> list[list[Cell]]:
        return [[_cell(tile) for tile in row] for row in board.tiles]

    def points_scored(self, board: Board, move: Move) -> int:
        """As players count them: the sum of the tiles that a slide makes by merging."""
        if not isinstance(move, str):
            return 0
        return _merged_so_far(self.result(board, move)) - _merged_so_far(board)

    def file_text(self, board: Board) -> str:
        return with_options(self.render(board), drops=board.drops or None)

    @classmethod
    def example(cls) -> Self:
        return cls.random(0)

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """Read four rows of tiles, such as `2 2 . ./. 4 . ./. . . ./. . . 8`; 0 is a gap too."""
        text, stated = without_options(text, "drops")
        if "drops" not in stated:
            return cls(text)
        drops = numeral(stated["drops"])
        return cls(
            text, drops=whole_number("drops", stated["drops"] if drops is None else drops, 0, 2)
        )

    @classmethod
    def random(cls, seed: int, /) -> Self:
        """A new game, with its two tiles dropped."""
        random, tiles = Random(seed), [[0] * 4 for _ in range(4)]
        for cell in random.sample(range(16), 2):
            tiles[cell // 4][cell % 4] = 2 if random.random() < 0.9 else 4
        return cls(tiles)


def _cell(tile: int) -> Cell:
    if not tile:
        return Cell(kind="gap")
    return Cell(str(tile), "tile", colour=_COLOURS[tile.bit_length() - 2])


def _merged_so_far(board: Board) -> int:
    """The points that it takes to make these tiles out of twos."""
    return sum(tile * (tile.bit_length() - 2) for row in board.tiles for tile in row)


def _gaps(board: Board) -> Iterator[tuple[int, int]]:
    for row in range(4):
        for column in range(4):
            if not rank_at(board.rows[row], column):
                yield row, column


def _looked_up(table: "array[int]", lines: Lines) -> Lines:
    return table[lines[0]], table[lines[1]], table[lines[2]], table[lines[3]]
