import pytest
from hypothesis import given
from hypothesis import strategies as st

import searchkit as sk
from searchkit import Beam, Bidirectional, Reason, Status, solve
from searchkit.testing import check_strategy
from tests.samples import drawn
from tests.samples.small import Line, Room, roads


def test_a_beam_that_drops_the_way_is_stopped_not_refuted(engine):
    problem = roads("SA1 SB2 BG1")
    narrow, wide = (solve(problem, Beam(width), engine=engine) for width in (1, 2))
    assert (narrow.status, narrow.reason) == (Status.STOPPED, Reason.INCOMPLETE)
    assert (wide.solution.cost, wide.optimal) == (3, False)
    with pytest.raises(sk.LimitReached):
        sk.count(problem, Beam(1), engine=engine)


def test_a_beam_that_drops_only_duplicates_still_proves(engine):
    assert solve(roads("SA1 SA2 SA3"), Beam(1), engine=engine).status is Status.NO_SOLUTION


def test_a_beam_never_drops_a_goal_for_a_mere_promise(engine):
    assert solve(roads("SA1 SG9"), Beam(1), engine=engine).solution.cost == 9


def test_a_dropped_state_may_be_reached_again(engine):
    assert solve(roads("SA1 SB2 AB1 BG1"), Beam(1), engine=engine).solution.cost == 3


def test_a_beam_expands_at_most_its_width_at_each_depth(engine):
    result = solve(Room(30, 30), Beam(3), engine=engine)
    assert result.solution.cost == 58
    assert 2 * 58 < result.stats.expanded <= 3 * 58


@pytest.mark.parametrize("width", [1, 2])
def test_a_narrow_beam_makes_no_false_claim(width, engine):
    check_strategy(Beam(width), engine=engine)


@given(problem=drawn.roads(), width=st.integers(1, 2))
def test_a_native_beam_drops_what_python_drops(problem, width):
    python, native = (solve(problem, Beam(width), engine=e) for e in ("python", "native"))
    assert (native.status, native.solution) == (python.status, python.solution)
    assert native.stats.generated == python.stats.generated


class Doubling(Line):
    """From 1, by appending a binary digit."""

    def initial(self):
        return 1

    def actions(self, state):
        return (0, 1)

    def result(self, state, action):
        return 2 * state + action

    def predecessors(self, state):
        return [(state // 2, state % 2)] if state > 1 else []


def test_both_ends_save_most_of_the_work(engine):
    one, both = solve(Doubling(5000)), solve(Doubling(5000), Bidirectional(), engine=engine)
    assert both.solution == one.solution
    assert both.stats.expanded * 100 < one.stats.expanded


def test_the_first_meeting_need_not_be_the_best(engine):
    problem = roads("SA5 AG5 SB3 BC3 CG3")
    assert solve(problem, Bidirectional(), engine=engine).solution.cost == 9
    early = solve(problem, Bidirectional(), node_limit=2, engine=engine)
    assert (early.status, early.solution.cost, early.optimal) == (Status.STOPPED, 10, False)


def test_either_end_running_out_is_a_proof(engine):
    assert solve(Doubling(0), Bidirectional(), engine=engine).status is Status.NO_SOLUTION


def test_wrong_predecessors_never_give_a_wrong_solution():
    class Mistaken(Line):
        def predecessors(self, state):
            return [(state - 2, -2)]

    with pytest.raises(sk.ProblemError, match=r"predecessors\(\).* disagrees"):
        solve(Mistaken(8), Bidirectional())
