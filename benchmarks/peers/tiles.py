"""A* with the Manhattan distance on sliding puzzles, in simpleai, aima3 and didppy."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

import math
from typing import Any

from benchmarks.stopwatch import Work

Board = tuple[int, ...]


class Rules:
    """The puzzle on tuples, with its moves and distances in tables. An action is a cell."""

    def __init__(self, goal: list[int]) -> None:
        side, cells = math.isqrt(len(goal)), range(len(goal))
        apart = [
            [abs(a // side - b // side) + abs(a % side - b % side) for b in cells] for a in cells
        ]
        self.neighbours = [[other for other in cells if apart[cell][other] == 1] for cell in cells]
        self.distances = [apart[goal.index(tile)] if tile else [0] * len(goal) for tile in cells]
        self.generated = 0

    def actions(self, board: Board) -> list[int]:
        return self.neighbours[board.index(0)]

    def result(self, board: Board, cell: int) -> Board:
        self.generated += 1
        tiles = list(board)
        tiles[board.index(0)], tiles[cell] = tiles[cell], 0
        return tuple(tiles)

    def heuristic(self, board: Board) -> int:
        return sum([self.distances[tile][cell] for cell, tile in enumerate(board)])


def simpleai(boards: list[list[int]], goal: list[int]) -> Work:
    from simpleai.search import SearchProblem, astar

    class Puzzle(Rules, SearchProblem):
        initial_state, solved = tuple(boards[0]), tuple(goal)

        def is_goal(self, board: Board) -> bool:
            return board == self.solved

    puzzle = Puzzle(goal)
    return lambda: ([astar(puzzle, graph_search=True).cost], puzzle.generated)


def aima3(boards: list[list[int]], goal: list[int]) -> Work:
    from aima3.search import Problem, astar_search

    class Puzzle(Rules, Problem):
        def h(self, node: Any) -> int:
            return self.heuristic(node.state)

    puzzle = Puzzle(goal)
    Problem.__init__(puzzle, tuple(boards[0]), tuple(goal))
    return lambda: ([astar_search(puzzle).path_cost], puzzle.generated)


def didppy(boards: list[list[int]], goal: list[int]) -> Work:
    """A variable for each cell, one for the blank, and the distance kept in the state."""
    import didppy as dp

    rules, start = Rules(goal), boards[0]
    model = dp.Model()
    kind = model.add_object_type(number=len(goal))
    tiles = [model.add_element_var(object_type=kind, target=tile) for tile in start]
    blank = model.add_element_var(object_type=kind, target=start.index(0))
    rest = model.add_int_var(target=rules.heuristic(tuple(start)))
    for cell, neighbours in enumerate(rules.neighbours):
        for other in neighbours:
            gains = model.add_int_table([row[cell] - row[other] for row in rules.distances])
            effects = [
                (tiles[cell], tiles[other]),
                (tiles[other], 0),
                (blank, other),
                (rest, rest + gains[tiles[other]]),
            ]
            cost, here = 1 + dp.IntExpr.state_cost(), [blank == cell]
            model.add_transition(
                dp.Transition(f"{cell} {other}", cost=cost, preconditions=here, effects=effects)
            )
    model.add_base_case([rest == 0])
    model.add_dual_bound(rest)

    def work() -> tuple[list[int], int]:
        solution = dp.CAASDy(model, quiet=True).search()
        assert solution.is_optimal
        return [solution.cost], solution.generated

    return work
