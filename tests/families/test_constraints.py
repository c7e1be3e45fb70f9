"""Constraint problems against brute force, on both engines, and under every path strategy."""

import datetime
import itertools
import operator
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import searchkit as sk
from searchkit import AllDifferent, Status, count, registry, solutions, solve
from searchkit.families.constraints import network
from searchkit.testing import check_problem


class Stated(sk.ConstraintProblem):
    def __init__(self, domains, constraints=()):
        self.given = domains, constraints

    def domains(self):
        return self.given[0]

    def constraints(self):
        return self.given[1]

    def __repr__(self):
        return f"Stated{self.given}"


class Queens(sk.ConstraintProblem):
    def __init__(self, size):
        self.size = size

    def domains(self):
        return {row: range(self.size) for row in range(self.size)}

    def constraints(self):
        for upper, lower in itertools.combinations(range(self.size), 2):
            yield (upper, lower), lambda a, b, apart=lower - upper: abs(a - b) not in (0, apart)


def rule(variables, salt, modulus):
    return variables, lambda *values: hash((salt, *values)) % modulus != 0


@st.composite
def puzzles(draw):
    names = "abcde"[: draw(st.integers(0, 5))]
    values = st.lists(st.integers(0, 5), min_size=1, max_size=4)
    domains = {name: draw(values) for name in names}
    if not names:
        return Stated(domains)
    scopes = st.lists(st.sampled_from(names), min_size=1, max_size=4)
    groups = st.lists(st.sampled_from(names), unique=True).map(AllDifferent)
    rules = st.builds(rule, scopes, st.integers(0, 9), st.integers(2, 5))
    return Stated(domains, draw(st.lists(groups | rules, max_size=5)))


def brute_force(problem):
    def holds(constraint, taken):
        if isinstance(constraint, AllDifferent):
            return len({taken[name] for name in constraint.variables}) == len(constraint.variables)
        return constraint[1](*(taken[name] for name in constraint[0]))

    domains = problem.domains()
    for values in itertools.product(*map(set, domains.values())):
        taken = dict(zip(domains, values, strict=True))
        if all(holds(constraint, taken) for constraint in problem.constraints()):
            yield values


def answers(problem, **options):
    return [tuple(one.states[-1].assignment.values()) for one in solutions(problem, **options)]


@settings(max_examples=150)
@given(problem=puzzles(), calls=st.sampled_from([0, 20, 10**6]))
def test_every_solution_once_with_tables_or_without(problem, calls, monkeypatch):
    monkeypatch.setattr(network, "_MOST_CALLS", calls)
    truth = sorted(brute_force(problem))
    assert sorted(answers(problem)) == truth
    assert count(problem) == len(truth)
    assert solve(problem).status is (Status.SOLVED if truth else Status.NO_SOLUTION)


@pytest.mark.slow
@given(problem=puzzles())
def test_the_engines_agree(problem):
    def work(engine):
        reports = []
        found = answers(problem, engine=engine, progress=reports.append)
        assert reports[-1].engine == engine
        return found, reports[-1].expanded, reports[-1].generated

    assert work("native") == work("python")


@pytest.mark.parametrize("name", registry.fitting(Queens(6)))
def test_every_path_strategy_solves_it(name):
    result = solve(Queens(6), registry.fitting(Queens(6))[name])
    assert tuple(result.solution.states[-1].assignment.values()) in set(brute_force(Queens(6)))


def test_it_compiles():
    assert count(Queens(8), engine="native") == 92


def test_a_predicate_too_large_for_a_table_is_compiled(engine):
    def adds_up(s, e, n, d, m, o, r, y, base=10):
        send, more = ((s * base + e) * base + n) * base + d, ((m * base + o) * base + r) * base + e
        return send + more == (((m * base + o) * base + n) * base + e) * base + y

    letters = "SENDMORY"
    domains = {**dict.fromkeys(letters, range(10)), "S": [8, 9], "M": [1], "O": [0, 1]}
    rules = [AllDifferent(letters), (letters, adds_up), (letters, lambda *all: sum(all) > 9)]
    result = solve(Stated(domains, rules), engine=engine)
    assert (result.stats.engine, result.stats.engine_note) == (engine, "")
    assert list(result.solution.states[-1].assignment.values()) == [9, 5, 6, 7, 1, 0, 8, 2]


def test_any_hashable_values_and_any_small_predicate_run_natively(engine):
    days = list(map(datetime.date.fromordinal, range(1, 80)))
    asked = []
    rules = [(["draft", 7], lambda a, b: asked.append(a) or (b - a).days == 77)]
    problem = Stated({"draft": days, 7: set(days)}, rules)
    assert answers(problem, engine=engine) == [(days[0], days[77]), (days[1], days[78])]


@pytest.mark.slow
@pytest.mark.parametrize("size", [64, 65, 80])
def test_wide_domains_stay_native(size):
    rules = [("ab", operator.lt), ("abc", lambda a, b, c: a * a + b * b == c * c)]
    reports, problem = [], Stated(dict.fromkeys("abc", range(1, size)), rules)
    assert count(problem, engine="native", progress=reports.append) == len([*brute_force(problem)])
    assert reports[-1].engine == "native"


def test_a_predicate_that_only_gives_none_is_warned_of():
    with pytest.warns(UserWarning, match="lack a return"):
        assert count(Stated({"a": [1, 2]}, [("a", lambda _: None)])) == 0


def test_states_from_compiled_code_keep_their_names(engine):
    reach = sk.distances(Stated({"x": "ab"}), engine=engine)
    assert [state.domains for state in reach] == [{"x": ["a", "b"]}, {"x": ["a"]}, {"x": ["b"]}]
    assert pickle.loads(pickle.dumps(list(reach)[1])).assignment == {"x": "a"}


def test_it_propagates_and_then_takes_the_most_constrained_variable():
    problem = Stated(
        {"wide": range(9), "a": range(4), "b": range(4), "c": range(4)},
        [("ab", operator.lt), ("bc", operator.lt)],
    )
    start = problem.initial()
    assert start.domains == {"wide": [*range(9)], "a": [0, 1], "b": [1, 2], "c": [2, 3]}
    assert list(map(problem.label, problem.actions(start))) == ["b = 1", "b = 2"]


def test_all_different_counts_its_values():
    pigeons = Stated(dict.fromkeys(range(13), range(12)), [AllDifferent(range(13))])
    assert solve(pigeons, node_limit=1).status is Status.NO_SOLUTION
    hidden = Stated({"a": (1, 2), "b": (1, 2), "c": (1, 2, 3)}, [AllDifferent("abc")])
    assert hidden.initial().assignment == {"c": 3}


def test_a_changed_problem_is_read_anew():
    queens = Queens(5)
    assert count(queens) == 10
    queens.size = 6
    assert count(queens) == 4


def test_a_cost_finds_the_cheapest():
    class Priced(Queens):
        def cost(self, state, action):
            before, after = state.assignment, self.result(state, action).assignment
            return sum(row * after[row] for row in after.keys() - before.keys())

    least = min(sum(itertools.starmap(operator.mul, enumerate(one))) for one in answers(Queens(7)))
    assert solve(Priced(7)).cost == least


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["python", "auto"])
def test_workers_and_checkpoints(engine, tmp_path):
    assert answers(Queens(7), workers=2, engine=engine) == answers(Queens(7))
    options = {"checkpoint": tmp_path / "queens", "engine": engine}
    with pytest.raises(sk.LimitReached):
        count(Queens(8), node_limit=100, **options)
    assert count(Queens(8), **options) == 92
    with pytest.raises(sk.SearchError, match="another"):
        count(Queens(7), **options)


def test_check_problem_passes_it():
    check_problem(Queens(6), engines=False)


@pytest.mark.parametrize(
    ("domains", "constraints", "message"),
    [
        ({"a": [1], "b": []}, [], "the domain of 'b' is empty"),
        ({"a": 3}, [], "the domain of 'a' is 3"),
        (["a"], [], "map each variable"),
        ({"a": [[1]]}, [], "not hashable"),
        ({"a": [1]}, None, r"constraints\(\) returned None"),
        ({"a": [1]}, [("ab", operator.ne)], "names 'b', which domains"),
        ({"a": [1]}, [AllDifferent(["a", "c"])], "names 'c', which domains"),
        ({"a": [1]}, [AllDifferent("aa")], "names 'a' twice"),
        ({"ab": [1]}, [("ab", bool)], r"write \['ab'\]"),
        ({"a": [1]}, [(bool, "a")], r"write \(variables, predicate\)"),
        ({"a": [1], "b": [2]}, [({"a", "b"}, operator.lt)], "a set, which has no order"),
        ({"a": [1]}, [([], bool)], "has no variables"),
        ({"a": [1], "b": [0]}, [("ab", operator.mod)], "ZeroDivisionError.* {'a': 1, 'b': 0}"),
    ],
)
def test_a_slip_is_named(domains, constraints, message):
    with pytest.raises(sk.ProblemError, match=message):
        solve(Stated(domains, constraints))
