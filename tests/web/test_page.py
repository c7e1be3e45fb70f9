"""The page as people use it, in real Chromium."""

import json
import re
from urllib.parse import urlencode

import pytest

from problems.maze import Maze
from searchkit import BreadthFirst, record, solve
from tests.problems.test_colouring import CROWN
from tests.samples import pictured
from tests.samples.pictured import MARKUP, Markup, MarkupTiles
from tests.web.driving import (
    enter,
    expect,
    field,
    figure,
    load,
    made,
    press,
    refusal,
    spot,
    tiles,
    tray,
    type_in,
    visit,
)

pytestmark = pytest.mark.slow

OWN_PUZZLE = '''
from searchkit import Cell, Problem

class Lights(Problem):
    """Turn every light off. A switch also flips its neighbours."""

    def initial(self): return (1, 1, 0, 1, 1)
    def actions(self, lights): return range(5)
    def result(self, lights, at):
        return tuple(on ^ (abs(i - at) < 2) for i, on in enumerate(lights))
    def is_goal(self, lights): return not any(lights)
    def picture(self, lights):
        return [[Cell(kind="white" if on else "black", action=i) for i, on in enumerate(lights)]]
'''


def cells(page, layer):
    return page.locator(f".pane .scene path.{layer}").get_attribute("d").count("M")


def test_tiles_slide_by_click_and_by_arrow_key(page, port):
    visit(page, port, "sliding-puzzle")
    type_in(page, "123/405/786")
    expect(figure(page, "h")).to_have_text("2")
    page.mouse.click(*spot(page, 0, 0))  # Not next to the gap.
    page.mouse.click(*spot(page, 1, 2))
    made(page, 1)
    assert tray(page) == "123450786"
    press(page, "Hint")
    expect(page.locator(".note")).to_have_text("Hint: slide 6 ↑")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".status")).to_have_text("Solved in 2 moves")
    assert tray(page) == "123456780"
    expect(page.locator(".moves button")).to_have_count(0)


def test_solve_animates_an_eight_puzzle_to_its_goal(page, port):
    visit(page, port, "sliding-puzzle")
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved in 31 steps, optimal")
    press(page, "First")
    assert tiles(page.locator(".pane .board")) == "867254301"
    assert [figure(page, name).inner_text() for name in "ghf"] == ["0", "21", "21"]
    press(page, "Forward")
    expect(figure(page, "g")).to_have_text("1")
    field(page, "Speed").fill("6")
    press(page, "Play")
    expect(figure(page, "g")).to_have_text("31")
    assert tiles(page.locator(".pane .board")) == "123456780"


def test_a_size_a_goal_and_bad_input(page, port):
    visit(page, port, "sliding-puzzle")
    field(page, "Rows").fill("2")
    field(page, "Rows").press("Enter")
    expect(page.locator(".play .scene .tile")).to_have_count(3)
    type_in(page, "12/30")
    enter(page, "Goal", "01/23")
    expect(page.locator(".status")).to_have_text("This cannot be solved")
    field(page, "Start from").fill("11/11")
    press(page, "Use this")
    assert "tile 1 is there twice" in refusal(page)
    assert tray(page) == "1230"


def test_a_maze_is_drawn_and_solved(page, port):
    visit(page, port, "maze")
    type_in(page, "S...G/...../.....")
    expect(figure(page, "h")).to_have_text("4")
    press(page, "Wall")
    page.mouse.move(*spot(page, 0, 2))
    page.mouse.down()
    page.mouse.move(*spot(page, 1, 2))
    page.mouse.up()
    press(page, "Goal")
    page.mouse.click(*spot(page, 0, 3))
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved in 7 steps, optimal")
    expect(page.locator(".pane .agent")).to_have_attribute("data-place", "0,3")


def test_a_loaded_maze_shows_its_frontier_and_all_its_paths(page, port, tmp_path):
    (tmp_path / "maze.txt").write_text("S..\n.#.\n..G\n")
    visit(page, port, "maze")
    page.locator("input[type=file]").set_input_files(tmp_path / "maze.txt")
    expect(figure(page, "h")).to_have_text("4")
    field(page, "Strategy").select_option("breadth-first")
    press(page, "Watch it search")
    field(page, "Step").fill("3")
    assert (cells(page, "explored"), cells(page, "frontier")) == (1, 2)
    assert (figure(page, "expanded").inner_text(), page.locator(".node").count()) == ("1", 3)
    press(page, "All solutions")
    expect(page.locator(".gallery button")).to_have_count(2)
    routes = set()
    for name in ("Solution 1", "Solution 2"):
        press(page, name)
        press(page, "Last")
        routes.add(page.locator(".pane .scene .route").get_attribute("d"))
    assert len(routes) == 2


def test_a_file_that_was_refused_is_read_again_when_an_option_is_set(page, port):
    visit(page, port, "maze")
    load(page, "S..\n.m.\n..G\n")
    assert "unknown symbol 'm'" in refusal(page).lower()
    enter(page, "Terrain", "m=3")
    expect(figure(page, "h")).to_have_text("4")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_two_strategies_run_side_by_side(page, port):
    visit(page, port, "maze")
    field(page, "Compare with").select_option("backtracking")
    press(page, "Watch it search")
    expect(page.locator(".pane h2")).to_have_text(["A*", "Backtracking"])
    press(page, "Last")
    totals = re.findall(r"(\d+) expanded", " ".join(page.locator(".work").all_inner_texts()))
    assert figure(page, "expanded").all_inner_texts() == totals


def test_the_eight_squares_are_shown_in_order(page, port):
    visit(page, port, "magic-square")
    press(page, "All solutions")
    expect(page.locator(".gallery b")).to_have_text(list("12345678"))
    assert " ".join(map(tiles, page.locator(".gallery .board").all())) == (
        "276951438 294753618 438951276 492357816 618753294 672159834 834159672 816357492"
    )
    press(page, "Search")
    field(page, "Step").fill("2")
    expect(page.locator(".node.prune")).to_have_count(1)
    press(page, "Last")
    expect(figure(page, "found")).to_have_text("8")


def test_two_people_play_gomoku_to_a_result_with_an_undo(page, port):
    visit(page, port, "gomoku")
    field(page, "Play against").select_option("person")
    for column in range(4):
        page.mouse.click(*spot(page, 7, column))
        page.mouse.click(*spot(page, 9, column))
    page.mouse.click(*spot(page, 0, 0))
    made(page, 9)
    press(page, "Undo")
    made(page, 8)
    expect(page.locator(".play .marked")).to_have_attribute("data-place", "9,3")
    page.mouse.click(*spot(page, 7, 4))
    expect(page.locator(".status")).to_have_text("Black wins")
    expect(page.locator(".play .black.marked")).to_have_count(5)
    press(page, "Restart")
    expect(page.locator(".play .piece")).to_have_count(0)


def test_the_computer_beats_a_person_who_ignores_it(page, port):
    visit(page, port, "gomoku")
    field(page, "Level").select_option("beginner")
    field(page, "You play").select_option("1")
    made(page, 1)
    expect(figure(page, "depth")).to_have_text("1")
    expect(figure(page, "expected line")).to_contain_text(page.locator(".history li").inner_text())
    page.mouse.click(*spot(page, 1, 1))
    made(page, 3)
    press(page, "Undo")
    made(page, 1)
    edge = [(row, column) for row in (0, 14) for column in range(0, 15, 2)]
    for turn, place in enumerate(edge, 1):
        page.mouse.click(*spot(page, *place))
        made(page, 2 * turn + 1)
        if "wins" in page.locator(".status").inner_text():
            break
    expect(page.locator(".status")).to_have_text("Black wins")


def test_the_keyboard_alone_plays_and_steps(page, port):
    visit(page, port, "tic-tac-toe")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    made(page, 2)
    expect(page.locator(".play .black")).to_have_attribute("data-place", "0,0")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Watch it search":
            break
    page.keyboard.press("Enter")
    expect(field(page, "Step")).to_be_visible()
    for key in ("Home", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(field(page, "Step")).to_have_value("2")


def test_a_search_shows_its_progress_and_can_be_stopped(page, serving):
    visit(page, serving(f"{pictured.__file__}:Endless", searches=1))
    field(page, "Strategy").select_option("iterative-deepening")
    field(page, "Time limit (s)").fill("30")
    press(page, "Solve")
    expect(page.locator("#busy")).to_contain_text(re.compile(r"[1-9][\d,]* expanded"))
    press(page, "Stop")
    field(page, "Time limit (s)").fill("0.05")
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Stopped: time limit")


def test_a_puzzle_from_outside_the_repository(page, serving, tmp_path):
    (tmp_path / "lights.py").write_text(OWN_PUZZLE)
    visit(page, serving(f"{tmp_path / 'lights.py'}:Lights"))
    expect(page.locator("nav a")).to_have_text(["Lights"])
    page.mouse.click(*spot(page, 0, 0))
    expect(page.locator(".play .white")).to_have_count(2)
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved in 1 step, optimal")
    expect(page.locator(".pane .black")).to_have_count(5)


def test_a_saved_file_plays_offline(page, tmp_path):
    trace = record(Maze.example(), BreadthFirst())
    trace.save(tmp_path / "maze.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "maze.html").as_uri())
    field(page, "Speed").fill("10")
    expect(page.locator(".caption")).to_have_text("Solved in 20 steps, optimal")
    assert cells(page, "explored") == trace.result.stats.expanded
    press(page, "Solution")
    press(page, "Last")
    expect(page.locator(".agent")).to_have_attribute("data-place", "7,8")


def test_a_cut_trace_says_so_in_a_notebook(page):
    page.set_content(record(Maze.example(), limit=5)._repr_html_())
    expect(page.frame_locator("iframe").locator(".cut-note")).to_contain_text("cut after 5 steps")


@pytest.mark.parametrize("kind", [Markup, MarkupTiles])
def test_markup_shows_as_text_everywhere(page, serving, tmp_path, kind):
    def shows_as_text(selector):
        expect(page.locator(selector).filter(visible=True).first).to_contain_text(MARKUP)
        assert page.evaluate("window.broken") is None
        assert page.locator("img[onerror]").count() == 0

    visit(page, serving(f"{pictured.__file__}:{kind.__name__}"))
    press(page, MARKUP)
    shows_as_text(".history")
    shows_as_text(".scene .board")
    press(page, "Watch it search")
    press(page, "Last")
    shows_as_text(".pane .board")

    record(kind()).save(tmp_path / "trace.html")
    page.goto((tmp_path / "trace.html").as_uri())
    shows_as_text(".board")
    (tmp_path / "solution.svg").write_text(solve(kind()).solution.svg(), encoding="utf-8")
    page.goto((tmp_path / "solution.svg").as_uri())
    shows_as_text("svg")


def test_nothing_is_wider_than_a_phone(page, port):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("maze", "gomoku"):
        visit(page, port, name)
        expect(page.locator("h1")).to_have_text(name.title())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        press(page, "Watch it search")
        press(page, "Last")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("is_linked", [False, True])
def test_two_readings_are_offered_as_a_choice(page, port, is_linked):
    text = "start: 3\ngoal: 4\n4 3\n1 2\n2 4\n3 1"
    if is_linked:
        parts = urlencode({"source": json.dumps({"text": text}), "moves": '["1"]'})
        page.goto(f"http://127.0.0.1:{port}/#graph?{parts}")
    else:
        visit(page, port, "graph")
        type_in(page, text)
    choices = page.get_by_role("group", name="Read it as").get_by_role("button")
    expect(choices).to_have_count(2)
    choices.first.click()
    expect(page.locator("#fault")).to_be_hidden()
    expect(page.locator("#description")).to_contain_text("line 3 counts them")
    expect(page.get_by_role("button", name="to 2" if is_linked else "to 1")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "status of 400" not in error]


def test_a_colouring_has_the_fewest_colours_unless_a_number_is_given(page, port):
    visit(page, port, "colouring")
    type_in(page, CROWN)
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved: 2 colours, proved the fewest")
    enter(page, "Colours", "3")
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved")


@pytest.mark.parametrize("name", ["anytime-beam", "branch-and-bound", "dynamic-programming"])
def test_a_puzzle_with_rewards(page, serving, name):
    visit(page, serving(f"{pictured.__file__}:Berries"))
    expect(page.locator(".play .scene")).to_contain_text(re.compile("[-−]2"))
    press(page, "down")
    expect(page.locator(".play")).to_contain_text(re.compile(r"reward\s*3", re.IGNORECASE))
    field(page, "Strategy").select_option(name)
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text("Solved in 3 steps, reward 8, optimal")
