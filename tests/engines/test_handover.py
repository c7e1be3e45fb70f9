"""A search that changes engine or layout on the way still gives each solution once."""

import pytest

from searchkit import Backtracking, LimitReached, Problem, ProblemError, count, solutions
from searchkit.engines.native import programs
from searchkit.engines.native.session import Session


class Digits(Problem):
    """Rows of digits. One late row, which no sample meets, ends in `surprise` instead."""

    acyclic = True

    def __init__(self, *surprise, scale=1, divisor=1):
        self.surprise, self.scale, self.divisor = surprise or (0,), scale, divisor
        self.rare = (2, 1, 2, 0, 2, 1, 2)

    def initial(self):
        return ()

    def actions(self, row):
        return range(3)

    def result(self, row, digit):
        if (*row, digit) == self.rare:
            return (*row, *(n * self.scale // self.divisor for n in self.surprise))
        return (*row, digit)

    def is_goal(self, row):
        return len(row) > len(self.rare) and row[-1] != 9


def paths(problem, engine):
    reports = []
    found = solutions(problem, Backtracking(), engine=engine, progress=reports.append)
    return [solution.actions for solution in found], reports[-1]


def test_an_overflow_in_mid_search_widens_the_integers():
    problem = Digits(4, scale=2**62)
    found, stats = paths(problem, "native")
    assert (found, stats.engine) == (paths(problem, "python")[0], "native")


def test_an_integer_beyond_the_widest_hands_over_to_python():
    problem = Digits(2**600, scale=2**600)
    found, stats = paths(problem, "native")
    expected, python = paths(problem, "python")
    assert (found, stats.expanded) == (expected, python.expanded)
    assert stats.engine == "python"
    assert "test_handover.py, line" in stats.engine_note
    assert "1024 bits" in stats.engine_note


def test_the_users_own_error_is_raised_by_python():
    with pytest.raises(ZeroDivisionError) as caught:
        count(Digits(4, divisor=0), Backtracking(), engine="native")
    assert caught.traceback[-1].path.name == "test_handover.py"


@pytest.mark.parametrize(
    "surprise", [(1000,), pytest.param((9,) * 20, marks=pytest.mark.slow)], ids=["wide", "long"]
)
def test_a_state_that_does_not_fit_gets_a_roomier_layout(surprise, monkeypatch, tmp_path):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    misfits, loosen = [], Session.loosen
    monkeypatch.setattr(programs, "_programs", {})
    monkeypatch.setattr(Session, "loosen", lambda *both: misfits.append(both) or loosen(*both))
    found, stats = paths(Digits(*surprise), "native")
    assert found == paths(Digits(*surprise), "python")[0]
    assert misfits
    assert stats.engine == "native"


class Tolls(Digits):
    def cost(self, row, digit):
        return (1, 0.1, self.scale)[digit]


@pytest.mark.parametrize("toll", [7, 0.7])
def test_solutions_that_come_in_batches_have_pythons_costs(toll):
    both = [solutions(Tolls(scale=toll), Backtracking(), engine=e) for e in ("native", "python")]
    native, python = ([(s.actions, repr(s.cost)) for s in found] for found in both)
    assert native == python


def test_a_negative_cost_in_a_batch_is_an_error_when_it_is_read():
    found = list(solutions(Tolls(scale=-1), Backtracking(), engine="native"))
    assert found[0].cost == 8
    with pytest.raises(ProblemError, match="-1"):
        _ = found[2].cost


def test_a_limit_loses_no_solution_of_a_batch():
    def before_the_limit(engine):
        with pytest.raises(LimitReached) as caught:
            list(solutions(Digits(), Backtracking(), engine=engine, node_limit=500))
        return caught.value.solutions

    assert before_the_limit("native") == before_the_limit("python") != ()
