"""Large plain data is converted once, and again after any change to it."""

import gc
import sys
from collections import defaultdict
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from searchkit import UniformCost, solve
from searchkit.compiler.bindings import Slot
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.types.inference import shape_of
from searchkit.engines import schedule
from searchkit.engines.native import conversions
from searchkit.engines.native.contents import contents_of
from tests.engines.forcing import schedule_for
from tests.support.test_read_only import Route

SIZE = 1200


def ring(name=int):
    return {name(n): {name((n + 1) % SIZE): 1, name((n + 2) % SIZE): 2} for n in range(SIZE)}


def assert_agree(roads, start, goal):
    problem = Route(roads, start, goal)
    native, python = (solve(problem, UniformCost(), engine=e) for e in ("native", "python"))
    assert native.stats.engine == "native"
    assert native.solution.states == python.solution.states
    assert repr(native.solution.cost) == repr(python.solution.cost)
    assert native.stats.generated == python.stats.generated


@pytest.fixture
def made(monkeypatch):
    made, real = [], conversions.Conversion
    monkeypatch.setattr(conversions, "Conversion", lambda *parts: made.append(1) or real(*parts))
    monkeypatch.setattr(conversions, "_plain", {})
    monkeypatch.setattr(conversions, "_met", {Source("problem.roads", "roads")})
    return made


def test_nothing_is_kept_of_a_first_search(made):
    slot, roads = Slot(Source("problem.map"), shape_of([ring()]), 0), ring()
    for is_kept in (False, True):
        loan = conversions.borrow(roads, slot, None, {}, Route(roads, 0, 1))
        assert (slot.source in conversions._plain) == is_kept
        assert loan.seconds_spared > 0  # Or auto would think that every search must convert.


@pytest.mark.parametrize("name", [int, "town {}".format])
@pytest.mark.parametrize("holder", [dict, lambda roads: defaultdict(dict, roads)])
def test_a_map_that_stays_the_same_is_converted_once(name, holder, made):
    roads = holder(ring(name))
    for goal in (5, 700, 33):
        assert_agree(roads, name(goal // 2), name(goal))
    assert len(made) == 1


@pytest.mark.parametrize(
    "change",
    [
        "roads[3][4] = 9",
        "roads[3][4] = 1.0",
        "roads[3][30] = 1",
        "roads[900][901] = None",
        "del roads[3][5]",
        "roads[3][4] = roads[3].pop(4)",
        "roads[3], roads[4] = roads[4], roads[3]",
    ],
)
def test_a_change_between_two_searches_is_seen(change, made):
    roads = ring()
    assert_agree(roads, 0, 40)
    exec(change, {"roads": roads})
    assert_agree(roads, 0, 40)
    assert len(made) > 1


def test_none_of_the_users_containers_is_held(made):
    roads = ring()
    before = sys.getrefcount(roads), sys.getrefcount(roads[7])
    assert_agree(roads, 0, 40)
    gc.collect()
    after = sys.getrefcount(roads), sys.getrefcount(roads[7])
    assert made and after == before


def test_what_is_kept_has_a_limit(made, monkeypatch):
    monkeypatch.setattr(conversions, "_MOST_CONTENTS", 70_000)
    conversions._plain["other data"] = None, 60_000
    assert_agree(ring(), 0, 9)
    assert "other data" not in conversions._plain
    name = "a town with a very long name, number {}".format
    assert_agree(ring(name), name(0), name(9))
    assert len(made) == 1


@dataclass
class Loud:
    def __reduce_ex__(self, protocol):
        raise AssertionError("the user's code was run")


class Word(str):
    pass


@pytest.mark.parametrize("part", [Loud(), Word("a"), bytearray(1), defaultdict(lambda: 0), Loud])
def test_data_with_more_to_it_than_plain_contents_has_none(part):
    assert contents_of([1, {2: part}], 10**6) is None


def test_data_that_holds_itself_has_none():
    (loop := []).append(loop)
    assert contents_of(loop, 10**6) is None


def test_auto_converts_early_only_where_searches_have_been_long(monkeypatch):
    monkeypatch.setattr(schedule, "_histories", {})
    program = SimpleNamespace(seconds_to_convert=1)

    def converts(by, ends_at):
        plan = schedule_for(program, is_loaded=True)
        plan.note_pace(by)
        plan.take_turn(by, 60, lambda: None)
        plan.close(None if plan.program else ends_at, round(ends_at / by))
        return plan.program is not None

    assert not any(converts(by=1.2, ends_at=1.3) for _ in range(8))
    assert [converts(by=0.2, ends_at=8) for _ in range(3)] == [False, True, True]
    assert not [converts(by=0.2, ends_at=0.2) for _ in range(8)][-1]
