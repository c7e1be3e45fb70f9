"""A* on grids."""

from pathlib import Path

import numpy as np

from benchmarks.ours.puzzles import costs
from benchmarks.stopwatch import Work
from problems.maze import Maze
from searchkit import AStar, prepare, solve


def corner_to_corner(rows: list[str]) -> Work:
    """From a NumPy array to the path, so the set-up of the maze is timed too."""
    walls = np.array([list(map(int, row)) for row in rows], dtype=np.uint8)
    start, goal = (1, 1), (len(rows) - 2, len(rows) - 2)
    prepare(Maze(walls, start, goal), AStar())

    def work() -> tuple[int, int]:
        result = solve(Maze(walls, start, goal), AStar(), engine="native")
        assert result.solution is not None
        return len(result.solution.actions), result.stats.generated

    return work


def short_queries(side: int) -> Work:
    """The same 100 queries of 20 steps, in a corner of an open square map."""
    maze = Maze(np.zeros((side, side), dtype=np.uint8), (0, 0), (1, 1))
    prepare(maze, AStar())
    ends = [((row, column), (row + 10, column + 10)) for row in range(10) for column in range(10)]
    return lambda: costs(solve(maze.between(*pair), AStar(), engine="native") for pair in ends)


def scenarios(files: list[str], every: int) -> Work:
    """The answer is how many Moving AI scenarios get their published length, and of how many."""
    queries, lengths = [], []
    for file in map(Path, files):
        maze = Maze.load(file, scenario=1)
        prepare(maze, AStar())
        for line in file.read_text().strip().splitlines()[1::every]:
            *_, x, y, to_x, to_y, length = line.split()
            queries.append(maze.between((int(y), int(x)), (int(to_y), int(to_x))))
            lengths.append(float(length))

    def work() -> tuple[list[int], int]:
        found, nodes = costs(solve(query, AStar(), engine="native") for query in queries)
        pairs = zip(found, lengths, strict=True)
        right = sum(cost is not None and abs(cost - length) <= 0.01 for cost, length in pairs)
        return [right, len(lengths)], nodes

    return work
