"""Slips that a newcomer makes. Each gets a message, and nothing is lost."""

from pathlib import Path

import pytest

from searchkit import Cell, Problem, Strategy, StrategyError, solve
from searchkit.testing import check_problem

HEAP = """
from searchkit import Game

class Heap(Game):
    def __init__(self, stones=5): self.stones = stones
    def initial(self): return self.stones, 0
    def actions(self, state): return range(1, min(state[0], 2) + 1)
    def result(self, state, take): return state[0] - take, 1 - state[1]
    def player(self, state): return state[1]
    def is_over(self, state): return state[0] == 0
    def score(self, state): return 1 if state[1] else -1
    @classmethod
    def parse(cls, text): return cls(int(text))
"""


class Climb(Problem):
    def initial(self):
        return 0

    def actions(self, state):
        return [1]

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return state == 3


@pytest.fixture
def heap(searchkit):
    Path("heap.py").write_text(HEAP)
    return Path("heap.py")


@pytest.mark.parametrize("flag", ["--html", "--svg"])
def test_a_picture_never_replaces_another_kind_of_file(searchkit, heap, flag):
    outcome = searchkit(f"solve heap.py {flag} heap.py")
    assert outcome.status == 2 and "heap.py exists" in outcome.err
    assert heap.read_text() == HEAP


def test_a_game_is_not_saved_if_it_would_load_as_another(searchkit, heap):
    outcome = searchkit("play heap.py --side both", stdin="2\n1\n1\nundo\nundo\nsave g.txt\n")
    assert "would not read the moves back" in outcome.out
    assert not Path("g.txt").exists()


@pytest.mark.parametrize(
    ("given", "message"), [("stones.txt", "there is no file stones.txt"), ("many", "'many'")]
)
def test_a_value_error_from_parse_is_bad_input(searchkit, heap, given, message):
    outcome = searchkit(f"solve heap.py {given}")
    assert outcome.status == 2 and message in outcome.err and outcome.err.count("\n") == 1


def test_parse_must_be_a_class_method(searchkit, heap):
    heap.write_text(HEAP.replace("    @classmethod\n", ""))
    assert "needs @classmethod" in searchkit("solve heap.py 4").err


def test_a_path_through_a_game_does_not_pass_for_best_play(searchkit, heap):
    assert "not the best play" in searchkit("solve heap.py --strategy astar").out


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda *_: iter([[3]]), "3 is not among the actions of 0"),
        (lambda *_: [1, 1, 1], "must yield"),
        (lambda *_: None, "must yield"),
    ],
)
def test_a_strategy_that_breaks_its_contract_is_named(search, message):
    with pytest.raises(StrategyError, match=message):
        solve(Climb(), type("Mine", (Strategy,), {"search": search})())


@pytest.mark.parametrize(
    ("hook", "value", "message"),
    [
        ("picture", [Cell("a")], "rows of Cell"),
        ("picture", [[Cell("a", "red")]], "kind 'red'"),
        ("label", 2, "label.. returned 2"),
        ("render", None, "render.. returned None"),
    ],
)
def test_the_check_looks_at_what_people_see(hook, value, message):
    with pytest.raises(AssertionError, match=message):
        check_problem(type("Shown", (Climb,), {hook: lambda *_: value})(), engines=False)
