"""Distances, rewards, counts, starts, dominance and bounds, against brute force on both engines."""

import itertools
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import searchkit as sk
from searchkit import Status, count, distances, registry, solutions, solve
from searchkit.testing import samples
from tests.samples import drawn, graphs
from tests.samples.small import each_strategy

LIMITS = st.sampled_from([None, None, 0, 1, 2, 4])
FEW = settings(max_examples=25)


def outline(result):
    stats = result.stats
    counters = stats.expanded, stats.generated, stats.best, stats.bound
    return result.status, result.optimal, result.solution, result.bound, *counters


def solved(engine, problem, strategy, **options):
    """On the native engine, it must also be just what Python gives."""
    result = solve(problem, strategy, engine=engine, **options)
    assert result.stats.engine == engine
    if engine == "native":
        assert outline(result) == outline(solve(problem, strategy, engine="python", **options))
    return result


def from_each(every, problem, starts):
    return {(start, way): sum for start in starts for way, sum in every(problem, start).items()}


def assert_true_claims(result, truth, name):
    """`truth` has what each solution is worth, by its start and actions."""
    sign = -1 if name == "reward" else 1
    least = min((sign * value for value in truth.values()), default=math.inf)
    assert (result.status is Status.NO_SOLUTION) <= (not truth)
    assert result.bound is None or sign * result.bound <= least
    if found := result.solution:
        assert getattr(found, name) == truth[found.states[0], found.actions]
        assert result.cost == found.cost
        assert result.stats.best in (None, getattr(found, name))
        assert not result.optimal or result.bound == getattr(found, name) == sign * least


@given(data=st.data(), problem=drawn.roads(), most=st.sampled_from([None, None, 0, 1.5, 3]))
def test_distances(engine, data, problem, most):
    starts = data.draw(graphs.some_starts(problem))
    truth = graphs.least_costs(problem, starts)
    reach = distances(problem, starts=starts, max_cost=most, engine=engine)
    assert reach.stats.engine == engine
    assert reach == {node: cost for node, cost in truth.items() if most is None or cost <= most}
    assert list(reach.values()) == sorted(reach.values()) == [reach[node] for node in reach]
    python = distances(problem, starts=starts, max_cost=most, engine="python")
    assert list(reach) == list(python)
    for node in reach:
        path = reach.path(node)
        assert path == python.path(node)
        assert (path.states[0] in starts, path.states[-1]) == (True, node)
        assert path.cost == truth[node] == sum(problem.costs[edge] for edge in path.actions)


@given(problem=drawn.networks())
def test_distances_in_steps(engine, problem):
    edges = [(*ends, 1) for ends in zip(problem.tails, problem.heads, strict=True)]
    truth = graphs.least_costs(samples.Roads(edges, problem.goals, []), [0])
    reach = distances(problem, engine=engine)
    assert reach == truth
    assert list(reach.values()) == sorted(truth.values())


@pytest.mark.parametrize("strategy", [None, sk.BranchAndBound(), sk.AnytimeBeam()], ids=repr)
@given(data=st.data(), problem=graphs.orchards(), limit=LIMITS)
def test_the_most_reward(engine, strategy, data, problem, limit):
    starts = data.draw(graphs.some_starts(problem.graph))
    result = solved(engine, problem, strategy, starts=starts, node_limit=limit)
    truth = from_each(graphs.all_paths, problem, starts)
    assert_true_claims(result, truth, "reward")
    assert limit is not None or result.optimal == bool(truth)


@given(data=st.data(), problem=graphs.orchards(acyclic=True), limit=LIMITS)
def test_the_most_reward_by_dynamic_programming(engine, data, problem, limit):
    starts = data.draw(graphs.some_starts(problem.graph))
    result = solved(engine, problem, sk.DynamicProgramming(), starts=starts, node_limit=limit)
    truth = from_each(graphs.all_paths, problem, starts)
    assert_true_claims(result, truth, "reward")
    assert limit is not None or result.optimal == bool(truth)
    assert result.stats.expanded <= len(graphs.nodes(problem.graph))


@given(data=st.data(), problem=drawn.one_way_roads(), limit=LIMITS)
def test_the_least_cost_by_dynamic_programming(engine, data, problem, limit):
    starts = data.draw(graphs.some_starts(problem))
    result = solved(engine, problem, sk.DynamicProgramming(), starts=starts, node_limit=limit)
    truth = from_each(samples.all_solutions, problem, starts)
    assert_true_claims(result, truth, "cost")
    assert limit is not None or result.optimal == bool(truth)


@given(data=st.data(), problem=graphs.orchards(), limit=LIMITS)
def test_listing_and_counting_with_rewards(engine, data, problem, limit):
    options = {"starts": data.draw(graphs.some_starts(problem.graph)), "engine": engine}
    truth = from_each(graphs.all_paths, problem, options["starts"])
    listed = [((s.states[0], s.actions), s.reward) for s in solutions(problem, **options)]
    assert listed == list(truth.items())
    for strategy in [None, *registry.fitting(problem, "count").values()]:
        try:
            assert count(problem, strategy, node_limit=limit, **options) == len(truth)
        except sk.LimitReached as stop:
            assert limit is not None
            assert stop.count <= len(truth)


@each_strategy()
@FEW
@given(data=st.data(), problem=drawn.roads(), limit=LIMITS)
def test_the_best_from_several_starts_and_a_true_bound(engine, strategy, data, problem, limit):
    starts = data.draw(graphs.some_starts(problem))
    result = solved(engine, problem, strategy, starts=starts, node_limit=limit)
    truth = from_each(samples.all_solutions, problem, starts)
    assert_true_claims(result, truth, "cost")
    assert limit is not None or bool(result.solution) == bool(truth)


@each_strategy("count", but=["beam"])
@FEW
@given(data=st.data(), problem=drawn.roads())
def test_all_solutions_from_several_starts(strategy, data, problem):
    starts = data.draw(graphs.some_starts(problem))
    truth = from_each(samples.all_solutions, problem, starts)
    cheapest = {way: cost for way, cost in truth.items() if cost == min(truth.values())}
    for shortest, wanted in ((False, truth), (True, cheapest)):
        found = solutions(problem, strategy, starts=starts, shortest=shortest)
        assert sorted(((s.states[0], s.actions), s.cost) for s in found) == sorted(wanted.items())
        assert count(problem, strategy, starts=starts, shortest=shortest) == len(wanted)


@given(problem=drawn.roads(), weight=st.sampled_from([1.5, 4]), limit=LIMITS)
def test_weighted_astar_has_a_true_bound(problem, weight, limit):
    result = solve(problem, sk.AStar(weight), node_limit=limit)
    assert_true_claims(result, from_each(samples.all_solutions, problem, [0]), "cost")


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.UniformCost(), sk.AnytimeBeam()], ids=repr)
@given(data=st.data(), problem=graphs.timetables(), limit=LIMITS)
def test_dominance_keeps_the_optimum(engine, strategy, data, problem, limit):
    state = st.tuples(st.sampled_from(graphs.nodes(problem.roads)), st.integers(0, 2))
    starts = data.draw(st.lists(state, min_size=1, max_size=2))
    result = solved(engine, problem, strategy, starts=starts, node_limit=limit)
    truth = from_each(samples.all_solutions, problem, starts)
    assert_true_claims(result, truth, "cost")
    assert limit is not None or result.optimal == bool(truth)
    with suppress(sk.LimitReached):
        assert count(problem, starts=starts, node_limit=2000) == len(truth)


@given(items=graphs.item_lists(), room=st.integers(0, 9))
def test_dominance_keeps_the_most_reward(engine, items, room):
    packs = itertools.product(*(((0, 0), item) for item in items))
    most = max(sum(v for _, v in pack) for pack in packs if sum(w for w, _ in pack) <= room)
    result = solved(engine, graphs.Packing(items, room), None)
    assert (result.solution.reward, result.optimal) == (most, True)
