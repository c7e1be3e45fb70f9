"""A solution that refutes its own heuristic is not called optimal."""

import heapq
import math

import numpy as np
import pytest

import searchkit as sk
from problems.graph import Graph
from searchkit import count, solutions, solve

ROADS = {"S": {"B": 2, "A": 1}, "A": {"G": 1}, "B": {"C": 2}, "C": {"G": 2}, "G": {}}
TRUSTING = [sk.AStar(), sk.IDAStar(), sk.BranchAndBound(), sk.AnytimeBeam()]


def misled():
    """A hides the cheapest path. The guess at B, on the other one, is too high as well."""
    return Graph(ROADS, "S", "G", heuristic={"A": 50, "B": 5})


@pytest.mark.parametrize("strategy", [*TRUSTING, sk.AStar(weight=2)], ids=repr)
def test_the_claims_are_withdrawn(strategy, engine):
    graph, reports = misled(), []
    with pytest.warns(UserWarning, match=r"heuristic\('B'\) is 5, but .* for 4") as heard:
        result = solve(graph, strategy, engine=engine, progress=reports.append)
    assert (result.cost, result.optimal, result.bound) == (6, False, None)
    assert reports[-1].bound is None and [each.filename for each in heard] == [__file__]


def test_with_workers(engine):
    with pytest.warns(UserWarning, match="never be too high"):
        assert not solve(misled(), sk.IDAStar(), workers=2, engine=engine).optimal


class Guided(sk.Strategy):
    optimal = True

    def search(self, problem, start):
        waiting = [(0, 0, start, [])]
        while not problem.is_goal((best := heapq.heappop(waiting))[2]):
            _, spent, state, path = best
            for action in problem.actions(state):
                total = spent + problem.cost(state, action)
                child = problem.result(state, action)
                heapq.heappush(
                    waiting, (total + self.guess(problem, child), total, child, [*path, action])
                )
        yield best[3]

    def guess(self, problem, state):
        return problem.heuristic(state)


class Blind(Guided):
    def guess(self, problem, state):
        return 0


def test_a_strategy_of_ones_own():
    with pytest.warns(UserWarning, match="never be too high"):
        assert not solve(misled(), Guided()).optimal


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("strategy", [sk.UniformCost(), sk.Bidirectional(), Blind()], ids=repr)
def test_a_strategy_that_does_not_rely_on_it_keeps_its_proof(strategy):
    result = solve(misled(), strategy)
    assert (result.cost, result.optimal, result.bound) == (2, True, 2)


def test_every_cheapest_solution_is_sought_again_without_it(engine):
    with pytest.warns(UserWarning, match=r"heuristic\('B'\)"):
        found = list(solutions(misled(), shortest=True, engine=engine))
    assert [each.actions for each in found] == [("A", "G")]
    ties = Graph({**ROADS, "B": {"C": 2, "G": 4}}, "S", "G", heuristic={"A": 50, "B": 5})
    with pytest.warns(UserWarning, match="begins again"):
        assert count(ties, shortest=True, engine=engine) == 1


class Ruler(sk.Problem):
    """The heuristic is exact, but for rounding and `extra`."""

    def __init__(self, step, extra=0):
        self.step, self.extra = step, extra

    def initial(self):
        return 0

    def actions(self, mark):
        return [1]

    def result(self, mark, action):
        return mark + action

    def cost(self, mark, action):
        return self.step

    def heuristic(self, mark):
        return (300 - mark) * self.step + self.extra * (mark == 7)

    def is_goal(self, mark):
        return mark == 300


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("strategy", TRUSTING, ids=repr)
@pytest.mark.parametrize("step", [0.1, math.sqrt(2), np.float32(0.1), 10**400])
def test_rounding_is_allowed_for(strategy, step):
    assert solve(Ruler(step), strategy, engine="python").optimal


@pytest.mark.parametrize(("step", "extra"), [(0.1, 1e-5), (10**15, 1)])
def test_a_little_more_than_rounding_is_not(step, extra, engine):
    with pytest.warns(UserWarning, match=r"heuristic\(7\)"):
        assert not solve(Ruler(step, extra), engine=engine).optimal


class Picking(sk.RewardProblem):
    acyclic = True

    def initial(self):
        return 0

    def actions(self, place):
        return range(place + 1, 4)

    def result(self, place, later):
        return later

    def reward(self, place, later):
        return 10

    def bound(self, place):
        return 15 if place < 3 else 0


@pytest.mark.parametrize("strategy", [sk.BranchAndBound(), sk.AnytimeBeam()], ids=repr)
def test_a_bound_that_is_too_low(strategy, engine):
    with pytest.warns(UserWarning, match=r"bound\(0\) is 15, but a solution gains"):
        result = solve(Picking(), strategy, engine=engine)
    assert (result.optimal, result.bound) == (False, None)


def test_dynamic_programming_relies_on_the_bound_only_at_a_limit():
    assert solve(Picking(), sk.DynamicProgramming()).bound == 30

    class Longer(Picking):
        def actions(self, place):
            return [1, 9] if place == 0 else super().actions(place)

    with pytest.warns(UserWarning, match="never be too low"):
        stopped = solve(Longer(), sk.DynamicProgramming(), node_limit=4)
    assert (stopped.solution.reward, stopped.bound) == (30, None)
