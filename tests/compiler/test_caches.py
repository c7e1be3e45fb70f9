"""`functools.cache` and a memo dict are real tables, and only a true memo is taken for one."""

import pytest

from searchkit import BreadthFirst, solve
from searchkit.compiler.refusal import Declined, Refusal
from searchkit.engines.native import inputs

from .probe import in_python, load, natively, subject

# Without a table, each of these would take some 2**80 steps.
FIBONACCI = [
    "@functools.cache\ndef f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)",
    "def f(n):\n    if n not in MEMO:\n        MEMO[n] = f(n - 1) + f(n - 2)\n    return MEMO[n]",
    """
def f(n):
    if n in MEMO:
        return MEMO[n]
    total = f(n - 1) + f(n - 2)
    MEMO[n] = total
    return total
""",
    """
def f(n):
    found = MEMO.get(n)
    if found is None:
        found = MEMO[n] = f(n - 1) + f(n - 2)
    return found
""",
    """
def f(n):
    try:
        return MEMO[n]
    except KeyError:
        MEMO[n] = f(n - 1) + f(n - 2)
        return MEMO[n]
""",
]
PRELUDE = "import functools\nMEMO = {0: 0, 1: 1}\n"


@pytest.mark.parametrize("function", FIBONACCI)
def test_a_cache_saves_the_work(function, tmp_path):
    problem = subject(tmp_path, "return [f(75 + len(self.items))]", PRELUDE + function)
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize(
    "function",
    [
        "def f(n):\n    if n in MEMO:\n        return 0\n    MEMO[n] = 1\n    return 1",
        "def f(n):\n    MEMO[n] = MEMO.get(n, 0) + 1\n    return MEMO[n]",
        "def f(n):\n    if n not in MEMO:\n        MEMO[n] = len(MEMO)\n    return MEMO[n]",
        "def f(n):\n    new = 0\n    if n not in MEMO:\n        new = MEMO[n] = 1\n    return new",
        "def size():\n    return len(MEMO)\n"
        "def f(n):\n    if n not in MEMO:\n        MEMO[n] = size()\n    return MEMO[n]",
    ],
)
def test_a_dict_that_is_more_than_a_cache_is_refused(function, tmp_path):
    with pytest.raises(Refusal, match=r"change a copy|is a cache"):
        natively(subject(tmp_path, "return map(f, self.items)", PRELUDE + function))


def test_what_a_memo_has_just_stored_is_not_changed_behind_its_back(tmp_path):
    function = "def f(n):\n    if n in ROWS:\n        return ROWS[n]\n"
    function += "    ROWS[n] = row = [n]\n    return row\nROWS = {}"
    with pytest.raises(Refusal, match="change a copy"):
        natively(subject(tmp_path, "f(self.items[0]).append(1)\nreturn f(8)", function))


def test_a_memo_within_a_constant_is_refused(tmp_path):
    prelude = f"{PRELUDE}TABLES = [MEMO]\n{FIBONACCI[1]}"
    with pytest.raises(Refusal, match="another name"):
        natively(subject(tmp_path, "return [f(self.items[0]), len(TABLES[0])]", prelude))


WALK = """
from functools import cache
from searchkit import Problem

class Walk(Problem):
    def __init__(self):
        self.rows = {}

    @cache
    def near(self, word):
        return {word[1:] + letter: [ord(letter), word] for letter in "abc"}

    def row(self, word):
        if word not in self.rows:
            self.rows[word] = frozenset(word[n:] for n in range(4))
        return self.rows[word]

    def initial(self):
        return "a" * 7

    def actions(self, word):
        return [to for to, (_, was) in self.near(word).items() if was in self.row(word)]

    def result(self, word, to):
        return to

    def is_goal(self, word):
        return word == "c" * 7
"""


@pytest.mark.parametrize("forgets", [False, True])
def test_a_table_outlives_the_memory_of_the_call_that_filled_it(forgets, tmp_path, monkeypatch):
    if forgets:
        monkeypatch.setattr(inputs, "_FOR_CACHES", 2**62)
    problem = load(tmp_path, WALK).Walk()
    native = solve(problem, BreadthFirst(), engine="native")
    python = solve(other := type(problem)(), BreadthFirst(), engine="python")
    assert (native.stats.engine, [*problem.rows.items()]) == ("native", [*other.rows.items()])
    assert (native.solution, native.stats.expanded) == (python.solution, python.stats.expanded)


def test_a_cache_does_not_take_one_for_one_point_nought(tmp_path):
    function = "@functools.cache\ndef f(n):\n    return n * 2"
    body = "return [f(n) for n in (self.items[1], self.items[1] / 1)]"
    problem = subject(tmp_path, body, PRELUDE + function)
    with pytest.raises(Declined, match="equal keys of two types"):
        natively(problem)
