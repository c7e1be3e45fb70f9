"""A user's strategy wraps, restarts or combines ours, through `search`, `choose` or a verb."""

from dataclasses import dataclass
from itertools import count, islice

import pytest

import searchkit as sk
from problems.connect_four import ConnectFour
from problems.maze import Maze
from problems.queens import Queens
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.tic_tac_toe import TicTacToe
from searchkit import Reason, Status, registry
from searchkit.testing import check_strategy
from searchkit.testing.samples import Roads

HARD = SlidingPuzzle.parse("867/254/301")
ROOM = Maze.parse("S../.../..G")


@dataclass(frozen=True)
class Wrapper(sk.Strategy):
    inner: sk.Strategy

    def search(self, problem, start):
        yield from self.inner.search(problem, start)


class Promising(Wrapper):
    optimal = complete = True


@dataclass(frozen=True)
class Player(sk.GameStrategy):
    inner: sk.GameStrategy

    def choose(self, game, state):
        yield from self.inner.choose(game, state)


class SurePlayer(Player):
    optimal = True


@pytest.mark.parametrize("name", registry.fitting(ROOM))
def test_search_yields_the_answer_of_solve_and_then_the_rest(name):
    strategy = registry.fitting(ROOM)[name]
    found = list(strategy.search(ROOM, ROOM.initial()))
    assert tuple(found[0]) == sk.solve(ROOM, strategy).solution.actions
    if name in registry.fitting(ROOM, "solutions") and name != "beam":
        assert sorted(map(tuple, found)) == sorted(each.actions for each in sk.solutions(ROOM))


def test_a_local_search_yields_its_best_state():
    tour, strategy = Salesman.random(1), sk.Annealing(steps=500)
    best = sk.solve(tour, strategy).state
    assert list(strategy.search(tour, tour.initial())) == [best]
    assert sk.solve(tour, Wrapper(strategy)).state == best


def test_a_wrapper_runs_on_the_engine_that_was_asked_for(engine):
    ours, wrapped = (sk.solve(HARD, s, engine=engine) for s in (sk.AStar(), Promising(sk.AStar())))
    assert (wrapped.solution, wrapped.optimal) == (ours.solution, True)
    assert (wrapped.stats.engine, wrapped.stats.engine_note) == (engine, "")
    assert wrapped.stats.expanded == ours.stats.expanded


def test_a_player_runs_on_the_engine_that_was_asked_for(engine):
    game, inner = ConnectFour(), sk.AlphaBeta(depth=4)
    ours, wrapped = (sk.solve(game, each, engine=engine) for each in (inner, Player(inner)))
    assert (wrapped.move, wrapped.value) == (ours.move, ours.value)
    assert (wrapped.stats.engine, wrapped.stats.expanded) == (engine, ours.stats.expanded)


@pytest.mark.slow
def test_a_wrapper_can_be_prepared_and_explained():
    sk.prepare(HARD, Wrapper(sk.AStar()))
    assert sk.explain(HARD, Wrapper(sk.AStar())).native
    noisy = sk.from_successors(0, lambda n: [print(end="") or n + 1], lambda n: n == 3)
    assert not sk.explain(noisy, Wrapper(sk.AStar())).native


def test_choose_deepens_for_as_long_as_it_is_asked():
    game = ConnectFour()
    rounds = list(islice(sk.AlphaBeta().choose(game, game.initial()), 3))
    results = [sk.solve(game, sk.AlphaBeta(depth=depth)) for depth in (1, 2, 3)]
    assert rounds == [(each.move, each.value) for each in results]
    endless = sk.MonteCarlo(playouts=None).choose(TicTacToe(), TicTacToe().initial())
    assert len(list(islice(endless, 2))) == 2


@pytest.mark.parametrize("limit", [{"node_limit": 50}, {"time_limit": 0}])
def test_the_limits_hold_within_ours(limit, engine):
    result = sk.solve(HARD, Promising(sk.AStar()), engine=engine, **limit)
    assert (result.status, result.reason) == (Status.STOPPED, next(iter(limit)))
    assert result.stats.expanded <= 50


class AsksSolve(sk.Strategy):
    optimal = complete = True

    def search(self, problem, start):
        if solution := sk.solve(problem, sk.AnytimeBeam(), start=start).solution:
            yield solution.actions


@pytest.mark.parametrize("strategy", [Promising(sk.AnytimeBeam()), AsksSolve()])
def test_a_limit_keeps_the_best_so_far_and_voids_the_promises(strategy):
    ours = sk.solve(HARD, sk.AnytimeBeam(), node_limit=2000)
    result = sk.solve(HARD, strategy, node_limit=2000)
    assert (result.status, result.optimal) == (Status.STOPPED, False)
    assert result.solution == ours.solution
    assert sk.solve(HARD, strategy, node_limit=5).status is Status.STOPPED


def test_a_limit_keeps_the_last_round_of_ours():
    ours = sk.solve(ConnectFour(), sk.AlphaBeta(), node_limit=500)
    result = sk.solve(ConnectFour(), SurePlayer(sk.AlphaBeta()), node_limit=500)
    assert (result.move, result.value, result.optimal) == (ours.move, ours.value, False)
    assert result.reason is Reason.NODE_LIMIT


class Restarting(sk.Strategy):
    def search(self, problem, start):
        for nodes in count(10, 10):
            if found := sk.solve(
                problem, sk.Backtracking(), start=start, node_limit=nodes
            ).solution:
                yield found.actions


def test_restarts_share_the_limit():
    assert sk.solve(Queens(8), Restarting()).status is Status.SOLVED
    assert sk.solve(Queens(8), Restarting(), node_limit=45).stats.expanded == 45


def test_a_solution_that_refutes_the_heuristic_is_not_called_optimal():
    misled = Roads([(0, 1, 1), (1, 2, 1)], [2], [0, 9, 0])
    with pytest.warns(UserWarning, match="too high"):
        assert not sk.solve(misled, Promising(sk.AStar())).optimal


class Shuffled(sk.Problem):
    def __init__(self, problem):
        self.problem = problem

    def initial(self):
        return self.problem.initial()

    def actions(self, state):
        return list(self.problem.actions(state))[::-1]

    def result(self, state, action):
        return self.problem.result(state, action)

    def is_goal(self, state):
        return self.problem.is_goal(state)


class Backwards(sk.Strategy):
    def search(self, problem, start):
        return sk.BreadthFirst().search(Shuffled(problem), start)


def test_ours_can_search_a_view_of_the_problem():
    result = sk.solve(Maze.random(1), Backwards())
    assert result.cost == sk.solve(Maze.random(1)).cost
    stopped = sk.solve(HARD, Backwards(), node_limit=20_000)
    assert (stopped.reason, stopped.stats.expanded) == (Reason.NODE_LIMIT, 20_000)


def test_a_subclass_of_ours_has_its_own_method_called():
    class Second(sk.Backtracking):
        def search(self, problem, start):
            return islice(super().search(problem, start), 1, None)

    class Shallow(sk.AlphaBeta):
        def choose(self, game, state):
            yield next(super().choose(game, state))

    assert sk.solve(ROOM, Second()).solution == list(sk.solutions(ROOM))[1]
    first = sk.solve(ConnectFour(), sk.AlphaBeta(depth=1))
    assert sk.solve(ConnectFour(), Shallow(depth=6)).value == first.value


def test_a_wrapper_is_recorded_as_ours_is():
    assert len(sk.record(ROOM, Wrapper(sk.AStar()))) == len(sk.record(ROOM, sk.AStar()))
    game, inner = TicTacToe.parse("XO./.X./..O"), sk.AlphaBeta(depth=3)
    assert len(sk.record(game, Player(inner))) == len(sk.record(game, inner))


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [Promising(sk.AStar()), SurePlayer(sk.AlphaBeta())])
def test_a_wrapper_passes_the_check(strategy):
    assert check_strategy(strategy) is None


def test_the_wrong_method_is_refused_by_name():
    with pytest.raises(sk.StrategyError, match="AlphaBeta picks a move: call its choose"):
        sk.AlphaBeta().search(ROOM, ROOM.initial())
    with pytest.raises(sk.StrategyError, match="AlphaBeta needs a Game"):
        next(sk.AlphaBeta().choose(ROOM, ROOM.initial()))
