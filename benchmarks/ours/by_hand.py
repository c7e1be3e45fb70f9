"""The loops that one would write without searchkit, beside its kernels on the same problem.

Each calls the methods that the kernel calls, breaks ties as it does, and keeps the way back. Its
answer is the least cost or the number of solutions, with the number of generated states.
"""

import heapq
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any

from benchmarks.ours.puzzles import costs, counted, warm
from benchmarks.ours.textbook import CASES
from benchmarks.stopwatch import Work
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import AStar, Backtracking, BreadthFirst, Problem, solve


def astar(problem: Problem) -> tuple[float, int]:
    start, order, generated = problem.initial(), count(), 0
    best: dict[Any, tuple[float, Any, Any]] = {problem.key(start): (0, None, None)}
    frontier: list[Any] = [(problem.heuristic(start), 0, next(order), 0, start)]
    while True:
        _, _, _, spent, state = heapq.heappop(frontier)
        if spent > best[problem.key(state)][0]:
            continue
        if problem.is_goal(state):
            return spent, generated
        for action in problem.actions(state):
            child = problem.result(state, action)
            generated += 1
            total, key = spent + problem.cost(state, action), problem.key(child)
            known = best.get(key)
            if known is None or total < known[0]:
                best[key] = total, state, action
                rest = problem.heuristic(child)
                heapq.heappush(frontier, (total + rest, rest, next(order), total, child))


def breadth_first(problem: Problem) -> tuple[float, int]:
    start, generated = problem.initial(), 0
    parents: dict[Any, Any] = {problem.key(start): None}
    queue = deque([start])
    while True:
        state = queue.popleft()
        for action in problem.actions(state):
            child = problem.result(state, action)
            generated += 1
            key = problem.key(child)
            if key not in parents:
                parents[key] = state, action
                if problem.is_goal(child):
                    steps = 0
                    while link := parents[problem.key(child)]:
                        child, steps = link[0], steps + 1
                    return steps, generated
                queue.append(child)


def backtracking(problem: Problem) -> tuple[float, int]:
    generated, on_path, acyclic = 0, {problem.key(problem.initial())}, problem.acyclic

    def below(state: Any) -> int:
        nonlocal generated
        total = 0
        for action in problem.actions(state):
            child = problem.result(state, action)
            generated += 1
            if problem.is_goal(child):
                total += 1
            elif acyclic:
                total += below(child)
            elif (key := problem.key(child)) not in on_path:
                on_path.add(key)
                total += below(child)
                on_path.remove(key)
        return total

    return below(problem.initial()), generated


LOOPS = {"astar": astar, "breadth-first": breadth_first, "backtracking": backtracking}
STRATEGIES = {"astar": AStar(), "breadth-first": BreadthFirst(), "backtracking": Backtracking()}
PROBLEMS: dict[str, Callable[[], Problem]] = {
    "15-puzzle": lambda: SlidingPuzzle(
        [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], range(16), heuristic="manhattan"
    ),
    "maze": lambda: Maze.random(1, rows=301, columns=301),
    "bit_queens": lambda: Queens(11),
    **{name: case.large for name, case in CASES.items()},
}


def loop(strategy: str, name: str) -> Work:
    problem = PROBLEMS[name]()
    return lambda: LOOPS[strategy](problem)


def kernel(strategy: str, name: str, engine: Any) -> Work:
    problem, searcher = PROBLEMS[name](), STRATEGIES[strategy]
    warm(problem, searcher, engine=engine)

    def work() -> tuple[float | None, int]:
        if strategy == "backtracking":
            return counted(problem, searcher, engine=engine)
        [cost], nodes = costs([solve(problem, searcher, engine=engine)])
        return cost, nodes

    return work
