"""What the strategies that search a game's tree in rounds have in common."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from searchkit.results import Reason
from searchkit.run import Run, Stop, require_whole
from searchkit.strategies.games.game_tree import GameTree
from searchkit.strategies.games.solver import GameSolver, Line, held_line
from searchkit.strategies.games.values import GUESSED, for_both


@dataclass(frozen=True)
class Lookahead(GameSolver):
    """A strategy that searches the game tree in rounds, and keeps the line of the deepest."""

    depth: int | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, least=1)

    def run_solutions(self, run: Run) -> Iterator[Line]:
        """With no `depth`, the time limit is the planned end, once a round is finished."""
        try:
            yield from self._rounds(run)
        except Stop as stop:
            held = held_line(run)
            if not (stop.reason is Reason.TIME_LIMIT and not self.depth and held and held.depth):
                raise

    def _rounds(self, run: Run) -> Iterator[Line]:
        """Ever better lines."""
        raise NotImplementedError

    def _deepen(self, run: Run, kernel: GameTree) -> Iterator[Line]:
        """Rounds of rising depth, until one meets no horizon or is as deep as was asked."""
        last = self.depth or math.inf
        depth = 1
        while True:
            search_round(run, kernel, depth)
            settled = not kernel.doubt & GUESSED
            yield line_of(run, kernel, (self.depth or depth) if settled else depth)
            if settled or depth == last:
                return
            # Only a narrow tree gets deep, and there single steps would take quadratic time.
            depth = int(min(depth + 1 + depth // 32, last))


def search_round(run: Run, kernel: GameTree, depth: int) -> None:
    kernel.depth = depth
    kernel.length = 0
    run.advance()


def line_of(run: Run, kernel: GameTree, depth: int) -> Line:
    """The line of a round that is finished."""
    states = kernel.passed.copy() or None
    return Line(run, kernel.line(), for_both(kernel.score), depth, not kernel.doubt, states)


def is_limited(run: Run) -> bool:
    """Whether the search may be cut short by design, and so should have a good move in hand."""
    return run.budget.time_limit < math.inf or run.request.options.node_limit is not None
