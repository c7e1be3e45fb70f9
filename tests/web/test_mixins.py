"""A user's class gets from the page all that a shipped puzzle does."""

import json
import re

import pytest

from problems.colouring import Colouring
from problems.maze import Maze
from problems.queens import Queens
from problems.salesman import Salesman
from searchkit import (
    Drawn,
    InputError,
    Phrased,
    Problem,
    ProblemError,
    distances,
    record,
    solve,
)
from searchkit.cli import main
from tests.samples import mixed_in
from tests.samples.mixed_in import Counted, Lamps, Namesakes, Ring, Uphill
from tests.visual.reading import recording
from tests.web.test_server import ask


@pytest.fixture
def asking(serving):
    """For the name of a sample class, a function that asks its server."""

    def start(name):
        port = serving(f"{mixed_in.__file__}:{name}")
        return lambda route, **query: ask(port, f"/api/{route}", {"puzzle": name, **query})[1]

    return start


def test_a_class_gets_words_axes_options_and_save(asking):
    page = asking("Lamps")
    view = page("position", moves=[0])
    assert (view["played"], view["history"]) == (["turn off a"], ["0"])
    assert view["phrases"][:2] == ["turn on a", "turn on b"]
    assert view["album"]["axes"] == {"rows": [], "columns": [*"abcdef"]}
    assert (view["options"], view["saves"]) == ({"reach": "2"}, True)
    saved = page("record", text="1111 2", edits=[{"reach": "3"}], moves=[0])
    assert saved == {"text": "0001 3\n"}


def test_a_class_gets_a_sketch(asking):
    sketch = asking("Ring")("position")["album"]["sketch"]
    assert [text for *_, text in sketch["points"]] == [*"abcdef"]
    assert sketch["colours"] == [2, 2, None, 2, 2, None]
    assert sketch["lines"] == [[0, 1, 2, 3, 4, 5, 0]]
    assert "1. turn off a" in solve(Ring()).solution.svg()


def test_a_reader_gets_guesses_and_choices(asking):
    page = asking("Lamps")
    guessed = page("position", text="101")
    assert (guessed["options"], *guessed["warnings"]) == (
        {"reach": "1"},
        "each switch flips one lamp",
    )
    assert [each["value"] for each in page("position", text="101 2 3")["choices"]] == ["2", "3"]


def test_a_game_that_was_read_becomes_its_moves(asking):
    view = asking("Nim")("position", text="9 2 1")
    assert view["record"] == {"options": {"pile": "9"}, "moves": ["2", "1"]}


def test_a_class_gets_its_least_number_found(asking, capsys):
    assert asking("Weakest")("search")["answer"]["result"]["headline"] == "Solved: a reach of 3"
    assert main(["solve", f"{mixed_in.__file__}:Weakest"]) == 0
    assert "a reach of 3" in capsys.readouterr().out


def test_a_start_is_checked_unless_a_subclass_has_rules_of_its_own():
    class Growing(Lamps):
        def result(self, lamps, switch):
            return super().result(lamps, switch) + "0"

    with pytest.raises(InputError, match="it needs 6 lamps"):
        solve(Ring(), start="11")
    assert solve(Growing(), start="11").solution.states[-1] == "000"


@pytest.mark.parametrize("kind", [Uphill, Namesakes])
def test_a_subclass_of_maze_keeps_them(asking, kind):
    page = asking(kind.__name__)
    view = page("position", text="S.G/...")
    assert view["album"]["axes"] == {"rows": ["0", "1"], "columns": ["0", "1", "2"]}
    assert (view["options"]["start"], view["phrases"][0]) == ("0,0", "right")
    assert page("record", text="S.G/...", edits=[{"start": "1,1"}]) == {"text": "..G\n.S.\n"}
    assert distances(kind("S.G")).svg() == distances(Maze("S.G")).svg()
    with pytest.raises(InputError, match="start"):
        solve(kind("S#G"), start=(0, 1))


def test_a_subclass_with_other_states_does_without_them(asking):
    page = asking("Counted")
    view = page("position", text="S..G", moves=[0])
    assert (view["album"]["axes"], view["saves"], view["played"]) == (None, False, ["right"])
    found = page("search", text="S..G", strategy="backtracking")
    assert found["answer"]["result"]["headline"] == "Solved in 3 steps"
    assert ">3</text>" in distances(Counted("S..G"), engine="python").svg()


def test_other_states_may_come_from_initial_alone():
    class Partial(Salesman):
        def initial(self):
            return 0, 1, 2

        def random_action(self, tour, rng):
            return 1, 2

        def change(self, tour, stretch):
            return 0

        def value(self, tour):
            return 0

    album = recording(record(Partial.random(1, cities=5), node_limit=3))["album"]
    assert (album["sketch"], album["pictures"][0]) == (None, "0 → 1 → 2 → 0")


def first_move(problem):
    return recording(record(problem))["paths"][0]["frames"][1][2]


def test_a_subclass_overrides_or_keeps_a_hook_by_naming_its_mixin():
    class Labelled(Queens):
        def label(self, column):
            return "abcd"[column]

    class Kept(Labelled, Phrased):
        pass

    class Reworded(Queens, Phrased):
        def phrase(self, state, column):
            return f"a queen in {super().phrase(state, column)}"

    moves = [first_move(kind(4)) for kind in (Queens, Labelled, Kept, Reworded)]
    assert moves == ["column 1", "b", "column 1", "a queen in column 1"]


def test_hooks_may_stand_in_a_base_that_has_no_rules():
    class Worded(Problem, Phrased):
        def phrase(self, state, action):
            return f"add {action}"

    class Adding(Worded):
        def initial(self):
            return 0

        def actions(self, state):
            return [2]

        def result(self, state, action):
            return state + action

        def is_goal(self, state):
            return state == 4

    assert first_move(Adding()) == "add 2"


def test_more_constraints_are_not_lost_to_the_search_for_the_fewest_colours(tmp_path, capsys):
    (file := tmp_path / "stricter.py").write_text(
        f"from {Colouring.__module__} import Colouring\n"
        "class Stricter(Colouring):\n"
        "    def constraints(self):\n"
        "        return [*super().constraints(), (['TAS', 'WA'], lambda a, b: a > b + 1)]\n"
    )
    assert main(["solve", str(file), "--json"]) == 0
    assignment = json.loads(capsys.readouterr().out)["assignment"]
    assert assignment["TAS"] > assignment["WA"] + 1


def test_a_missing_hook_is_named():
    class Mute(Maze, Phrased):
        pass

    with pytest.raises(ProblemError, match=r"Mute is Phrased, so it needs a phrase\(\)"):
        record(Mute("S.G"))


@pytest.mark.parametrize(
    "drawing",
    [
        None,
        [(0, 0, "a", None)],
        ([(0, 0)], []),
        ([(0, 0, "a", "red")], []),
        ([(0, 0, "a", -1)], []),
        ([(float("nan"), 0, "a", None)], []),
        ([(0, 0, "a", None)], [(0, 1)]),
    ],
)
def test_a_sketch_that_cannot_be_drawn_is_refused(drawing):
    class Bad(Maze, Drawn):
        def sketch(self, place):
            return drawing

    with pytest.raises(ProblemError, match=r"sketch\(\) returned"):
        record(Bad("S.G"))


def test_a_sketch_whose_points_move_stays_in_its_box():
    class Turning(Maze, Drawn):
        def sketch(self, place):
            return [(0, 0, "", None), (2 - place[1], place[1], "", None)], [(0, 1)]

    album = recording(record(Turning("S.G")))["album"]
    for each in album["pictures"]:
        sketch = album["sketch"] | each
        left, top, width, height = sketch["box"]
        assert all(x < left + width and y < top + height for x, y, _ in sketch["points"])
    assert len(album["pictures"]) == 3


@pytest.mark.slow
def test_the_page_shows_and_uses_them(page, serving):
    from tests.web.driving import click, enter, expect, history, saved, visit

    visit(page, serving(f"{mixed_in.__file__}:Lamps"))
    expect(page.locator(".play .axes text")).to_have_text([*"abcdef"])
    enter(page, "Reach", "3")
    click(page, (0, 0))
    assert (history(page), saved(page)) == (["turn off a"], "001110 3\n")

    visit(page, serving(f"{mixed_in.__file__}:Ring"))
    expect(page.locator(".play .sketch text")).to_have_text([*"abcdef"])
    expect(page.get_by_role("button", name=re.compile("^turn o"))).to_have_count(6)
