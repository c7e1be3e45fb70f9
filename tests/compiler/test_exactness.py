"""Where a copy could be told from the real thing, compiled code gives Python's values or none."""

import sys

import pytest

from searchkit.compiler.refusal import Declined, Refusal

from .probe import in_python, natively, subject

PRELUDE = """
import bisect
import heapq
import math
from array import array
from collections import Counter, deque
from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, total_ordering
from types import MappingProxyType
from typing import NamedTuple
import numpy as np

GRID, GOOD = np.arange(9).reshape(3, 3), {1: True}
TENTHS = (np.arange(60).reshape(6, 10) * 0.1) ** 3

class Sized:
    def __init__(self, size):
        self.size = size
    def __len__(self):
        return self.size

@total_ordering
@dataclass(frozen=True)
class Job:
    rank: int
    name: int
    def __lt__(self, other):
        return self.rank < other.rank

class Floor(Mapping):
    def __init__(self, width):
        self.width = width
    def __len__(self):
        return self.width
    def __iter__(self):
        return ((x, 0) for x in range(self.width))
    def __getitem__(self, cell):
        return 7

WORDS = array("i", [1, 2])
TALLY = MappingProxyType(Counter([1]))
HUGE = np.array([2**60 + 1] * 9)

class Packed(Floor):
    def __iter__(self):
        return iter(range(self.width))
    def __bytes__(self):
        return b"x"

class Suit(Enum):
    CLUBS, HEARTS = 0, 1
    @property
    def value(self):
        return self._value_ + 10

class Coin(int, Enum):
    def __new__(cls, cents, number):
        coin = int.__new__(cls, cents)
        coin._value_ = number
        return coin
    DIME = 10, 0

class Side(str, Enum):
    LEFT, RIGHT = "l", "r"

class Hand(list):
    def __eq__(self, other):
        return len(self) == len(other)

class Spot(NamedTuple):
    x: int
    y: int

class AnySpot(Sized):
    def __eq__(self, other):
        return isinstance(other, Spot)

class Step(Spot):
    def __len__(self):
        return abs(self.x) + abs(self.y)

class Doubled(list):
    def __getitem__(self, place):
        return 2 * super().__getitem__(place)
    def insert(self, place, new):
        super().insert(place, 2 * new)
    def append(self, new):
        super().append(2 * new)

class Dealer(Floor):
    def __next__(self):
        return self.width, 1

class Piece:
    def __init__(self, name):
        self.name, self.moves = name, 0
    def __eq__(self, other):
        return self.name == other.name
    def __hash__(self):
        return self.name

class Route:
    def __init__(self, steps):
        self.steps = steps
    @cached_property
    def cost(self):
        return sum(self.steps)
    @cached_property
    def stops(self):
        return list(self.steps)

class Length(Sized):
    def __floordiv__(self, parts):
        return self.size // parts
    def __mod__(self, parts):
        return self.size % parts
    def __divmod__(self, parts):
        return self // parts, 0

def depth(n):
    return 1 + depth(n - 1) if n else 0
"""

EXACT = {
    "two equal sets that were made apart are not one": """
        cells = [(2, 1), (3, 5), (4, 1), (5, 4), (6, 3), (6, 6), (7, self.items[0])]
        one, other = set(cells), set(cells)
        both = list(one & other)
        one -= other
        return [10 * x + y for x, y in both] + [len(one)]
    """,
    "the values of a dict change before the first item of an iterator": """
        kept = dict.fromkeys(self.items, 1)
        values = (n for n in kept.values())
        kept[8] += 1
        return list(values)
    """,
    "rows are compared by their items' own operator": """
        a, b = [Job(1, n) for n in self.items], [Job(1, n + 1) for n in self.items]
        return [a < b, a <= b, a > b, a >= b]
    """,
    "a slice with a step of one may change the length": """
        row = list(self.items)
        row[0 : 2 : self.items[1]] = [1, 2, 3]
        return row
    """,
    "a list seems empty to the key that sorts it": """
        row = [*self.items, 8]
        row.sort(key=lambda n: row.count(n))
        return row
    """,
    "a bytearray is extended all at once": """
        row = bytearray(self.items)
        row.extend(len(row) for _ in range(3))
        return list(row)
    """,
    "a deque is extended by itself": """
        queue = deque(self.items)
        queue.extend(queue)
        return list(queue)
    """,
    "a set shrinks under the generator that reads it": """
        kept = set(range(40))
        kept.difference_update(n + 1 for n in range(60) if n in kept)
        return [len(kept)]
    """,
    "a set grows under a loop over another that reads it": """
        kept, others = {0}, {n * 8 % 41 for n in range(41)}
        kept.update(n + 1 for n in others if n in kept)
        return [len(kept)]
    """,
    "a set shrinks under a loop over another that reads it": """
        kept, others = set(range(50)), {n * 8 % 41 for n in range(41)}
        kept.difference_update(n + 1 for n in others if n in kept)
        return [len(kept)]
    """,
    "a copy of a set pops from its start": """
        items = set()
        for n in (self.items[1], 2, 3):
            items.add(n)
        items.add(items.pop())
        return [items.copy().pop()]
    """,
    "a set literal in a comprehension": """
        return [3 * x + y for x, y in {(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1)}]
    """,
    "a sum of complex numbers": "return [sum([complex(self.items[1] / 10, 0)] * 10).real]",
    "a view of an array that stays": "return [int(GRID[:, 1][self.items[1]]), int(GRID.T[0, 2])]",
    "a row of an array that changes": """
        board = GRID.copy()
        row = board[1]
        board[1, 1] = self.items[0]
        return [int(row[1])]
    """,
    "the greatest of lists is one of them": """
        rows = [[1], [self.items[0]]]
        top = max(rows)
        rows[1].append(5)
        return top
    """,
    "an enum is called with one of its members": "return [Suit(list(Suit)[self.items[1]]).value]",
    "an enum is called with a value that a property hides": "return [Suit(self.items[1]).value]",
    "% formats a member of an enum": "return [len('%r' % list(Side)[self.items[1]])]",
    "!= on a subclass of list ignores its __eq__": """
        return [Hand(self.items) != Hand(self.items[::-1])]
    """,
    "!= shows an object the NamedTuple": "return [Spot(1, self.items[0]) != AnySpot(1)]",
    "zip ignores the __len__ of a tuple": """
        return [a + b for a, b in zip(self.items, Step(0, self.items[1]))]
    """,
    "deepcopy copies the items of a set": """
        pieces = {Piece(n) for n in self.items}
        for piece in deepcopy(pieces):
            piece.moves += 1
        return [piece.moves for piece in pieces]
    """,
    "deepcopy copies the keys of a dict": """
        places = {Piece(n): n for n in self.items}
        for piece in deepcopy(places):
            piece.moves += 1
        return [piece.moves for piece in places]
    """,
    "a square of booleans is narrow": "return [len(((GRID > self.items[1]) ** 2).tobytes())]",
    "a cached_property outlasts a change": """
        route = Route(list(self.items))
        before = route.cost
        route.steps.append(5)
        return [before, route.cost]
    """,
    "deepcopy rebuilds a frozenset": """
        groups = {frozenset({n * self.items[0] for n in range(19)})}
        return [n for group in deepcopy(groups) for n in group]
    """,
    "rows of NumPy's numbers are ordered with its booleans": """
        a, b = GRID[0, self.items[1]], GRID[1, 1]
        return [(a, b) < (b, a), [a] < [b], (a, b) < (a, b)]
    """,
}

HARD = {
    "a set meets itself under another name": """
        one = other = {(2, 1), (3, 5), (4, 1), (5, 4), (6, 3), (6, 6), (7, self.items[0])}
        return [10 * x + y for x, y in one & other]
    """,
    "a slice sees a later write": """
        board = GRID.copy()
        column = board[:, 1]
        board[0, 1] = self.items[0]
        return [int(column[0])]
    """,
    "a write through a transpose": """
        board = GRID.copy()
        board.T[0, 1] = self.items[0]
        return [int(board[1, 0])]
    """,
    "a positional out": "a = np.array(self.items)\na.clip(0, 2, a)\nreturn [int(a.sum())]",
    "overwrite_input": """
        a = np.array(self.items)
        np.median(a, overwrite_input=True)
        return [int(a[0])]
    """,
    "copy=False": """
        a = np.array(self.items)
        a.astype(int, copy=False)[0] = 99
        return [int(a[0])]
    """,
    "NumPy takes a generator for true": "return [bool(np.any(n > 99 for n in self.items))]",
    "the order of a sum": "return [float((TENTHS + self.items[1] / 7).T.sum())]",
    "a list that Python hands back": """
        rows = [[1], [2]]
        top = heapq.nlargest(1, rows)[0]
        rows[1].append(self.items[0])
        return top
    """,
    "a sort by a partial order": """
        groups = ({self.items[1], 2, 3}, {1, 2}, {1}, {7}, {2}, {7, 8}, {8})
        return [sum(group) for _, group in sorted((0, frozenset(group)) for group in groups)]
    """,
    "a dict that changes under a loop": """
        table, seen = {n: 0 for n in self.items}, []
        for key in table:
            seen.append(key)
            if key == 8:
                table[50] = table.pop(3)
        return seen
    """,
    "a dict of a mapping": "return list(dict(Floor(self.items[4])).values())",
    "a Counter of a mapping": "return [Counter(Floor(self.items[4])).total()]",
    "the bytes of an array": "return list(bytes(GRID[self.items[1]]))",
    "the bytes of an object": "return list(bytes(Packed(self.items[4])))",
    "a bytearray is extended by an array": """
        row = bytearray(self.items)
        row.extend(GRID[1])
        return list(row)
    """,
    "a slice of a bytearray is set to an array": """
        row = bytearray(self.items)
        row[:2] = WORDS
        return list(row)
    """,
    "a member of an enum that is not its value": "return [Coin.DIME + self.items[0]]",
    "a heap with indexing of its own": """
        heap = Doubled(self.items)
        heapq.heapify(heap)
        return list(heap)
    """,
    "insort into a list with an insert of its own": """
        row = Doubled(self.items[:1])
        bisect.insort(row, 3)
        return list(row)
    """,
    "an object with a __next__ of its own": "return next(Dealer(self.items[0]))",
    "a constant NaN in a list": "return [math.nan in [math.nan, self.items[0] / 2]]",
    "one of NumPy's NaNs in a list": """
        gap = (GRID * math.nan)[0, self.items[1]]
        return [gap in [gap]]
    """,
    "deepcopy of a tuple that repeats a list": """
        row = [0]
        rows = deepcopy(tuple(row for _ in self.items))
        rows[0][0] = 1
        return rows[1]
    """,
    "deepcopy of a list that repeats an object": """
        first, second = deepcopy([Sized(self.items[0])] * 2)
        return [first is second]
    """,
    "a copy of a list with an append of its own": "return list(copy(Doubled(self.items)))",
    "a column is set to a row that crosses it": """
        board = GRID.copy()
        board[:, 2] = board[self.items[1]]
        return board.ravel().tolist()
    """,
    "the answer of a cached_property is changed": """
        route = Route(self.items)
        route.stops.append(5)
        return route.stops
    """,
    "a copy takes a cached_property along": """
        route = Route(self.items)
        before, other = route.cost, copy(route)
        other.steps = (1,)
        return [before, other.cost]
    """,
    "an array is set through its own transpose": """
        links = GRID > self.items[3]
        links[links.T] = False
        return links.ravel().tolist()
    """,
    "the typecode of a stepped slice": "return [ord(str(WORDS[:: self.items[1]])[7])]",
    "a key that a Counter behind a proxy lacks": """
        try:
            return [TALLY[self.items[0] + 50]]
        except KeyError:
            return [-1]
    """,
    "the floor of a large NumPy int": "return [math.floor(HUGE[self.items[1]])]",
    "a NumPy number beside a complex one": """
        x, z = GRID[0, self.items[1]], complex(self.items[1], 0)
        return [int((x == z) + (x == z))]
    """,
    "a negative zero in a complex number": """
        z = complex(self.items[0], -0.0)
        return [math.copysign(1, complex(z, 0).imag)]
    """,
    "the truncation of a string": """
        try:
            return [math.trunc(str(self.items[0]))]
        except TypeError:
            return [-1]
    """,
    "divmod of an object": "return divmod(Length(self.items[0]), 3)",
    "a sum of strings": """
        try:
            return [len(sum(map(str, self.items), ''))]
        except TypeError:
            return [-1]
    """,
}

RAISING = {
    **{
        f"{made} changes before the first item of {way}": f"""
            kept = {made}(dict.fromkeys(self.items, 1))
            items = {way}
            {change}
            return [len(list(items))]
        """
        for made, change in [
            ("dict", "kept[99] = 1"),
            ("set", "kept.discard(8)"),
            ("deque", "kept.append(kept.popleft())"),
        ]
        for way in ["iter(kept)", "(n for n in kept)", "enumerate(kept)", "map(abs, kept)"]
    },
    "within any over a set": "return [any(GOOD[key] for key in {1, self.items[0]})]",
    "a negative length": "return [len(Sized(-self.items[0]))]",
    "a deque that changes under a loop": """
        queue = deque(self.items)
        for _ in queue:
            queue.append(queue.popleft())
        return [0]
    """,
    "a deque that changes under a loop from its end": """
        queue = deque(self.items)
        for _ in reversed(queue):
            queue.append(queue.popleft())
        return [0]
    """,
    "too deep a recursion": f"return [depth(self.items[1] * {sys.getrecursionlimit() + 50})]",
}


@pytest.mark.parametrize("name", EXACT)
def test_compiled_code_does_as_python_does(name, tmp_path):
    problem = subject(tmp_path, EXACT[name], PRELUDE)
    assert attempt(problem) == in_python(problem)


@pytest.mark.parametrize("name", HARD)
def test_what_it_cannot_do_alike_is_left_to_python(name, tmp_path):
    problem = subject(tmp_path, HARD[name], PRELUDE)
    assert attempt(problem) in (None, in_python(problem))


@pytest.mark.parametrize("name", RAISING)
def test_an_error_of_pythons_is_not_lost(name, tmp_path):
    problem = subject(tmp_path, RAISING[name], PRELUDE)
    with pytest.raises((KeyError, ValueError, RuntimeError)):
        in_python(problem)
    assert attempt(problem) is None


def attempt(problem, lessons=()):
    """The values that compiled code gives, or None."""
    try:
        return natively(problem, lessons=lessons)
    except (Refusal, Declined):
        return None
