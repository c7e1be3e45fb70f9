"""A problem's `cached_property` is worked out if the search reads it, and only then."""

from functools import cached_property

import pytest

from searchkit import BreadthFirst, Problem, prepare, solutions, solve

from .forcing import Forced

pytestmark = pytest.mark.filterwarnings("error::searchkit.compiler.refusal.FaultWarning")


class Hops(Problem):
    """Steps of 1, and from `far` on jumps too."""

    def __init__(self, far, step=2):
        self.far, self.step = far, step

    @cached_property
    def jump(self):
        return 30 // self.step

    def initial(self):
        return 0

    def actions(self, place):
        return [] if place >= 40 else [1] if place < self.far else [1, self.jump]

    def result(self, place, hop):
        return place + hop

    def is_goal(self, place):
        return place == 40


def two_searches(far, engine, before_each=lambda: None):
    problem, seen = Hops(far), []
    for _ in range(2):
        before_each()
        result = solve(problem, BreadthFirst(), engine=engine)
        seen.append((result.solution.actions, result.stats.expanded, dict(vars(problem))))
        problem.far, problem.step = 0, 3
    return seen, result.stats.engine


@pytest.mark.parametrize("far", [0, 20, 99])
def test_compiled_code_sets_it_where_python_does(far):
    assert two_searches(far, "native") == (two_searches(far, "python")[0], "native")


@pytest.mark.parametrize("far", [0, 20, 99])
def test_so_does_a_search_that_changes_over(far, monkeypatch, tmp_path):
    forced = Forced(monkeypatch, tmp_path)
    seen = two_searches(far, "auto", lambda: forced.at(6))
    assert seen == (two_searches(far, "python")[0], "native")


def test_its_error_is_raised_only_if_the_search_reads_it():
    prepare(problem := Hops(99, step=0), BreadthFirst())
    assert solve(problem, BreadthFirst(), engine="native").solution.cost == 40
    with pytest.raises(ZeroDivisionError):
        solve(Hops(20, step=0), BreadthFirst(), engine="native")


def test_a_loop_over_solutions_may_read_it():
    problem = Hops(99)
    assert [problem.jump for _ in solutions(problem, engine="native")] == [15]
