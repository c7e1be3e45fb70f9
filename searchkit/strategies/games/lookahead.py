"""What the strategies that pick a move have in common."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, cast

from searchkit.errors import no_moves
from searchkit.families.general_game import CHANCE
from searchkit.problem import Game, Problem
from searchkit.results import GameResult, Reason, Solution, Status
from searchkit.run import Run, Solver, Stop, Verb, require_whole
from searchkit.run.answers import detached
from searchkit.strategies.games.chance import headcount, worths
from searchkit.strategies.games.game_tree import GameTree
from searchkit.strategies.games.values import GUESSED, guess, outcome, plain

_MOST_GLANCED = 4096
"""The search may have been stopped because there are too many moves to list."""


class GameSolver(Solver):
    """A strategy whose `run_solve` returns a `GameResult`."""

    families: ClassVar[tuple[type, ...]] = (Game,)
    picks_move = True
    finds_paths = False

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return None if verb == "solve" else f"picks a move, so it cannot do {verb}()"

    def _result(self, run: Run, line: "Line", reason: Reason | None) -> GameResult:
        detached(line)
        return GameResult(
            status=Status.STOPPED if reason else Status.SOLVED,
            solution=line,
            optimal=line.proved,
            reason=reason,
            strategy=self,
            stats=run.stats(),
            move=line.actions[0] if line.actions else None,
            value=line.values[0],
            line=line.actions,
            depth=line.depth,
            values=line.values,
        )


class Line(Solution):
    """The expected play, and what is known of it."""

    def __init__(
        self,
        run: Run,
        moves: list[Any],
        worth: float | list[float],
        depth: int,
        proved: bool,
        states: Sequence[Any] | None = None,
    ) -> None:
        """`worth` is to each player, or in a `Game` to player 0."""
        super().__init__(run.unwatched, run.start, moves, _states=states)
        self.values = tuple(worth) if isinstance(worth, list) else (worth, 0 - worth)
        self.depth = depth
        self.proved = proved


@dataclass(frozen=True)
class Lookahead(GameSolver):
    """A strategy that searches the game tree in rounds, and keeps the line of the deepest."""

    depth: int | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, least=1)

    def _kernel(self, run: Run) -> AbstractContextManager[GameTree]:
        raise NotImplementedError

    def _lines(self, run: Run, kernel: Any) -> Iterator[Line]:
        """Ever better lines for a game that is not over."""
        raise NotImplementedError

    def _first_glance(self, run: Run) -> Line:
        return first_glance(run)

    def _rounds(self, run: Run) -> Iterator[Line]:
        game = cast(Game, run.problem)
        with self._kernel(run) as fresh:
            kernel = run.begin(fresh)
            if game.is_over(run.start):
                yield Line(run, [], outcome(game, run.start, 0, False)[0], 0, True)
            else:
                yield from self._lines(run, kernel)

    def run_solve(self, run: Run) -> GameResult:
        reason = None
        try:
            for line in self._rounds(run):
                if line.proved or line.depth >= _held(run):
                    run.incumbent.keep(line)
        except Stop as stop:
            if not (stop.reason is Reason.TIME_LIMIT and self.depth is None and _held(run)):
                reason = stop.reason
        held = run.incumbent.solution
        line = held if isinstance(held, Line) else self._first_glance(run)
        line.values = tuple(map(plain, line.values))
        return self._result(run, line, reason)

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
    return Line(run, kernel.line(), kernel.score, depth, not kernel.doubt, states)


def is_limited(run: Run) -> bool:
    """Whether the search may be cut short by design, and so should have a good move in hand."""
    return run.budget.time_limit < math.inf or run.request.options.node_limit is not None


def _held(run: Run) -> int:
    """The depth of the line that is in hand."""
    line = run.incumbent.solution
    return line.depth if isinstance(line, Line) else 0


def first_glance(run: Run) -> Line:
    """A legal move, for a search that was stopped before it had one."""
    game: Any = run.problem
    start = run.start
    if game.is_over(start):
        return Line(run, [], game.score(start), 0, True)
    moves = list(islice(game.candidates(start), _MOST_GLANCED))
    moves = moves or _first_moves(game.actions(start), start)
    move = max(moves, key=lambda move: game.priority(start, move))
    return Line(run, [move], guess(game, start)[0], 0, False)


def general_first_glance(run: Run) -> Line:
    """`first_glance`, in a `GeneralGame`."""
    game: Any = run.problem
    start, is_over = run.start, game.is_over(run.start)
    has_choice = not is_over and game.player(start) != CHANCE
    moves = _first_moves(game.actions(start), start) if has_choice else []
    values = list(worths(game, start, is_over, headcount(run.unwatched, start)))
    return Line(run, moves[:1], values, 0, is_over)


def _first_moves(actions: Iterable[Any], state: Any) -> list[Any]:
    if not (moves := list(islice(actions, _MOST_GLANCED))):
        raise no_moves(state)
    return moves
