"""A user's strategy is one generator, and gets limits and statistics from the driver."""

import random
import threading
from itertools import count as upwards
from types import SimpleNamespace

import psutil
import pytest

import searchkit as sk
from searchkit import Reason, Status, count, solutions, solve
from tests.samples.small import Line, Room


class RandomWalk(sk.Strategy):
    def search(self, problem, start):
        dice = random.Random(0)
        while True:
            state, seen, path = start, {start}, []
            while not problem.is_goal(state):
                steps = [
                    (action, problem.result(state, action)) for action in problem.actions(state)
                ]
                fresh = [step for step in steps if step[1] not in seen]
                if not fresh:
                    break
                action, state = dice.choice(fresh)
                seen.add(state)
                path.append(action)
            else:
                yield path


class Recursive(sk.Strategy):
    complete = True

    def search(self, problem, start, seen=()):
        if problem.is_goal(start):
            yield []
            return
        for action in problem.actions(start):
            if (child := problem.result(start, action)) not in (*seen, start):
                for rest in self.search(problem, child, (*seen, start)):
                    yield [action, *rest]


def yielding(*paths):
    return type("Fixed", (sk.Strategy,), {"search": lambda *_: iter(paths)})()


def test_it_solves_with_statistics_and_no_false_claim():
    result = solve(Room(3, 3), RandomWalk())
    assert (result.solution.states[-1], result.optimal) == ((2, 2), False)
    assert result.stats.generated > result.stats.expanded >= 4
    assert "RandomWalk.search runs in Python" in result.stats.engine_note


def test_it_is_held_to_every_limit():
    cancel = threading.Event()
    cancel.set()
    assert solve(Line(), RandomWalk(), node_limit=50).stats.expanded == 50
    assert solve(Line(), RandomWalk(), time_limit=0.02).reason is Reason.TIME_LIMIT
    assert solve(Line(), RandomWalk(), cancel=cancel).reason is Reason.CANCELLED


@pytest.mark.parametrize("limit", [2**22, None])
def test_it_is_held_to_the_memory_that_the_system_reports(limit, monkeypatch):
    growing = (SimpleNamespace(rss=2 ** (20 + 4 * n)) for n in upwards())
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: next(growing))
    result = solve(Line(), RandomWalk(), memory_limit=limit, node_limit=20_000)
    assert result.reason is Reason.MEMORY_LIMIT


def test_its_own_except_clause_cannot_swallow_a_limit():
    class Stubborn(sk.Strategy):
        def search(self, problem, start):
            for _ in range(100):
                try:
                    problem.actions(start)
                except Exception:
                    continue
            yield from ()

    assert solve(Line(), Stubborn(), node_limit=5).reason is Reason.NODE_LIMIT


def test_only_a_complete_strategy_proves_or_counts():
    assert solve(Room(2, 2, goal=(5, 5)), Recursive()).status is Status.NO_SOLUTION
    assert count(Room(3, 3), Recursive()) == len(list(solutions(Room(3, 3), Recursive()))) == 12
    assert solve(Room(2, 2), yielding()).reason is Reason.INCOMPLETE
    with pytest.raises(sk.LimitReached) as stop:
        count(Line(2), yielding([2]))
    assert stop.value.count == 1


@pytest.mark.parametrize(
    ("strategy", "advice"),
    [
        (sk.Strategy(), "has no search"),
        (yielding([2]), "ends at no goal"),
        (yielding(4), "yield a list of actions"),
    ],
)
def test_its_mistakes_are_explained(strategy, advice):
    with pytest.raises(sk.StrategyError, match=advice):
        solve(Line(4), strategy)


def test_it_cannot_be_compiled():
    with pytest.raises(sk.NotCompilable, match="runs in Python"):
        solve(Room(2, 2), RandomWalk(), engine="native")
