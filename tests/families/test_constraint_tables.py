"""The tables of a constraint problem: made for each search, within its limits, and in one pass."""

import operator
import threading
import time

import pytest

import searchkit as sk
from searchkit import AllDifferent, LimitReached, Reason, count, registry, solutions, solve
from searchkit.families import constraints
from tests.families.test_constraints import Queens, Stated, answers
from tests.run.test_many_actions import with_peak

MIB = 2**20
VERBS = [count, sk.distances, sk.record, lambda *given, **options: [*solutions(*given, **options)]]


def dawdling(calls, then=lambda: None):
    def predicate(a, b):
        calls.append(then() or time.sleep(0.002))
        return a != b

    return Stated(dict.fromkeys("ab", range(100)), [("ab", predicate)])


def test_the_time_limit_and_a_cancel_end_their_making():
    calls, cancel = [], threading.Event()
    result = solve(dawdling(calls), time_limit=0.05)
    assert (result.reason, result.strategy) == (Reason.TIME_LIMIT, sk.Backtracking())
    assert solve(dawdling(calls, cancel.set), cancel=cancel).reason is Reason.CANCELLED
    assert len(calls) < 100


@pytest.mark.parametrize("verb", VERBS)
def test_the_other_verbs_raise(verb):
    with pytest.raises(LimitReached, match="time limit"):
        verb(dawdling([]), time_limit=0.03)


@pytest.mark.parametrize(
    "problem",
    [
        Stated({"x": range(10**12)}),
        Stated(dict.fromkeys(range(2000), range(2)), [AllDifferent(range(2000))]),
    ],
)
def test_so_does_the_memory_limit(problem):
    result, peak = with_peak(lambda: solve(problem, memory_limit=5 * MIB))
    assert result.reason is Reason.MEMORY_LIMIT and peak < 10 * MIB


def test_a_large_domain_takes_memory_in_proportion():
    problem = Stated({"x": range(40_000)}, [("x", lambda x: x * x == 31_337**2)])
    result, peak = with_peak(lambda: solve(problem))
    assert result.solution.states[-1].assignment == {"x": 31_337} and peak < 20 * MIB


def test_wide_domains_under_every_kind_of_rule(monkeypatch):
    monkeypatch.setattr(constraints.network, "_LARGEST_TABLE", 10_000)
    domains = {"a": range(3), "b": range(3000, 0, -1), "c": range(1500)}
    rules = [
        AllDifferent("ac"),
        ("c", lambda c: c % 700 < 2),
        ("ac", lambda a, c: (a + c) % 3 > 0),
        ("abc", lambda a, b, c: b == 2 * c + a),
    ]
    triples = [(a, 2 * c + a, c) for a in range(3) for c in (0, 1, 700, 701, 1400, 1401)]
    right = {(a, b, c) for a, b, c in triples if a != c and (a + c) % 3 and b}
    assert sorted(answers(Stated(domains, rules))) == sorted(right)
    assert answers(Stated({"b": domains["b"]}, [("b", lambda b: b % 1000 == 1)])) == [
        (2001,),
        (1001,),
        (1,),
    ]


def test_a_result_keeps_the_names_of_its_own_search(engine):
    first = solve(Stated({"x": "ab"}), engine=engine).solution
    second = solve(Stated({"y": "cd"}), engine=engine).solution
    assert [first.states[-1].assignment, second.states[-1].assignment] == [{"x": "a"}, {"y": "c"}]


def test_another_search_may_come_between_two_solutions():
    found, queens = [], Queens(5)
    for solution in solutions(queens):
        queens.size = 6
        found.append((len(solution.states[-1].assignment), count(queens)))
    assert found == [(5, 4)] * 10


def test_a_start_is_searched_under_the_present_rules():
    problem = Stated(dict.fromkeys("ab", range(4)), [])
    start = problem.result(problem.initial(), 1)
    assert count(problem, start=start) == 4
    problem.given[1].append(("ab", operator.lt))
    assert count(problem, start=start) == 2
    for other in (Queens(4).initial(), (1, 2)):
        with pytest.raises(sk.InputError, match="no state of this problem"):
            count(problem, start=other)


def test_a_predicate_with_no_return_is_refused():
    def is_less(a, b):
        a < b  # noqa: B015

    with pytest.raises(sk.ProblemError, match="has no return"):
        count(Stated(dict.fromkeys("ab", range(1000)), [("ab", is_less)]))


class Bill(Stated):
    def cost(self, state, action):
        return sum(self.result(state, action).assignment.values()) - sum(state.assignment.values())


def bill():
    """The tax is forced by its domain, and the tip by a rule."""
    domains = {"meal": [9, 7, 8], "tax": [4], "tip": [1, 2], "drink": [3, 2, 5]}
    return Bill(domains, [(["tax", "tip"], lambda tax, tip: tax == 2 * tip)])


@pytest.mark.parametrize("name", registry.fitting(bill()))
def test_forced_values_are_paid_for(name):
    result = solve(bill(), registry.fitting(bill())[name])
    assert result.cost == sum(result.solution.states[-1].assignment.values())
    assert not result.optimal or result.cost == result.bound == 15


def test_also_where_all_are_forced_and_in_every_solution():
    assert solve(Bill({"tax": [4], "tip": [2]})).cost == 6
    assert sorted(each.cost for each in solutions(bill())) == [15, 16, 16, 17, 17, 18, 18, 19, 20]


@pytest.mark.parametrize("nodes", [1, 3, None])
@pytest.mark.parametrize(
    "strategy", [sk.BranchAndBound(), sk.IDAStar(), sk.IterativeDeepening()], ids=repr
)
def test_a_checkpoint_that_begins_after_the_forced_values_goes_on(strategy, nodes, tmp_path):
    problem, file = bill(), tmp_path / "bill.db"
    start = problem.initial()
    later = problem.result(start, *problem.actions(start))
    solve(problem, strategy, start=later, checkpoint=file, node_limit=nodes)
    resumed, whole = solve(problem, strategy, checkpoint=file), solve(problem, strategy)
    assert (resumed.solution, resumed.cost) == (whole.solution, whole.cost)
    assert resumed.stats.expanded < whole.stats.expanded
