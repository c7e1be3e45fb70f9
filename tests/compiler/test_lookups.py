"""Sets and dicts that are large enough to have an index find just what Python finds."""

import random
from textwrap import indent

import pytest

from tests.compiler.probe import in_python, natively, subject

_CHANGES = {
    "set": """
kept = set(map(key, self.first)).copy()
for way, number in steps:
    if way < 8:
        kept.add(key(number))
    elif way < 16:
        kept.discard(key(number))
    elif way == 16:
        kept = kept.copy()
    elif way == 17:
        kept |= {key(near) for near in range(number, number + 20)}
    elif way == 18:
        kept -= {key(near) for near in range(number, number + 9)}
    else:
        yield key(number) in frozenset(kept)
""",
    "dict": """
kept = {key(number): number for number in self.first}.copy()
for way, number in steps:
    if way < 8:
        kept[key(number)] = way
    elif way < 16:
        yield kept.pop(key(number), None)
    elif way == 16:
        kept = kept.copy()
    elif way == 17:
        kept.update((key(near), near) for near in range(number, number + 20))
    elif way == 18 and kept:
        yield kept.popitem()[1]
    else:
        yield kept.get(key(number))
""",
}
_HISTORIES = """
for steps in self.histories:{}
    yield sum(number for number in range(400) if key(number) in kept)
"""


@pytest.mark.parametrize("kind", _CHANGES)
@pytest.mark.parametrize("key", ["number", "divmod(number, 20)"])
def test_any_run_of_changes(tmp_path, kind, key):
    """A number that stands in its place in the row is found without the index, as 5 is here."""
    body = _HISTORIES.format(indent(_CHANGES[kind], "    "))
    dice, problem = random.Random(0), subject(tmp_path, body, f"def key(number): return {key}")
    problem.first = [*range(30), 100, 200, 300]
    numbers = [*range(60), 100, 200]
    problem.histories = [[(8, 5)]] + [
        [(dice.randrange(20), dice.choice(numbers)) for _ in range(length)] for length in range(300)
    ]
    assert natively(problem) == in_python(problem)


_POINTS = """
from typing import NamedTuple

class Point(NamedTuple):
    x: int
    y: int

class Column(NamedTuple):
    x: int
    y: int

    def __eq__(self, other):
        return self[0] == other[0]

    def __hash__(self):
        return hash(self[0])
"""
_AROUND = """
for x in range(-9, 9):
    for y in range(-9, 9):
        yield self.table.get({first}, -1)
        yield {second} in self.table
        yield {first} in frozenset(key for key in self.table)
"""


@pytest.mark.parametrize(
    ("key", "first", "second"),
    [
        ("x, y", "(x, y)", "(y, x * 2**40)"),
        ("x, y", "(x, y)", "(x / 2, y)"),
        ("x, y", "(x > 0, y)", "Point(x, y)"),
        ("x * 1000, y", "(x * 1000, y)", "(x, y)"),
        ("x, y if y else 0.0", "(x, y)", "(y, x)"),
        ("Point(x, y)", "(x, y)", "Point(y, x)"),
        ("Column(x + 9 * y, y)", "Column(x, 0)", "Column(y, x)"),
        ("complex(x, y)", "complex(x, y)", "complex(x / 2, y)"),
        ("complex(x, y)", "complex(x, y)", "x"),
        ("complex(x, y / 2)", "complex(x, y)", "complex(x * 1e30, y)"),
        ("complex(x, y) if x else (x, y)", "complex(x, y)", "(x, y)"),
    ],
)
def test_a_table_of_cells(tmp_path, key, first, second):
    made = f"def key(x, y):\n    return {key}\n"
    problem = subject(tmp_path, _AROUND.format(first=first, second=second), _POINTS + made)
    dice, key = random.Random(0), problem.values.__globals__["key"]
    cells = [(x, y) for x in range(-4, 7) for y in range(-6, 3) if dice.random() < 0.8]
    dice.shuffle(cells)
    problem.table = {key(*cell): number for number, cell in enumerate(cells)}
    assert natively(problem) == in_python(problem)
