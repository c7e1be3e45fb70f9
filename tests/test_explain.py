"""`explain` says all at once what keeps a problem from full speed."""

from searchkit import explain
from tests.compiler.probe import load

PUZZLE = """\
import random
from fractions import Fraction
from searchkit import Problem

class Words(Problem):
    calls = 0

    def initial(self):
        return "a"

    def actions(self, word):
        {actions}
        return "ab" if len(word) < 9 else ""

    def result(self, word, letter):
        {result}
        return word + letter

    def heuristic(self, word):
        {heuristic}
        return 0

    def is_goal(self, word):
        return word == "abbab"
"""


def explained(folder, actions="pass", result="pass", heuristic="pass"):
    module = load(folder, PUZZLE.format(actions=actions, result=result, heuristic=heuristic))
    found = explain(module.Words())
    assert {one.file for one in found.findings} <= {module.__file__}
    return found, [(one.line, one.effect) for one in found.findings]


def test_a_problem_at_full_speed_has_no_findings(tmp_path):
    found, _ = explained(tmp_path)
    assert (found.native, str(found)) == (True, "The search runs natively.")


def test_every_refusal_is_listed_and_none_that_follows_from_another(tmp_path):
    found, lines = explained(
        tmp_path,
        actions="noise = random.random(); noise += 1; self.calls = len(word)",
        result="word = word.title().lower()",
        heuristic="if random.random() < 2: print(end='')",
    )
    assert not found.native
    assert lines == [(12, "refused")] * 2 + [(16, "called out")] + [(20, "refused")] * 2
    for advice in ("draw the numbers in __init__", "keep what changes in the state", "progress="):
        assert advice in str(found)


def test_call_outs_are_listed_with_their_cause(tmp_path):
    found, lines = explained(
        tmp_path, result="word.title()", heuristic="Fraction(1, len(word)) * 2"
    )
    assert (found.native, lines) == (True, [(16, "called out"), (20, "called out")])
    assert "title() has no compiled version" in str(found)
    assert "all of heuristic() runs in Python" in str(found)


def test_what_hands_the_search_back_is_listed(tmp_path):
    found, lines = explained(tmp_path, result="len(word) ** (2 - len(word))")
    assert (found.native, lines) == (False, [(16, "handed back")])
