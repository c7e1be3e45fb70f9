"""Distances, tours with time windows, and a count with no strategy named."""

from importlib import import_module
from typing import Any

import numpy as np

import searchkit
from benchmarks.ours.puzzles import costs
from benchmarks.stopwatch import Work
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import count, distances, prepare, solve

_WARMING = 4
"""`prepare` is not for `distances`. So many runs give the optimised code time to arrive."""


def maze_distances(rows: list[str]) -> Work:
    """From a NumPy array to the number of distances and their sum."""
    walls = np.array([list(map(int, row)) for row in rows], dtype=np.uint8)

    def work() -> tuple[list[float], int]:
        reach = distances(Maze(walls, (1, 1), (1, 1)), engine="native")
        return [len(reach), sum(reach.values())], reach.stats.generated

    for _ in range(_WARMING):
        work()
    return work


def eight_puzzle() -> Work:
    """The nodes are the states that are stored."""
    puzzle = SlidingPuzzle([1, 2, 3, 4, 5, 6, 7, 8, 0], heuristic="manhattan")
    distances(puzzle, max_cost=1, engine="native")

    def work() -> tuple[int, int]:
        reach = distances(puzzle, engine="native")
        return len(reach), len(reach)

    return work


def time_windows(tours: list[Any], strategy: str) -> Work:
    kind = import_module("tests.samples.time_windows").TimeWindows
    problems, chosen = [kind(*tour) for tour in tours], getattr(searchkit, strategy)()
    for problem in problems:
        prepare(problem, chosen)

    def work() -> tuple[list[float | None], int]:
        results = [solve(problem, chosen, engine="native") for problem in problems]
        assert all(result.optimal for result in results)
        return costs(results)

    return work


def queens(n: int) -> Work:
    problem = Queens(n)
    prepare(problem)
    return lambda: (count(problem, engine="native"), None)
