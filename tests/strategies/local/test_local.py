"""Hill climbing and annealing: true claims, the same answer on both engines, and the limits."""

import math
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import searchkit as sk
from searchkit import Annealing, HillClimbing, Reason, Status, distances, solve
from searchkit.strategies.dice import Dice
from searchkit.testing import check_problem, check_strategy
from searchkit.testing.samples import Landscape
from tests.samples.drawn import landscapes

each_kind = pytest.mark.parametrize("kind", [Annealing, HillClimbing])


class Sloped(Landscape):
    def change(self, state, action):
        return self.values[action] - self.values[state]


class Ring(sk.LocalProblem):
    """Points on a circle, in a muddle. The best tour goes round it."""

    maximize = False

    def __init__(self, size=24, scale=1.0):
        turns = [2 * math.pi * place / size for place in range(size)]
        self.points = [(scale * math.cos(turn), scale * math.sin(turn)) for turn in turns]
        random.Random(0).shuffle(self.points)
        self.size, self.least = size, size * 2 * scale * math.sin(math.pi / size)

    def initial(self):
        return tuple(range(self.size))

    def actions(self, tour):
        return [(i, j) for i in range(self.size) for j in range(i + 2, self.size)]

    def result(self, tour, cut):
        i, j = cut
        return tour[:i] + tour[i:j][::-1] + tour[j:]

    def value(self, tour):
        return sum(self.leg(tour[place - 1], tour[place]) for place in range(self.size))

    def leg(self, a, b):
        return math.dist(self.points[a], self.points[b])


class QuickRing(Ring):
    def change(self, tour, cut):
        a, b, c, d = tour[cut[0] - 1], tour[cut[0]], tour[cut[1] - 1], tour[cut[1]]
        return self.leg(a, c) + self.leg(b, d) - self.leg(a, b) - self.leg(c, d)

    def random_action(self, tour, rng):
        i = rng.randrange(self.size - 2)
        return i, rng.randrange(i + 2, self.size)


class Hills(sk.LocalProblem):
    """A low peak at 2, next to the start, and the high one at 9."""

    maximize = True

    def initial(self):
        return 0

    def actions(self, place):
        return [step for step in (-1, 1) if 0 <= place + step <= 10]

    def result(self, place, step):
        return place + step

    def value(self, place):
        return (0, 1, 2, 1, 0, -1, 0, 3, 4, 5, 4)[place]


def outline(result):
    stats = result.stats
    return result.status, result.state, result.value, stats.best, stats.expanded, stats.generated


@each_kind
@pytest.mark.parametrize("family", [Landscape, pytest.param(Sloped, marks=pytest.mark.slow)])
@settings(max_examples=25)
@given(data=st.data(), steps=st.integers(1, 300), seed=st.integers(0, 2**70))
def test_the_engines_agree_on_a_state_that_is_in_reach(kind, family, data, steps, seed):
    problem = data.draw(landscapes(family))
    python, native = (solve(problem, kind(steps, seed), engine=e) for e in ("python", "native"))
    assert native.stats.engine == "native" and outline(native) == outline(python)
    assert python.state in distances(problem) and python.stats.expanded <= steps
    best = max if problem.maximize else min
    assert python.value == problem.values[python.state] == best(python.value, problem.values[0])
    assert (python.status, python.optimal, python.solution) == (Status.SOLVED, False, None)


@given(problem=landscapes(Sloped))
def test_one_climb_is_the_textbooks(problem):
    state, best = 0, max if problem.maximize else min
    while (higher := best([state, *problem.actions(state)], key=problem.value)) != state:
        state = higher
    assert solve(problem, HillClimbing(restarts=0)).state == state


def test_restarts_get_past_a_low_peak():
    assert solve(Hills(), HillClimbing(restarts=0)).state == 2
    assert solve(Hills(), HillClimbing(restarts=30)).state == 9


@each_kind
@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_the_scale_of_the_values_does_not_matter(kind, scale, engine):
    ring = QuickRing(scale=scale)
    assert solve(ring, kind(20_000), engine=engine).value == pytest.approx(ring.least, 1e-9, 0)


@each_kind
def test_auto_gives_the_same_answer(kind):
    python, auto = (solve(QuickRing(60), kind(60_000), engine=e) for e in ("python", "auto"))
    assert outline(auto) == outline(python)


def test_with_change_a_rejected_move_builds_no_state():
    built, quick = (solve(ring, Annealing(5000)).stats for ring in (Ring(), QuickRing()))
    assert built.generated == built.expanded == quick.expanded == 5000 > 4 * quick.generated


def test_a_short_search_of_a_count_ends_cold(engine):
    class Lock(sk.LocalProblem):
        maximize = True

        def initial(self):
            return (1,) * 12

        def actions(self, wheels):
            return [(wheel, digit) for wheel in range(12) for digit in range(20)]

        def result(self, wheels, turn):
            return (*wheels[: turn[0]], turn[1], *wheels[turn[0] + 1 :])

        def value(self, wheels):
            return wheels.count(0)

    assert {solve(Lock(), Annealing(4000, seed), engine=engine).value for seed in range(4)} == {12}


def test_the_seed_matters():
    assert len({solve(QuickRing(), Annealing(200, seed)).state for seed in range(5)}) == 5


@each_kind
def test_a_goal_ends_the_search_and_none_is_no_success(kind, engine):
    class Valley(Hills):
        def __init__(self, goal):
            self.goal = goal

        def is_goal(self, place):
            return place == self.goal

    found, missed = (solve(Valley(goal), kind(50_000), engine=engine) for goal in (3, 99))
    assert (found.status, found.state, found.value) == (Status.SOLVED, 3, 1)
    assert found.stats.expanded < 5000
    assert (missed.status, missed.reason, missed.state) == (Status.STOPPED, Reason.INCOMPLETE, 9)


@each_kind
def test_infinite_values_are_left_behind(kind, engine):
    class Walled(Hills):
        def value(self, place):
            return -math.inf if place in (0, 4) else super().value(place)

        def change(self, place, step):
            return self.value(place + step) - self.value(place)

    assert solve(Walled(), kind(500), engine=engine).value in (2, 5)


@each_kind
def test_limits_give_the_best_so_far(kind, engine):
    ring, cancel = QuickRing(), threading.Event()
    cancel.set()
    cut = solve(ring, kind(10**6), node_limit=3000, engine=engine)
    assert (cut.reason, cut.stats.expanded) == (Reason.NODE_LIMIT, 3000)
    assert cut.stats.best == cut.value == ring.value(cut.state) < ring.value(ring.initial())
    assert solve(ring, kind(10**15), time_limit=0.02, engine=engine).reason is Reason.TIME_LIMIT
    assert solve(ring, kind(), cancel=cancel, engine=engine).state == ring.initial()


@each_kind
def test_with_no_steps_a_limit_is_the_budget(kind):
    planned = solve(QuickRing(), kind(), node_limit=3000)
    assert outline(planned) == outline(solve(QuickRing(), kind(3000)))
    assert solve(QuickRing(), kind(), time_limit=0.2).status is Status.SOLVED


def test_steps_that_cannot_be_made_in_time_still_end_cold(monkeypatch):
    class Timed(QuickRing):
        ticks = 0

        def change(self, tour, cut):
            Timed.ticks += 1
            return super().change(tour, cut)

    monkeypatch.setattr("searchkit.run.budget.perf_counter", lambda: Timed.ticks / 50_000)
    result = solve(ring := Timed(), Annealing(10**12), time_limit=1, engine="python")
    assert (result.reason, result.value) == (Reason.TIME_LIMIT, pytest.approx(ring.least))


class Drift(sk.Strategy):
    def search(self, problem, state):
        dice = random.Random(1)
        while True:
            yield (state := problem.result(state, problem.random_action(state, dice)))


def test_a_users_strategy_hands_back_its_best_state():
    result = solve(Hills(), strategy := Drift(), node_limit=2000)
    assert (result.state, result.value, result.reason) == (9, 5, Reason.NODE_LIMIT)
    assert (result.strategy, result.stats.expanded) == (strategy, 2000)


def test_a_users_strategy_is_checked():
    class Leap(sk.Strategy):
        def __init__(self, state):
            self.state = state

        def search(self, problem, start):
            yield self.state

    check_strategy(Leap(0), family=sk.LocalProblem)
    with pytest.raises(AssertionError, match="no actions lead to its state, 2"):
        check_strategy(Leap(2), family=sk.LocalProblem)
    with pytest.raises(sk.StrategyError, match=r"yielded \[1\]: for a LocalProblem, yield states"):
        solve(Hills(), Leap([1]))


@each_kind
@pytest.mark.parametrize("way", ["threads", pytest.param("processes", marks=pytest.mark.slow)])
def test_workers_try_the_seeds_that_follow(kind, way):
    alone = [solve(QuickRing(40), kind(900, seed), start=tuple(range(40))) for seed in (5, 6, 7)]
    with ThreadPoolExecutor(2) as threads:
        executor = threads if way == "threads" else None
        result = solve(QuickRing(40), kind(900, 5), workers=3, executor=executor)
    assert result.state == min(alone, key=lambda each: each.value).state
    assert (result.stats.expanded, result.strategy) == (2700, kind(900, 5))


@pytest.mark.slow
def test_workers_keep_to_the_limits():
    assert solve(QuickRing(), workers=2, time_limit=0.3).status is Status.SOLVED
    assert solve(QuickRing(), workers=2, node_limit=1000).stats.expanded == 1000
    late = solve(QuickRing(), Annealing(10**15), workers=2, time_limit=0.1)
    assert late.reason is Reason.TIME_LIMIT


def hills(**methods):
    return type("Odd", (Hills,), methods)()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve(hills(maximize=None)), sk.ProblemError, "maximize = True for high"),
        (lambda: solve(hills(value=lambda *_: math.nan)), sk.ProblemError, r"value\(0\) is nan"),
        (lambda: solve(hills(value=lambda *_: None)), sk.ProblemError, "must return a number"),
        (lambda: solve(hills(change=lambda *_: math.nan)), sk.ProblemError, r"change\(0, 1\)"),
        (lambda: solve(Hills(), sk.AStar()), sk.StrategyError, "fit: Annealing, HillClimbing$"),
        (lambda: sk.count(Hills(), sk.Backtracking()), sk.StrategyError, "finds paths.*solve"),
        (lambda: sk.count(Hills()), sk.StrategyError, "cannot do count"),
        (lambda: solve(Hills(), starts=[1, 2]), sk.InputError, "give start, not starts"),
        (lambda: solve(Hills(), checkpoint="unused"), sk.InputError, "start=result.state"),
        (
            lambda: solve(hills(random_action=lambda _, s, r: r.randint(0, 1))),
            AttributeError,
            "randrange",
        ),
        (
            lambda: solve(hills(random_action=lambda _, s, r: r.choice({1}))),
            sk.ProblemError,
            "a list",
        ),
        (lambda: Annealing(steps=0), sk.InputError, "steps must be"),
        (lambda: HillClimbing(restarts=-1), sk.InputError, "restarts must be"),
    ],
)
def test_a_slip_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        (
            {"change": lambda _, place, step: step},
            r"change\(\) is 1 for 1, but .* from 2 to 1",
        ),
        ({"random_action": lambda _, place, rng: rng.choice((-1, 1))}, "gave -?1, which actions"),
        ({"random_action": lambda *_: random.random()}, "with its rng alone"),
        ({"key": lambda _, place: place % 4}, "their futures differ"),
    ],
)
def test_check_problem_finds_a_broken_law(methods, message):
    with pytest.raises(AssertionError, match=message):
        check_problem(hills(**methods), engines=False)


def test_check_problem_passes_a_sound_one():
    check_problem(QuickRing(12), max_states=100)


def test_the_dice_are_fair_and_keep_to_their_range():
    dice = Dice(0)
    pairs = [(dice.randrange(-2, 2), dice.choice("abc")) for _ in range(12_000)]
    assert set(pairs) == {(number, letter) for number in range(-2, 2) for letter in "abc"}
    assert all(880 < pairs.count(pair) < 1120 for pair in set(pairs))
    with pytest.raises(ValueError, match="not from 0"):
        dice.choice([])
