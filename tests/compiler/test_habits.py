"""Side effects that cannot change an answer are compiled, and their look-alikes are not.

Each problem is searched on auto, with the change-over and a hand-back forced, and on the native
engine. Both must leave the results and the data that Python leaves.
"""

import warnings
from itertools import islice
from textwrap import dedent, indent

import pytest

import searchkit
from searchkit import NotCompilable, ProblemError, count, solutions, solve
from searchkit.support.introspection import fields_of
from tests.engines.forcing import Forced

from .probe import load

_MODULE = """\
import copy
from dataclasses import dataclass, field
from functools import cache
import numpy as np
from searchkit import *

class Totals:
    made = 0

{around}

class Walk(Problem):
    acyclic = True

    def initial(self): return 0, 0
    def actions(self, state): return range(3 if state[0] < 5 else 0)
    def result(self, state, a): return state[0] + 1, (3 * state[1] + a) % 41
    def cost(self, state, a): return 1 + a % 2
    def is_goal(self, state): return state[0] == 5 and state[1] % 9 == 4

class Habit(Walk):
{methods}
"""


def plain(value, depth=12):
    """`value` as nested lists. An attribute named `kept` is a cache, which may be left unset."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, dict):
        value = [*value.items()]
    if isinstance(value, list | tuple):
        return [plain(item, depth) for item in value]
    if fields := fields_of(value):
        return {k: plain(v, depth - 1) for k, v in fields.items() if "kept" not in k and depth}
    return value


def seen(world, strategy, verb, engine):
    """What a user sees of a search, and on which engine it ended."""
    world.CALLS = world.Totals.made = 0
    problem, reports, found = world.Habit(), [], []
    options = {"engine": engine, "progress": reports.append}

    def data():
        return plain(vars(problem)), world.CALLS, world.Totals.made

    try:
        if verb == "count":
            found.append(count(problem, strategy, **options))
        elif verb == "solve":
            result = solve(problem, strategy, **options)
            path = result.solution or result.closest
            found += result.stats.expanded, path and plain([path.actions, path.states, path.cost])
        else:
            for number, path in enumerate(islice(solutions(problem, strategy, **options), 9)):
                found += plain([path.actions, path.states]), data()
                if number == 2:
                    world.CALLS = 0
    except (ProblemError, KeyError, AttributeError) as error:
        found.append(type(error))
    return [*found, data()], reports[-1].engine if reports else "python"


def engines_of(case, folder, patch, searches=(("AStar", "solve"), ("Backtracking", "solutions"))):
    """Those on which the searches that were not handed back by force have ended."""
    around, _, methods = dedent(case).rpartition("---\n")
    world = load(folder, _MODULE.format(around=around, methods=indent(methods, "    ")))
    forced, ends = Forced(patch, folder), set()
    for name, verb in searches:
        strategy = getattr(searchkit, name)()
        expected, _ = seen(world, strategy, verb, "python")
        for engine, *points in (("auto", 1), ("auto", 4), ("auto", 4, 5), ("native", 0)):
            forced.at(*points)
            try:
                with warnings.catch_warnings(action="error"):
                    found, end = seen(world, strategy, verb, engine)
            except NotCompilable:
                found, end = expected, "python"
            assert found == expected, (name, verb, engine, points)
            ends |= {end} if len(points) == 1 else set()
    return ends


TALLIES = """
    class Rules:
        def __init__(self):
            self.asked = 0
        def moves(self, state):
            self.asked += 1
            Totals.made -= state[1] > 7
            return range(3 if state[0] < 5 else 0)
    ---
    steps = 0
    def __init__(self):
        self.rules, self.top, self.least, self.tests = Rules(), 0, 99, 0
    def actions(self, state):
        global CALLS
        CALLS = CALLS + 2
        return self.rules.moves(state)
    def result(self, state, a):
        self.steps += 1
        self.top = max(self.top, state[1])
        return super().result(state, a)
    def heuristic(self, state):
        size = 40 - state[1]
        if size < self.least:
            self.least = size
        return 0
    def is_goal(self, state):
        self.tests += 1
        return super().is_goal(state)
"""

_NODES = """
    def initial(self): return Node(0, 0)
    def actions(self, node): return range(3 if node.depth < 5 else 0)
    def is_goal(self, node): return node.depth == 5 and node.value % 9 == 4
"""
_FROM_NODES = f"""{_NODES}
    def key(self, node): return node.depth, node.value
"""
_LAZY = f"""
    ---{_FROM_NODES}
    def result(self, node, a): return Node(node.depth + 1, (3 * node.value + a) % 41)
"""
_NODE = """
    class Node:
        def __init__(self, depth, value):
            self.depth, self.value, self.kept = depth, value, None
"""
_ROWS = """
    def initial(self): return [0]
    def key(self, rows): return tuple(rows)
    def is_goal(self, rows): return len(rows) == 5 and sum(rows) % 3 == 1
"""
_TRIES = """
    def actions(self, rows):
        legal = []
        for a in range(4 if len(rows) < 5 else 0):
            rows.append(a)
            if self.fits(rows): legal.append(a)
            rows.pop()
        return legal
"""
_LINKED = """
    class Node:
        def __init__(self, depth, value, parent=None):
            self.depth, self.value, self.parent = depth, value, parent
"""

HARMLESS = {
    "tallies": TALLIES,
    "a copy whose turn is set from a property": """
    import copy
    class Node:
        def __init__(self, depth, value): self.depth, self.value, self.turn = depth, value, 0
        @property
        def other(self): return 1 - self.turn
        def switch(self): self.turn = self.other
    ---
    def initial(self): return Node(0, 1)
    def key(self, node): return node.depth, node.value
    def actions(self, node): return range(3 if node.depth < 5 else 0)
    def is_goal(self, node): return node.depth == 5 and node.value % 4 == 0
    def cost(self, node, a): return 1
    def heuristic(self, node): return 0
    def result(self, node, a):
        new = copy.deepcopy(node)
        new.depth, new.value = node.depth + 1, (3 * node.value + a + node.turn) % 41
        new.switch()
        return new
    """,
    "a log": """
    def __init__(self): self.log = ["begun"]
    def actions(self, state):
        self.log.append(state)
        return range(3 if state[0] < 5 else 0)
    def cost(self, state, a):
        self.log.append(a / 2)
        return 1 + a
    """,
    "a hash that is kept": f"""{_NODE}
        def __eq__(self, other): return (self.depth, self.value) == (other.depth, other.value)
        def __hash__(self):
            if self.kept is None:
                self.kept = hash((self.depth, self.value))
            return self.kept
    ---{_NODES}
    acyclic = False
    def result(self, node, a): return Node(node.depth + 1, (3 * node.value + a) % 41)
    """,
    "an attribute that is added later": f"""
    class Node:
        def __init__(self, depth, value):
            self.depth, self.value = depth, value
        @property
        def left(self):
            if hasattr(self, "kept"):
                return self.kept
            self.kept = left = [5 - self.depth]
            return left
    {_LAZY}
    def heuristic(self, node): return node.left[0]
    def cost(self, node, a): return 1 + node.left[0] % 2
    """,
    "a score that the problem keeps on the state": f"""{_NODE}{_LAZY}
    def score(self, node):
        if not node.kept:
            node.kept = node.value % self.SPAN
        return node.kept
    def cost(self, node, a): return 1 + a + self.score(node)
    SPAN = 3
    """,
    "a scratch attribute": f"""{_NODE}
        def left(self):
            self.kept = 5
            self.kept -= self.depth
            self.kept_too = self.kept
            return self.kept
    {_LAZY}
    def heuristic(self, node): return node.left()
    """,
    "attributes that only some objects have": f"""
    class Node:
        def __init__(self, depth, value):
            self.depth, self.value = depth, value
            if value % 2:
                self.odd = value
    ---{_FROM_NODES}
    def result(self, node, a):
        child = Node(node.depth + 1, (3 * node.value + a + getattr(node, "extra", 0)) % 41)
        if a == 2 and hasattr(node, "odd"):
            child.extra = node.odd
        return child
    """,
    "a move that is taken back": f"""{_ROWS}{_TRIES}
    def fits(self, rows): return rows[-1] != rows[-2]
    def result(self, rows, a): return rows + [a]
    """,
    "a generator that yields before it takes back": """
    class Board:
        def __init__(self): self.cells, self.used, self.turn = np.zeros(4, int), {}, 0
    ---
    def initial(self): return Board()
    def key(self, board): return board.cells.tobytes()
    def is_goal(self, board): return board.turn == 4 and board.cells[0] > 1
    def actions(self, board):
        for place in range(4):
            if place not in board.used:
                board.cells[place], board.used[place] = 9, 1
                board.turn += 1
                if board.cells.sum() + board.turn != 12: yield place
                board.turn -= 1
                board.cells[place] = 0
                del board.used[place]
    def result(self, board, place):
        board.turn += 1
        child = copy.deepcopy(board)
        board.turn -= 1
        child.cells[place] = child.used[place] = child.turn
        return child
    """,
    "two dicts that are filled together": """
    def __init__(self): self.rows, self.sums = {0: (1, 2)}, {0: 3}
    def at(self, depth):
        if depth not in self.rows:
            self.rows[depth] = tuple(3 * x % 7 for x in self.rows[depth - 1])
            self.sums[depth] = sum(self.rows[depth])
        return self.sums[depth]
    def result(self, state, a): return state[0] + 1, (state[1] + a * self.at(state[0] + 1)) % 41
    """,
    "a link to the parent": f"""{_LINKED}
    ---{_FROM_NODES}
    def result(self, node, a): return Node(node.depth + 1, (3 * node.value + a) % 41, node)
    """,
    "a link that is set later, in the actions": f"""{_LINKED}
    ---{_FROM_NODES}
    def actions(self, node):
        for a in range(3 if node.depth < 5 else 0):
            child = Node(node.depth + 1, (3 * node.value + a) % 41)
            child.parent = node
            yield child
    def result(self, node, child): return child
    def cost(self, node, child): return 1
    def heuristic(self, node): return 5 - node.depth
    def is_goal(self, node): return node.depth == 5 and node.value % 9 == 4 * (node.value < 40)
    """,
    "links between objects that one call makes and follows": f"""{_LINKED}
    ---
    def cost(self, state, a):
        nodes = [Node(0, value) for value in range(4)]
        for value in range(a + state[1] % 2):
            nodes[value].parent = nodes[value + 1]
        node = nodes[0]
        while node.parent is not None:
            node = node.parent
        return 1 + node.value
    """,
    "a link in a frozen dataclass": f"""
    @dataclass(frozen=True)
    class Node:
        depth: int
        value: int
        parent: object = field(default=None, compare=False)
    ---{_NODES}
    def result(self, node, a): return Node(node.depth + 1, (3 * node.value + a) % 41, node)
    """,
}

_COUNTS = "def __init__(self): self.n = 0\n    "
HARMFUL = {
    "a count that steers": f"""
    {_COUNTS}def actions(self, state):
        self.n += 1
        return range(3 if state[0] < 5 and self.n % 7 else 0)
    """,
    "a count that another name reads": """
    class Box:
        def __init__(self): self.n = 0
    ---
    def __init__(self):
        self.box = Box()
        self.boxes = [self.box]
    def actions(self, state):
        self.box.n += 1
        return range(3 if state[0] < 5 and self.boxes[0].n % 7 else 0)
    """,
    "a log that another name reads": """
    def __init__(self):
        self.log = []
        self.lists = [self.log]
    def actions(self, state):
        self.log.append(1)
        return range(3 if state[0] < 5 and len(self.lists[0]) % 7 else 0)
    """,
    "a log with two names": """
    def __init__(self): self.log = self.too = []
    def actions(self, state):
        self.log.append(1)
        self.too.append(2)
        return range(3 if state[0] < 5 else 0)
    """,
    "a count in key": f"""
    {_COUNTS}acyclic = False
    def key(self, state):
        self.n += 1
        return state
    """,
    "a count at a miss": """
    def __init__(self): self.n, self.known = 0, {}
    def cost(self, state, a):
        if state not in self.known:
            self.n += 1
            self.known[state] = 1 + state[1] % 2
        return self.known[state]
    """,
    "a count of floats": f"""
    {_COUNTS}def cost(self, state, a):
        self.n += 0.1
        return 1
    """,
    "a count that is added to meanwhile": f"""
    {_COUNTS}def more(self):
        self.n += 5
        return 1
    def cost(self, state, a):
        self.n += self.more()
        return 1
    """,
    "a kept value that depends on an argument": f"""{_NODE}{_LAZY}
    def cost(self, node, a):
        if node.kept is None:
            node.kept = a
        return 1 + node.kept + a
    """,
    "a kept value that is seen elsewhere": f"""{_NODE}{_LAZY}
    def size(self, node):
        if node.kept is None:
            node.kept = node.value
        return node.kept
    def cost(self, node, a): return 1 + (node.kept is None) + self.size(node) % 2
    """,
    "a kept value that a copy inherits": f"""{_NODE}
        def size(self):
            if self.kept is None:
                self.kept = self.value + 1
            return self.kept
    ---{_FROM_NODES}
    def result(self, node, a):
        size, child = node.size(), copy.copy(node)
        child.depth, child.value = node.depth + 1, (3 * node.value + a + size) % 41
        return child
    """,
    "a kept value on objects of the problem's": f"""{_NODE.replace("kept", "far")}
        def size(self):
            if self.far is None:
                self.far = self.value % 2
            return self.far
    ---
    def __init__(self): self.nodes = [Node(0, value) for value in range(41)]
    def cost(self, state, a): return 1 + self.nodes[state[1]].size()
    """,
    "an attribute that each call adds to": f"""{_NODE.replace("None", "0")}
        def visits(self):
            self.kept += 1
            return self.kept
    {_LAZY}
    def cost(self, node, a): return node.visits()
    """,
    "a kept list that is changed": f"""{_NODE}
        def moves(self):
            if self.kept is None:
                self.kept = [1, 2, 3, 4, 5, 6, 7, 8, 9]
            return self.kept
    {_LAZY}
    def cost(self, node, a): return node.moves().pop()
    """,
    "a move that is not always taken back": f"""{_ROWS}
    def actions(self, rows):
        rows.append(0)
        if sum(rows) != 3: rows.pop()
        return range(3 if len(rows) < 5 else 0)
    def result(self, rows, a): return rows + [a]
    """,
    "a trial move on a list of the problem's": f"""{_ROWS}{_TRIES}
    def __init__(self): self.start = [0]
    def initial(self): return self.start
    def fits(self, rows): return rows[-1] + len(self.start) != 3
    def result(self, rows, a): return rows + [a]
    """,
    "a trial move on a list that result takes from the problem": f"""{_ROWS}{_TRIES}
    def __init__(self): self.usual = [0, 1]
    def fits(self, rows): return rows[-1] + len(self.usual) != 4
    def result(self, rows, a): return self.usual if rows == [0] and a == 0 else rows + [a]
    """,
    "a link that is followed": f"""{_LINKED}
    ---{_FROM_NODES}
    def result(self, node, a):
        back = node.parent.value if node.parent else 0
        return Node(node.depth + 1, (3 * node.value + a + back) % 41, node)
    """,
}


def _some_slow(cases, quick):
    marks = [(), pytest.mark.slow]
    return [
        pytest.param(name, marks=marks[number % quick > 0]) for number, name in enumerate(cases)
    ]


@pytest.mark.parametrize("name", _some_slow(HARMLESS, 3))
def test_a_harmless_habit_compiles(name, tmp_path, monkeypatch):
    assert engines_of(HARMLESS[name], tmp_path, monkeypatch) == {"native"}


@pytest.mark.parametrize("name", _some_slow(HARMFUL, 3))
def test_one_that_could_show_is_left_to_python(name, tmp_path, monkeypatch):
    assert "python" in engines_of(HARMFUL[name], tmp_path, monkeypatch, [("AStar", "solve")])


SEARCHES = """AStar:solutions BreadthFirst:solve UniformCost:solve Greedy:solve Beam:solve
    IDAStar:solve IterativeDeepening:solutions BranchAndBound:solve Backtracking:count
    DynamicProgramming:solve AnytimeBeam:solve"""


@pytest.mark.slow
@pytest.mark.parametrize("search", SEARCHES.split())
@pytest.mark.parametrize("name", ["tallies", "a log", "a link that is set later, in the actions"])
def test_each_strategy_leaves_what_python_leaves(name, search, tmp_path, monkeypatch):
    ends = engines_of(HARMLESS[name], tmp_path, monkeypatch, [search.split(":")])
    assert "link" in name or ends == {"native"}


COUNTED = """
from searchkit import *

class Counts:
    calls = 0
    def count(self, size):
        self.calls += size

class Pile(Counts, Game):
    def initial(self): return 13, 0
    def player(self, state): return self.count(1) or state[1]
    def actions(self, state): return self.count(10**3) or range(1, min(state[0], 3) + 1)
    def result(self, state, a): return self.count(10**6) or (state[0] - a, 1 - state[1])
    def is_over(self, state): return self.count(10**9) or state[0] == 0
    def score(self, state): return self.count(10**12) or 2 * state[1] - 1

class Hill(Counts, LocalProblem):
    maximize = True
    def initial(self): return 0
    def actions(self, x): return self.count(1) or (-1, 1, 3)
    def result(self, x, a): return self.count(10**4) or (x + a) % 200
    def value(self, x): return x * (199 - x)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "strategy"),
    [
        ("Pile", searchkit.Minimax()),
        ("Pile", searchkit.AlphaBeta()),
        ("Pile", searchkit.MonteCarlo(playouts=30)),
        ("Hill", searchkit.HillClimbing()),
        ("Hill", searchkit.Annealing(steps=300)),
    ],
    ids=repr,
)
def test_games_and_local_searches_count_alike(name, strategy, tmp_path, monkeypatch):
    kind, forced, counts = getattr(load(tmp_path, COUNTED), name), Forced(monkeypatch, tmp_path), []
    for engine in ("python", "auto", "native"):
        forced.at(4)
        result = solve(problem := kind(), strategy, engine=engine)
        assert result.stats.engine == engine.replace("auto", "native"), result.stats.engine_note
        counts.append(problem.calls)
    assert len(set(counts)) == 1, counts


def test_prepare_and_explain_agree_on_linked_states(tmp_path):
    around, _, methods = dedent(HARMLESS["a link to the parent"]).rpartition("---\n")
    problem = load(tmp_path, _MODULE.format(around=around, methods=indent(methods, "    "))).Habit()
    searchkit.prepare(problem, searchkit.AStar())
    assert searchkit.explain(problem, searchkit.AStar()).native
