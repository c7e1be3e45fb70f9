"""Paths in order of cost, and the states on cheapest paths, against brute force and networkx."""

import pickle
from itertools import islice, product
from random import Random

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import searchkit as sk
from problems.graph import Graph
from problems.maze import Maze
from searchkit.support.fingerprint import fingerprint
from searchkit.testing.samples import Roads, all_solutions
from tests.samples import drawn

ORDERED = pytest.mark.parametrize("strategy", [sk.UniformCost(), sk.AStar()], ids=repr)


def grid(size, costs, seed=0):
    dice, graph = Random(seed), nx.grid_2d_graph(size, size)
    nx.set_edge_attributes(graph, {edge: dice.choice(costs) for edge in graph.edges}, "weight")
    return graph, Graph(graph, (0, 0), (size - 1, size - 1))


@st.composite
def tangles(draw):
    """Graphs in which most steps cost nothing."""
    nodes = st.integers(0, draw(st.integers(2, 7)))
    edges = draw(st.lists(st.tuples(nodes, nodes, st.sampled_from([0, 0, 0, 1, 2])), max_size=16))
    if draw(st.booleans()):
        edges = edges[:9] + [(head, tail, cost) for tail, head, cost in edges[:9]]
    return Roads(edges, [draw(nodes)], [0] * 8)


@ORDERED
@settings(max_examples=100)
@given(problem=drawn.roads() | tangles(), starts=st.sampled_from([[0], [0], [0, 1]]))
def test_every_path_comes_once_and_in_order(strategy, problem, starts):
    truth = [(cost, s, path) for s in starts for path, cost in all_solutions(problem, s).items()]
    found = list(sk.solutions(problem, strategy, starts=starts))
    assert sorted((each.cost, each.states[0], each.actions) for each in found) == sorted(truth)
    assert [each.cost for each in found] == sorted(cost for cost, *_ in truth)
    if found and starts == [0]:
        assert found[0] == sk.solve(problem, strategy).solution


@ORDERED
@pytest.mark.parametrize("costs", [range(1, 10), [0, 1, 1, 2], [0.1, 0.2, 0.7]])
def test_the_shortest_paths_of_a_grid_are_those_of_networkx(strategy, costs, engine):
    graph, problem = grid(15, costs)
    theirs = islice(nx.shortest_simple_paths(graph, (0, 0), (14, 14), "weight"), 30)
    ours = list(islice(sk.solutions(problem, strategy, engine=engine), 30))
    truth = [nx.path_weight(graph, path, "weight") for path in theirs]
    assert [each.cost for each in ours] == pytest.approx(truth)
    assert len({each.states for each in ours}) == 30
    assert all(nx.is_simple_path(graph, each.states) for each in ours)


def test_an_endless_space_has_its_paths_in_order():
    def steps(place):
        return [(place[0] + a, place[1] + b) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))]

    plane = sk.from_successors((0, 0), steps, lambda place: place == (1, 1))
    costs = [each.cost for each in islice(sk.solutions(plane, sk.UniformCost()), 7)]
    assert costs == [2, 2, 4, 4, 4, 4, 6]


def test_a_large_dead_end_is_not_wandered_through():
    rows = ["G.S" + "." * 9, *["##" + "." * 10] * 9]
    assert len(list(sk.solutions(Maze.parse("/".join(rows)), sk.UniformCost()))) == 1


def test_the_listing_keeps_to_the_memory_limit():
    with pytest.raises(sk.LimitReached, match="memory limit"):
        list(sk.solutions(grid(12, [1])[1], sk.UniformCost(), memory_limit=2**21))


def cheapest_paths(problem, starts, end):
    to_end = Roads(list(zip(problem.tails, problem.heads, problem.costs, strict=True)), [end], [])
    paths = [(cost, s, path) for s in starts for path, cost in all_solutions(to_end, s).items()]
    least = min(paths)[0]
    return [[s, *(problem.heads[e] for e in path)] for cost, s, path in paths if cost == least]


@settings(max_examples=200)
@given(problem=tangles() | drawn.roads(), starts=st.sampled_from([[0], [0], [0, 1]]))
@example(Roads([(0, 1, 0), (1, 2, 0), (2, 3, 0), (3, 1, 0), (2, 4, 0), (0, 2, 0)], [], []), [0])
def test_the_states_on_cheapest_paths_are_those_of_brute_force(problem, starts):
    reach = sk.distances(problem, starts=starts)
    for end in reach:
        paths = cheapest_paths(problem, starts, end)
        assert reach.on_paths_to(end) == {node for path in paths for node in path}
        assert reach.parents(end) == {path[-2] for path in paths if len(path) > 1}


@pytest.mark.parametrize("costs", [[1, 2, 3], [0, 1, 2, 3], [0.25, 0.5]])
def test_they_are_those_of_networkx(costs, engine):
    graph, problem = grid(12, costs)
    reach = sk.distances(problem, engine=engine)
    for end in product((5, 11), repeat=2):
        paths = list(nx.all_shortest_paths(graph, (0, 0), end, "weight"))
        assert reach.on_paths_to(end) == {node for path in paths for node in path}
        assert reach.parents(end) == {path[-2] for path in paths}


def test_a_large_free_region_is_no_trouble():
    graph, problem = grid(40, [0])
    assert len(sk.distances(problem).on_paths_to((39, 39))) == len(graph)


def test_they_outlive_a_change_and_a_pickle_and_need_not_be_hashable():
    ways = {0: [1, 2], 1: [3], 2: [3], 3: []}
    problem = sk.from_successors([0], lambda s: [[n] for n in ways[s[0]]], key=tuple)
    reach = sk.distances(problem)
    ways.clear()
    assert list(reach.on_paths_to([3])) == [[0], [1], [2], [3]]
    assert [1] in reach.parents([3]) and [0] not in reach.parents([3])
    with pytest.raises(KeyError):
        reach.on_paths_to([4])
    room = sk.distances(Maze.parse("S../..G"))
    assert pickle.loads(pickle.dumps(room)).on_paths_to((1, 2)) == set(room)


def test_a_checkpoint_does_not_see_the_ties():
    reach = sk.distances(Maze.parse("S../..G"))
    whole = fingerprint(reach)
    reach._ties = ()
    assert fingerprint(reach) == whole
