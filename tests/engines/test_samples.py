"""Thirty puzzles, written without a thought for the compiler, run natively just as in Python."""

import pytest

from searchkit import Game, count, solutions, solve
from tests.samples import textbook, unseen

QUICK = ("jugs", "rush_hour", "countdown")
CASES = [
    pytest.param(case, id=case.name, marks=() if case.name in QUICK else pytest.mark.slow)
    for case in (*textbook.CASES, *unseen.CASES)
]


def outcome(case, engine):
    problem = case.small()
    if case.name == "colouring":  # Tasmania is missing from a defaultdict, until Python adds it.
        solve(problem, case.strategy, engine="python")
    result = solve(problem, case.strategy, engine=engine)
    assert result.stats.engine == engine, result.stats.engine_note
    nodes = result.stats.expanded, result.stats.generated
    if case.verb == "count":
        paths = [found.actions for found in solutions(problem, case.strategy, engine=engine)]
        return count(problem, case.strategy, engine=engine), paths, nodes
    if isinstance(problem, Game):
        return result.value, result.line, nodes
    return result.solution.cost, result.solution.actions, nodes


@pytest.mark.parametrize("case", CASES)
def test_both_engines_find_the_known_answer_in_the_same_way(case):
    expected = outcome(case, "python")
    assert expected[0] == case.answer
    assert outcome(case, "native") == expected
