"""A `result` that changes its state is named by every search. One that only caches is not."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pytest

import searchkit as sk
from searchkit import ProblemError, count, distances, registry, solve
from tests.samples.small import each_strategy

CHANGED = "changed the state that it was given"


@dataclass
class Row:
    cells: list

    def __hash__(self):
        return len(self.cells)


class Bare:
    __slots__ = ("cells",)

    def __init__(self, cells):
        self.cells = cells


class Lamps(sk.Problem):
    """Light three lamps. `light` is the slip, or else the right way."""

    acyclic = True

    def __init__(self, make, light):
        self.make, self.light = make, light

    def initial(self):
        return self.make([0, 0, 0])

    def actions(self, row):
        return [lamp for lamp in range(3) if not row.cells[lamp]]

    def result(self, row, lamp):
        return self.light(row, lamp)

    def is_goal(self, row):
        return all(row.cells)

    def goal_states(self):
        return [self.make([1, 1, 1])]

    def predecessors(self, row):
        return []


class KeyedLamps(Lamps):
    def key(self, row):
        return bytes(row.cells)


def in_place(row, lamp):
    row.cells[lamp] = 1
    return row


def then_copied(row, lamp):
    return type(row)(in_place(row, lamp).cells.copy())


def shallowly_copied(row, lamp):
    return in_place(type(row)(row.cells), lamp)


SLIPS = pytest.mark.parametrize("light", [in_place, then_copied, shallowly_copied])


@each_strategy()
@SLIPS
def test_every_strategy(strategy, light):
    with pytest.raises(ProblemError, match=CHANGED):
        solve(Lamps(Row, light), strategy)


@SLIPS
@pytest.mark.parametrize("verb", [solve, count, distances, lambda lamps: [*sk.solutions(lamps)]])
@pytest.mark.parametrize(
    ("kind", "make"),
    [(Lamps, Bare), (KeyedLamps, Bare), (KeyedLamps, lambda cells: Bare(np.array(cells)))],
)
def test_every_verb_and_kind_of_state(verb, kind, make, light):
    with pytest.raises(ProblemError, match=CHANGED):
        verb(kind(make, light))


def test_workers():
    with pytest.raises(ProblemError, match=CHANGED):
        count(Lamps(Row, in_place), workers=2)


class Ahead(sk.Strategy):
    def search(self, problem, state):
        for lamp in problem.actions(state):
            problem.result(state, lamp)
        yield from ()


def test_a_strategy_of_ones_own():
    with pytest.raises(ProblemError, match=CHANGED):
        solve(Lamps(Row, in_place), Ahead())


class Played:
    def player(self, row):
        return sum(row.cells) % 2

    def is_over(self, row):
        return all(row.cells)


class Duel(Played, Lamps, sk.Game):
    def score(self, row):
        return 1


class Party(Played, Lamps, sk.GeneralGame):
    def scores(self, row):
        return 1, 0


class Climb(Lamps, sk.LocalProblem):
    maximize = True

    def value(self, row):
        return sum(row.cells)


@SLIPS
@pytest.mark.parametrize(
    ("kind", "name"),
    [(kind, name) for kind in (Duel, Party, Climb) for name in registry.fitting(kind(Row, None))],
)
def test_games_and_local_searches(kind, name, light):
    problem = kind(Row, light)
    with pytest.raises(ProblemError, match=CHANGED):
        solve(problem, registry.fitting(problem)[name])


class Corridor(sk.Problem):
    """Its `result` writes to the array only far from the start."""

    def initial(self):
        return np.zeros(2, dtype=int)

    def key(self, place):
        return place.tobytes()

    def actions(self, place):
        return [1]

    def result(self, place, step):
        if place[0] >= 20_000:
            place[1] += 1
        return place + np.array([step, 0])

    def is_goal(self, place):
        return place[0] == 30_000


def test_a_change_that_comes_late():
    with pytest.raises(ProblemError, match=CHANGED):
        solve(Corridor(), engine="python")


@dataclass
class Carrying:
    cells: tuple
    lit: int = field(default=0, compare=False)


def test_a_change_to_derived_data():
    def light(row, lamp):
        row.lit += 1
        return Carrying((*row.cells[:lamp], 1, *row.cells[lamp + 1 :]), row.lit)

    with pytest.raises(ProblemError, match=CHANGED):
        solve(KeyedLamps(Carrying, light))


class Caching:
    def __init__(self, cells, log):
        self.cells, self.log, self.weight, self._seen = cells, log, None, 0

    @cached_property
    def lit(self):
        return sum(self.cells)


def cached_and_copied(row, lamp):
    row.weight, row._seen = row.lit, row._seen + 1
    return Caching([cell or place == lamp for place, cell in enumerate(row.cells)], row.log)


@pytest.mark.parametrize("kind", [Lamps, KeyedLamps])
def test_a_state_may_fill_its_caches(kind):
    assert count(kind(lambda cells: Caching(cells, ()), cached_and_copied)) == 6


def test_states_may_share_a_log():
    def light(row, lamp):
        row.log.append(lamp)
        return cached_and_copied(row, lamp)

    assert solve(KeyedLamps(lambda cells: Caching(cells, []), light)).cost == 3


def test_a_change_that_is_taken_back_is_none():
    def light(row, lamp):
        child = then_copied(row, lamp)
        row.cells[lamp] = 0
        return child

    assert count(Lamps(Row, light)) == 6
