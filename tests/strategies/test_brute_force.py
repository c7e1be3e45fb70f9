"""Every registered strategy against brute force, and the two engines against each other."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import searchkit as sk
from searchkit import Status, count, registry, solutions, solve
from searchkit.testing import check_strategy, samples
from tests.samples import drawn
from tests.samples.small import each_strategy

QUICK = settings(max_examples=25)


def outline(result):
    stats = result.stats
    found = (result.status, result.reason, result.optimal, result.solution, result.closest)
    return *found, result.solution and result.solution.cost, stats.expanded, stats.generated


@pytest.mark.parametrize("name", registry.strategies())
def test_every_strategy_passes_its_check(name):
    check_strategy(registry.strategies()[name].load()())


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.strategies())
def test_every_strategy_passes_its_check_natively(name):
    check_strategy(registry.strategies()[name].load()(), engine="native")


@each_strategy()
@QUICK
@given(problem=drawn.roads())
def test_a_small_graph_is_always_settled(strategy, problem):
    truth = samples.all_solutions(problem, 0)
    result = solve(problem, strategy)
    assert result.status is (Status.SOLVED if truth else Status.NO_SOLUTION)
    if truth:
        assert result.solution.cost == truth[result.solution.actions]
        assert result.solution.states == (0, *(problem.heads[e] for e in result.solution.actions))


@each_strategy("count", but=["beam"])
@QUICK
@given(problem=drawn.roads())
def test_all_solutions_and_all_the_shortest(strategy, problem):
    truth = samples.all_solutions(problem, 0)
    cheapest = [actions for actions, cost in truth.items() if cost == min(truth.values())]
    assert sorted((s.actions, s.cost) for s in solutions(problem, strategy)) == sorted(
        truth.items()
    )
    assert count(problem, strategy) == len(truth)
    assert [s.actions for s in solutions(problem, strategy, shortest=True)] == cheapest
    assert count(problem, strategy, shortest=True) == len(cheapest)


@given(problem=drawn.roads())
def test_backtracking_follows_the_order_of_actions(problem):
    truth = list(samples.all_solutions(problem, 0))
    assert [s.actions for s in solutions(problem, sk.Backtracking())] == truth
    assert not truth or solve(problem, sk.Backtracking()).solution.actions == truth[0]


@given(problem=drawn.roads(), weight=st.sampled_from([1.5, 2, 5]))
def test_weighted_astar_keeps_within_its_weight(problem, weight):
    truth = samples.all_solutions(problem, 0)
    result = solve(problem, sk.AStar(weight=weight))
    assert not result.optimal
    assert not truth or result.solution.cost <= weight * min(truth.values())


@pytest.mark.parametrize("strategy", [sk.BreadthFirst(), sk.IterativeDeepening()], ids=repr)
@given(problem=drawn.roads())
def test_the_fewest_steps(strategy, problem):
    truth = samples.all_solutions(problem, 0)
    assert not truth or len(solve(problem, strategy).solution.actions) == min(map(len, truth))


@given(problem=drawn.lineups())
def test_permutations_equal_itertools(problem):
    def accepted(items):
        return all(problem.accepts(items[:end]) for end in range(1, len(items) + 1))

    truth = sorted(filter(accepted, set(itertools.permutations(problem.items()))))
    assert sorted(s.states[-1].items for s in solutions(problem, sk.Permutations())) == truth


@each_strategy()
@QUICK
@given(problem=drawn.roads(), limit=st.sampled_from([None, None, 0, 1, 3]))
def test_native_solves_as_python_does(strategy, problem, limit):
    python, native = (
        solve(problem, strategy, engine=engine, node_limit=limit) for engine in ("python", "native")
    )
    assert native.stats.engine == "native"
    assert outline(native) == outline(python)


@each_strategy("count")
@QUICK
@given(problem=drawn.roads(), shortest=st.booleans())
@pytest.mark.slow
def test_native_lists_and_counts_as_python_does(strategy, problem, shortest):
    def work(engine):
        listing, counting = [], []
        options = {"engine": engine, "shortest": shortest}
        found = [
            (s, s.cost) for s in solutions(problem, strategy, progress=listing.append, **options)
        ]
        total = count(problem, strategy, progress=counting.append, **options)
        return found, total, [(s.expanded, s.generated) for s in (listing[-1], counting[-1])]

    assert work("native") == work("python")
