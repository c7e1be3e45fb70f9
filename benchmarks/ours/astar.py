"""A* on the 15-puzzle, to see what memory holds."""

from contextlib import closing
from typing import Any

from benchmarks.ours.puzzles import warm
from benchmarks.stopwatch import Work
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import AStar
from searchkit.planning import Search


def fill(**limit: Any) -> Work:
    """Search a board that is far out of reach. The answer is why it stopped; nodes are stored."""
    puzzle = SlidingPuzzle(
        [0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], heuristic="manhattan"
    )
    warm(puzzle, AStar(), engine="native")

    def work() -> tuple[str, int]:
        options: Any = {"engine": "native", **limit}
        search = Search(puzzle, AStar(), "solve", options)
        with closing(search.run) as run:
            reason = search.solver.run_solve(run).reason
            machine: Any = run.machine  # No statistic counts the states that are stored.
            return str(reason), len(machine.kernel.tree.spent)

    return work
