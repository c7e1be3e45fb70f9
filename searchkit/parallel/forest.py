"""`MonteCarlo` on many cores: each worker grows a tree, and the visits at the roots are added."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from searchkit.errors import InputError
from searchkit.parallel.seeds import Report, side_by_side, width
from searchkit.results import GameResult, MoveStats, Reason
from searchkit.run import Run, Solver
from searchkit.strategies.games.monte_carlo import MonteCarlo
from searchkit.strategies.games.rules import rules_of
from searchkit.strategies.games.solver import Line


@dataclass(frozen=True)
class Forest(Solver):
    asked: MonteCarlo

    answer = "move"

    def run_solve(self, run: Run) -> GameResult:
        if run.request.options.checkpoint is not None:
            raise InputError("MonteCarlo takes no checkpoint")
        if not rules_of(run.unwatched).has_choice(run.unwatched, run.start):
            return self.asked.run_solve(run)
        is_compiled = run.engine.is_compiled(self.asked.kernel(run), run.start)
        reports = list(side_by_side(run, self._shares(width(run)), is_compiled))
        if trees := [each for each in reports if each.root_moves]:
            run.incumbent.keep(_joint_line(run, trees), math.inf)
        planned = Reason.TIME_LIMIT if self.asked.playouts is None else None
        reasons = (each.reason for each in reports if each.reason not in (None, planned))
        return self.asked.best_so_far(run, next(reasons, None))

    def _shares(self, size: int) -> list[MonteCarlo]:
        playouts, seed = self.asked.playouts, self.asked.seed
        size = min(size, playouts or size)
        return [
            replace(self.asked, seed=seed + place, playouts=playouts and (playouts + place) // size)
            for place in range(size)
        ]


def _joint_line(run: Run, trees: Sequence[Report]) -> Line:
    """The move with the most visits in all, and what follows it in a tree that favours it too."""
    game, start, rules = run.unwatched, run.start, rules_of(run.unwatched)
    players = len(trees[0].values)
    moves = [each.move for each in trees[0].root_moves]
    visits, scored = [0] * len(moves), [0] * len(moves)
    totals = [[0.0] * players for _ in moves]
    for tree in trees:
        for place, (move, count, value) in enumerate(tree.root_moves):
            if moves[place] != move and move in moves:  # Another process orders a set otherwise.
                place = moves.index(move)
            visits[place] += count
            if value is not None:
                scored[place] += count
                for player, mean in enumerate(rules.values_from(value, players) or ()):
                    totals[place][player] += mean * count
    means = [[total / max(n, 1) for total in row] for row, n in zip(totals, scored, strict=True)]
    player = rules.mover(game, start, players)
    best = max(range(len(moves)), key=lambda place: (visits[place], totals[place][player]))
    onward = next((tree.line[1:] for tree in trees if tree.line[0] == moves[best]), ())
    line = Line(run, [moves[best], *onward], means[best], 1 + len(onward), False)
    line.root_moves = tuple(
        MoveStats(move, visits[place], rules.value_from(means[place]) if scored[place] else None)
        for place, move in enumerate(moves)
    )
    return line
