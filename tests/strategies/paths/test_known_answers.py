"""Faults that users of other search libraries have met, each with its right answer."""

import copy
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import searchkit as sk
from searchkit import Reason, Status, count, solutions, solve
from searchkit.testing.samples import Network
from tests.samples.small import Line, Orderings, Room, each_strategy, roads

CHEAPEST = pytest.mark.parametrize(
    "strategy",
    [sk.AStar(), sk.UniformCost(), sk.IDAStar(), sk.BranchAndBound(), sk.Bidirectional()],
    ids=repr,
)


class Unordered(sk.Problem):
    """A diamond whose states and actions can be hashed and nothing more."""

    def __init__(self):
        self.s, a, b, self.g = (object() for _ in range(4))
        self.onward = {self.s: [a, b], a: [self.g], b: [self.g], self.g: []}

    def initial(self):
        return self.s

    def actions(self, state):
        return self.onward[state]

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state is self.g

    def goal_states(self):
        return [self.g]

    def predecessors(self, state):
        return [(node, state) for node, onward in self.onward.items() if state in onward]


@each_strategy()
def test_ties_never_compare_states(strategy):
    assert solve(Unordered(), strategy).solution.cost == 2


@CHEAPEST
@pytest.mark.parametrize(
    ("problem", "cost"),
    [
        pytest.param(roads("SA1 SB1 AC1 BC2 CG3", A=4), 5, id="inconsistent heuristic"),
        pytest.param(roads("SA1 AG1 SB.25 BC.25 CD.25 DG1"), 1.75, id="steps below 1"),
        pytest.param(roads("SA0 AS0 AB0 BS0 BG3"), 3, id="zero-cost cycle"),
        pytest.param(roads("SG5 SA1 AG1"), 2, id="the first goal met is dear"),
    ],
)
def test_the_cheapest_path_is_found(problem, cost, strategy, engine):
    result = solve(problem, strategy, engine=engine)
    assert (result.status, result.solution.cost, result.optimal) == (Status.SOLVED, cost, True)
    assert result.stats.engine == engine


@each_strategy("count")
@pytest.mark.parametrize("shortest", [False, True])
def test_a_zero_cost_cycle_adds_no_solution(strategy, shortest, engine):
    problem = roads("SA0 AS0 AB0 BS0 BG3")
    assert [s.cost for s in solutions(problem, strategy, shortest=shortest, engine=engine)] == [3]
    assert count(problem, strategy, shortest=shortest, engine=engine) == 1


@CHEAPEST
@pytest.mark.parametrize("cost", ["-2", "nan"])
def test_a_bad_cost_names_its_state_and_action(cost, strategy, engine):
    with pytest.raises(sk.ProblemError, match=rf"cost\(2, 1\) is {cost}"):
        solve(roads(f"SA1 AB{cost} BG1"), strategy, engine=engine)


def test_breadth_first_is_optimal_only_where_steps_cost_the_same(engine):
    uneven = solve(roads("SG5 SA1 AG1"), sk.BreadthFirst(), engine=engine)
    assert (uneven.solution.cost, uneven.optimal) == (5, False)
    assert solve(roads("SA2 AG2 SG2"), sk.BreadthFirst(), engine=engine).optimal


@pytest.mark.parametrize("strategy", [sk.Backtracking(), sk.AStar(), sk.IDAStar()], ids=repr)
def test_a_corridor_of_100_000_cells(strategy, engine):
    solution = solve(Room(1, 100_000), strategy, engine=engine).solution
    assert (solution.cost, solution.states[-1]) == (99_999, (0, 99_999))


@each_strategy()
def test_the_start_may_be_the_goal(strategy, engine):
    result = solve(roads("SG1 GS1"), strategy, start=1, engine=engine)
    solution = result.solution
    assert (result.status, result.optimal) == (Status.SOLVED, True)
    assert (solution.cost, solution.states, solution.actions) == (0, (1,), ())


@each_strategy()
def test_a_search_leaves_no_mark(strategy, engine):
    problem = roads("SA1 AB1 BG1 BA1")
    before = copy.deepcopy(vars(problem)), copy.deepcopy(strategy)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: solve(problem, strategy, engine=engine), range(6)))
    assert [result.solution.cost for result in results] == [3] * 6
    assert (vars(problem), strategy) == before


def test_backtracking_enters_no_cell_of_a_closed_room_twice(engine):
    result = solve(Room(30, 30, goal=(40, 40)), sk.Backtracking(), engine=engine)
    assert (result.status, result.stats.expanded) == (Status.NO_SOLUTION, 900)


def test_astar_breaks_ties_toward_the_goal(engine):
    result = solve(Room(30, 30), sk.AStar(), engine=engine)
    assert (result.solution.cost, result.stats.expanded) == (58, 58)


@each_strategy(but=["bidirectional"])
def test_the_closest_path_comes_with_no_solution(strategy, engine):
    result = solve(roads("SA1 AB1 BA1 SC1", S=4, A=3, B=2, C=5), strategy, engine=engine)
    assert (result.status, result.solution) == (Status.NO_SOLUTION, None)
    assert result.closest.states == (0, 2, 3)


@each_strategy()
def test_an_endless_space_is_stopped_not_refuted(strategy, engine):
    result = solve(Line(), strategy, node_limit=1000, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.NODE_LIMIT)
    assert result.stats.expanded == 1000


def test_a_depth_limit_that_cuts_is_no_proof(engine):
    def ends(problem, depth):
        result = solve(problem, sk.IterativeDeepening(depth=depth), engine=engine)
        return result.status, result.reason

    assert ends(roads("SA1 AB1 BG1"), 2) == (Status.STOPPED, Reason.INCOMPLETE)
    assert ends(roads("SA1 AB1 BG1"), 3) == (Status.SOLVED, None)
    assert ends(roads("SA1 AB1"), 2) == (Status.NO_SOLUTION, None)


def test_repeated_items_give_no_duplicate_orderings(engine):
    problem = Orderings("a" * 18 + "bb")
    found = [s.states[-1].items for s in solutions(problem, sk.Permutations(), engine=engine)]
    assert len(found) == len(set(found)) == count(problem, engine=engine, node_limit=2000) == 190


def test_corner_to_corner_paths_in_a_5_by_5_room(engine):
    assert count(Room(5, 5), sk.Backtracking(), engine=engine) == 8512


@pytest.mark.slow
def test_corner_to_corner_paths_in_a_6_by_6_room():
    assert count(Room(6, 6), sk.Backtracking(), engine="native") == 1_262_816


def test_shortest_paths_are_counted_past_64_bits_and_listed_lazily(engine):
    assert count(Room(40, 40), shortest=True, engine=engine) == math.comb(78, 39) > 2**64
    assert next(solutions(Room(40, 40), shortest=True, engine=engine)).cost == 78


def test_sums_that_differ_by_rounding_are_equally_short(engine):
    assert count(roads("SA.1 AB.2 BG.3 SC.3 CD.2 DG.1"), shortest=True, engine=engine) == 2


def test_a_key_identifies_states_that_carry_more(engine):
    class Counted(Room):
        def initial(self):
            return (0, 0, 0)

        def result(self, state, action):
            return state[0] + action[0], state[1] + action[1], state[2] + 1

        def key(self, state):
            return state[0], state[1]

        def is_goal(self, state):
            return self.key(state) == self.goal

    assert count(Counted(3, 3), engine=engine) == 12
    assert solve(Counted(3, 3, goal=(5, 5)), engine=engine).stats.expanded == 9


def test_is_solvable_is_asked_of_the_actual_start():
    class Even(Line):
        def is_solvable(self, state):
            return (state - self.goal) % 2 == 0

    refuted = solve(Even(), sk.BreadthFirst())
    assert (refuted.status, refuted.stats.expanded, count(Even())) == (Status.NO_SOLUTION, 0, 0)
    assert solve(Even(), sk.BreadthFirst(), start=5).solution.states == (5, 3, 1)


def test_with_no_strategy_a_sound_one_is_picked_and_named():
    assert solve(Room(2, 2)).strategy == sk.AStar()
    assert solve(Line(4)).strategy == sk.UniformCost()
    assert solve(Orderings("abc")).strategy == sk.Permutations()


def test_a_prefix_compares_as_a_tuple(engine):
    class NotOneTwo(sk.PermutationProblem):
        def items(self):
            return [1, 2, 3]

        def accepts(self, prefix):
            return prefix != (1, 2)

    assert count(NotOneTwo(), sk.Permutations(), engine=engine) == 5


def test_breadth_first_ends_at_a_generated_goal_if_there_are_no_costs(engine):
    fan = Network([(0, 1), (0, 2), (0, 3), (3, 4), (1, 5), (2, 5)], goals=[3])
    result = solve(fan, sk.BreadthFirst(), engine=engine)
    assert (result.solution.states, result.optimal, result.stats.expanded) == ((0, 3), True, 1)
