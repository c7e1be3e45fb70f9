"""Frozen data reads as the original does, and is converted for compiled code once."""

import copy
import gc
import heapq
import pickle
from collections import Counter, defaultdict, namedtuple

import numpy as np
import pytest

from problems.graph import Graph
from searchkit import (
    AStar,
    Backtracking,
    InputError,
    NotCompilable,
    Problem,
    ProblemError,
    UniformCost,
    frozen,
    solutions,
    solve,
)
from searchkit.engines.native import conversions
from searchkit.engines.native.inputs import Inputs
from searchkit.support.fingerprint import fingerprint
from searchkit.support.read_only import is_intact

Place = namedtuple("Place", "name tags")
DATA = {"a": [1, {"b": {2, 3}}], "c": (Place("x", [4]), 5.0), 6: defaultdict(list, {7: [8]})}


class Route(Problem):
    def __init__(self, roads, start, goal):
        self.roads, self.start, self.goal = roads, start, goal

    def initial(self):
        return self.start

    def actions(self, town):
        return self.roads[town]

    def result(self, town, other):
        return other

    def cost(self, town, other):
        return self.roads[town][other]

    def is_goal(self, town):
        return town == self.goal


class Suspicious(Route):
    def cost(self, town, other):
        return 1 if type(self.roads[town]) is dict else 2


def ring(name, size=60, step=7):
    return {name(n): {name((n + 1) % size): 2, name(n * step % size): 5} for n in range(size)}


def test_it_reads_as_the_original_and_shares_nothing_with_it():
    original = copy.deepcopy(DATA)
    data = frozen(original)
    original["a"][1]["b"].add(9)
    assert data == DATA and repr(data) == repr(DATA) and data["c"][0].tags == [4]
    assert (data[6]["missing"], data["a"][:1] * 2, len(data[6])) == ([], [1, 1], 1)
    assert fingerprint(data) == fingerprint(DATA)


@pytest.mark.parametrize(
    "change",
    [
        "data['z'] = 1",
        "data.pop('a')",
        "data['a'].append(1)",
        "row = data['a']; row += [1]",
        "data['a'][1]['b'].discard(2)",
        "data['c'][0].tags.sort()",
        "data[6]['missing'].append(1)",
    ],
)
def test_no_part_can_be_changed_but_a_deep_copy_can(change):
    for data in (frozen(DATA), pickle.loads(pickle.dumps(frozen(DATA)))):
        with pytest.raises(TypeError, match="frozen data cannot be changed"):
            exec(change, {"data": data})
        exec(change, {"data": copy.deepcopy(data)})
        assert data == DATA


def test_an_array_is_copied_and_read_only():
    array = np.arange(3)
    (kept,) = frozen([array])
    array[0] = 9
    assert kept[0] == 0 and not kept.flags.writeable


@pytest.mark.parametrize("data", [[Counter()], {1: object()}, {object(): 1}])
def test_what_cannot_be_frozen_is_named(data):
    with pytest.raises(InputError, match="from changing: use a dict"):
        frozen(data)


def test_data_that_holds_itself_is_refused():
    (loop := []).append(loop)
    with pytest.raises(InputError, match="holds itself"):
        frozen(loop)


@pytest.mark.parametrize("name", [int, "town {}".format])
def test_each_map_is_converted_once_and_freed_with_its_data(name, monkeypatch):
    made, real = [], conversions.Conversion
    monkeypatch.setattr(conversions, "Conversion", lambda *parts: made.append(1) or real(*parts))
    monkeypatch.setattr(conversions, "_frozen", {})
    maps = [frozen(ring(name, step=step)) for step in (7, 11)]
    for goal in range(1, 60, 9):
        for roads in maps:
            problem = Route(roads, name(goal // 2), name(goal))
            paths = [solve(problem, UniformCost(), engine=e).solution for e in ("native", "python")]
            assert paths[0].states == paths[1].states
    assert len(made) == 2
    del maps, roads, problem, paths
    gc.collect()
    assert not conversions._frozen


def test_a_search_that_is_still_referred_to_gives_its_conversion_back(monkeypatch):
    made, kept, real, keep = [], [], conversions.Conversion, Inputs.__init__
    monkeypatch.setattr(conversions, "Conversion", lambda *parts: made.append(1) or real(*parts))
    monkeypatch.setattr(Inputs, "__init__", lambda *given: kept.append(given[0]) or keep(*given))
    roads = frozen(ring(int, step=7))
    for goal in (5, 9):
        solve(Route(roads, 0, goal), UniformCost(), engine="native")
    assert len(kept) > len(made) == 1


@pytest.mark.parametrize("row", [{1: 2}, [1], {1}, (1,), {1: [2]}, [[1]], ([1],)])
def test_rows_of_one_type_are_frozen_to_the_bottom(row):
    data = frozen([row, copy.deepcopy(row)])
    assert data == [row, row]
    assert not {dict, list, set} & set(map(type, _all_within(data)))


def _all_within(data):
    yield data
    for part in data.values() if isinstance(data, dict) else data:
        yield from [part] if isinstance(part, int) else _all_within(part)


def test_code_that_could_tell_frozen_data_from_plain_is_not_compiled():
    assert solve(Suspicious(ring(int), 0, 1), AStar(), engine="native").solution.cost == 1
    with pytest.raises(NotCompilable, match="frozen data"):
        solve(Suspicious(frozen(ring(int)), 0, 1), AStar(), engine="native")


def test_between_gives_other_ends_and_keeps_a_heuristic_only_for_its_goal(engine):
    roads = {"a": {"b": 1, "c": 5}, "b": {"c": 1, "d": 1}, "c": {}, "d": {}}
    graph = Graph(roads, "a", "d", heuristic={"b": 1, "c": 99})
    other = graph.between("a", "c")
    assert solve(other, AStar(), engine=engine).solution.cost == 2
    assert (other.edges is graph.edges, graph.goals, other.heuristic("c")) == (True, {"d"}, 0)
    assert graph.between("b", "d").heuristic("c") == 99
    with pytest.raises(InputError, match="the goal 'z' is no node"):
        graph.between("a", "z")


class Hops(Problem):
    def __init__(self, data):
        self.data = data

    def initial(self):
        return 0

    def actions(self, at):
        return [hop for hop in self.hops() if at + hop <= 12]

    def hops(self):
        return self.data

    def result(self, at, hop):
        return at + hop

    def is_goal(self, at):
        return at == 12


class NestedHops(Hops):
    def hops(self):
        return self.data["hops"][0][0]


def hopping(is_nested):
    return NestedHops(frozen({"hops": [([1, 2],)]})) if is_nested else Hops(frozen([1, 2]))


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize("change", [heapq.heappush, heapq.heapreplace])
def test_a_search_sees_what_heapq_has_done_to_a_frozen_list(is_nested, change):
    problem = hopping(is_nested)
    assert solve(problem, AStar(), engine="native").solution.cost == 6
    for hop, cost in ((6, 2), (12, 1)):
        change(problem.hops(), hop)
        assert solve(problem, AStar(), engine="native").solution.cost == cost
    assert is_intact(frozen(problem.data)) and not is_intact(problem.data)


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize("was_changed", [False, True])
def test_heapq_is_noticed_between_two_solutions(is_nested, was_changed):
    problem = hopping(is_nested)
    if was_changed:
        heapq.heappush(problem.hops(), 3)
    found = solutions(problem, Backtracking(), engine="native")
    next(found), next(found)
    heapq.heappush(problem.hops(), 4)
    with pytest.raises(ProblemError, match="changed between two solutions"):
        next(found)


HOPS = frozen([1, 2])


class GlobalHops(Hops):
    def hops(self):
        return HOPS


def test_a_frozen_global_is_not_compiled_in_for_good(monkeypatch):
    monkeypatch.setitem(globals(), "HOPS", frozen([1, 2]))
    assert solve(GlobalHops(None), AStar(), engine="native").solution.cost == 6
    heapq.heappush(HOPS, 6)
    assert solve(GlobalHops(None), AStar(), engine="native").solution.cost == 2
