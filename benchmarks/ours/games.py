"""Connect Four: the shipped solver, and a plain game to set beside easyAI."""

from functools import reduce

from benchmarks.bitboard import FULL, has_four, open_columns
from benchmarks.stopwatch import Work
from problems.connect_four import ConnectFour
from searchkit import AlphaBeta, Game, TranspositionTable, prepare, solve

Position = tuple[int, int]
"""The stones of the player who moved last, and all the stones."""


def exact_scores(openings: list[str]) -> Work:
    """Each score is for the side to move. One table serves the whole set, as the peer's does."""
    game, strategy = ConnectFour(), AlphaBeta(table=TranspositionTable())
    starts = [ConnectFour.parse(moves).initial() for moves in openings]
    prepare(game, strategy)

    def work() -> tuple[list[float], int]:
        scores, nodes = [], 0
        for start in starts:
            result = solve(game, strategy, start=start, engine="native")
            scores.append(-result.value if game.player(start) else result.value)
            nodes += result.stats.generated
        return scores, nodes

    return work


class PlainFour(Game[Position, int]):
    acyclic = True

    def initial(self) -> Position:
        return 0, 0

    def player(self, position: Position) -> int:
        return position[1].bit_count() & 1

    def actions(self, position: Position) -> list[int]:
        return open_columns(position[1])

    def result(self, position: Position, column: int) -> Position:
        last, taken = position
        more = taken | taken + (1 << 7 * column)
        return last ^ more, more

    def is_over(self, position: Position) -> bool:
        return has_four(position[0]) or position[1] == FULL

    def score(self, position: Position) -> int:
        if not has_four(position[0]):
            return 0
        return 1 if self.player(position) else -1


def fixed_depth(openings: list[str], depth: int) -> Work:
    """The answer is who wins each position within `depth` moves. The first player is to move."""
    game, strategy = PlainFour(), AlphaBeta(depth=depth)
    plays = [[int(digit) - 1 for digit in moves] for moves in openings]
    starts = [reduce(game.result, play, game.initial()) for play in plays]
    prepare(game, strategy)

    def work() -> tuple[list[float], int]:
        results = [solve(game, strategy, start=start, engine="native") for start in starts]
        return [result.value for result in results], sum(r.stats.generated for r in results)

    return work
