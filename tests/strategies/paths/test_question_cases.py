"""Distances, rewards, counts and bounds: known answers, the picks, and what goes wrong."""

import math
import pickle
from fractions import Fraction

import pytest

import searchkit as sk
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import Status, count, distances, solve
from searchkit.planning import Search
from searchkit.run.progress import line
from searchkit.support.fingerprint import fingerprint
from tests.samples import graphs, time_windows
from tests.samples.small import Line, Orderings, Room, roads


class Lattice(sk.Problem):
    """Down or right, from one corner to the other."""

    acyclic = True

    def __init__(self, side):
        self.side = side

    def initial(self):
        return 0, 0

    def actions(self, state):
        return [axis for axis in (0, 1) if state[axis] < self.side]

    def result(self, state, axis):
        return state[0] + 1 - axis, state[1] + axis

    def is_goal(self, state):
        return state == (self.side, self.side)


class Coins(sk.RewardProblem, Lattice):
    def reward(self, state, axis):
        return (state[0] * 7 + state[1] * 3 + axis * 5) % 11 - 4


class Stroll(sk.RewardProblem):
    """Round a ring of five. Every step gains."""

    def initial(self):
        return 0

    def actions(self, state):
        return (1, 4)

    def result(self, state, action):
        return (state + action) % 5

    def reward(self, state, action):
        return action


def variant(problem, **members):
    problem.__class__ = type("Variant", (type(problem),), members)
    return problem


def counted(problem, **options):
    search = Search(problem, None, "count", options)
    return search.count(), type(search.strategy)


# Distances


class Anywhere(sk.Problem):
    def actions(self, state):
        return [step for step in (-1, 1) if 0 <= state + step < 9]

    def result(self, state, step):
        return state + step


def test_distances_need_no_goal_and_with_starts_no_initial(engine):
    reach = distances(Anywhere(), starts=iter([0, 8, 0]), engine=engine)
    assert list(reach.items())[:4] == [(0, 0), (8, 0), (1, 1), (7, 1)]
    assert (len(reach), reach[4], reach.get(9), 9 in reach) == (9, 4, None, False)
    assert reach.path(6).states == (8, 7, 6)
    assert repr(reach) == "<Distances of 9 states, from 0 to 4>"
    with pytest.raises(KeyError):
        reach.path(9)
    with pytest.raises(TypeError):
        reach[9] = 5


def test_a_problem_with_no_goal_is_prepared_and_explained_for_distances():
    problem = variant(Anywhere(), initial=lambda self: 0)
    sk.prepare(problem)
    assert sk.explain(problem).native
    assert not sk.explain(
        variant(problem, result=lambda self, state, step: print(step) or 1)
    ).native


def test_a_cut_trace_takes_an_iterator_of_starts():
    assert sk.record(Room(3, 3), starts=iter([(0, 0), (1, 1)]), limit=3).result.cost == 2


def test_the_eight_puzzle_has_two_hardest_boards():
    puzzle = SlidingPuzzle("123/456/780")
    reach = distances(puzzle, engine="native")
    assert (len(reach), list(reach.values())[-3:]) == (181_440, [30, 31, 31])
    assert "_states" not in vars(reach)


def test_states_are_looked_up_by_key(engine):
    room = variant(Room(3, 3), key=lambda self, state: (min(state), max(state)))
    reach = distances(room, engine=engine)
    assert (len(reach), reach[0, 2], reach[2, 0]) == (6, 2, 2)


def test_part_of_the_distances_never_passes_for_all(engine):
    with pytest.raises(sk.LimitReached) as stop:
        distances(Line(), node_limit=100, engine=engine)
    assert (stop.value.reason, stop.value.count) == (sk.Reason.NODE_LIMIT, 100)
    assert sorted(distances(Line(), max_cost=2, engine=engine)) == [-4, -2, 0, 2, 4]


class Guided(Room):
    """Its heuristic is a table, read in each way that a mapping can be."""

    def __init__(self, rows, columns, **options):
        super().__init__(rows, columns)
        self.reach = distances(Room(rows, columns), start=self.goal, max_cost=20, **options)

    def heuristic(self, state):
        if state in self.reach:
            return min(self.reach[state], len(self.reach))
        return self.reach.get(state, 21)


def test_compiled_methods_read_the_distances_of_another_problem(engine):
    for side in (9, 14):
        result = solve(Guided(side, side, engine=engine), engine="native")
        assert (result.cost, result.stats.engine) == (2 * side - 2, "native")
        assert result.stats.expanded == solve(Guided(side, side), engine="python").stats.expanded
    assert sk.explain(Guided(9, 9)).findings == ()


def test_distances_travel_and_are_the_same_for_a_checkpoint():
    python, native = (Guided(5, 5, engine=engine) for engine in ("python", "native"))
    assert native.reach[0, 0] == 8
    assert fingerprint(python) == fingerprint(native)
    assert pickle.loads(pickle.dumps(native.reach)) == python.reach


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"starts": []}, "one state or more"),
        ({"starts": [None]}, "holds None"),
        ({"starts": "ab"}, "must be a list of states"),
        ({"starts": [(0, 3)], "start": (0, 3)}, "not both"),
        ({"starts": [(0, 3), (40, 40)]}, "outside"),
        ({"starts": [(0, 3)], "workers": 2}, "takes no workers"),
    ],
)
@pytest.mark.parametrize("verb", [distances, solve, count])
def test_bad_starts_are_named(verb, options, words):
    with pytest.raises(sk.InputError, match=words):
        verb(Maze.example(), **options)


@pytest.mark.parametrize("most", [-1, math.nan, "3"])
def test_a_bad_max_cost_is_named(most):
    with pytest.raises(sk.InputError, match="max_cost must be a number"):
        distances(Line(), max_cost=most)


# Rewards


@pytest.mark.parametrize(
    ("problem", "options", "kind"),
    [
        (Coins(3), {}, sk.DynamicProgramming),
        (variant(Coins(3), bound=lambda self, state: 99), {}, sk.AnytimeBeam),
        (graphs.Packing([(1, 2)], 3), {}, sk.AnytimeBeam),
        (Stroll(), {}, sk.BranchAndBound),
    ],
)
def test_the_pick_for_rewards(problem, options, kind):
    result = solve(problem, **options)
    assert (type(result.strategy), result.optimal) == (kind, True)


@pytest.mark.parametrize("problem", [Coins(5), Stroll()], ids=["goal", "no goal"])
def test_rewards_with_workers_and_a_checkpoint(problem, tmp_path):
    alone = solve(problem, sk.BranchAndBound())
    for options in ({"workers": 2}, *[{"checkpoint": tmp_path / "best.db"}] * 2):
        assert solve(problem, **options).solution == alone.solution
    assert alone.solution.reward == solve(problem).solution.reward
    assert count(problem, workers=2) == count(problem) == len(list(sk.solutions(problem)))
    assert list(sk.solutions(problem, workers=2)) == list(sk.solutions(problem))


def test_a_path_repeats_no_state_however_much_that_would_gain(engine):
    found = solve(Stroll(), engine=engine).solution
    assert (repr(found), found.cost) == ("Solution(actions=(4, 4, 4, 4), reward=16)", 4)


def test_an_ordering_keeps_its_goal_under_rewards(engine):
    class Queue(sk.RewardProblem, Orderings):
        def reward(self, state, position):
            return -state.placed * state.items[position]

    assert solve(Queue([1, 3, 2]), engine=engine).solution.states[-1].items == (3, 2, 1)


@pytest.mark.parametrize("name", sk.registry.strategies())
def test_only_three_strategies_take_rewards(name):
    strategy = sk.registry.strategies()[name].load()()
    if name in ("anytime-beam", "branch-and-bound", "dynamic-programming"):
        assert solve(Coins(2), strategy).solution.reward == 5
    else:
        fitting = "these fit: AnytimeBeam, BranchAndBound, DynamicProgramming$"
        with pytest.raises(sk.StrategyError, match=fitting):
            solve(Coins(2), strategy)


def test_a_released_class_may_mean_something_else_by_these_names():
    names = dict.fromkeys(("reward", "bound", "group", "dominates"), lambda *_: 1 / 0)
    result = solve(variant(Room(3, 3), **names))
    assert (result.cost, result.bound) == (4, 4)
    assert not hasattr(result.solution, "reward")


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"reward": lambda *_: math.inf}, r"reward\(0, 1\) is inf"),
        ({"reward": lambda *_: math.nan}, r"reward\(0, 1\) is nan"),
        ({"reward": lambda *_: None}, "must return a number"),
        ({"bound": lambda *_: math.nan}, r"bound\(0\) is nan"),
    ],
)
def test_a_broken_reward_is_named(members, words):
    with pytest.raises(sk.ProblemError, match=words):
        solve(variant(Stroll(), **members))


@pytest.mark.parametrize("verb", [solve, count])
def test_a_cycle_is_named(verb, engine):
    with pytest.raises(sk.ProblemError, match="form a cycle: 0 → 1 → 2 → 3 → 4 → 0"):
        verb(variant(Stroll(), acyclic=True), engine=engine)


def test_a_cycle_that_gains_is_named_by_the_beam():
    with pytest.raises(sk.ProblemError, match="form a cycle: 0 → 4 → 3 → 2 → 1 → 0"):
        solve(variant(Stroll(), acyclic=True), sk.AnytimeBeam())


def test_mirror_images_share_a_value_and_not_a_move(engine):
    class Even(Lattice):
        def key(self, state):
            return min(state), max(state)

        def cost(self, state, axis):
            return 1 + 5 * (state[axis] > state[1 - axis]) + (state[0] == state[1] != 2 and 1)

    for start in ((0, 1), (1, 0)):
        found = solve(Even(4), sk.DynamicProgramming(), start=start, engine=engine).solution
        assert found.states[-1] == (4, 4)
        assert found.cost == solve(Even(4), start=start).cost


# Counts


@pytest.mark.parametrize("side", [3, 30, 100, pytest.param(600, marks=pytest.mark.slow)])
def test_a_count_is_exact_however_large(side, engine):
    assert count(Lattice(side), engine=engine) == math.comb(2 * side, side)


def test_a_huge_count_so_far_can_be_told():
    assert "about 10^5000 found" in str(
        sk.LimitReached(sk.Reason.NODE_LIMIT, 2 * 10**5000, (), None)
    )


def test_a_count_merges_only_where_that_pays(tmp_path):
    assert counted(Lattice(9)) == (48_620, sk.DynamicProgramming)
    assert counted(Queens(8)) == (92, sk.Backtracking)
    assert counted(Room(3, 3)) == (12, sk.Backtracking)
    assert counted(Lattice(9), checkpoint=tmp_path / "count.db") == (48_620, sk.Backtracking)


class LateMerges(sk.Problem):
    """Forty choices that make no difference, and then eight that all do."""

    acyclic = True

    def initial(self):
        return 0, 0

    def actions(self, state):
        return (0, 1)

    def result(self, state, bit):
        return state[0] + 1, (2 * state[1] + bit) * (state[0] >= 40)

    def is_goal(self, state):
        return state[0] == 50


@pytest.mark.parametrize(
    "engine", ["python", "auto", pytest.param("native", marks=pytest.mark.slow)]
)
def test_merges_that_show_late_are_found(engine):
    assert counted(LateMerges(), engine=engine) == (2**50, sk.DynamicProgramming)


def test_a_count_backtracks_when_the_table_does_not_fit():
    class Wide(LateMerges):
        """Its first branch merges, and the second is a tree."""

        def actions(self, state):
            return (0, 1) if state[0] else (1, 2)

        def result(self, state, bit):
            depth, bits = state
            return depth + 1, 2 * bits + bit if bits or bit == 2 else 0

        def is_goal(self, state):
            return state[0] == 15

    assert counted(Wide()) == (2**15, sk.DynamicProgramming)
    assert counted(Wide(), memory_limit=300_000, engine="python") == (2**15, sk.Backtracking)


def test_a_count_takes_states_that_cannot_be_merged():
    lists = variant(Lattice(2), is_goal=lambda self, state: list(state) == [2, 2])
    lists.result = lambda state, axis: list(Lattice.result(lists, state, axis))
    assert count(lists) == 6


# The best so far


@pytest.mark.parametrize(
    "strategy", [sk.AnytimeBeam(), sk.BranchAndBound(), sk.DynamicProgramming()], ids=repr
)
def test_a_stopped_search_has_its_best_and_a_bound(strategy, engine):
    problem = variant(Coins(30), bound=Bounded.bound)
    most, reports = solve(Coins(30)).solution.reward, []
    result = solve(problem, strategy, node_limit=500, engine=engine, progress=reports.append)
    assert result.status is Status.STOPPED
    assert result.solution.reward <= most <= result.bound <= 360
    assert line(reports[-1]).startswith(f"best {result.solution.reward}, bound {result.bound};")


class Bounded:
    def bound(self, state):
        return 6 * (2 * self.side - state[0] - state[1])


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.IDAStar(), sk.AnytimeBeam()], ids=repr)
def test_the_bound_rises_with_the_work(strategy):
    puzzle = SlidingPuzzle("867/254/301", heuristic="manhattan")
    bounds = [solve(puzzle, strategy, node_limit=nodes).bound for nodes in (0, 3000, None)]
    assert 21 == bounds[0] < bounds[1] < bounds[2] == 31


def test_no_bound_is_made_up():
    assert solve(Room(3, 3), sk.Greedy()).bound is None
    assert solve(Stroll(), node_limit=1).bound is None
    assert (solve(roads("SA1")).bound, solve(roads("SA1")).cost) == (None, None)


def test_an_endless_branch_does_not_keep_the_beam():
    assert solve(Line(-6), sk.AnytimeBeam()).cost == 3


def test_any_kind_of_number_will_do():
    thirds = variant(Coins(3), reward=lambda self, state, axis: Fraction(axis, 3))
    assert solve(thirds).solution.reward == solve(thirds, sk.AnytimeBeam()).bound == 1


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.AnytimeBeam()], ids=repr)
@pytest.mark.parametrize("size", ["n20w20", pytest.param("n", marks=pytest.mark.slow)])
def test_tours_with_time_windows(data, strategy, size):
    optima = dict(row.split() for row in (data / "tsptw/optima.tsv").read_text().splitlines()[1:])
    for name in (name for name in optima if name.startswith(size)):
        problem = time_windows.TimeWindows(*time_windows.read(data / f"tsptw/{name}.txt"))
        result = solve(problem, strategy)
        assert (result.cost, result.optimal) == (int(optima[name]), True)
