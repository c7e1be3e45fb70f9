"""A user's code runs in processes of its own, which the server can end."""

import json
import sys
from contextlib import closing
from dataclasses import dataclass

import psutil
import pytest

from searchkit import AStar, InputError, Strategy
from searchkit.app.strategies import OwnStrategy
from searchkit.web import serve
from tests.web.driving import enter, expect, history, press, refusal, verdict, visit
from tests.web.test_server import ask, eventually, send

RULES = """\
import itertools, os, random, time
from searchkit import Problem, Strategy
class Count(Problem):
    def initial(self): return 0
    def actions(self, state): return [1, 2]
    def result(self, state, action): return state + action
    def is_goal(self, state): return state == 6
"""
OWN_STRATEGY = """
class OneByOne(Strategy):
    def search(self, problem, state):
        path = []
        while not problem.is_goal(state):
            path.append(next(iter(problem.actions(state))))
            state = problem.result(state, path[-1])
        yield path
"""
MOVED = {"puzzle": "Count", "moves": [0]}
SMALL = 150 * 2**20
NOT_ON_WINDOWS = pytest.mark.skipif(sys.platform == "win32", reason="needs a signal")


def save(file, more=""):
    """`more` begins at line 8."""
    file.write_text(RULES + more)
    return str(file)


def method(head, *body):
    return f"    def {head}:\n" + "".join(f"        {line}\n" for line in body)


SPINNING = method("result(self, state, action)", "while True: pass")
YIELDING = method("actions(self, state)", "while True: yield random.getrandbits(8000)")


def process_of(port):
    """For a puzzle with the `TELLS_ITS_PROCESS` method."""
    return psutil.Process(int(ask(port, "/api/position", {"puzzle": "Count"})[1]["description"]))


TELLS_ITS_PROCESS = method("describe(self)", "return os.getpid()")


@pytest.fixture(scope="module")
def edited(serving, tmp_path_factory):
    """A function that saves a served file with more lines, and returns the port."""
    file = tmp_path_factory.mktemp("edited") / "count.py"
    port = serving(save(file), process_bytes=SMALL)
    return lambda more="": save(file, more) and port


@pytest.mark.parametrize(
    ("more", "cause", "line"),
    [
        (YIELDING, "more than 150 MiB", "line 9: while True: yield"),
        pytest.param(
            method("actions(self, state)", "return list(itertools.count())"),
            "more than 150 MiB",
            "line 9: return list(",
            marks=NOT_ON_WINDOWS,
        ),
        pytest.param(
            method("actions(self, state)", "return itertools.count()") + "time.sleep(0.3)",
            "more than 150 MiB",
            "line 8: def actions",
            marks=NOT_ON_WINDOWS,
        ),
        (method("actions(self, state)", "pass"), "not iterable", "line 8: def actions"),
        (method("actions(self)", "return [1]"), "1 positional argument", "line 8: def actions"),
        (method("result(self, state, action)", "pass"), "returned None", "line 8: def result"),
        (method("initial(self)", "return [0]"), "not hashable", "line 8: def initial"),
        (method("initial(self)", "return self.initial()"), "RecursionError", "line 9"),
        (method("initial(self)", "return int(input())"), "EOFError", "line 9"),
        (method("initial(self)", "raise SystemExit"), "SystemExit", "line 9"),
        (method("initial(self)", "os._exit(7)"), "exit, with status 7", "line 3: class Count"),
        ("from problems.maze import Maze\nMaze('S')", "goal", "line 9: Maze('S')"),
        ("nothing", "NameError", "line 8: nothing"),
    ],
    ids=lambda value: value.strip().splitlines()[-1].strip()[:28] if value else "",
)
def test_an_error_has_its_line(edited, more, cause, line):
    error = ask(edited(more), "/api/position", MOVED)[1]["error"]
    assert cause in error and f"\nIn count.py, {line}" in error


def test_all_is_well_once_the_file_is_mended(edited):
    port = edited(YIELDING + TELLS_ITS_PROCESS)
    before = set(psutil.Process().children())
    assert "endless loop" in ask(port, "/api/position", MOVED)[1]["error"]
    assert set(psutil.Process().children()) <= before
    assert ask(edited(), "/api/advice", MOVED)[1]["answer"]["status"] == "solved"


def test_a_loop_is_named_while_it_runs_and_mending_the_file_answers_the_request(edited):
    connection, response = send(edited(SPINNING), "/api/position", MOVED)
    with closing(connection):
        stage = json.loads(response.readline())["progress"]["stage"]
        assert stage == "Still running count.py, line 9: while True: pass"
        edited()
        assert json.loads(response.read().splitlines()[-1])["history"] == ["1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("position", SPINNING),
        ("position", method("heuristic(self, state)", "time.sleep(1e6)")),
        ("position", "\nwhile True: pass"),
        ("search", method("is_goal(self, state)", "while state == 4: pass", "return state == 6")),
    ],
    ids=["rule", "heuristic", "module", "search"],
)
def test_a_loop_is_ended_at_the_time_limit(serving, tmp_path, route, more):
    port = serving(save(tmp_path / "count.py"), call_seconds=5)
    save(tmp_path / "count.py", more)
    error = ask(port, f"/api/{route}", MOVED)[1]["error"]
    assert "ran for 5 seconds" in error and "count.py, line 9" in error


def test_leaving_ends_the_process_of_a_loop(edited):
    port = edited(TELLS_ITS_PROCESS + OWN_STRATEGY.replace("path = []", "while True: pass"))
    process = process_of(port)
    connection, response = send(port, "/api/search", MOVED | {"strategy": "One By One (yours)"})
    with closing(connection):
        assert any(b"Still running count.py, line 13" in line for line in response)
    assert eventually(lambda: not process.is_running())
    assert process_of(port) != process


def test_every_process_has_the_same_puzzle(edited):
    port = edited(
        method("__init__(self)", "print('noise'); self.start = random.getrandbits(40)")
        + method("initial(self)", "return self.start")
        + method("actions(self, state)", "return set('abcdefghij')")
        + method("result(self, state, action)", "return state")
        + TELLS_ITS_PROCESS
    )
    views = []
    for _ in range(2):
        views.append(ask(port, "/api/position", {"puzzle": "Count"})[1])
        (process := process_of(port)).kill()
        assert eventually(lambda: (process.status(), process.num_threads()) == ("zombie", 1))
    assert views[0].pop("description") != views[1].pop("description")
    assert views[0] == views[1]


def test_a_neighbour_is_watched_and_blamed_too(serving, tmp_path):
    (helper := tmp_path / "steps_of_count.py").write_text("def steps(): return [1] / 0")
    more = method("actions(self, state)", "from steps_of_count import steps", "return steps()")
    port = serving(save(tmp_path / "count.py", more))
    edition = ask(port, "/api/edition")[1]
    assert "In steps_of_count.py, line 1" in ask(port, "/api/position", MOVED)[1]["error"]
    helper.write_text("def steps(): return [3]")
    assert ask(port, "/api/edition")[1] != edition
    assert ask(port, "/api/position", MOVED)[1]["actions"] == ["3"]


def test_what_a_person_typed_is_not_blamed_on_a_line(edited):
    parse = method("parse(cls, text)", "raise InputError('no digits')")
    port = edited(f"    @classmethod\n{parse}from searchkit import InputError")
    assert ask(port, "/api/position", MOVED | {"text": "x"}) == (400, {"error": "no digits"})


def test_a_strategy_that_does_not_fit_is_not_blamed_on_a_line(edited):
    error = ask(edited(), "/api/advice", MOVED | {"strategy": "minimax"})[1]["error"]
    assert "Minimax" in error and "count.py" not in error


def test_strategies_come_from_files_classes_and_instances(serving, tmp_path):
    @dataclass
    class Repeat(Strategy):
        times: int = 6

        def search(self, problem, start):
            yield [6 // self.times] * self.times

    other = tmp_path / "other.py"
    other.write_text("from searchkit import Strategy" + OWN_STRATEGY.replace("OneByOne", "Other"))
    own = [str(other), *map(OwnStrategy.of, (Repeat, Repeat(3), AStar(weight=2)))]
    port = serving(save(tmp_path / "count.py", OWN_STRATEGY), own)
    names = ["One By One", "Other", "Repeat", "Repeat, times 3", "A*, weight 2"]
    names = [f"{name} (yours)" for name in names]
    assert ask(port, "/api/position", MOVED)[1]["strategies"][-5:] == names
    (field,) = ask(port, "/api/contents")[1]["strategies"][names[3]]["fields"]
    assert (field["name"], field["default"]) == ("times", "3")

    def steps(name, **settings):
        query = {"puzzle": "Count", "strategy": name, "settings": settings}
        return int(ask(port, "/api/advice", query)[1]["answer"]["headline"].split()[2])

    assert [*map(steps, names), steps(names[3], times="6")] == [6, 6, 6, 3, 3, 6]
    query = {"puzzle": "Count", "strategy": names[2], "settings": {"times": "4"}}
    assert "ends at no goal" in (error := ask(port, "/api/advice", query)[1]["error"])
    assert "In test_apart.py" in error and "def search" in error


def test_a_strategy_is_offered_only_where_it_fits(serving, tmp_path):
    player = "from searchkit import GameStrategy\nclass Last(GameStrategy):\n" + method(
        "choose(self, game, state)", "yield list(game.actions(state))[-1], None"
    )
    port = serving(None, [save(tmp_path / "count.py", OWN_STRATEGY + player)])
    for puzzle, fitting in (("maze", "One By One (yours)"), ("tic-tac-toe", "Last (yours)")):
        offered = ask(port, "/api/position", {"puzzle": puzzle})[1]["strategies"]
        assert [name for name in offered if "yours" in name] == [fitting]
    query = {"puzzle": "tic-tac-toe", "strategy": "Last (yours)"}
    assert ask(port, "/api/advice", query)[1]["answer"]["move"] == 8
    assert ask(port, "/api/search", query)[1]["answer"]["game"]


def test_serve_refuses_what_is_no_strategy(tmp_path):
    class Needy(Strategy):
        def __init__(self, width): ...

    for given, cause in (
        (len, "is no strategy"),
        (Needy, "missing a required argument: 'width'"),
        ("astar", "as file.py:Class"),
        (save(tmp_path / "count.py") + ":Count", "has no Strategy subclass Count"),
    ):
        with pytest.raises(InputError, match=cause):
            serve("maze", strategies=[given], port=0)


@pytest.mark.slow
def test_a_student_stops_a_loop_mends_it_and_watches_their_own_strategy(page, edited):
    visit(page, edited())
    press(page, "move 1")
    expect(page.locator(".history li")).to_have_count(1)
    edited(SPINNING)
    expect(page.locator("#busy")).to_contain_text("count.py, line 9: while True")
    press(page, "Stop")
    expect(page.locator("#busy")).to_be_hidden()
    edited(YIELDING)
    assert "count.py, line 9: while True: yield" in refusal(page)
    edited(OWN_STRATEGY)
    expect(page.locator(".play .scene .board")).to_be_visible()
    assert history(page) == ["move 1"]
    enter(page, "Strategy", "One By One (yours)")
    assert verdict(page) == "Solved in 5 steps"
    enter(page, "Compare with", "breadth-first")
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text(
        ["Solved in 5 steps", "Solved in 3 steps, optimal"]
    )
