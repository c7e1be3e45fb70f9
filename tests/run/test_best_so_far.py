"""`on_best`, and the anytime search that steps in under a time limit."""

from itertools import pairwise

import pytest

import searchkit as sk
from problems.connect_four import ConnectFour
from problems.maze import Maze
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import Reason, Status
from searchkit.run import budget

HARD = SlidingPuzzle.parse("867/254/301")


class Tour(sk.Problem):
    acyclic = True

    def __init__(self, size):
        self.size = size

    def initial(self):
        return 0, 1

    def actions(self, state):
        return [city for city in range(self.size) if not state[1] >> city & 1]

    def result(self, state, city):
        return city, state[1] | 1 << city

    def cost(self, state, city):
        return 1 + (state[0] * 31 + city * city * 17) % 23

    def is_goal(self, state):
        return state[1] == 2**self.size - 1


def announced(problem, strategy, **options):
    seen = []
    return sk.solve(problem, strategy, on_best=seen.append, **options), seen


@pytest.mark.parametrize("strategy", [sk.BranchAndBound(), sk.AnytimeBeam()], ids=repr)
def test_each_better_path_is_announced_once(strategy, engine):
    result, seen = announced(Tour(8), strategy, engine=engine)
    _, in_python = announced(Tour(8), strategy, engine="python")
    assert len(seen) > 1 and all(a.cost > b.cost for a, b in pairwise(seen))
    assert [each.solution for each in seen] == [each.solution for each in in_python]
    assert (seen[-1].solution, seen[-1].strategy) == (result.solution, strategy)
    assert not any(each.optimal for each in seen)


def test_each_better_state_is_announced_once(engine):
    tour, strategy = Salesman.random(1), sk.Annealing(steps=3000)
    result, seen = announced(tour, strategy, engine=engine)
    _, in_python = announced(tour, strategy, engine="python")
    assert seen[0].state == tour.initial() and seen[-1].value == pytest.approx(result.value)
    assert len(seen) > 10 and all(a.value > b.value for a, b in pairwise(seen))
    assert [each.state for each in seen] == [each.state for each in in_python]
    assert result.state == sk.solve(tour, strategy, engine=engine).state


def test_each_deeper_move_is_announced_once(engine):
    result, seen = announced(ConnectFour(), sk.AlphaBeta(depth=4), engine=engine)
    assert [each.depth for each in seen] == [1, 2, 3, 4] and seen[-1].line == result.line


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"workers": 2}])
def test_a_change_of_engine_and_workers_repeat_nothing(options):
    sk.prepare(Tour(13), sk.BranchAndBound())
    result, seen = announced(Tour(13), sk.BranchAndBound(), **options)
    _, natively = announced(Tour(13), sk.BranchAndBound(), engine="native")
    assert [each.cost for each in seen] == [each.cost for each in natively]
    assert seen[-1].cost == result.cost


def test_a_strategy_with_one_answer_announces_that():
    result, seen = announced(Maze.example(), sk.AStar())
    assert [each.solution for each in seen] == [result.solution]
    assert announced(Maze.parse("S#G"), sk.AStar())[1] == []


def test_a_recording_that_is_cut_announces_nothing_twice():
    seen = []
    assert sk.record(Tour(8), sk.BranchAndBound(), limit=200, on_best=seen.append).cut
    assert [r.cost for r in seen] == [r.cost for r in announced(Tour(8), sk.BranchAndBound())[1]]


def test_it_is_for_solve_alone():
    for verb in sk.count, sk.solutions, sk.distances:
        with pytest.raises(sk.InputError, match="on_best"):
            verb(Maze.example(), on_best=print)
    with pytest.raises(sk.InputError, match="on_best must be a function"):
        sk.solve(Maze.example(), on_best=[])


class Clocked(Tour):
    """Each expansion takes a millisecond, on a clock of its own."""

    now = 0.0

    def actions(self, state):
        Clocked.now += 0.001
        return super().actions(state)


@pytest.fixture
def timed(monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", lambda: Clocked.now)
    monkeypatch.setattr("searchkit.engines.python.PythonMachine.most_budget", 5)
    return lambda *arguments, **options: sk.solve(*arguments, engine="python", **options)


def test_with_too_little_time_an_unnamed_search_still_has_a_solution(timed):
    assert timed(Clocked(20), sk.UniformCost(), time_limit=1).solution is None
    seen = []
    result = timed(Clocked(20), time_limit=1, on_best=seen.append)
    assert (result.status, result.reason, result.optimal) == (
        Status.STOPPED,
        Reason.TIME_LIMIT,
        False,
    )
    assert result.bound < result.cost == result.stats.best == seen[-1].cost
    assert result.stats.expanded == pytest.approx(1000, abs=10)


def test_with_time_enough_it_has_the_same_optimum(timed):
    exact = timed(Clocked(10))
    for spare, is_hedged in (2.1, False), (1.2, True):
        result = timed(Clocked(10), time_limit=spare * exact.stats.seconds)
        assert (result.solution, result.optimal) == (exact.solution, True)
        assert (result.stats.expanded > exact.stats.expanded) == is_hedged


def test_the_other_limits_hold_too(timed):
    assert timed(Clocked(20), time_limit=1, node_limit=700).stats.expanded == 700
    cramped = timed(Clocked(20), time_limit=100, memory_limit=10**6)
    assert cramped.reason is Reason.MEMORY_LIMIT and cramped.solution


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"engine": "native"}, {"workers": 2}])
def test_on_a_real_clock(options):
    sk.prepare(Tour(40))
    result = sk.solve(Tour(40), time_limit=3, **options)
    assert result.status is Status.STOPPED and len(result.solution.actions) == 39
