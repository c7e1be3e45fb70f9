"""What does not compile stays in Python, and the note says where it is and what to do."""

import pytest

from searchkit import Backtracking, NotCompilable, count, solve
from searchkit.compiler.refusal import Declined, Refusal
from searchkit.engines import schedule

from .probe import in_python, load, natively, subject

WALK = """\
import random
from searchkit import Problem

CALLS, total = [], 0

def note(n):
    print(n)

class Walk(Problem):
    calls = 0

    def initial(self):
        return 0

    def actions(self, state):
        return (1, 2) if state < 17 else ()

    def is_goal(self, state):
        return state == 17

    def result(self, state, action):
        {line}
        return state + action
"""
BOXES = """
class Box:
    def __init__(self, kind, do):
        self.kind, self.do = kind, do
BOXES = [Box(int, abs), Box(str, abs), Box(int, lambda n: n * n)]
"""
LINE = WALK.splitlines().index("        {line}") + 1


@pytest.mark.parametrize(
    ("line", "number", "advice"),
    [
        ("print(state)", LINE, "progress="),
        ("self.calls += 1; action += self.calls < 0", LINE, "keep what changes in the state"),
        ("global total; total = state", LINE, "keep what changes in the state"),
        ("CALLS.insert(0, state)", LINE, "change a copy"),
        ("random.random()", LINE, "draw the numbers in __init__"),
        ("id(state)", LINE, "a number of its own"),
        ("note(state)", 7, "progress="),
    ],
)
def test_a_refusal_gives_file_line_and_advice(line, number, advice, tmp_path, capsys):
    module = load(tmp_path, WALK.format(line=line))
    problem = module.Walk()
    with pytest.raises(NotCompilable) as caught:
        solve(problem, Backtracking(), engine="native")
    assert f"{module.__file__}, line {number}: " in str(caught.value)
    assert advice in str(caught.value)
    assert (problem.calls, module.CALLS, module.total, capsys.readouterr().out) == (0, [], 0, "")


@pytest.mark.parametrize(
    "line",
    [
        "print(state)",
        "self.calls = self.calls * 2 % 9 + 1",
        "CALLS.insert(0, state)",
        "CALLS.append(random.random())",
    ],
)
def test_auto_leaves_a_side_effect_in_python_and_does_not_repeat_it(
    line, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(schedule, "_FIRST_LOOK", 0)
    monkeypatch.setattr(schedule, "_PATIENCE", 0)
    monkeypatch.setattr(schedule, "_ADVANCE", 60)

    def effects(engine):
        module, reports = load(tmp_path, WALK.format(line=line)), []
        module.random.seed(1)
        problem = module.Walk()
        paths = count(problem, Backtracking(), engine=engine, progress=reports.append)
        return (paths, problem.calls, module.CALLS, capsys.readouterr().out), reports[-1]

    seen, stats = effects("auto")
    assert seen == effects("python")[0]
    assert stats.engine == "python"
    assert f"line {LINE}" in stats.engine_note


@pytest.mark.parametrize(
    "body",
    [
        "out = ()\nfor x in set(self.items):\n    out += (x,)\nreturn out",
        "out = ''\nfor x in set(self.items):\n    out += str(x)\nreturn [int(out)]",
        "out = 0\nfor x in set(self.items):\n    out += x / 10\nreturn [out]",
        "a = b = set()\nfor x in set(self.items):\n    a.add(len(b) + x)\nreturn sorted(a)",
        """
        last = 0
        def keep(x):
            nonlocal last
            last = x
        for x in set(self.items):
            keep(x)
        return [last]
        """,
        "return [min(set(self.items), key=lambda x: x % 8)]",
        "return sorted(set(self.items), key=lambda x: x % 8)",
        "return [max(1 if x == 8 else 1.0 for x in set(self.items))]",
    ],
)
def test_where_the_order_of_a_set_matters_it_is_pythons(body, tmp_path):
    problem = subject(tmp_path, body)
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize(("least", "engine"), [(99, "native"), (17, "python")])
def test_a_print_behind_a_test_counts_only_if_it_is_met(least, engine, tmp_path, capsys):
    problem = load(tmp_path, WALK.format(line=f"if state + action > {least}: print(state)")).Walk()
    reports = []
    paths = count(problem, Backtracking(), engine="native", progress=reports.append)
    printed = capsys.readouterr().out
    assert paths == count(problem, Backtracking(), engine="python")
    assert (printed, reports[-1].engine) == (capsys.readouterr().out, engine)


def test_logging_compiles_while_its_level_is_off(tmp_path, caplog):
    problem = subject(
        tmp_path, "LOG.info('here')\nreturn [1]", "import logging as l; LOG = l.getLogger()"
    )
    assert natively(problem) == in_python(problem)
    with caplog.at_level("INFO"), pytest.raises(Refusal, match="progress="):
        natively(problem)


def test_a_sort_of_sets_is_handed_back(tmp_path):
    body = "return [len(s) for s in sorted([{x, x % 8} for x in self.items])]"
    with pytest.raises(Declined, match="no total order"):
        natively(subject(tmp_path, body))


@pytest.mark.parametrize(
    "loop",
    [
        "for _, x in zip(xs, reversed(xs)): xs[0] = x",
        "for _, _, x in zip(xs, xs, xs): xs[-1] += x",
        "for _, x in zip(xs, (y + n for y in xs)): n += x",
        "for _, x in itertools.pairwise(xs): xs[-1] += x",
    ],
)
def test_what_is_read_ahead_may_not_change(loop, tmp_path):
    body = f"n, xs = 0, list(self.items)\n{loop}\nreturn n, *xs"
    with pytest.raises(Refusal, match="loop over a copy"):
        natively(subject(tmp_path, body, "import itertools"))


@pytest.mark.parametrize(
    ("body", "prelude", "advice"),
    [
        ("return [~F(len(self.items) - 4)]", "import enum; F = enum.IntFlag('F', 'A B')", "ints"),
        (
            "return [-E(len(self.items))]",
            "import enum\nclass E(enum.IntEnum):\n    A, B = 5, 6\n    __neg__ = lambda self: 7",
            "use a method",
        ),
        ("return [heapq.heappop(HEAP)]", "import heapq; HEAP = [1, 2]", "change a copy"),
        ("f(1).pop()", "import functools; f = functools.cache(lambda n: [n])", "change a copy"),
        ("return [copy.deepcopy(ROWS)[0][0]]", "import copy; ROWS = [[0]] * 2", "each row anew"),
    ],
)
def test_what_would_differ_is_refused(body, prelude, advice, tmp_path):
    with pytest.raises(Refusal, match=advice):
        natively(subject(tmp_path, body, prelude))


@pytest.mark.parametrize(
    ("body", "prelude"),
    [
        ("b = 0\nmatch self.items[:2]:\n    case (b, 7) | (7, b): pass\nreturn [b]", ""),
        ("xs = list(self.items)\nlate = reversed(xs)\nxs.append(7)\nreturn list(late)", ""),
        ("a, b = {1, len(self.items)}, {1.0, 5.0}\nreturn sorted(a & b) + sorted(b & a)", ""),
        ("return [type(D) is dict]", "import collections as c; D = c.defaultdict()"),
        (
            "return [box.size() for box in [(Box if x else Hole)(x) for x in self.items]]",
            """
            class Box:
                def __init__(self, n):
                    self.n = n
                def double(self, n):
                    self._n = 2 * n
                n = property(lambda self: self._n + 1, double)
                def size(self):
                    return self.n
            class Hole(Box):
                def size(self):
                    return -super().size()
            """,
        ),
        ("return f(self.items[0])", "import functools; f = functools.cache(lambda n: (n, 1))"),
        (
            "p = P(*self.items[:2])\nreturn p + p, (1,) + p, p == P(8, 0), p != P(8, 0), () < p",
            """
            from collections import namedtuple
            class P(namedtuple("P", "x y")):
                __add__ = lambda self, other: self.x + other.y
                __radd__ = __gt__ = lambda self, other: -1
                __eq__ = lambda self, other: self.x == other.x
            """,
        ),
        ("s = set()\nfor x in set(self.items):\n    s.add(x // 2)\nreturn sorted(s)", ""),
        ("return sorted(set(self.items), key=lambda x: -x)", ""),
        ("return [DO[x % 2](x) for x in self.items]", "DO = {0: abs, 1: lambda x: x / 2}"),
        ("return [DO[x](3) for x in DO] + [f(x) for x, f in DO.items()]", "DO = {0: abs, 1: int}"),
        (
            "rows = list(ROWS)\nrows[1] = rows[1][:]\nrows[1][0] = 7\nreturn *rows[1], *ROWS[1]",
            "ROWS = [[1], [2, 3]]",
        ),
        ("return [box.kind is int and box.do(-2) for box in BOXES]", BOXES),
        ("return [ROADS.setdefault(x % 1, {})[1] for x in self.items]", "ROADS = {0: {1: 2}}"),
        ("return [len(range(x) if x else self.span) for x in self.items]", ""),
        (
            "return [Box(1) == x for x in self.items] + [Box(1) != 1, Box(2) == Box(2)]",
            """
            class Box:
                def __init__(self, n):
                    self.n = n
                def __eq__(self, other):
                    return self.n == other.n if isinstance(other, Box) else NotImplemented
            """,
        ),
    ],
)
def test_near_relatives_of_what_is_refused_compile(body, prelude, tmp_path):
    problem = subject(tmp_path, body, prelude)
    problem.span = range(2, 9)
    assert natively(problem) == in_python(problem)


def test_a_key_with_its_own_eq_is_asked_for_a_hash_and_then_compiles(tmp_path):
    body = "return [Pair(n, 0) in {Pair(m, 0) for m in self.items[1:]} for n in self.items]"
    pair = """
    from collections import namedtuple

    class Pair(namedtuple("Pair", "first second")):
        def __eq__(self, other):
            return self.first == other.first

        {}
    """
    with pytest.raises(Refusal, match="write __hash__ as a method"):
        natively(subject(tmp_path, body, pair.format("__hash__ = tuple.__hash__")))
    problem = subject(tmp_path, body, pair.format("def __hash__(self): return hash(self.first)"))
    assert natively(problem) == in_python(problem)
