"""The limits hold in a state with more actions than there is room or time for."""

import itertools
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import searchkit as sk
from searchkit import LimitReached, Reason, registry, solve
from tests.samples.small import each_strategy

ROOM = 2 * 2**20


class Guess(sk.Problem):
    acyclic = True

    def __init__(self, offer=lambda: range(1, 5_000_000)):
        self.offer = offer

    def initial(self):
        return 0

    def actions(self, number):
        return () if number else self.offer()

    def result(self, number, guess):
        return guess

    def is_goal(self, number):
        return False

    def goal_states(self):
        return [-1]

    def predecessors(self, number):
        return []


class Duel(Guess, sk.Game):
    def player(self, number):
        return 0

    def is_over(self, number):
        return number > 0

    def score(self, number):
        return number


class Solo(Guess, sk.GeneralGame):
    player, is_over = Duel.player, Duel.is_over

    def scores(self, number):
        return (number,)


def with_peak(search):
    """What `search` returns, and the most bytes that Python has allocated for it."""
    tracemalloc.start()
    try:
        return search(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@each_strategy()
@pytest.mark.parametrize("offer", [lambda: range(1, 5_000_000), lambda: itertools.count(1)])
def test_they_are_not_listed_past_the_memory_limit(strategy, offer):
    options = {"memory_limit": ROOM, "engine": "python"}
    result, peak = with_peak(lambda: solve(Guess(offer), strategy, **options))
    assert result.reason is Reason.MEMORY_LIMIT and peak < 4 * ROOM


@pytest.mark.parametrize(
    ("kind", "name"),
    [(Duel, "minimax"), (Duel, "alpha-beta"), (Duel, "monte-carlo"), (Solo, "expectimax")],
)
def test_nor_are_the_moves_of_a_game(kind, name):
    strategy, options = registry.strategies()[name].load()(), {"engine": "python"}
    result, peak = with_peak(lambda: solve(kind(), strategy, memory_limit=ROOM, **options))
    assert (result.reason, result.move) == (Reason.MEMORY_LIMIT, 1) and peak < 4 * ROOM


def test_nor_for_a_worker():
    def search():
        with pytest.raises(LimitReached) as caught, ThreadPoolExecutor(1) as executor:
            sk.count(Guess(), memory_limit=ROOM, executor=executor, engine="python")
        return caught.value.reason

    reason, peak = with_peak(search)
    assert reason is Reason.MEMORY_LIMIT and peak < 8 * ROOM


def test_their_children_count_within_one_expansion():
    class Bulky(Guess):
        def result(self, number, guess):
            return str(guess) * 1000

    result = solve(Bulky(lambda: range(10_000)), memory_limit=ROOM, engine="python")
    assert result.reason is Reason.MEMORY_LIMIT and result.stats.generated < 2000


@pytest.mark.parametrize("strategy", [sk.UniformCost(), sk.IterativeDeepening()], ids=repr)
def test_a_cancel_acts_within_one_expansion(strategy):
    cancel = threading.Event()

    class Cancelling(Guess):
        def result(self, number, guess):
            cancel.set()
            return guess

    result = solve(Cancelling(lambda: range(1, 100_000)), strategy, cancel=cancel, engine="python")
    assert result.reason is Reason.CANCELLED and result.stats.generated < 1000


class Dial(sk.LocalProblem):
    maximize = True

    def __init__(self, first, end, step=1):
        self.first, self.end, self.step = first, end, step

    def initial(self):
        return 0

    def actions(self, number):
        return range(self.first, self.end, self.step)

    def result(self, number, other):
        return other

    def value(self, number):
        return number


class Listed(Dial):
    def actions(self, number):
        return list(super().actions(number))


LOCAL = pytest.mark.parametrize("strategy", [sk.Annealing(500), sk.HillClimbing(1500)], ids=repr)


@LOCAL
def test_a_local_search_draws_from_a_range_as_from_its_list(strategy, engine):
    ranged = solve(Dial(9000, -50, -7), strategy, engine=engine)
    assert ranged.stats.engine == engine
    assert ranged.state == solve(Listed(9000, -50, -7), strategy, engine="python").state > 0


def test_and_never_lists_it(engine):
    result = solve(Dial(0, 10**13), sk.Annealing(500), memory_limit=ROOM, engine=engine)
    assert (result.reason, result.stats.engine) == (None, engine) and result.state > 9 * 10**12
