"""Writes what users store into a folder, and prints what each file holds. Any version runs it."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path

from problems.connect_four import ConnectFour
from problems.gomoku import Gomoku
from problems.graph import Graph
from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from problems.tic_tac_toe import TicTacToe
from searchkit import (
    Backtracking,
    BranchAndBound,
    IDAStar,
    IterativeDeepening,
    LimitReached,
    PatternDatabase,
    PermutationProblem,
    Permutations,
    Problem,
    UniformCost,
    count,
    record,
    solve,
)


class Dial(Problem):
    """A class that owes nothing to the shipped puzzles."""

    def initial(self):
        return 17

    def actions(self, state):
        return (3, 7, 20)

    def result(self, state, action):
        return (state + action) % 41

    def is_goal(self, state):
        return state == 0

    def state_count(self):
        return 41

    def state_index(self, state):
        return state

    def goal_states(self):
        return [0]

    def predecessors(self, state):
        return [((state - action) % 41, action) for action in self.actions(state)]


class GuidedDial(Dial):
    def __init__(self):
        self.table = PatternDatabase(Dial())

    def heuristic(self, state):
        return self.table.distance(state) // 2


class Zigzag(PermutationProblem):
    def items(self):
        return range(6)

    def accepts(self, prefix):
        return len(prefix) < 2 or abs(prefix[-1] - prefix[-2]) > 1


class NoCorner(Queens):
    def __init__(self, size, banned=0):
        super().__init__(size)
        self.banned = banned

    def actions(self, state):
        return [each for each in super().actions(state) if state.down or each != self.banned]


class Wrapper(Problem):
    def __init__(self, inner):
        self.inner = inner

    def initial(self):
        return self.inner.initial()

    def actions(self, state):
        return self.inner.actions(state)

    def result(self, state, action):
        return self.inner.result(state, action)

    def is_goal(self, state):
        return self.inner.is_goal(state)


OWN = {
    "dial": (solve, Dial, IterativeDeepening(depth=9)),
    "guided": (solve, GuidedDial, IDAStar()),
    "zigzag": (count, Zigzag, Permutations()),
}
SHIPPED = {
    "queens": (count, lambda: Queens(7), Backtracking()),
    "first-queens": (solve, lambda: Queens(8), Backtracking()),
    "squares": (count, lambda: MagicSquare(3), Permutations()),
    "maze": (solve, lambda: Maze("S..../.#.#./....G"), BranchAndBound()),
    "tiles": (solve, lambda: SlidingPuzzle("413/726/580"), IDAStar()),
    "sudoku": (count, lambda: Sudoku("1" + "." * 15), Backtracking()),
    "graph": (count, Graph.example, Backtracking()),
    "tic-tac-toe": (count, lambda: TicTacToe.parse("XO./.X./O.."), Backtracking()),
    "subclass": (count, lambda: NoCorner(7), Backtracking()),
    "wrapper": (count, lambda: Wrapper(Queens(7)), Backtracking()),
}
RECORDS = {
    "gomoku.txt": (Gomoku(), [(7, 7), (6, 8), (0, 14)]),
    "small.txt": (Gomoku(9, "exactly-five"), [(4, 4), (8, 0)]),
    "small.psq": (Gomoku(9, "exactly-five"), [(4, 4), (8, 0)]),
    "four.txt": (ConnectFour(), [3, 3, 4, 2]),
    "noughts.txt": (TicTacToe(), [(1, 1), (0, 2)]),
}
OPTION_LINES = [
    (Maze, "S..\n..G\n--neighbours 8"),
    (Maze, "....\n.##.\n....\n--start 0,1\n--goal 2,3 2,0"),
    (Maze, "SxoG\nooox\n--wall x\n--floor o"),
    (Maze, "S~G\n...\n--terrain ~=5"),
    (Maze, "S.#\n..G\n--format characters"),
    (SlidingPuzzle, "1 2 0\n3 4 5\n--goal 0 1 2 3 4 5\n--heuristic manhattan"),
    (SlidingPuzzle, "1 2 0 3\n--columns 4"),
    (Graph, "{\n  'A': {'B': 1, 'C': 5},\n  'B': {'C': 2},\n}\n--start A\n--goal C"),
]


def search(verb, make, strategy, **options):
    """The answer as plain data, and the number of expansions."""
    reports, answer = [], None
    with suppress(LimitReached):
        answer = verb(make(), strategy, engine="python", progress=reports.append, **options)
    if verb is solve:
        answer = answer.solution and repr(answer.solution.actions)
    return [answer, reports[-1].expanded]


def position(game):
    return [game.describe(), game.render(game.initial())]


def cheapest(puzzle, text):
    """The start and the cheapest path of the puzzle in a file with this text."""
    problem = puzzle.load(text.encode())
    path = solve(problem, UniformCost(), engine="python").solution
    return [problem.render(problem.initial()), path.cost, [*map(problem.label, path.actions)]]


def page_keys():
    page = record(Maze.example()).html()
    return sorted(json.loads(re.search(r'id="film">(.*?)</script>', page)[1]))


def write(folder):
    held = {"page": page_keys()}
    for name, case in (OWN | SHIPPED).items():
        answer, work = search(*case, checkpoint=folder / f"{name}.finished")
        search(*case, checkpoint=folder / f"{name}.begun", node_limit=work // 2)
        held[name] = answer, work
    for name, (game, moves) in RECORDS.items():
        (folder / name).write_text(game.transcript(moves, Path(name).suffix), "utf-8")
        held[name] = position(game.load(folder / name))
    return held


if __name__ == "__main__":
    if sys.argv[1] == "option-lines":
        print(json.dumps([cheapest(*case) for case in OPTION_LINES]))
    else:
        print(json.dumps(write(Path(sys.argv[1]))))
