"""A result owns its answer: nothing that happens to the problem later changes it."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest

import searchkit as sk
from searchkit import LimitReached, distances, registry, solutions, solve
from tests.samples.small import each_strategy


class Stairs(sk.Problem):
    """A state is the number of moves made, and a height that depends on the problem's `rise`."""

    acyclic = True

    def __init__(self):
        self.rise, self.tolls = 1, [3, 5]

    def initial(self):
        return 0, 0

    def actions(self, state):
        return (0, 1) if state[0] < 3 else ()

    def result(self, state, action):
        return state[0] + 1, 2 * state[1] + self.rise * action

    def cost(self, state, action):
        return self.tolls[action]

    def heuristic(self, state):
        return 3 - state[0]

    def is_goal(self, state):
        return state[0] == 3 and state[1] % 2 == 1

    def goal_states(self):
        return [(3, height) for height in (1, 3, 5, 7)]

    def predecessors(self, state):
        return [((state[0] - 1, state[1] // 2), state[1] % 2)] * (state[0] > 0)

    def change_everything(self):
        self.rise = 101
        self.tolls[:] = 300, 500


def as_first_searched(solution):
    """Whether all of `solution` is what its actions come to in a fresh `Stairs`."""
    fresh = sk.Solution(Stairs(), (0, 0), solution.actions)
    return (solution.states, solution.cost) == (fresh.states, fresh.cost)


@each_strategy()
def test_a_solution(strategy, engine):
    result = solve(stairs := Stairs(), strategy, engine=engine)
    stairs.change_everything()
    assert len(result.solution.actions) == 3 and as_first_searched(result.solution)


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.BreadthFirst(), sk.Backtracking()], ids=repr)
def test_the_closest_path(strategy, engine):
    result = solve(stairs := Stairs(), strategy, node_limit=1, engine=engine)
    stairs.change_everything()
    assert len(result.closest.actions) == 1 and as_first_searched(result.closest)


@each_strategy("solutions")
def test_all_solutions(strategy, engine):
    found = list(solutions(stairs := Stairs(), strategy, engine=engine))
    stairs.change_everything()
    assert len(found) == 4 and all(map(as_first_searched, found))


@pytest.mark.parametrize(("options", "number"), [({"shortest": True}, 1), ({"workers": 2}, 4)])
def test_solutions_that_are_replayed(options, number, engine):
    found = list(solutions(stairs := Stairs(), engine=engine, **options))
    stairs.change_everything()
    assert len(found) == number and all(map(as_first_searched, found))


def test_those_in_hand_at_a_limit(engine):
    with pytest.raises(LimitReached) as caught:
        list(solutions(stairs := Stairs(), node_limit=6, engine=engine))
    stairs.change_everything()
    assert caught.value.solutions and all(map(as_first_searched, caught.value.solutions))


def test_a_change_between_two_yields_touches_only_the_later():
    found = solutions(stairs := Stairs(), engine="python")
    first = next(found)
    stairs.tolls[:] = 30, 50
    assert (first.cost, next(found).cost) == (3 + 3 + 5, 30 + 50 + 50)


class Gains(Stairs, sk.RewardProblem):
    def reward(self, state, action):
        return self.tolls[action]


@pytest.mark.parametrize("name", registry.fitting(Gains()))
def test_a_reward(name, engine):
    gains = Gains()
    best = solve(gains, registry.fitting(gains)[name], engine=engine)
    found = list(solutions(gains, engine=engine))
    gains.change_everything()
    assert (best.solution.reward, best.bound) == (15, 15)
    assert [each.reward for each in found] == [11, 13, 13, 15]


class Keyed(Stairs):
    def key(self, state):
        return state[0], state[1] * self.tolls[0]


@pytest.mark.parametrize("kind", [Stairs, Keyed])
def test_distances(kind, engine):
    reach = distances(stairs := kind(), engine=engine)
    assert reach[1, 1] == 5
    stairs.change_everything()
    assert reach[3, 5] == 13 and (3, 505) not in reach
    assert reach.path((3, 5)).states == ((0, 0), (1, 1), (2, 2), (3, 5))


class Duel(sk.Game):
    def __init__(self):
        self.bite = 1

    def initial(self):
        return 4, 0

    def player(self, state):
        return state[1]

    def actions(self, state):
        return range(1, min(state[0], 2) + 1)

    def result(self, state, taken):
        return state[0] - self.bite * taken, 1 - state[1]

    def is_over(self, state):
        return state[0] == 0

    def score(self, state):
        return 1 if state[1] else -1


@pytest.mark.parametrize("strategy", [sk.Minimax(), sk.AlphaBeta(), sk.MonteCarlo(300)], ids=repr)
def test_the_line_of_a_game(strategy, engine):
    result = solve(duel := Duel(), strategy, engine=engine)
    duel.bite = 7
    assert result.move == 1
    assert result.solution.states == sk.Solution(Duel(), (4, 0), result.line).states


@dataclass
class Shelf:
    taken: int
    stock: list


class Shop(sk.Problem):
    """Every state, and every action, is or holds a list of the problem's."""

    def __init__(self):
        self.stock, self.orders = [5, 6], [[1], [2]]

    def initial(self):
        return Shelf(0, self.stock)

    def key(self, shelf):
        return shelf.taken

    def actions(self, shelf):
        return self.orders if shelf.taken < 2 else []

    def result(self, shelf, order):
        return Shelf(shelf.taken + order[0], shelf.stock)

    def is_goal(self, shelf):
        return shelf.taken == 2


def test_states_and_actions_that_hold_the_problems_lists(engine):
    shop = Shop()
    best, found = solve(shop, engine=engine), list(solutions(shop, engine=engine))
    reach = distances(shop, engine=engine)
    shop.stock.clear()
    shop.orders[1][0] = 9
    for solution in (best.solution, found[1], reach.path(Shelf(2, []))):
        assert solution.states == (Shelf(0, [5, 6]), Shelf(2, [5, 6]))
        assert solution.actions == ([2],)
    assert [shelf.taken for shelf in found[0].states] == [0, 1, 2]


class Settled(sk.LocalProblem):
    maximize = False

    def __init__(self):
        self.board = np.zeros(3, dtype=int)

    def initial(self):
        return self.board

    def key(self, board):
        return board.tobytes()

    def actions(self, board):
        return range(3)

    def result(self, board, cell):
        return board + (np.arange(3) == cell)

    def value(self, board):
        return int(board.sum())


def test_a_best_state_that_is_the_problems_own_array():
    result = solve(settled := Settled(), sk.HillClimbing(restarts=0), engine="python")
    settled.board[:] = 8
    assert (result.state.tolist(), result.value) == ([0, 0, 0], 0)


class Town:
    def __init__(self, number):
        self.number = number


class Road(sk.Problem):
    def __init__(self):
        self.towns = [Town(number) for number in range(3)]

    def initial(self):
        return self.towns[0]

    def key(self, town):
        return town.number

    def actions(self, town):
        return [1] * (town.number < 2)

    def result(self, town, step):
        return self.towns[town.number + step]

    def is_goal(self, town):
        return town.number == 2


def test_objects_that_compare_by_identity_stay_themselves(engine):
    road = Road()
    assert list(solve(road, engine=engine).solution.states) == road.towns
    assert list(distances(road, engine=engine).path(road.towns[2]).states) == road.towns


class Odometer(sk.Problem):
    """A state carries its cost. A* finds a cheaper way to A only once it has gone on to C."""

    def __init__(self):
        self.roads = {"S": {"A": 5, "B": 1}, "B": {"A": 1}, "A": {"C": 1}, "C": {"G": 9}, "G": {}}

    def initial(self):
        return "S", 0

    def key(self, state):
        return state[0]

    def actions(self, state):
        return list(self.roads[state[0]])

    def cost(self, state, to):
        return self.roads[state[0]][to]

    def result(self, state, to):
        return to, state[1] + self.cost(state, to)

    def heuristic(self, state):
        return 13 if state[0] == "B" else 99 if state == ("A", 2) else 0

    def is_goal(self, state):
        return state[0] == "G"


@pytest.mark.filterwarnings("ignore:heuristic")
def test_each_state_follows_from_the_one_before_though_a_node_was_replaced(engine):
    solution = solve(Odometer(), sk.AStar(), engine=engine).solution
    assert solution.states == (("S", 0), ("B", 1), ("A", 2), ("C", 3), ("G", 12))


def test_a_result_survives_a_pickle(engine):
    result = pickle.loads(pickle.dumps(solve(Stairs(), engine=engine)))
    assert as_first_searched(result.solution)
