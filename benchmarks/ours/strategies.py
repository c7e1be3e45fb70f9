"""Users' strategies, problems from functions, paths in order of cost, and matches."""

from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from typing import Any

import searchkit as sk
from benchmarks.stopwatch import Work
from problems.connect_four import ConnectFour
from problems.graph import Graph
from problems.sliding_puzzle import SlidingPuzzle
from searchkit.testing import check_strategy

Board = tuple[int, ...]
_GOAL = 1, 2, 3, 4, 5, 6, 7, 8, 0
_HARDEST: Board = 8, 6, 7, 2, 5, 4, 3, 0, 1
_BESIDE = (1, 3), (0, 2, 4), (1, 5), (0, 4, 6), (1, 3, 5, 7), (2, 4, 8), (3, 7), (4, 6, 8), (5, 7)


class WrappedAStar(sk.Strategy):
    def search(self, problem: sk.Problem, start: Any) -> Iterator[Any]:
        yield from sk.AStar().search(problem, start)


class WrappedAlphaBeta(sk.GameStrategy):
    def choose(self, game: Any, state: Any) -> Iterator[tuple[Any, Any]]:
        yield from sk.AlphaBeta(depth=12).choose(game, state)


def _solving(problem: Any, strategy: Any, engine: Any = "native") -> Work:
    if engine == "native":
        sk.prepare(problem, strategy)

    def work() -> tuple[Any, int]:
        result = sk.solve(problem, strategy, engine=engine)
        return [getattr(result, "value", result.cost), result.stats.expanded], result.stats.expanded

    return work


def astar(boards: list[list[int]], goal: list[int], is_wrapped: bool) -> Work:
    puzzle = SlidingPuzzle(boards[0], goal, heuristic="manhattan")
    return _solving(puzzle, WrappedAStar() if is_wrapped else sk.AStar())


def alpha_beta(is_wrapped: bool) -> Work:
    return _solving(ConnectFour(), WrappedAlphaBeta() if is_wrapped else sk.AlphaBeta(depth=12))


def _slid(board: Board, place: int) -> Board:
    tiles = list(board)
    tiles[board.index(0)], tiles[place] = board[place], 0
    return tuple(tiles)


def _slides(board: Board) -> list[Board]:
    return [_slid(board, place) for place in _BESIDE[board.index(0)]]


def _is_solved(board: Board) -> bool:
    return board == _GOAL


class EightPuzzle(sk.Problem[Board, int]):
    def initial(self) -> Board:
        return _HARDEST

    def actions(self, board: Board) -> tuple[int, ...]:
        return _BESIDE[board.index(0)]

    def result(self, board: Board, place: int) -> Board:
        return _slid(board, place)

    def is_goal(self, board: Board) -> bool:
        return board == _GOAL


def eight_puzzle(as_class: bool, engine: str) -> Work:
    problem = EightPuzzle() if as_class else sk.from_successors(_HARDEST, _slides, _is_solved)
    return _solving(problem, sk.UniformCost(), engine)


def ten_shortest(edges: list[tuple[int, int, int]]) -> Work:
    """From the list of edges to the costs, on the default engine."""

    def work() -> tuple[list[float], None]:
        ways: dict[int, dict[int, int]] = {}
        for one, other, cost in edges:
            ways.setdefault(one, {})[other] = ways.setdefault(other, {})[one] = cost
        paths = sk.solutions(Graph(ways, 0, max(ways)), sk.UniformCost())
        return [path.cost for path in islice(paths, 10)], None

    return work


def match(workers: int) -> Work:
    players = sk.AlphaBeta(depth=9), sk.MonteCarlo(playouts=5000)
    for player in players:
        sk.prepare(ConnectFour(), player)

    def work() -> tuple[Any, None]:
        return sk.match(ConnectFour(), *players, workers=workers).to_dict()["games"], None

    return work


def grading(name: str) -> Work:
    strategy = getattr(import_module("tests.samples.students"), name)()

    def work() -> tuple[None, None]:
        check_strategy(strategy)
        return None, None

    return work
