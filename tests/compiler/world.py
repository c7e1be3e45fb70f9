"""What generated methods work on: constants, helpers, small classes, and a problem's fields."""

import logging
from array import array
from dataclasses import InitVar, dataclass, field
from enum import Enum, IntEnum
from functools import cache, lru_cache, partial
from typing import NamedTuple, NewType

import numpy

LIMIT = 5
PRIMES = (2, 3, 5, 7, 11, 13)
MIXED = (1, 2.5, True, -4, 0.0)
SQUARES = {n: n * n for n in range(-4, 8)}
STEPS = {"up": (-1, 0), "a": (0, 1), "": (0, 0), "banana": (2, 2)}

LOG = logging.Logger("quiet", logging.WARNING)
SWAP = str.maketrans("ab", "ba", "n")

_EDGES = (2**63 - 1, -(2**63), 2**62, 2**53 + 1, -(2**31), 2**32, 255, 64)


class Way(Enum):
    UP = 0
    DOWN = 1
    LEFT = -1


class Rank(IntEnum):
    LOW = 1
    HIGH = 10


class Point(NamedTuple):
    row: int
    column: int

    def __add__(self, other):
        return Point(self.row + other[0], self.column + other[1])

    @property
    def size(self):
        return abs(self.row) + abs(self.column)


@dataclass(frozen=True, order=True)
class Scales:
    left: int
    right: int = 4

    def weigh(self, extra):
        return self.left - self.right + extra


@dataclass(frozen=True, eq=False)
class Labelled(Scales):
    """It inherits methods that know nothing of its label."""

    label: int = 0


@dataclass(frozen=True, order=True)
class Job:
    priority: int
    scale: InitVar[int] = 1
    name: int = field(default=0, compare=False)
    rank: int = field(default=7, kw_only=True)
    marks: tuple = field(default_factory=tuple, init=False)

    def __post_init__(self, scale):
        object.__setattr__(self, "priority", self.priority * scale)


class Shadow(Point):
    """It hides a field, and has a say in comparisons with its base."""

    row = property(lambda self: self[0] + 100)
    __hash__ = Point.__hash__

    def __eq__(self, other):
        return self[1] == other[1]

    def __gt__(self, other):
        return self[1] > other[1]

    def __radd__(self, other):
        return Point(other[0], self[1])


class Mood(Enum):
    """It has its own ideas of truth and of equality."""

    CALM, CROSS, DULL = 0, 1, 2
    shade = property(lambda self: self.value * 2)

    def __bool__(self):
        return self is not Mood.DULL

    def __eq__(self, other):
        return self.value % 2 == other.value % 2 if isinstance(other, Mood) else NotImplemented

    def __hash__(self):
        return self.value % 2


class Tile:
    """Only some have an attribute of their own in place of the class's."""

    wall = 0

    def __init__(self, height):
        self.height = height

    def __len__(self):
        return abs(self.height) % 3

    def __eq__(self, other):
        return self.height == other if isinstance(other, int) else NotImplemented


class Stuck(LookupError):
    pass


class Groups:
    """A union-find."""

    def __init__(self, size):
        self.heads, self.count = list(range(size)), size

    def find(self, item):
        if self.heads[item] != item:
            self.heads[item] = self.find(self.heads[item])
        return self.heads[item]

    def join(self, one, other):
        one, other = self.find(one), self.find(other)
        if one != other:
            self.heads[one] = other
            self.count -= 1


class Grid(dict):
    def __init__(self, cells, border=-3):
        super().__init__(cells)
        self.border = border

    def __missing__(self, place):
        return self.border + place

    def twice(self, place):
        return 2 * self[place]


class Wrapping(list):
    def __getitem__(self, index):
        return super().__getitem__(index % len(self))


class Proxy:
    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        return getattr(self.inner, name)


class Flags(set):
    pass


@cache
def triangle(number):
    return number and number + triangle(number - 1)


def spread(first, *rest):
    return first - len(rest) * max(rest, default=1)


def safely(items, index, divisor):
    try:
        return items[index] // divisor
    except IndexError:
        return -1


def flat(tree):
    if isinstance(tree, tuple):
        for branch in tree:
            yield from flat(branch)
    else:
        yield tree


def countdown(number):
    if number > 0:
        yield number
        yield from (2 * below for below in countdown(number - 1))


def digits(number):
    return () if number <= 0 else (*digits(number // 7), number % 7)


def is_even(number):
    return (
        number == 0 or not is_even(number - 1) if number % 2 else number < 2 or is_even(number - 2)
    )


def evens(items):
    return [item for item in items if item % 2 == 0]


def merged(items):
    """A merge sort."""
    if len(items) < 2:
        return list(items)
    left, right, out = merged(items[::2]), merged(items[1::2]), []
    while left and right:
        out.append((left if left[0] <= right[0] else right).pop(0))
    return out + left + right


def either(first, second, which):
    return first if which else second


def helper(number, by=3):
    return number * by if number > 0 else by


HALVED, Number = partial(helper, by=2), NewType("Number", int)


def grow(items, item):
    items.append(item)


def walk(items):
    yield 0
    yield from items
    if len(items) > 4:
        return
    yield from (-item for item in items)


class Base:
    SIDE = 4

    def scaled(self, number):
        return number * self.SIDE


class World(Base):
    """Fields of the same types every time, with values that are sometimes extreme."""

    def __init__(self, dice):
        def number():
            return dice.choice(_EDGES) if dice.random() < 0.08 else dice.randint(-6, 9)

        def real():
            return dice.choice((0.0, -0.0, 1.5, 3.0, 1e308, 2.0**53, *[dice.uniform(-9, 9)] * 6))

        def row(length):
            return tuple(dice.randint(-2, 5) for _ in range(length))

        self.a, self.b, self.k = number(), number(), dice.randint(-7, 7)
        self.x, self.y, self.p = real(), real(), dice.random() < 0.5
        self.t, self.g, self.z = (
            row(dice.randint(5, 7)),
            (row(3), row(3), row(3)),
            frozenset(row(4)),
        )
        self.s = dice.choice(("a", "up", "banana", "", " a up\t", "12", "UP", "aéa"))
        self.word, self.way = dice.choice(("up", "an", "a")), dice.choice(list(Way))
        self.walls = {row(2) for _ in range(20)}
        self.roads = {"up": {"a": 3, "up": 1}, "a": {"banana": 2}}
        self.table, self.blob = array("h", row(5)), bytes(abs(n) for n in row(6))
        self.matrix = numpy.array([row(3), row(3), row(3)])
        self.narrow = numpy.array([120, -128, 3, 0], dtype=numpy.int8)
        self.tiles = [Tile(n) for n in row(4)]
        self.tiles[dice.randrange(4)].wall = 1
        self.here = Base()
        self.there = dice.choice((self.here, Base()))
        self.reals = numpy.array([0.1, -1.25, 1e3 / 3])
        self.mask, self.place = dice.getrandbits(110) | 1 << 100, complex(*row(2))
        self.grid, self.wrapping, self.flags = (
            Grid(enumerate(row(3))),
            Wrapping(row(4)),
            Flags(row(3)),
        )
        self.places, self.groups = {complex(*row(2)): n for n in range(30)}, Groups(3)
        self.fars, self.nears = {1: 40}, {(9, 9): 0}

    @lru_cache(maxsize=8)  # noqa: B019
    def ring(self, radius):
        return {(self.k + step) % 50 for step in range(radius * 12)}

    def far(self, place):
        if place not in self.fars:
            self.fars[place] = place * self.k
        return self.fars[place]

    def near(self, row, column):
        if (known := self.nears.get((row, column))) is not None:
            return known
        self.nears[row, column] = total = abs(row) + abs(column)
        return total

    @property
    def double(self):
        return 2 * self.a

    def scaled(self, number):
        return super().scaled(number) + 1
