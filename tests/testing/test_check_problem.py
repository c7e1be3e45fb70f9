"""`check_problem` passes what is sound, and catches one planted fault of each kind."""

import itertools
import warnings
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import pytest
from hypothesis import find, given
from hypothesis import strategies as st

import searchkit as sk
from searchkit import registry
from searchkit.testing import check_problem, checks, reachable_states
from tests.samples import drawn
from tests.samples.small import Line, Room, roads
from tests.samples.textbook import CASES
from tests.strategies.games.test_monte_carlo import Pile

pytestmark = pytest.mark.filterwarnings("error")


def check(problem, **options):
    check_problem(problem, engines=False, **options)


def room(**methods):
    return type("Faulty", (Room,), methods)(3, 3)


def pile(**methods):
    return type("Faulty", (Pile,), methods)(6)


@pytest.mark.parametrize("name", registry.puzzles())
def test_every_registered_puzzle_passes(name):
    check(registry.puzzles()[name].load().example(), max_states=100)


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.puzzles())
def test_every_registered_puzzle_passes_in_full_and_natively(name):
    findings = checks.examine(registry.puzzles()[name].load().example())
    assert (findings.covered[-1], findings.doubts) == ("The python and native engines agree.", [])


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_textbook_puzzles_raise_no_false_alarm(case):
    check(case.small(), max_states=300)


def at(cell, wrong, right):
    """A method that is `right` except in one cell."""
    return lambda self, state, *rest: wrong if state == cell else right(self, state, *rest)


def tick(values):
    ticks = itertools.cycle(values)
    return lambda *_: next(ticks)


def backwards(self, state):
    return [(Room.result(self, state, (a, b)), (-a, -b)) for a, b in Room.actions(self, state)]


RIGHT, DOWN = "(0, 1)", "(1, 0)"
FAULTS = [
    (room(result=at((1, 0), [1, 1], Room.result)), "not hashable", [DOWN]),
    (room(result=at((0, 1), None, Room.result)), "returned None", [RIGHT]),
    (room(actions=at((0, 2), None, Room.actions)), "actions() returned None", [RIGHT, RIGHT]),
    (room(actions=tick([[], [(0, 1)]])), "actions() is not deterministic", []),
    (room(result=tick([(0, 1), (1, 0)])), "result() is not deterministic", []),
    (room(cost=tick([1, 2])), "cost() is not deterministic", []),
    (room(cost=at((1, 0), -1, Room.cost)), "is -1: a cost must be", [DOWN]),
    (room(cost=at((1, 0), float("nan"), Room.cost)), "is nan: a cost must be", [DOWN]),
    (room(heuristic=at((0, 1), -1, Room.heuristic)), "is -1: it must be a number", [RIGHT]),
    (room(heuristic=lambda *_: 1), "is 1 at a goal", [RIGHT, RIGHT, DOWN, DOWN]),
    (room(heuristic=at((1, 1), 3, Room.heuristic)), "can be reached for 2", [RIGHT, DOWN]),
    (room(acyclic=True), "the last 2 of these actions go in a circle", [RIGHT, "(0, -1)"]),
    (room(is_solvable=lambda _, state: state != (2, 0)), "is_solvable() is False", [DOWN, DOWN]),
    (room(key=lambda _, state: state[0]), "their futures differ", None),
    (room(state_count=lambda _: 9, state_index=lambda _, s: sum(s)), "gives 1 to this", [DOWN]),
    (
        room(state_count=lambda _: 6, state_index=lambda _, s: 3 * s[0] + s[1]),
        "range(6)",
        [DOWN] * 2,
    ),
    (room(state_index=lambda _, state: 0), "needs state_count", []),
    (room(predecessors=at((0, 1), [], backwards)), "leaves out ((0, 0), (0, 1))", []),
    (room(predecessors=at((0, 0), [((0, 1), (0, 1))], backwards)), "is no step to this", []),
    (room(goal_states=lambda _: []), "leaves out this goal", [RIGHT, RIGHT, DOWN, DOWN]),
    (room(goal_states=lambda _: [(2, 2), (1, 1)]), "(1, 1), which is_goal() refuses", None),
    (room(is_goal=lambda _, state: 1 / (state[0] - 2) > 0), "ZeroDivisionError", [DOWN, DOWN]),
    (room(initial=tick([(0, 0), (0, 1)])), "initial() gives two states", None),
    (room(is_goal=None), "must be a method", None),
    (pile(player=lambda _, state: state[1] + 1), "player() returned 2", ["1"]),
    (pile(score=lambda *_: None), "score() returned None", ["3", "3"]),
    (pile(evaluate=lambda *_: float("nan")), "evaluate() returned nan", []),
    (pile(is_over=lambda *_: False), "empty but the game is not over", ["3", "3"]),
    (pile(is_goal=lambda *_: False), "is_goal() and is_over() disagree", ["3", "3"]),
    (pile(candidates=lambda *_: [3]), "candidates() offers 3", ["1", "3"]),
    (pile(forcing=lambda *_: [4]), "forcing() offers 4", []),
    (pile(value_bounds=lambda *_: (0, 1)), "its true value is -1", ["1"]),
]


@pytest.mark.parametrize(("problem", "message", "path"), FAULTS, ids=[case[1] for case in FAULTS])
def test_a_planted_fault_is_shown_by_its_shortest_path(problem, message, path):
    with pytest.raises(AssertionError) as fault:
        check(problem)
    assert message in str(fault.value)
    assert path is None or f"from the start: [{', '.join(path)}]" in str(fault.value)


class Box:
    def __init__(self, cells):
        self.cells = cells


@dataclass(unsafe_hash=True)
class Counter:
    value: int


def bump_counter(self, state, action):
    state.value += action
    return state


def bump_box(self, state, action):
    copy = Box(state.cells)
    copy.cells[0] += action
    return copy


@pytest.mark.parametrize(
    "methods",
    [
        {"initial": lambda _: Counter(0), "result": bump_counter},
        {"initial": lambda _: Box([0]), "result": bump_box, "key": lambda _, s: tuple(s.cells)},
    ],
)
def test_a_state_changed_in_place(methods):
    with pytest.raises(AssertionError, match=r"result\(state, 2\) changed the state in place"):
        check(type("Faulty", (Line,), methods)())


@dataclass(slots=True, unsafe_hash=True)
class Place:
    number: int


@dataclass(slots=True, unsafe_hash=True)
class NamedPlace(Place):
    name: str = ""


def test_states_that_differ_only_in_an_inherited_slot():
    class Forgetful(sk.Problem):
        def initial(self):
            return NamedPlace(0)

        def actions(self, state):
            return [1]

        def result(self, state, action):
            return NamedPlace(state.number + action)

        def is_goal(self, state):
            return state.number == 2

        def key(self, state):
            return state.number % 2

    with pytest.raises(AssertionError, match="their futures differ"):
        check(Forgetful())


def test_a_cache_in_a_private_inherited_slot_is_no_change():
    start = PurePosixPath("a")  # `str` fills a slot of its base class.
    check(sk.from_successors(start, lambda path: [path / "a"], lambda path: str(path) == "a/a"))


def test_states_that_compare_by_identity():
    start = Box(0)
    methods = {"initial": lambda _: start, "result": lambda _, s, action: Box(s.cells + action)}
    with pytest.raises(AssertionError, match="look alike but are not equal"):
        check(type("Faulty", (Line,), methods)())


def test_a_fault_far_from_the_start_is_found_and_its_path_cut_down():
    class Digits(sk.Problem):
        def initial(self):
            return ()

        def actions(self, state):
            return range(4)

        def result(self, state, action):
            return (*state, action)

        def cost(self, state, action):
            return -1 if state.count(3) == 12 else 1

        def is_goal(self, state):
            return False

    with pytest.raises(AssertionError, match=rf"from the start: \[{', '.join('3' * 12)}\]"):
        check(Digits(), max_states=50)


def test_a_heuristic_too_high_in_a_space_too_large_to_map():
    class Doubled(Room):
        def heuristic(self, state):
            return 2 * super().heuristic(state)

    with pytest.raises(AssertionError, match="is 156, but a goal can be reached for 78"):
        check(Doubled(40, 40), max_states=100)


def test_engines_that_disagree_are_caught(monkeypatch):
    def miscounting(problem, strategy, engine, **options):
        result = sk.solve(problem, strategy, engine="python", **options)
        extra = engine == "native"
        return replace(result, stats=replace(result.stats, expanded=result.stats.expanded + extra))

    monkeypatch.setattr(checks, "solve", miscounting)
    with pytest.raises(AssertionError, match="the engines disagree on AStar"):
        check_problem(Room(2, 2))


@pytest.mark.parametrize(
    ("problem", "warning"),
    [
        (roads("SA1 SB1 AC1 BC2 CG3", A=4), "inconsistent: it falls from 4.0 to 0.0"),
        (room(costs=lambda *_: 1), "does not use Faulty.costs: is it cost?"),
        (room(acylic=True), "is it acyclic?"),
        (pile(evalute=lambda *_: 0), "is it evaluate?"),
        (pile(h=lambda *_: 0), "is it heuristic?"),
        (pile(evaluate=lambda *_: 5), "would prefer this position to a win"),
        (room(is_goal=lambda *_: None), "does it lack a return?"),
    ],
)
def test_what_is_seldom_meant_is_a_warning(problem, warning):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check(problem)
    assert [warning in str(each.message) for each in caught] == [True]
    assert caught[0].filename == __file__


def test_sound_hooks_raise_no_doubt():
    check(room(predecessors=backwards, goal_states=lambda _: [(2, 2)]))
    check(pile(value_bounds=lambda *_: (-1, 1)))
    check(drawn.duels())


def test_a_strategy_of_problems_is_shrunk_to_the_simplest_failure():
    class Wide(Room):
        def heuristic(self, state):
            return super().heuristic(state) + (state == (0, 3) != self.goal)

    with pytest.raises(AssertionError, match="is 2, but a goal can be reached for 1"):
        check(st.builds(Wide, st.just(1), st.integers(1, 9)))


@given(state=reachable_states(Room(4, 9, goal=(0, 1)), max_steps=5))
def test_reachable_states_are_reachable(state):
    assert 0 <= state[0] < 4 and sum(state) <= 5
    assert state != (0, 5), "the only way there in five steps passes the goal"


def test_reachable_states_reach_far():
    assert find(reachable_states(Line()), lambda state: state > 15) == 16
