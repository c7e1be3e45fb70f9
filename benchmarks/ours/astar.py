"""A* on the 15-puzzle: the loop that one would write by hand, and what memory holds."""

import heapq
import math
from contextlib import closing
from itertools import count
from typing import Any

from benchmarks.ours.puzzles import warm
from benchmarks.stopwatch import Work
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import AStar, Problem
from searchkit.planning import Search


def by_hand(boards: list[list[int]], goal: list[int]) -> Work:
    puzzle = SlidingPuzzle(boards[0], goal, heuristic="manhattan")
    return lambda: _astar(puzzle)


def _astar(problem: Problem) -> tuple[list[float], int]:
    """The textbook loop on heapq, with the ties of searchkit's and the same calls."""
    start, order, generated = problem.initial(), count(), 0
    best: dict[Any, tuple[float, Any, Any]] = {problem.key(start): (0, None, None)}
    frontier: list[Any] = [(problem.heuristic(start), 0, next(order), 0, start)]
    while frontier:
        _, _, _, spent, state = heapq.heappop(frontier)
        if spent > best[problem.key(state)][0]:
            continue
        if problem.is_goal(state):
            return [spent], generated
        for action in problem.actions(state):
            child = problem.result(state, action)
            generated += 1
            total, key = spent + problem.cost(state, action), problem.key(child)
            known = best.get(key)
            if known is None or total < known[0]:
                best[key] = total, state, action
                rest = problem.heuristic(child)
                heapq.heappush(frontier, (total + rest, rest, next(order), total, child))
    return [math.inf], generated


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
            machine: Any = run._machine  # No statistic counts the states that are stored.
            return str(reason), len(machine.kernel.tree.spent)

    return work
