"""Slips that get one answer from every strategy."""

import math

import pytest

import searchkit as sk
from problems.graph import Graph
from problems.tic_tac_toe import TicTacToe
from searchkit import PatternDatabase, ProblemError, Status, count, registry, solve
from searchkit.testing import check_problem
from tests.samples.small import Line, each_strategy, roads


class First(sk.Strategy):
    """Always takes the first action."""

    complete = True

    def search(self, problem, state):
        path = []
        while not problem.is_goal(state):
            if not (actions := problem.actions(state)):
                return
            path.append(actions[0])
            state = problem.result(state, actions[0])
        yield path


@each_strategy()
def test_a_step_that_costs_infinity_is_closed(strategy, engine):
    assert solve(roads("SA1 ABinf BG1"), strategy, engine=engine).status is Status.NO_SOLUTION
    assert solve(roads("SGinf SA1 AG2"), strategy, engine=engine).solution.cost == 3


@each_strategy("count")
def test_no_closed_step_is_counted(strategy, engine):
    assert count(roads("SGinf SA1 AG2 ABinf BG1"), strategy, engine=engine) == 1


def test_it_is_closed_to_all_else_that_takes_steps(tmp_path):
    closed, detour = roads("SA1 ABinf BG1"), roads("SGinf SA1 AG2")
    assert solve(closed, First()).status is Status.NO_SOLUTION
    assert solve(detour, First()).solution.cost == 3
    assert count(closed, shortest=True) == 0
    assert count(detour, engine="python", checkpoint=tmp_path / "run.db") == 1
    assert solve(Graph({"S": {"G": math.inf}}, "S", "G")).status is Status.NO_SOLUTION

    closed.state_count, closed.state_index = lambda: 4, lambda state: state
    assert PatternDatabase(closed, engine="python").distance(0) == 255
    closed.is_solvable = lambda state: state in (1, 3)
    check_problem(closed, engines=False)


@each_strategy()
@pytest.mark.parametrize(("theirs", "ours"), [("path_cost", "cost"), ("h", "heuristic")])
def test_a_half_ported_class_gets_a_warning(strategy, theirs, ours):
    ported = type("Ported", (Line,), {theirs: lambda *_: 10})
    with pytest.warns(UserWarning, match=rf"does not use Ported.{theirs}.* as {ours}\(") as heard:
        solve(ported(0), strategy)
    assert [each.filename for each in heard] == [__file__]


@pytest.mark.filterwarnings("error")
def test_a_helper_or_a_number_of_that_name_gets_none():
    whole = type("Ported", (Line,), {"path_cost": lambda *_: 5, "cost": lambda *_: 5, "h": 3})
    assert solve(whole(4)).solution.cost == 10


@pytest.mark.parametrize("player", [2, "X"])
@pytest.mark.parametrize("name", ["minimax", "alpha-beta", "monte-carlo"])
def test_a_player_is_0_or_1(name, player):
    game = TicTacToe()
    game.player = lambda state: player
    with pytest.raises(ProblemError, match="must be 0 or 1"):
        solve(game, registry.strategies()[name].load()(), engine="python")


def test_another_librarys_cost_is_refused_unless_the_class_uses_it():
    class Ported(Line):
        def action_cost(self, state, action, after):
            return 5

    class Adapted(Ported):
        def cost(self, state, action):
            return self.action_cost(state, action, None)

    with pytest.raises(ProblemError, match=r"Ported\.action_cost, so every step would cost 1"):
        solve(Ported(4))
    assert solve(Adapted(4)).cost == 10


def test_a_goal_test_with_no_return_proves_nothing():
    class Mute(Line):
        def is_goal(self, state):
            state == 4  # noqa: B015

    with pytest.raises(ProblemError, match=r"Mute\.is_goal\(\) has no return"):
        solve(Mute(4))


def test_acyclic_as_a_method_that_says_no_is_not_taken_for_a_yes():
    class Honest(Line):
        def acyclic(self):
            return False

    with pytest.raises(ProblemError, match="acyclic is a method"):
        count(Honest(4))
