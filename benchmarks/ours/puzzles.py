"""The shipped puzzles."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.stopwatch import Work
from problems.magic_square import MagicSquare
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from searchkit import (
    AStar,
    Backtracking,
    IDAStar,
    Permutations,
    Problem,
    Result,
    Stats,
    Strategy,
    count,
    prepare,
    solve,
)


def counted(problem: Problem, strategy: Strategy, **options: Any) -> tuple[int, int]:
    """The number of solutions, and of generated states."""
    reports: list[Stats] = []
    return count(problem, strategy, progress=reports.append, **options), reports[-1].generated


def costs(results: Iterable[Result]) -> tuple[list[float | None], int]:
    """The cost of each solution, and the generated states of all."""
    found, nodes = [], 0
    for result in results:
        found.append(None if result.solution is None else result.solution.cost)
        nodes += result.stats.generated
    return found, nodes


def warm(problem: Problem, strategy: Strategy | None, **options: Any) -> None:
    """Compile, if the options ask for the native engine."""
    if options.get("engine") == "native":
        prepare(problem, strategy)
        if options.get("workers", 1) > 1:
            solve(problem, strategy, node_limit=1, **options)


def queens(n: int, engine: str = "native", workers: int = 1, checkpoint: bool = False) -> Work:
    problem, strategy = Queens(n), Backtracking()
    warm(problem, strategy, engine=engine, workers=2 if checkpoint else workers)

    def work() -> tuple[int, int]:
        with TemporaryDirectory(dir=".") as folder:  # /tmp may be memory, which never syncs.
            file = Path(folder, "queens.db") if checkpoint else None
            return counted(problem, strategy, engine=engine, workers=workers, checkpoint=file)

    return (
        work if checkpoint else lambda: counted(problem, strategy, engine=engine, workers=workers)
    )


def unit_sizes(n: int, depth: int) -> Work:
    """The answer is the number of states below each way to place the first `depth` queens."""
    problem, strategy = Queens(n), Backtracking()
    prepare(problem, strategy)
    states = [problem.initial()]
    for _ in range(depth):
        states = [
            problem.result(state, move) for state in states for move in problem.actions(state)
        ]

    def work() -> tuple[list[int], int]:
        sizes = [counted(problem, strategy, start=state, engine="native")[1] for state in states]
        return sizes, sum(sizes)

    return work


def magic_squares(order: int) -> Work:
    prepare(MagicSquare(order), Permutations())
    return lambda: counted(MagicSquare(order), Permutations(), engine="native")


def sliding(
    boards: list[list[int]],
    goal: list[int],
    strategy: str,
    heuristic: Any = "manhattan",
    **options: Any,
) -> Work:
    puzzle = SlidingPuzzle(boards[0], goal, heuristic=heuristic)
    searcher = {"astar": AStar(), "idastar": IDAStar()}[strategy]
    starts = [puzzle.board(tiles) for tiles in boards]
    options.setdefault("engine", "native")
    warm(puzzle, searcher, **options)
    return lambda: costs(solve(puzzle, searcher, start=start, **options) for start in starts)


def sudokus(grids: list[str] | None) -> Work:
    """The answer is how many are solved. Without `grids` there are 95 seeded ones."""
    puzzles = [Sudoku.parse(g) for g in grids] if grids else list(map(Sudoku.random, range(95)))
    prepare(puzzles[0])

    def work() -> tuple[int, int]:
        found, nodes = costs(solve(puzzle, engine="native") for puzzle in puzzles)
        return len(found) - found.count(None), nodes

    return work
