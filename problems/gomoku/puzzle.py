"""Where games of gomoku come from, and how they are saved."""

from collections.abc import Iterable, Sequence
from typing import Self, get_args

from problems._reading import shown, whole_number
from problems._records import replay
from problems.gomoku import formats
from problems.gomoku.display import Display
from problems.gomoku.rules import MAX_SIZE, MIN_SIZE, Move, Rule
from searchkit import InputError, Savable, versioned


@versioned("gomoku", 1, derived=("surveyor", "start"))
class Gomoku(Display, Savable):
    """Five in a row, across, down or diagonally.

    It is a `Game`. A move is a (row, column), and Black, who is player 0, moves first. The game is
    too large to search to its end, so give a depth or a time limit.

        >>> from problems.gomoku import Gomoku
        >>> from searchkit import AlphaBeta, solve
        >>> game = Gomoku.parse("a1 a9 b1 c9 c1 e9 d1 g9")
        >>> game.label(solve(game, AlphaBeta(depth=1)).move)
        'e1'

    Args:
        size: The side of the board, from 5 to 20.
        rule: Under "freestyle" a row of six or more wins too; under "exactly-five" it does not.
        moves: The moves played so far.

    Raises:
        InputError: If the size or the rule is not one of those, or a move is not legal.
    """

    def __init__(
        self, size: int = 15, rule: Rule = "freestyle", moves: Iterable[Move] = ()
    ) -> None:
        if rule not in get_args(Rule):
            raise InputError(f"rule must be freestyle or exactly-five, not {shown(rule)}")
        super().__init__(whole_number("size", size, MIN_SIZE, MAX_SIZE), rule)
        self.played = tuple(moves)
        self.start = replay(self, self.start, self.played)

    def transcript(self, moves: Sequence[Move], suffix: str = "") -> str:
        write = formats.write_psq if suffix == ".psq" else formats.write_list
        return write(self.size, self.rule, (*self.played, *moves))

    def stated_options(self, text: str) -> set[str]:
        return formats.stated_in(text)

    def moves_played(self) -> tuple[dict[str, str], Sequence[Move]]:
        return {"size": str(self.size), "rule": self.rule}, self.played

    @classmethod
    def example(cls, *, size: int = 15, rule: Rule = "freestyle") -> Self:
        """An empty board."""
        return cls(size, rule)

    @classmethod
    def parse(cls, text: str, *, size: int | None = None, rule: Rule | None = None) -> Self:
        """Read a list of moves, such as `h8 i9`, or a `.psq` record."""
        return cls(*formats.read(text, size, rule))
