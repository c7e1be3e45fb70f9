"""Predicates that share a loop's variable are refused, and those that only look so are not."""

# ruff: noqa: B023

import runpy
from functools import partial

import pytest

from searchkit import ProblemError, count
from tests.families.test_constraints import Stated

NAMES = "abc"


def yielded():
    for least, name in enumerate(NAMES):
        yield name, lambda value: value >= least


def in_a_comprehension():
    return [(name, lambda value: value >= least) for least, name in enumerate(NAMES)]


def in_a_generator_expression():
    return ((name, lambda value: value >= least) for least, name in enumerate(NAMES))


def listed_afterwards():
    return list(yielded())


def appended_with_a_derived_variable():
    rules = []
    for name in NAMES:
        place = NAMES.index(name)
        least = place * 1

        def is_enough(value):
            return value >= least

        rules.append((name, is_enough))
    return rules


def counted_in_a_while_loop():
    rules, waiting = [], list(enumerate(NAMES))
    while waiting:
        least, name = waiting.pop()
        rules.append((name, lambda value: value >= least))
    return rules


def behind_a_partial():
    return [(n, partial(lambda by, v: v * by >= least, 1)) for least, n in enumerate(NAMES)]


def behind_a_helper():
    tests = [lambda value: value >= least for least in range(3)]
    return [(n, lambda value, test=test: test(value)) for n, test in zip(NAMES, tests, strict=True)]


def reused_without_a_loop():
    least = 1
    yield "b", lambda value: value >= least
    least = 2
    yield "c", lambda value: value >= least


def stated(rules):
    return Stated(dict.fromkeys(NAMES, range(3)), rules())


@pytest.mark.parametrize(
    "rules",
    [
        yielded,
        in_a_comprehension,
        in_a_generator_expression,
        listed_afterwards,
        appended_with_a_derived_variable,
        counted_in_a_while_loop,
        behind_a_partial,
        behind_a_helper,
        reused_without_a_loop,
    ],
)
def test_it_is_refused(rules):
    with pytest.raises(ProblemError, match=r"test_late_binding.py:\d+ uses the variable least"):
        count(stated(rules))


def test_a_loop_at_the_top_of_a_script(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "rules = []\n"
        "for least, name in enumerate('abc'):\n"
        "    rules.append((name, lambda value: value >= least))\n"
        "check(rules)\n"
    )
    with pytest.raises(ProblemError, match=r"script\.py:3 uses the variable least"):
        runpy.run_path(str(script), {"check": lambda rules: count(stated(lambda: rules))})


def bound_as_a_default():
    return [(n, lambda value, least=least: value >= least) for least, n in enumerate(NAMES)]


def made_by_a_function():
    def at_least(least):
        return lambda value: value >= least

    return [(name, at_least(least)) for least, name in enumerate(NAMES)]


def sharing_what_the_loop_leaves_alone():
    floors, rules = {"a": 0, "b": 1, "c": 2}, []
    for name in NAMES:
        table = floors
        rules.append((name, lambda value, name=name: value >= table[name]))
    return rules


def with_a_loop_of_their_own():
    return [
        (name, lambda value, n=least: all(value != least for least in range(n)))
        for least, name in enumerate(NAMES)
    ]


def after_a_loop_has_ended():
    zero = 3
    for _ in NAMES:
        zero -= 1
    return [(name, lambda v, least=least: v >= least + zero) for least, name in enumerate(NAMES)]


def using_what_is_defined_later():
    for least, name in enumerate(NAMES):
        yield name, lambda value, least=least: is_enough(value, least)

    def is_enough(value, least):
        return value >= least


def counting_their_calls():
    calls, rules = 0, []
    for least, name in enumerate(NAMES):

        def is_enough(value, least=least):
            nonlocal calls
            calls += 1
            return value >= least

        rules.append((name, is_enough))
    return rules


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules",
    [
        bound_as_a_default,
        made_by_a_function,
        sharing_what_the_loop_leaves_alone,
        with_a_loop_of_their_own,
        after_a_loop_has_ended,
        using_what_is_defined_later,
        counting_their_calls,
    ],
)
def test_right_code_is_searched(rules):
    assert count(stated(rules)) == 3 * 2 * 1


def test_a_sweep_may_search_within_its_loop():
    def problems():
        for least in range(3):
            yield stated(lambda: [(name, lambda value: value >= least) for name in NAMES])

    domains, counts = dict.fromkeys(NAMES, range(3)), []
    for least in range(3):
        rules = [(name, lambda value: value >= least) for name in NAMES]
        counts.append(count(Stated(domains, rules)))
    assert counts == [count(problem) for problem in problems()] == [27, 8, 1]


def test_but_not_keep_its_problems_for_later():
    domains, problems = dict.fromkeys(NAMES, range(3)), []
    for least in range(3):
        problems.append(Stated(domains, [(name, lambda v: v >= least) for name in NAMES]))
    with pytest.raises(ProblemError, match="uses the variable least"):
        count(problems[0])
    with pytest.raises(ProblemError, match="uses the variable low"):
        count(Stated(domains, [(name, lambda v: v >= low) for low, name in enumerate(NAMES)]))
