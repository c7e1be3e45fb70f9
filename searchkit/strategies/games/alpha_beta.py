"""Alpha-beta: minimax without the moves that cannot matter."""

import math
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import cast

from searchkit.engines import Cache
from searchkit.errors import InputError, ProblemError, brief
from searchkit.problem import Game
from searchkit.run import Run, Stop
from searchkit.strategies.games.game_tree import ENDLESS
from searchkit.strategies.games.lookahead import Lookahead, is_limited, line_of, search_round
from searchkit.strategies.games.negamax import Negamax
from searchkit.strategies.games.selective import Selective
from searchkit.strategies.games.solver import Line
from searchkit.strategies.games.transpositions import DEFAULT_SIZE, Entry, TranspositionTable
from searchkit.strategies.games.values import above, below, for_both, side_of


@dataclass(frozen=True)
class AlphaBeta(Lookahead):
    """Pick a move by iterative deepening, with a transposition table and move ordering.

    At a given `depth` its move, value and line are those of `Minimax`. At a limit it returns the
    move of its last finished depth, and always a legal one. States with one `key` must have one
    value and one player to move.

    It needs a `Game`. Where it stops short of the end, it takes the game's `evaluate` for the
    score. The result is `optimal` only if the value is proved.

    Knuth and Moore, "An analysis of alpha-beta pruning", 1975.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import AlphaBeta, solve
        >>> result = solve(TicTacToe(), AlphaBeta())
        >>> result.value, result.optimal
        (0, True)

    Attributes:
        depth: How many moves to look ahead. With None it looks to the end of the game, or under a
            time or node limit as far as it gets.
        selective: Look deeper at promising and forcing moves, and less or not at all at the rest.
            It plays better in the same time, and its value is never `optimal`.
        table: A table to keep from move to move. Without one, each search has its own.
    """

    selective: bool = False
    table: TranspositionTable | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.selective, bool):
            raise InputError(f"selective must be True or False, not {brief(self.selective)}")
        if not isinstance(self.table, TranspositionTable | None):
            raise InputError(f"table must be a TranspositionTable(), not {brief(self.table)}")

    def _rounds(self, run: Run) -> Iterator[Line]:
        kind = Selective if self.selective else Negamax
        fixed = self.depth is not None and not self.selective
        with self._table_for(run, (kind, fixed)) as table:
            kernel = run.begin(kind(run, table, fixed))
            if cast(Game, run.problem).is_over(run.start):
                yield self.first_glance(run)
            elif self.selective:
                yield from self._select(run, kernel)
            elif self.depth or is_limited(run) or kernel.narrows:
                yield from self._deepen(run, kernel)
            elif kernel.bounded:
                yield from _bisect(run, kernel)
            else:
                search_round(run, kernel, ENDLESS)
                yield line_of(run, kernel, kernel.deepest)

    def _table_for(self, run: Run, kind: Hashable) -> AbstractContextManager[Cache[Entry]]:
        if self.table is None:
            return nullcontext(Cache(min(DEFAULT_SIZE, run.budget.memory_limit // 2)))
        return self.table._lend(run.problem, kind)

    def _select(self, run: Run, kernel: Negamax) -> Iterator[Line]:
        """Deepen, but waste no time on a forced move, nor the work of an unfinished round."""
        game = cast(Game, run.problem)
        forced = self.depth is None and len([*islice(game.candidates(run.start), 2)]) == 1
        depth = 0
        try:
            for line in self._deepen(run, kernel):
                line.proved, depth = False, line.depth
                yield line
                if forced:
                    return
        except Stop:
            if kernel.length:
                yield Line(run, kernel.line(), for_both(kernel.score), depth, False)
            raise


def _bisect(run: Run, kernel: Negamax) -> Iterator[Line]:
    """Close in on the game's value with null windows, then find the line that has it."""
    game = cast(Game, run.problem)
    side = side_of(game, run.start)
    bounds = game.value_bounds(run.start)
    least, most = sorted(side * bound for bound in bounds)
    while least < most:
        probe = _probe(least, most)
        kernel.aim((probe, 0), (probe, 1))
        search_round(run, kernel, ENDLESS)
        if side * kernel.score > probe:
            least = side * kernel.score
            yield Line(run, kernel.line(), for_both(kernel.score), 0, False)
        else:
            most = side * kernel.score
    kernel.aim(below((least, 0)), above((least, 0)))
    search_round(run, kernel, ENDLESS)
    if not least == most == side * kernel.score:
        raise ProblemError(
            f"the search contradicts value_bounds, which is {bounds!r} for {brief(run.start)}: "
            "in every state it must hold the score under best play, from player 0's side"
        )
    yield line_of(run, kernel, kernel.deepest)


def _probe(least: float, most: float) -> float:
    """A score to test, below `most`. A test far from 0 is cheap, so it leans that way."""
    if math.isinf(least) or math.isinf(most):
        return 0 if least <= 0 < most else least
    middle = (least + most) // 2
    middle = min(middle, -(-least // 2)) if middle <= 0 else max(middle, most // 2)
    return middle if least <= middle < most else least
