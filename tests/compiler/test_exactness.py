"""Where a copy could be told from the real thing, compiled code gives Python's values or none."""

import sys

import pytest

from searchkit.compiler.refusal import Declined, Fault, Refusal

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
from functools import cache, cached_property, total_ordering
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

__size, _Subject__size = 1, 2

def keyword(__size=3, _Subject__size=4):
    return 10 * __size + _Subject__size

def recorder():
    last = 0
    def record(items):
        nonlocal last
        return [last := n for n in items]
    return record, lambda: last

record, recorded = recorder()

PAIR = array("i", [1, 2])

def second(row):
    match row:
        case [_, item]:
            return item
    return -1

class Tagged:
    def __init__(self, n):
        if n > 3:
            self.tag = n

def tag_of(thing):
    try:
        match thing:
            case Tagged(tag=tag):
                return tag
        return -1
    except AttributeError:
        return -2

@dataclass
class Cell:
    x: int
    y: int
    z: int = 0

class Gauge:
    def __init__(self):
        self._level = 0
    @property
    def level(self):
        return self._level
    @level.setter
    def level(self, level):
        self._level = min(level, 3)

def fill(gauge, n):
    level = n + 1
    gauge.level = level
    return level

def halve(row, n):
    if n in row:
        return row[n]
    half = n / 2
    row[n] = half
    return half

NEXT = {2: 7}

def following(n):
    if n in NEXT:
        return NEXT[n]
    NEXT[n] = n = n + 1
    return n

LIMIT = 5

def limited(LIMIT):
    def limits():
        def outermost():
            global LIMIT
            return LIMIT
        return [LIMIT, outermost()]
    return limits

limits = limited(7)

class Base:
    def size(self):
        return 1

class Derived(Base):
    def shadowed(self, super):
        return super().size()
    def in_a_generator(self, items):
        return sum(super().size() for _ in items)
    def in_a_lambda(self):
        return (lambda: super().size())()
    def of_another(self, n):
        return (lambda n: super().size())(n)

class Large:
    def size(self):
        return 9

class Meter:
    __match_args__ = ("reading",)
    def __init__(self):
        self.reads = []
    @property
    def reading(self):
        self.reads.append(0)
        return len(self.reads)

def read_off(thing):
    match thing:
        case Meter(0):
            return -1
        case [Meter(reading=9 as n) | Meter(n), 1] | Meter(1 | 2 as n):
            return n
    return -2

def descent(n, row):
    try:
        yield n
        if n:
            yield from descent(n - 1, row)
    except GeneratorExit:
        row.append(n)

def inverses(items):
    for n in items:
        try:
            yield 48 // n
        except:
            pass

def only_by_position(n, /):
    return n

class Doubling(type):
    def __getitem__(cls, n):
        return 2 * n
    def __eq__(cls, other):
        return True
    __hash__ = type.__hash__

class Twice(metaclass=Doubling):
    pass

class Tripled:
    def __class_getitem__(cls, n):
        return 3 * n

class Lax:
    def __init__(self, size):
        self.size = size
    def __eq__(self, other):
        return True
    def __hash__(self):
        return 0
    @cached_property
    def unused(self):
        return 0

SMALL, BIG = Lax(1), Lax(2)

@cache
def scaled(lax, n):
    return lax.size * n

HASHED = []

class Hashed:
    size = 3
    def __hash__(self):
        HASHED.append(0)
        return 0

class Shouting(NamedTuple):
    size: int
    @property
    def word(self):
        HASHED.append(0)
        return "a"

NOISY = Hashed()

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
    "private names of variables are mangled, and those of keywords are not": """
        __total = 0
        def __add(__n):
            nonlocal __total
            __total += __n
        _Subject__add(_Subject__n=__size)
        return [_Subject__total, keyword(__size=5)]
    """,
    "the target of an augmented assignment is found once": """
        row, at = list(self.items), 0
        def advance():
            nonlocal at
            at += 1
            return 5
        row[at] += advance()
        first = row
        row[2] += (row := [1, 2, 3])[0]
        return first + row
    """,
    "a chain of comparisons gives the type of its links": """
        n = GRID[0, self.items[1]]
        return [0 <= n < 3, 2 <= n < 3]
    """,
    "the message of a failed assertion is worked out": """
        row = list(self.items)
        try:
            assert row[0] < 3, row.pop()
        except AssertionError:
            pass
        return row
    """,
    "a pattern matches any sequence but a text": """
        pair = self.items[:2]
        return [second(deque(pair)), second(PAIR), second(bytes(pair)), second(set(pair))]
    """,
    "a class pattern does not match an object that lacks the attribute": """
        return [tag_of(Tagged(n)) for n in self.items]
    """,
    "a variable keeps its value when it is stored in what only looks like a cache": """
        return [fill(Gauge(), self.items[0]), halve(np.zeros(9, int), self.items[4])]
    """,
    "the owner of an annotated attribute is worked out": """
        row = list(self.items)
        row.pop().size: int
        return row
    """,
    "the name of an exception is read in its handler, and used again": """
        try:
            GOOD[self.items[0]]
            error = False
        except KeyError as e:
            error = e is not None
        for e in self.items:
            error += e
        return [error]
    """,
    "a set display unpacks before it goes on": """
        row = list(self.items)
        return sorted({*row, row.pop() + 1})
    """,
    "a nested global passes over a closure variable": """
        return limits()
    """,
    "the keywords that built-ins do take": """
        row = list(self.items)
        row.sort(reverse=True)
        pairs = enumerate(zip(row, row, strict=True), start=1)
        return [max(row, key=abs, default=0), sum(row, start=1), *(n * a for n, (a, _) in pairs)]
    """,
    "super is shadowed": """
        return [Derived().shadowed(Large)]
    """,
    "a pattern reads a property once": """
        meter = Meter()
        return [read_off(meter), read_off((meter, self.items[1])), len(meter.reads)]
    """,
    "a pattern in a loop meets several types": """
        found = []
        for thing in [Cell(n, 1) if n > 3 else (n, 2) if n else None for n in self.items]:
            match thing:
                case Cell(8, y) | (1, y):
                    found.append(y)
                case Cell(x=x) if x > 9:
                    found.append(x)
                case (first, *rest):
                    found.append(first + len(rest))
        return found
    """,
    "the class of a handler is in a variable": """
        kind = IndexError
        try:
            return [self.items[self.items[0]]]
        except (kind, KeyError):
            return [1]
    """,
    "a bare except is harmless if a pure generator is abandoned": """
        return [*inverses(self.items), next(inverses(self.items[4:]))]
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
    "a keyword of dict is a key": "return [len(k) for k in dict(pairs=[('a', self.items[0])])]",
    "a keyword of update is a key": """
        table = {"a": 0}
        table.update(pairs=[("b", self.items[0])])
        return [len(key) for key in table]
    """,
    "a metaclass is indexed": "return [Twice[4] == 8]",
    "a metaclass is compared": "return [Twice == int]",
    "a cache runs a hash that has an effect": """
        before = len(HASHED)
        return [scaled(NOISY, self.items[0]), len(HASHED) > before]
    """,
    "a template reads a property": """
        before = len(HASHED)
        return [len("{0.word}".format(Shouting(self.items[0]))), len(HASHED) > before]
    """,
    "a class is indexed": "return [Tripled[4] == 12]",
    "an annotation has an effect": """
        row = list(self.items)
        def size(n: row.pop() = 0) -> row.pop():
            return n
        return row
    """,
    "a cache takes two objects for one": """
        return [scaled(SMALL, self.items[0]), scaled(BIG, self.items[0])]
    """,
    "divmod of an object": "return divmod(Length(self.items[0]), 3)",
    "a sum of strings": """
        try:
            return [len(sum(map(str, self.items), ''))]
        except TypeError:
            return [-1]
    """,
    "a comprehension sets an outer variable": """
        before = recorded()
        return [*record([before + n for n in self.items]), recorded() - before]
    """,
    "the cause of an exception is worked out": """
        row = list(self.items)
        try:
            raise ValueError from row.reverse()
        except ValueError:
            return row
    """,
    "starred arguments leave a default": """
        try:
            return [Cell(*[n for n in self.items if n > 5]).y]
        except ValueError:
            return [-1]
    """,
    "a store in a cache also sets its key": """
        return [following(self.items[1])]
    """,
    "the class of a handler is rebound in its try": """
        kind = KeyError
        try:
            try:
                kind = IndexError
                return [self.items[self.items[0]]]
            except kind:
                return [1]
        except IndexError:
            return [2]
    """,
    "the class of a handler is worked out only at an exception": """
        row = list(self.items)
        def kind():
            row.pop()
            return KeyError
        try:
            row.append(1)
        except kind():
            pass
        return row
    """,
    "a bare except sees that its generator is abandoned": """
        row = []
        def steps():
            try:
                yield 1
                yield 2
            except:
                row.append(7)
        next(steps())
        return row
    """,
    "a recursive generator is abandoned": """
        row = []
        next(descent(self.items[4], row))
        return row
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
    "a list is looked for in a set": "return [list(self.items[:2]) in {(8, 1), (2, 3)}]",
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
    "a local is only annotated": """
        GOOD: dict
        return [len(GOOD)]
    """,
    "a local is only a class that is never made": """
        if False:
            class GOOD: pass
        return [len(GOOD)]
    """,
    "the name of an exception is read after its handler": """
        e = 1
        try:
            GOOD[self.items[0]]
        except KeyError as e:
            pass
        return [e is None]
    """,
    "the name of an exception is set in a handler that breaks": """
        for n in self.items:
            try:
                GOOD[n]
            except KeyError as e:
                e = n
                break
        else:
            e = 0
        return [e]
    """,
    "super in a generator": "return [Derived().in_a_generator(self.items)]",
    "super in a lambda": "return [Derived().in_a_lambda()]",
    "super of another object": "return [Derived().of_another(self.items[0])]",
    "a keyword for a parameter that has no name": "return [only_by_position(n=self.items[0])]",
    "a keyword for the default of get": "return [{1: 2}.get(self.items[0], default=5)]",
    "a keyword for the default of next": "return [next(iter(self.items), default=5)]",
    "a keyword for the step of a range": "return list(range(0, self.items[0], step=2))",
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
    with pytest.raises((KeyError, ValueError, RuntimeError, TypeError, NameError)):
        in_python(problem)
    assert attempt(problem) is None


def attempt(problem, lessons=()):
    """The values that compiled code gives, or None."""
    try:
        return natively(problem, lessons=lessons)
    except Fault:
        raise
    except (Refusal, Declined):
        return None
