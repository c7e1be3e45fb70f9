"""`check_problem` catches a `bound` or a `dominates` that would lose the optimum, and no other."""

import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searchkit as sk
from searchkit.testing import check_problem
from tests.samples import graphs
from tests.samples.small import Room, roads
from tests.strategies.paths.test_question_cases import Coins, Stroll, variant


@given(
    graphs.orchards()
    | graphs.timetables()
    | st.builds(graphs.Packing, graphs.item_lists(), st.just(6))
)
def test_sound_problems_pass(problem):
    with warnings.catch_warnings(action="ignore"):
        check_problem(problem, engines=False)


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (variant(Stroll(), bound=lambda self, state: 15), "is 15, but 16 can still be gained"),
        (variant(Stroll(), bound=lambda self, state: 16 - 17 * (state == 1)), r"state: 1$"),
        (variant(Coins(2), bound=lambda self, state: 4), "is 4, but 5 can still be gained"),
        (variant(Coins(200), bound=lambda self, state: 50), "it must never be too low"),
        (variant(Stroll(), bound=lambda self, state: None), r"bound\(0\) is None"),
        (variant(Stroll(), reward=lambda *_: "1"), r"reward\(0, 1\) is '1'"),
    ],
)
def test_a_bad_bound_or_reward_is_caught(problem, words):
    with pytest.raises(AssertionError, match=words):
        check_problem(problem, engines=False)


def test_a_dominance_the_wrong_way_round_is_caught():
    problem = graphs.Early(roads("SA1 SA2 AG1"), [3, 1, 2], deadline=3)
    check_problem(problem, engines=False)
    with pytest.raises(AssertionError, match=r"before \(2, 1\), but .* reaches no goal"):
        check_problem(variant(problem, dominates=lambda self, a, b: a[1] >= b[1]), engines=False)
    packing = variant(graphs.Packing([(2, 1), (2, 5)], 3), dominates=lambda *_: True)
    with pytest.raises(AssertionError, match=r"has reward 0\.0, and from there reward 5"):
        check_problem(packing, engines=False)


class Gate(sk.Dominance, sk.Problem):
    """Earlier is never worse, but the only way on is to wait."""

    def initial(self):
        return False, 0

    def actions(self, state):
        return ["go"] if state[1] == 3 else ["wait"]

    def result(self, state, action):
        return action == "go", state[1] + 1

    def cost(self, state, action):
        return int(action == "go")

    def is_goal(self, state):
        return state[0]

    def group(self, state):
        return state[0]

    def dominates(self, a, b):
        return a[1] <= b[1]


def test_a_state_that_dominates_its_own_way_on_is_caught():
    with pytest.raises(AssertionError, match="ends with no solution, but a solution has cost 1"):
        check_problem(Gate(), engines=False)


def test_a_missing_or_idle_dominance_is_named():
    with pytest.raises(sk.ProblemError, match=r"Variant has no group\(\) method"):
        sk.solve(type("Variant", (sk.Dominance, Stroll), {})())
    with pytest.raises(sk.ProblemError, match=r"Variant has no reward\(\) method"):
        sk.solve(type("Variant", (sk.RewardProblem, Gate), {})())
    with pytest.warns(UserWarning, match="needs acyclic = True"):
        check_problem(variant(graphs.Packing([(1, 1)], 1), acyclic=False), engines=False)


def test_a_dominance_is_held_to_a_search_beyond_what_is_examined():
    class Blind(sk.Dominance, Room):
        def group(self, state):
            return state[0]

        def dominates(self, a, b):
            return a[1] <= b[1]

        def heuristic(self, state):
            return 0

    with pytest.raises(AssertionError, match="ends with no solution, but a solution has cost 38"):
        check_problem(Blind(20, 20), max_states=25, engines=False)


@pytest.mark.parametrize(
    ("problem", "members", "words"),
    [
        (Room(2, 2), {"reward": Stroll.reward}, "inherit from RewardProblem"),
        (Room(2, 2), {"group": Gate.group, "dominates": Gate.dominates}, "inherit from Dominance"),
        (Stroll(), {"heuristic": lambda self, state: 99}, r"is it bound\(\)"),
        (Coins(2), {"acyclic": lambda self: False}, "acyclic is a method"),
    ],
)
def test_a_method_with_no_effect_is_a_warning(problem, members, words):
    with pytest.warns(UserWarning, match=words):
        check_problem(variant(problem, **members), engines=False)


def test_a_dominates_with_no_return_is_caught():
    with pytest.raises(AssertionError, match="returned None"):
        check_problem(variant(Gate(), dominates=lambda *_: None), engines=False)
