"""What all strategies that pick a move have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from searchkit.errors import StrategyError
from searchkit.problem import Game, Problem
from searchkit.results import GameResult, MoveStats, Reason, Solution, Status
from searchkit.run import Run, Solver, Stop, Verb
from searchkit.run.answers import detached
from searchkit.strategies.games.rules import rules_of
from searchkit.strategy import GameStrategy, Strategy


class Line(Solution):
    """The expected play, and what is known of it. `values` has one for each player, or none."""

    def __init__(
        self,
        run: Run,
        moves: list[Any],
        values: Sequence[float],
        depth: int,
        proved: bool,
        states: Sequence[Any] | None = None,
    ) -> None:
        super().__init__(run.unwatched, run.start, moves, _states=states)
        self.values = tuple(values)
        self.depth = depth
        self.proved = proved
        self.effort = depth
        """Of two lines of one search, the one with more is the better founded."""
        self.root_moves: tuple[MoveStats, ...] = ()


class GameSolver(Solver, GameStrategy):
    """A strategy whose `run_solve` returns a `GameResult`."""

    families: ClassVar[tuple[type, ...]] = (Game,)
    answer = "move"

    def choose(self, game: Any, state: Any) -> Iterator[tuple[Any, Any]]:
        from searchkit.delegating import choices

        return choices(self, game, state)

    def search(self, problem: Problem, start: Any) -> Iterator[Any]:
        raise StrategyError(f"{type(self).__name__} picks a move: call its choose(game, state)")

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return None if verb == "solve" else f"picks a move, so it cannot do {verb}()"

    def run_solutions(self, run: Run) -> Iterator[Line]:
        """Ever better lines."""
        raise NotImplementedError

    def run_solve(self, run: Run) -> GameResult:
        try:
            for number, line in enumerate(self.run_solutions(run)):
                held = held_line(run)
                if held is None or line.proved or line.effort >= held.effort:
                    run.incumbent.keep(line, number)
        except Stop as stop:
            return self.best_so_far(run, stop.reason)
        return self.best_so_far(run)

    def best_so_far(self, run: Run, reason: Reason | None = None) -> GameResult:
        line = held_line(run) or self.first_glance(run)
        reason = None if line.proved else reason
        return GameResult(
            status=Status.STOPPED if reason else Status.SOLVED,
            solution=detached(line),
            optimal=line.proved,
            reason=reason,
            strategy=self._asked(),
            stats=run.stats(),
            move=line.actions[0] if line.actions else None,
            value=line.values[0] if line.values else None,
            line=line.actions,
            depth=line.depth,
            values=line.values,
            root_moves=line.root_moves,
            _problem=run.unwatched,
        )

    def first_glance(self, run: Run) -> Line:
        """A legal move, for a search that was stopped before it had one."""
        game: Any = run.unwatched
        moves, values = rules_of(game).glance(game, run.start)
        return Line(run, moves, values, 0, bool(game.is_over(run.start)))

    def _asked(self) -> Strategy:
        return self


def held_line(run: Run) -> Line | None:
    """The best so far, which outlasts a change of engine."""
    line = run.incumbent.solution
    return line if isinstance(line, Line) else None
