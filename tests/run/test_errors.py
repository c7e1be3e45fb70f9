"""A mistake gets an error that says what to change, and never passes for "no solution"."""

import pickle
import traceback

import pytest

import searchkit as sk
from searchkit import InputError, ProblemError, StrategyError, count, solutions, solve
from tests.samples.small import Line, Room, each_strategy


def line_with(**methods):
    return type("Faulty", (Line,), methods)(goal=6)


@each_strategy()
@pytest.mark.parametrize(
    ("methods", "advice"),
    [
        ({"initial": lambda self: [0]}, "not hashable.*use a tuple"),
        ({"initial": lambda self: None}, r"initial\(\) returned None"),
        ({"result": lambda self, state, action: [state]}, "not hashable.*use a tuple"),
        ({"result": lambda self, state, action: None}, r"result\(0, 2\) returned None"),
        ({"actions": lambda self, state: None}, r"actions\(\).* must return a list"),
        ({"actions": lambda self: [2]}, "other parameters"),
        ({"initial": 0}, "must be a method"),
    ],
)
def test_a_broken_contract_is_explained(methods, advice, strategy):
    with pytest.raises(ProblemError, match=advice):
        solve(line_with(**methods), strategy, node_limit=100)


@pytest.mark.parametrize("estimate", [-1, float("nan"), None])
@pytest.mark.parametrize("strategy", [sk.AStar(), sk.IDAStar(), sk.Beam()], ids=repr)
def test_a_bad_heuristic_is_refused(strategy, estimate):
    with pytest.raises(ProblemError, match="number"):
        solve(line_with(heuristic=lambda self, state: estimate), strategy, node_limit=100)


def test_a_missing_or_misspelt_method_is_named():
    class Misspelt(sk.Problem):
        initial, actions, result = Line.initial, Line.actions, Line.result

    with pytest.raises(ProblemError, match=r"Misspelt has no is_goal\(\) method: define it"):
        solve(Misspelt())
    Misspelt.isgoal = Line.is_goal
    with pytest.raises(ProblemError, match="rename isgoal to is_goal"):
        solve(Misspelt())


class Fragile(Line):
    def result(self, state, action):
        if state == 4:
            raise TypeError("four is unlucky")
        return state + action


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.Backtracking()], ids=repr)
def test_the_users_own_exception_arrives_as_it_is(strategy):
    with pytest.raises(TypeError, match="four is unlucky") as error:
        solve(Fragile(), strategy)
    assert traceback.extract_tb(error.tb)[-1].name == "result"


def test_the_users_own_exception_arrives_from_native_code_too():
    with pytest.raises(TypeError, match="four is unlucky") as error:
        solve(Fragile(), sk.Backtracking(), engine="native")
    assert traceback.extract_tb(error.tb)[-1].name == "result"


@pytest.mark.parametrize(
    ("call", "error", "advice"),
    [
        (lambda: solve(Line), ProblemError, "pass an instance"),
        (lambda: solve("maze"), ProblemError, "subclass searchkit.Problem"),
        (lambda: solve(Line(), sk.AStar), StrategyError, r"AStar\(\)"),
        (lambda: solve(Line(), "astar"), StrategyError, "no strategy"),
        (lambda: solve(Line(), sk.AlphaBeta()), StrategyError, "needs a Game; these fit: .*AStar"),
        (lambda: solve(Line(), sk.Permutations()), StrategyError, "needs a PermutationProblem"),
        (lambda: solve(Room(2, 2), sk.Bidirectional()), StrategyError, "predecessors"),
        (lambda: solutions(Line(), sk.Bidirectional()), StrategyError, "cannot do solutions"),
        (lambda: solve(Line(), timeout=1), InputError, "no option timeout; use .*time_limit"),
        (lambda: solve(Line(), engine="fast"), InputError, "engine must be"),
        (lambda: solve(Line(), time_limit=-1), InputError, "time_limit must be"),
        (lambda: solve(Line(), time_limit=float("nan")), InputError, "time_limit must be"),
        (lambda: solutions(Line(), node_limit="9"), InputError, "node_limit must be"),
        (lambda: count(Line(), cancel=True), InputError, "threading.Event"),
        (lambda: solve(Line(), progress="bar"), InputError, "progress must be"),
        (lambda: sk.AStar(weight=0.5), InputError, "weight must be"),
        (lambda: sk.IterativeDeepening(depth=1.5), InputError, "depth must be"),
        (lambda: sk.Beam(width=0), InputError, "width must be"),
        (lambda: sk.MonteCarlo(playouts=0), InputError, "playouts must be"),
        (lambda: sk.MonteCarlo(exploration=float("inf")), InputError, "exploration must be"),
    ],
)
def test_a_bad_call_is_refused_before_it_starts(call, error, advice):
    with pytest.raises(error, match=advice) as raised:
        call()
    assert isinstance(raised.value, sk.SearchError)


def test_limit_reached_crosses_a_process_boundary():
    with pytest.raises(sk.LimitReached) as stop:
        count(Room(5, 5), node_limit=100)
    assert str(pickle.loads(pickle.dumps(stop.value))) == str(stop.value)
