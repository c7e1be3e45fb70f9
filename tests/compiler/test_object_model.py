"""Attributes, dataclasses, operators, enums, views and laziness follow CPython's rules."""

import pytest

from searchkit.compiler.refusal import Declined, Refusal

from .probe import in_python, natively, subject

PRELUDE = """\
import abc
import collections
import enum
import functools
import numpy
import types
from collections import Counter, namedtuple
from dataclasses import InitVar, dataclass, field

from tests.compiler.world import Job, Labelled, Mood, Point, Scales, Shadow, Tile, Way

def made(kind, *arguments, **attributes):
    one = kind(*arguments)
    vars(one).update(attributes)
    return one

TILES = [Tile(0), made(Tile, 1, wall=True), Tile(2)]
POINTS = [Shadow(1, 2), made(Shadow, 3, 4, size=-1)] * 600
PROXY = types.MappingProxyType({1: 2})
TABLE = numpy.arange(3)

class Backwards(namedtuple("Backwards", "x y")):
    def __iter__(self):
        return iter((self.y, self.x, 5))

    def __reversed__(self):
        return iter((7,))

    def _replace(self, x):
        return Backwards(-x, 0)

BACKWARDS = Backwards(1, 2)

class Heading(tuple, enum.Enum):
    UP = -1, 0

@dataclass
class Doubling:
    n: int

    def __setattr__(self, name, value):
        object.__setattr__(self, name, 2 * value)

class Counting(type):
    def __call__(cls):
        return 3

    def __instancecheck__(cls, value):
        return True

class Odd(metaclass=Counting):
    pass

class Abstract(abc.ABC):
    @abc.abstractmethod
    def size(self): ...

class Empty:
    __bool__ = functools.partialmethod(bool)

class Anything:
    def __eq__(self, other):
        return True

ANYTHING = Anything()

def noting(seen, items):
    for item in items:
        seen.append(item)
        yield item
"""


@pytest.mark.parametrize(
    "values",
    [
        "[TILES[n % 3].wall for n in self.items]",
        "[Counter(self.items[:2]).keys() == {8, n} for n in self.items]",
        "[{8: 1}.items() != {(8, n)} for n in self.items] + [{1: 2}.keys() == [1]]",
        "[Labelled(1, 2, n) == Labelled(1, 2, 8) for n in self.items]",
        "[len({Labelled(n % 2, 0, n) for n in self.items}), Labelled(1) == Scales(1)]",
        "[Job(n, 3).priority + Job(n, 3).name + Job(n, rank=n).rank for n in self.items]",
        "[Shadow(n, 1).row for n in self.items]",
        "[Point(n, 1) == Shadow(0, 1) for n in self.items] + [(9, 0) < Shadow(0, 1)]",
        "[bool(Mood.DULL), Mood.CALM == Mood.DULL, Mood(len(self.items) - 3) is Mood.CALM]",
        "[len({Mood(n % 3) for n in self.items})] + [not Mood(n % 3) for n in self.items]",
        "[Heading.UP == (-1, n) for n in self.items]",
        "[None == ANYTHING, frozenset() == ANYTHING, {1: 2} == ANYTHING, () != ANYTHING]",
        "[*BACKWARDS, 5 in BACKWARDS, BACKWARDS.count(5), *reversed(BACKWARDS)]",
        "[isinstance(PROXY, dict), PROXY[1], PROXY == {1: 2}, dict(PROXY)[1]]",
        "[BACKWARDS._replace(x=3).x]",
        "[isinstance(TABLE, numpy.ndarray), isinstance({}.keys(), collections.abc.Set)]",
        "[min(Job(n, name=n) for n in set(self.items)).name, min(n % 2 for n in set(self.items))]",
    ],
)
def test_it_compiles_to_pythons_values(values, tmp_path):
    problem = subject(tmp_path, f"return {values}", PRELUDE)
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize(
    "body",
    [
        "rows = [[1, 2], [3, 4]]\nlate = zip(*rows)\nrows[0] = [7, 7]\nreturn [a for a, _ in late]",
        "rows = [[1], [3, 4]]\nlate = zip(*rows)\nrows[0].append(2)\nreturn [a for a, _ in late]",
        "xs = list(self.items)\nlate = reversed(xs)\nxs.pop()\nreturn list(late)",
    ],
)
def test_an_iterator_reads_just_when_pythons_does(body, tmp_path):
    problem = subject(tmp_path, body)
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize(
    "body",
    [
        "return [min(Job(n % 2, name=n) for n in set(self.items)).name]",
        "return [job.name for job in sorted(Job(0, name=n) for n in set(self.items))]",
        "return [max({Job(0, name=n) for n in set(self.items)}).name]",
        "return [max(0.0 if n == 8 else -0.0 for n in set(self.items))]",
        "seen = []\nsum(seen.append(n) or 1 for n in set(self.items))\nreturn seen",
        "seen = []\nany(sum(noting(seen, (n,))) for n in set(self.items))\nreturn seen",
        "a = 0\ndef f(n):\n    nonlocal a\n    a = n\nreturn any(map(f, set(self.items))), a",
        "a = Job(9)\nfor n in set(self.items):\n    a = min(a, Job(0, 1, n))\nreturn [a.name]",
    ],
)
def test_ties_and_side_effects_go_by_the_order_of_pythons_set(body, tmp_path):
    problem = subject(tmp_path, body, PRELUDE)
    assert natively(problem) == in_python(problem)


def test_a_generator_with_side_effects_is_not_read_ahead(tmp_path):
    body = "seen = []\nlist(zip((1, 2), noting(seen, self.items)))\nreturn seen"
    with pytest.raises(Declined, match="read ahead"):
        natively(subject(tmp_path, body, PRELUDE))


@pytest.mark.parametrize(
    "body",
    [
        "return [POINTS[n].size for n in self.items]",
        "return [Doubling(3).n]",
        "return [Odd()]",
        "return [isinstance(1, Odd)]",
        "return [Abstract() is None]",
        "return [bool(Empty())]",
        "return [0 in Way]",
        "return [bool(TABLE[1] == (1,))]",
        "return [{1: 2}.values() == {1: 2}.values()]",
        "return [isinstance(self.values, tuple)]",
    ],
)
def test_what_is_not_known_is_refused(body, tmp_path):
    with pytest.raises(Refusal) as caught:
        natively(subject(tmp_path, body, PRELUDE))
    assert "bug" not in str(caught.value)
