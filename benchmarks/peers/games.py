"""Connect Four in bitbully and easyAI."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from benchmarks.bitboard import FULL, has_four, open_columns
from benchmarks.stopwatch import Work


def bitbully(openings: list[str]) -> Work:
    """MTD(f) with no opening book. Its table is made beforehand, and serves the whole set."""
    from bitbully import BitBully, Board

    solver = BitBully(opening_book=None)
    boards = [Board([int(digit) - 1 for digit in moves]) for moves in openings]
    return lambda: ([solver.mtdf(board) for board in boards], solver.get_node_counter())


def easyai(openings: list[str], depth: int) -> Work:
    """Negamax with `unmake_move` and no table, which is its most nodes a second."""
    from easyAI import Negamax, TwoPlayerGame

    class PlainFour(TwoPlayerGame):
        def __init__(self, moves: str) -> None:
            self.current_player = 1
            self.last = self.taken = 0
            self.made = -len(moves)
            for digit in moves:
                self.make_move(int(digit) - 1)

        def possible_moves(self) -> list[int]:
            return open_columns(self.taken)

        def make_move(self, column: int) -> None:
            self.made += 1
            self.taken |= self.taken + (1 << 7 * column)
            self.last ^= self.taken

        def unmake_move(self, column: int) -> None:
            self.last ^= self.taken
            self.taken ^= (self.taken + (1 << 7 * column) & ~self.taken) >> 1

        def is_over(self) -> bool:
            return has_four(self.last) or self.taken == FULL

        def scoring(self) -> int:
            return -1 if has_four(self.last) else 0

    def work() -> tuple[list[int], int]:
        games, values = [PlainFour(moves) for moves in openings], []
        for game in games:
            search = Negamax(depth)
            search(game)
            values.append(round(search.alpha))
        return values, sum(game.made for game in games)

    return work
