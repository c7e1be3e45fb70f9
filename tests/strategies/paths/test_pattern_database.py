from random import Random
from threading import Event

import pytest

from problems.queens import Queens
from problems.sliding_puzzle.abstraction import Abstraction
from problems.sliding_puzzle.tray import Tray
from searchkit import (
    AStar,
    LimitReached,
    PatternDatabase,
    Problem,
    ProblemError,
    UniformCost,
    solve,
)


class Ring(Problem):
    """From each number one can go 1 or 3 ahead, at that number's own prices."""

    def __init__(self, prices, goals=(0,)):
        self.prices, self.goals = list(prices), list(goals)

    def initial(self):
        return 1

    def actions(self, state):
        return (1, 3)

    def result(self, state, action):
        return (state + action) % len(self.prices)

    def cost(self, state, action):
        return self.prices[state] * action

    def is_goal(self, state):
        return state in self.goals

    def goal_states(self):
        return self.goals

    def predecessors(self, state):
        for action in (1, 3):
            yield (state - action) % len(self.prices), action

    def state_count(self):
        return len(self.prices) + 1

    def state_index(self, state):
        return state


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("seed", range(5))
def test_distances_are_those_that_a_search_finds(engine, seed):
    ring = Ring(Random(seed).choices([0, 0, 1, 2, 5], k=40), goals=(0, 17))
    database = PatternDatabase(ring, engine=engine)
    for state in range(40):
        assert database.distance(state) == solve(ring, UniformCost(), start=state).solution.cost


def test_far_and_unreached_states(engine):
    database = PatternDatabase(Ring([100] * 9), engine=engine)
    assert [database.distance(state) for state in (8, 7, 6, 1, 9)] == [100, 200, 254, 254, 255]


def test_a_named_table_is_built_once(cache):
    PatternDatabase(Ring([1] * 9), "ring")
    assert PatternDatabase(Ring([1] * 9), "ring", node_limit=0).distance(2) == 7
    assert PatternDatabase(Ring([2] * 9), "ring").distance(2) == 14


def test_a_damaged_table_is_built_again(cache):
    PatternDatabase(Ring([1] * 9), "../ring")
    [file] = cache.glob("pattern-*")
    file.write_bytes(file.read_bytes()[:-8] + bytes(8))
    assert PatternDatabase(Ring([1] * 9), "../ring").distance(2) == 7


@pytest.mark.parametrize("limit", [{"node_limit": 3}, {"memory_limit": 5}])
def test_a_limit_leaves_nothing_in_the_cache(cache, limit):
    with pytest.raises(LimitReached):
        PatternDatabase(Ring([1] * 9), "ring", **limit)
    assert not list(cache.glob("pattern-*"))


def test_progress_is_reported():
    reports = []
    PatternDatabase(Ring([1] * 9), progress=reports.append)
    assert reports[-1].expanded == 9


class Overrun(Ring):
    def state_count(self):
        return 3


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (Ring([0.5] * 9), "whole numbers"),
        (Ring([-1] * 9), "0 or more"),
        (Ring([1] * 9, goals=()), "gives no state"),
        (Overrun([1] * 9), r"state_index\(8\) is 8"),
    ],
)
def test_a_problem_that_does_not_fit(problem, message):
    with pytest.raises(ProblemError, match=message):
        PatternDatabase(problem)


def test_the_missing_hooks_are_named():
    with pytest.raises(ProblemError, match="must define state_count, state_index, goal_states"):
        PatternDatabase(Queens(4))


def test_cancelling_a_search_stops_the_table_that_it_waits_for():
    cancel = Event()

    class Guided(Ring):
        def heuristic(self, state):
            cancel.set()
            PatternDatabase(Ring(self.prices))
            raise AssertionError("the table was built to the end")

    result = solve(Guided([1] * 9), AStar(), engine="python", cancel=cancel)
    assert result.reason == "cancelled"


def test_a_table_is_whole_though_its_goal_outgrows_an_earlier_program():
    class Fresh(Abstraction):
        pass

    PatternDatabase(Fresh(Tray(2, 2), [1], 0), engine="native")
    larger = Fresh(Tray(2, 4), [2, 3, 4, 5, 6, 7], 0)
    native, python = (PatternDatabase(larger, engine=each) for each in ("native", "python"))
    assert native._table == python._table
