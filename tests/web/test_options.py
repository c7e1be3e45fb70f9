"""What a person has set stays, and the page asks no other question than the one that it shows."""

import pytest

from problems.graph import Graph
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from searchkit.visual.wording import title_with_settings
from tests.web.driving import (
    click,
    drag,
    enter,
    expect,
    field,
    history,
    keys,
    load,
    made,
    maze,
    open_input,
    press,
    refusal,
    said,
    saved,
    settle,
    type_in,
    values,
    verdict,
    visit,
)

pytestmark = pytest.mark.slow

COUNTER = """
from searchkit import Problem

class Counter(Problem):
    def __init__(self, target: int = 9): self.last = target
    def initial(self): return 0
    def actions(self, n): return [step for step in (1, 2) if n + step <= self.last]
    def result(self, n, step): return n + step
    def is_goal(self, n): return n == self.last
    def label(self, step): return f"add {step}"
"""


def warnings(page):
    return page.locator("#warnings")


@pytest.mark.parametrize("is_in_the_field", [False, True])
def test_ctrl_z_takes_back_one_drag_and_leaves_the_fields(page, port, is_in_the_field):
    visit(page, port, "maze")
    field(page, "Seed").click()
    page.keyboard.type("5")
    keys(page, "Enter")
    drag(page, "Floor", (0, 0), (0, 3))
    before = maze(page)
    drag(page, "Floor", (4, 0), (7, 0))
    if is_in_the_field:
        field(page, "Seed").click()
    keys(page, "Control+z")
    press(page, "Move")
    settle(page)
    assert (maze(page), *values(page, "Seed")) == (before, "5")


def test_ctrl_z_in_fresh_typing_takes_back_that_typing(page, port):
    visit(page, port, "maze")
    keys(page, "ArrowDown")
    field(page, "Seed").click()
    page.keyboard.type("7")
    keys(page, "Control+z")
    assert (values(page, "Seed"), history(page)) == ([""], ["down"])
    keys(page, "Control+z", "Control+z")
    assert history(page) == []
    expect(said(page)).to_have_text("Nothing to undo")


def test_a_goal_holds_for_the_start_that_is_typed_after_it(page, port):
    visit(page, port, "sliding-puzzle")
    enter(page, "Goal", "123/804/765")
    enter(page, "Heuristic", "misplaced")
    type_in(page, "283/164/705")
    assert verdict(page) == "Solved in 5 steps, optimal"
    for name in ("New puzzle", "Example"):
        press(page, name)
        settle(page)
        assert values(page, "Goal", "Heuristic") == ["123/804/765", "misplaced"]
    expect(warnings(page)).to_be_hidden()
    enter(page, "Rows", "2")
    assert values(page, "Goal", "Heuristic") == ["12/30", "misplaced"]
    expect(warnings(page)).to_contain_text("“Goal” 123/804/765 does not fit")


@pytest.mark.parametrize(
    ("puzzle", "name", "text", "silent", "stating", "stated"),
    [
        ("maze", "Neighbours", "8", "S../..G", "S../..G\n--neighbours 4", "4"),
        ("maze", "Goal", "1,1", "S../...", "S../..G", "1,2"),
        ("colouring", "Colours", "4", "A B/B C", "A B/B C\n--colours 2", "2"),
        ("graph", "Start", "A", "S A 1/A G 2", "start: S\nS A 1\nA G 2", "S"),
        ("gomoku", "Size", "9", "e5 d4", "7x7\ne5 d4", "7"),
        ("gomoku", "Rule", "exactly-five", "e5 d4", "7x7 freestyle\ne5 d4", "freestyle"),
        ("sliding-puzzle", "Goal", "012/345/678", "102/345/678", "12/03\n--goal 01/23", "01/23"),
    ],
)
def test_an_option_stays_until_a_file_states_its_own(
    page, port, puzzle, name, text, silent, stating, stated
):
    visit(page, port, puzzle)
    enter(page, name, text)
    for give in (type_in, load):
        give(page, silent)
        assert values(page, name) == [text]
    load(page, stating)
    assert values(page, name) == [stated]
    expect(warnings(page)).to_contain_text(f"its own “{name}”, in place of your {text}")
    page.go_back()
    expect(field(page, name)).to_have_value(text)


def test_the_size_of_one_record_does_not_pass_to_the_next(page, port):
    visit(page, port, "gomoku")
    load(page, "9x9\ne5 d4")
    load(page, "e5 d4")
    assert values(page, "Size") == ["15"]


def test_settings_wait_while_they_are_not_in_use(page, port):
    visit(page, port, "maze")
    enter(page, "Rows", "5")
    enter(page, "Weight", "2")
    enter(page, "Strategy", "greedy")
    type_in(page, "S.G")
    enter(page, "Terrain", "m=3")
    press(page, "New puzzle")
    enter(page, "Strategy", "astar")
    assert (maze(page).count("/"), *values(page, "Rows", "Weight")) == (4, "5", "2")
    load(page, "SmG")
    assert verdict(page) == "Solved in 2 steps, cost 4"


def test_save_gives_the_start_that_was_set_and_a_search_says_where_it_starts(page, port):
    visit(page, port, "maze")
    type_in(page, "S.G")
    click(page, (0, 1), (0, 2))
    assert Maze.parse(saved(page)).start == (0, 0)
    visit(page, port, "graph")
    for name in ("to A", "to B"):
        press(page, name)
    made(page, 2)
    assert Graph.parse(saved(page)).start == "S"
    assert verdict(page) == "Solved in 3 steps, cost 5, optimal"
    expect(page.locator(".origin")).to_contain_text("starts at B, after your 2 moves")
    assert "starts at B" in saved(page, "Save answer")


def test_the_default_strategy_has_the_librarys_settings(page, port):
    visit(page, port, "sliding-puzzle")
    enter(page, "Seed", "1")
    enter(page, "Rows", "5")
    usual = SlidingPuzzle.random(1, rows=5).default_strategy()
    assert values(page, "Strategy", "Weight") == ["astar", str(usual.weight)]
    enter(page, "Time limit (s)", "0.05")
    press(page, "Solve")
    expect(page.locator(".pane h2")).to_contain_text(title_with_settings(usual))
    visit(page, port, "gomoku")
    assert values(page, "Depth", "Selective") == ["6", "yes"]


def test_all_solutions_names_the_strategies_that_can(page, port):
    visit(page, port, "maze")
    enter(page, "Strategy", "bidirectional")
    press(page, "All solutions")
    assert "Bidirectional cannot list all the solutions" in refusal(page)
    assert "Backtracking" in refusal(page)


def test_the_view_and_its_step_are_in_the_address(page, port):
    def shows_step(step):
        expect(page.locator(".verdict")).to_have_text("Solved in 19 steps, optimal")
        expect(field(page, "Step")).to_have_value(step)

    page.emulate_media(reduced_motion="reduce")
    visit(page, port, "maze")
    keys(page, "ArrowDown")
    verdict(page)
    keys(page, "ArrowRight", "ArrowRight", "ArrowRight")
    link = page.url
    assert link.endswith("view=solution&step=3")
    page.go_back()
    expect(page.locator(".play")).to_be_visible()
    assert history(page) == ["down"]
    page.go_forward()
    shows_step("3")
    page.reload()
    shows_step("3")
    page.goto("about:blank")
    page.goto(link)
    shows_step("3")
    press(page, "Search")
    keys(page, "ArrowRight")
    page.reload()
    shows_step("1")
    expect(page.locator(".tree")).to_be_visible()
    keys(page, "Control+z")
    assert (history(page), page.url.partition("#")[2]) == ([], "maze")


@pytest.mark.parametrize(
    ("right", "slip", "words"),
    [
        ("<= self.last", "<= 2", "2 moves at the end did not fit"),
        ("add {step}", "plus {step}", "3 moves at the end did not fit"),
        ("target", "aim", "no option 'target'"),
    ],
)
def test_the_work_comes_back_when_a_file_is_mended(page, serving, tmp_path, right, slip, words):
    (file := tmp_path / "counter.py").write_text(COUNTER)
    visit(page, serving(str(file)))
    enter(page, "Target", "7")
    for step in (2, 1, 2):
        press(page, f"add {step}")
        settle(page)
    file.write_text(COUNTER.replace(right, slip) + "# A slip.\n")
    expect(warnings(page)).to_contain_text(words)
    expect(page.locator(".play .scene .board")).to_be_visible()
    file.write_text(COUNTER)
    expect(warnings(page)).to_be_hidden()
    expect(page.locator(".history li")).to_have_text(["add 2", "add 1", "add 2"])
    assert values(page, "Target") == ["7"]


def test_a_link_that_cannot_be_opened_has_a_way_out(page, port):
    page.goto(f'http://127.0.0.1:{port}/#maze?edits=[{{"start":"0,0"}}]')
    assert "inside a wall" in refusal(page)
    page.get_by_role("link", name="Open the example instead").click()
    expect(field(page, "Start")).to_have_value("0,3")


def test_a_box_shows_an_example_of_its_format(page, port):
    visit(page, port, "maze")
    open_input(page)
    example = field(page, "Start from").get_attribute("placeholder")
    type_in(page, example.removeprefix("such as "))
    assert maze(page) == "@..#/.#../...G"
    expect(field(page, "Terrain")).to_have_attribute("placeholder", "such as r=0.25,m=3")
