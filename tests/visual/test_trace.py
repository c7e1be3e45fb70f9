import math
import subprocess
import sys
import threading
from dataclasses import dataclass
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import (
    AlphaBeta,
    AStar,
    Backtracking,
    BreadthFirst,
    Cell,
    IDAStar,
    InputError,
    Minimax,
    Problem,
    ProblemError,
    Reason,
    Status,
    Strategy,
    UniformCost,
    record,
    registry,
    solutions,
    solve,
)
from tests.samples.pictured import MARKUP, Endless, Jugs, Markup, Tree
from tests.visual.reading import recording, steps, tally


@pytest.mark.parametrize("make", [Jugs, Tree])
def test_every_strategy_is_recorded_as_it_runs_untraced(make):
    problem = make()
    for name, strategy in registry.fitting(problem).items():
        plain = solve(problem, strategy, engine="python", node_limit=300)
        trace = record(problem, strategy, node_limit=300)
        assert not trace.cut, name
        assert (trace.result.status, trace.result.solution) == (plain.status, plain.solution), name
        assert tally(trace)["generate"] == plain.stats.generated, name
        assert tally(trace)["expand"] == plain.stats.expanded, name


@dataclass(frozen=True)
class Graph(Problem):
    """Its states are small ints, so that every node of one state holds the same object."""

    edges: tuple

    def initial(self):
        return 0

    def actions(self, state):
        return sorted({b for a, b in self.edges if a == state})

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state == 5


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=14),
    st.sampled_from([Backtracking(), IDAStar(), BreadthFirst(), UniformCost(), AStar(weight=2)]),
    st.booleans(),
)
@example([(0, 1), (0, 5), (1, 5)], UniformCost(), True)
@example([(0, 1), (0, 5), (1, 5)], AStar(weight=2), True)
def test_the_tree_holds_only_real_paths(edges, strategy, every):
    problem = Graph(tuple(edges))
    trace = record(problem, strategy, all=every)
    for what, way, _ in steps(trace):
        states = [0, *map(int, way)]
        assert all(edge in edges for edge in pairwise(states))
        if what == "expand":
            assert len(set(states)) == len(states)
    reached = {tuple(map(int, way)) for what, way, _ in steps(trace) if what == "goal"}
    listed = {solution.actions for solution in trace.solutions}
    if every and strategy == UniformCost():  # It reaches a goal by its best path alone.
        assert reached <= listed
        assert [len(way) for way in reached] == sorted(map(len, listed))[:1]
    else:
        assert reached == listed


def test_backtracking_retreats_one_cell_at_a_time():
    trace = record(Maze.parse("S..#/.###/G###"), Backtracking())
    assert [way for what, way, _ in steps(trace) if what == "retreat"] == [("right",), ()]


def test_each_bound_of_a_deepening_search_is_a_round():
    trace = record(Graph(((0, 1), (1, 0), (1, 2), (2, 5))), IDAStar())
    assert tally(trace)["round"] == 4  # With the bounds 0, 1, 2 and 3.


def test_all_covers_every_solution_and_shows_the_pruning():
    trace = record(MagicSquare(3), all=True)
    assert trace.solutions == tuple(solutions(MagicSquare(3)))
    assert tally(trace)["goal"] == len(recording(trace)["paths"]) == 8
    tried = {way for what, way, _ in steps(trace) if what in ("generate", "prune")}
    assert sum(len(way) == 1 for way in tried) == 9
    assert tally(trace)["prune"] > 0


def test_shortest_keeps_the_cheapest_solutions():
    trace = record(Maze.parse("S../.../..G"), shortest=True)
    assert [solution.cost for solution in trace.solutions] == [4] * 6


def test_a_list_that_was_cut_off_does_not_pass_for_a_whole_one():
    trace = record(Maze.parse("S..../...../...../...../....G"), all=True, limit=50)
    assert len(trace.solutions) == 1000
    assert (trace.result.status, trace.result.reason) == (Status.STOPPED, Reason.INCOMPLETE)


def test_alpha_beta_shows_its_values_and_its_cut_off():
    seen = steps(record(Tree(), AlphaBeta(depth=2)))
    last_round = seen[seen.index(("round", (), 2)) :]
    assert [step for step in last_round if step[0] in ("value", "cut")] == [
        ("value", ("a",), 40),
        ("value", ("b", "c"), 30),
        ("cut", ("b",), 30),
        ("value", (), 40),
    ]
    assert ("value", ("b",), -99) in steps(record(Tree(), Minimax()))


def test_a_users_own_strategy_is_traced():
    class Script(Strategy):
        def search(self, problem, start):
            moves = ["fill", "pour", "empty", "pour", "fill", "pour"]
            for move in moves:
                assert move in problem.actions(start)
                start = problem.result(start, move)
            yield moves

    trace = record(Jugs(), Script())
    assert tally(trace) == {"round": 1, "expand": 6, "generate": 6, "goal": 1}
    assert steps(trace)[-1][1] == trace.result.solution.actions


def test_a_strategy_sees_the_problem_as_it_is_and_leaves_no_mark():
    class Looks(Strategy):
        def search(self, problem, start):
            assert isinstance(problem, Jugs)
            yield from ()

    problem = Jugs()
    record(problem, Looks())
    assert vars(problem) == {}


def test_a_cut_trace_says_so_and_still_has_the_answer():
    trace = record(SlidingPuzzle.parse("867/254/301"), AStar(), limit=100)
    assert (len(trace), trace.cut, recording(trace)["cut"]) == (100, True, True)
    assert trace.result.solution.cost == 31
    assert len(recording(trace)["paths"][0]["frames"]) == 32


def test_a_cut_game_can_still_be_replayed():
    for limit in range(1, 16):
        assert record(Tree(), AlphaBeta(), limit=limit).result.solution.states == ("", "a")


def test_limits_and_cancelling_apply():
    assert record(Endless(), BreadthFirst(), node_limit=9).result.reason is Reason.NODE_LIMIT
    trace = record(Endless(), BreadthFirst(), limit=10, time_limit=0.05)
    assert (trace.cut, trace.result.reason) == (True, Reason.TIME_LIMIT)
    cancel = threading.Event()
    cancel.set()
    assert record(Endless(), cancel=cancel).result.reason is Reason.CANCELLED


def test_big_pictures_cut_the_trace_sooner():
    class Wordy(Endless):
        def render(self, state):
            return "x" * 100_000

    trace = record(Wordy(), BreadthFirst(), node_limit=500)
    assert trace.cut
    assert len(trace.html()) < 2_000_000


def test_a_long_solution_is_sampled_to_its_end():
    trace = record(Maze.parse("S" + "." * 1998 + "G"), Backtracking(), limit=10)
    frames = recording(trace)["paths"][0]["frames"]
    assert len(frames) < 2000
    assert (frames[0][0], frames[-1][0]) == (0, 1999)


def test_a_start_that_settles_the_matter():
    assert record(SlidingPuzzle.parse("123/456/780")).result.solution.cost == 0
    trace = record(SlidingPuzzle.parse("123/456/870"))
    assert (trace.result.status, len(trace), trace.solutions) == (Status.NO_SOLUTION, 1, ())


def test_an_infinite_heuristic_is_valid_json():
    class Hopeless(Jugs):
        def heuristic(self, state):
            return math.inf

    assert recording(record(Hopeless(), AStar()))["nodes"][0][4] == "∞"


def test_the_saved_file_is_one_page_with_no_markup_from_the_problem(tmp_path):
    trace = record(Markup())
    trace.save(tmp_path / "out.html")
    text = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert text.count("<script") == text.count("</script") == 2
    assert recording(trace)["description"] == MARKUP
    assert trace._repr_html_().count("<") == 2


def test_bad_arguments_are_named(tmp_path):
    with pytest.raises(InputError, match="limit must be"):
        record(Jugs(), limit=0)
    with pytest.raises(InputError, match="no option"):
        record(Jugs(), timelimit=1)
    with pytest.raises(ProblemError, match="pass an instance"):
        record(Jugs)
    with pytest.raises(InputError, match="cannot write"):
        record(Jugs()).save(tmp_path / "absent" / "out.html")


@pytest.mark.parametrize(
    ("picture", "advice"),
    [(7, "rows of Cell"), ([["x"]], "searchkit.Cell"), ([[Cell(kind="lava")]], "use floor, shade")],
)
def test_a_bad_picture_says_what_to_change(picture, advice):
    problem = Jugs()
    problem.picture = lambda state: picture
    with pytest.raises(ProblemError, match=advice):
        record(problem)
    with pytest.raises(ProblemError, match=advice):
        solve(problem).solution.svg()


def test_a_search_without_a_trace_loads_none_of_it():
    code = (
        "import sys, searchkit; from problems.maze import Maze; searchkit.solve(Maze.example());"
        "print([m for m in sys.modules if m.endswith(('.recorder', '.page', 'kit.web'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_small_problem_with_no_picture_is_a_diagram():
    diagram = recording(record(Graph(((0, 1), (1, 0), (1, 5), (2, 5)))))["album"]["diagram"]
    steps = [[0, 1, None], [1, 0, None], [1, 2, None]]
    assert diagram == {"names": ["0", "1", "5"], "steps": steps, "goals": [2]}


def test_what_will_not_do_as_a_diagram_stays_text():
    class Alike(Jugs):
        def render(self, state):
            return "jugs"

    class Brittle(Graph):
        def actions(self, state):
            return super().actions(state) if state == 0 else 1 / 0

    for problem in (Endless(), Markup(), Alike(), Tree(), Brittle(((0, 5), (0, 6)))):
        assert recording(record(problem, node_limit=9))["album"]["diagram"] is None
