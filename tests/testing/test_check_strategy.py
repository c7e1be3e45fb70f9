"""`check_strategy` passes an honest strategy, and catches each kind of false claim."""

from dataclasses import replace
from itertools import islice

import pytest

import searchkit as sk
from searchkit.testing import check_strategy
from tests.run.test_own_strategy import RandomWalk, Recursive


class Boastful(Recursive):
    optimal = True


class Hasty(Recursive):
    def search(self, problem, start):
        return islice(Recursive().search(problem, start), 1)


class Defeatist(Recursive):
    def search(self, problem, start):
        yield from ()


class Stuttering(Recursive):
    def search(self, problem, start):
        for path in Recursive().search(problem, start):
            yield from (path, path)


class Teleporting(sk.Strategy):
    def search(self, problem, start):
        for goal in problem.goal_states():
            yield from ([action] for _, action in problem.predecessors(goal))


class Lost(sk.Strategy):
    def search(self, problem, start):
        yield []


class Overconfident(sk.MonteCarlo):
    def run_solve(self, run):
        return replace(super().run_solve(run), optimal=True)


def test_an_honest_strategy_passes():
    check_strategy(Recursive())


@pytest.mark.slow
def test_one_that_never_ends_and_repeats_itself_passes_too():
    check_strategy(RandomWalk())


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (Boastful(), "calls a cost of .* optimal"),
        (Hasty(), "claims to be complete, but never yields"),
        (Defeatist(), "reports NO_SOLUTION"),
        (Stuttering(), "twice"),
        (Teleporting(), "is not among the actions"),
        (Lost(), "ends at no goal"),
        (Overconfident(playouts=1), "calls the value .* true|does not keep the value"),
    ],
)
def test_a_false_claim_is_caught_on_a_problem_that_is_shown(strategy, message):
    with pytest.raises(AssertionError, match=rf"fails on (Roads|Duel)\(.*({message})"):
        check_strategy(strategy)


def test_a_class_is_no_strategy():
    with pytest.raises(sk.StrategyError, match="pass an instance"):
        check_strategy(sk.AStar)
