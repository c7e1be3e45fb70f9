"""The quick way to pack tuples of ints takes just those, and gives what `struct` does."""

import struct
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchkit import Problem, explain, solve
from searchkit.compiler.types.int_rows import packed

SMALL = st.integers(-(2**31), 2**31 - 1)


class Point(NamedTuple):
    x: int
    y: int


@given(rows=st.lists(st.tuples(SMALL, SMALL, SMALL)))
def test_small_ints_become_words(rows):
    assert packed(rows, 3) == b"".join(struct.pack("=3q", *row) for row in rows)


@pytest.mark.parametrize(
    "odd", [(1, True), (1, 2.0), (2**31, 0), (1,), (1, 2, 3), [1, 2], Point(1, 2), ("", 1), None]
)
@pytest.mark.parametrize("place", range(3))
def test_anything_else_is_left_alone(odd, place):
    rows = [(1, 2), (105, 40)]
    rows.insert(place, odd)
    assert packed(rows, 2) is None


@pytest.mark.parametrize("odd", [7, 0.5, 2**70, None, (1, 2)])
def test_an_odd_item_at_the_end_of_large_data_is_not_missed(odd):
    class Lookup(Problem):
        def __init__(self):
            self.table = [*range(70_000), odd]

        def initial(self):
            return 69_998

        def actions(self, place):
            return [1]

        def result(self, place, step):
            return place + step

        def is_goal(self, place):
            return place > 7 and self.table[place] != place

    class Opening(Lookup):
        def is_goal(self, place):
            return self.table[place] != place and len(self.table[place]) == 2

    for problem in [Lookup(), Opening()][: 1 + isinstance(odd, tuple)]:
        result = solve(problem, engine="native")
        assert (result.cost, result.stats.engine) == (2, "native")
        assert not explain(problem).findings
