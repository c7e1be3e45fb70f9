"""The replay shows what the search did, and slow work is in sight."""

import re

import pytest

from problems.graph import Graph
from problems.sliding_puzzle import SlidingPuzzle, databases
from searchkit import registry, solve
from tests.samples import pictured
from tests.web.driving import (
    click,
    enter,
    expect,
    field,
    figure,
    history,
    made,
    press,
    refusal,
    settle,
    tiles,
    tray,
    type_in,
    verdict,
    visit,
)

pytestmark = pytest.mark.slow


def watch_to_the_end(page):
    press(page, "Watch it search")
    settle(page)
    press(page, "Last")


def figures(page, *names):
    return [figure(page, name).all_inner_texts() for name in names]


def nodes(page, kind=""):
    return page.locator(f".node{kind} title").all_text_contents()


def test_every_strategy_ends_on_its_result(page, port):
    visit(page, port, "sliding-puzzle")
    type_in(page, "413/726/580")
    puzzle = SlidingPuzzle.parse("413/726/580")
    for name, strategy in registry.fitting(puzzle).items():
        if name in ("backtracking", "branch-and-bound"):  # They wander for 100,000 moves.
            continue
        enter(page, "Strategy", name)
        watch_to_the_end(page)
        result = solve(puzzle, strategy, engine="python")
        truth = result.stats.expanded, result.stats.generated, result.solution.cost
        assert figures(page, "expanded", "generated", "g") == [[f"{n:,}"] for n in truth], name
        assert tiles(page.locator(".pane .board")) == "123456780", name
        is_guided = name in ("astar", "greedy", "idastar", "beam", "anytime-beam")
        assert figure(page, "h").count() == is_guided, name


def test_two_heuristics_side_by_side_end_on_their_true_counts(page, port):
    visit(page, port, "sliding-puzzle")
    enter(page, "Compare with", "astar")
    enter(page, "Its heuristic", "misplaced")
    page.get_by_label("Weight").last.fill("1.5")
    watch_to_the_end(page)
    titles = ["A*, manhattan", "A*, weight 1.5, misplaced"]
    expect(page.locator(".pane h2")).to_have_text(titles)
    expect(page.locator(".cut-note")).to_have_count(2)
    weighted = registry.strategies()["astar"].load()(weight=1.5)
    other = solve(SlidingPuzzle.example(heuristic="misplaced"), weighted)
    assert figures(page, "expanded") == [["6,744", f"{other.stats.expanded:,}"]]
    press(page, "First")
    assert figures(page, "h", "f") == [["21", "7"], ["21", "10.5"]]


def test_the_tree_shows_bounds_the_window_and_the_skipped_moves(page, serving):
    visit(page, serving(f"{pictured.__file__}:Tree"))
    watch_to_the_end(page)
    assert set(nodes(page)) == {"start: 40", "a: 40", "b: ≤30", "c: 30", "x", "y"}
    assert (nodes(page, ".cut"), nodes(page, ".skipped")) == (["b: ≤30"], ["x", "y"])
    for _ in range(2):
        press(page, "Back")
    expect(page.locator(".caption")).to_have_text("Value of b: at most 30, so skip x and y")
    press(page, "Back")
    assert figures(page, "\N{GREEK SMALL LETTER ALPHA}", "β") == [["40"], ["40"]]


def test_alpha_beta_counts_each_round_and_keeps_its_root_in_view(page, port):
    visit(page, port, "tic-tac-toe")
    type_in(page, ".X./XX./.OO")
    enter(page, "Depth", "4")
    enter(page, "Compare with", "minimax")
    page.get_by_label("Depth").last.fill("4")
    watch_to_the_end(page)
    (total, minimax), (last,) = figures(page, "expanded", "last round")
    rounds = re.findall(r"(\d+) at depth (\d)", page.locator(".rounds").inner_text())
    assert [depth for _, depth in rounds] == list("1234") and rounds[-1][0] == last
    assert sum(int(count) for count, _ in rounds) == int(total) and int(last) < int(minimax)
    for step in range(0, int(field(page, "Step").get_attribute("max")), 5):
        field(page, "Step").fill(str(step))
        assert sum(title.startswith("start") for title in nodes(page)) == 2


def test_small_values_are_not_rounded_away(page, port):
    visit(page, port, "connect-four")
    enter(page, "Depth", "3")
    enter(page, "Compare with", "minimax")
    watch_to_the_end(page)
    values = {title.partition(": ")[2].lstrip("≤≥") for title in nodes(page)}
    assert {"−.0029", "−.00098"} <= values and not {"0", "−0"} & values


def test_a_graph_is_drawn_with_its_costs_its_frontier_and_its_route(page, port):
    def vertices(kind):
        return sorted(page.locator(f".vertex{kind}").filter(visible=True).all_text_contents())

    visit(page, port, "graph")
    assert vertices("") == sorted(Graph.example().edges)
    assert sorted(page.locator(".toll").all_text_contents()) == list("112225667")
    page.locator(".vertex", has_text="A").click()
    made(page, 1)
    assert (history(page), figure(page, "cost").inner_text()) == (["to A"], "2")
    press(page, "Undo")
    watch_to_the_end(page)
    expect(page.locator(".pane .link.taken")).to_have_count(5)
    field(page, "Step").fill("4")
    assert (vertices(".explored"), vertices(".frontier")) == (["A", "S"], ["B"])


def test_boards_have_coordinates_a_last_move_and_a_goal(page, port):
    visit(page, port, "tic-tac-toe")
    enter(page, "Play against", "person")
    click(page, (0, 0), (2, 1))
    assert page.locator(".play .axes text").all_text_contents() == list("012012")
    last = page.locator(".outline.last")
    assert [int(float(last.get_attribute(axis)) // 40) for axis in "yx"] == [2, 1]
    visit(page, port, "sliding-puzzle")
    enter(page, "Goal", "012/345/678")
    assert tiles(page.locator(".goal-picture .board")) == "012345678"


def test_a_hint_is_in_words_and_names_the_arrow_that_makes_it(page, port):
    visit(page, port, "sliding-puzzle")
    type_in(page, "123/456/708")
    press(page, "Hint")
    expect(page.locator(".note")).to_have_text("Hint: slide 8 ←")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".status")).to_have_text("Solved in 1 move")
    visit(page, port, "queens")
    press(page, "Hint")
    expect(page.locator(".note")).to_have_text("Hint: column 0")
    visit(page, port, "magic-square")
    press(page, "Watch it search")
    field(page, "Step").fill("2")
    expect(page.locator(".caption")).to_have_text("Rule out: place 1")


def test_space_plays_and_pauses_wherever_the_focus_is(page, port):
    visit(page, port, "maze")
    watch_to_the_end(page)
    buttons = [page.get_by_role("button", name=name) for name in ("Watch it search", "Last")]
    for control in (*buttons, field(page, "Step"), field(page, "Speed"), field(page, "Strategy")):
        control.focus()
        for now in ("Pause", "Play"):
            page.keyboard.press("Space")
            expect(page.locator(".transport .primary")).to_have_attribute("title", now)


def test_on_a_phone_results_come_into_sight(page, port):
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page, port, "sliding-puzzle")
    press(page, "New puzzle")
    expect(page.locator(".play .scene .board")).to_be_in_viewport(ratio=1)
    enter(page, "Compare with", "greedy")
    watch_to_the_end(page)
    for side in (0, 1):
        for part in (".verdict", ".pane .board", '.pane [data-name="expanded"]'):
            expect(page.locator(part).nth(side)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_position_never_waits_for_tables_and_their_building_can_be_stopped(
    page, port, tmp_path, monkeypatch
):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    databases._database.cache_clear()
    visit(page, port, "sliding-puzzle")
    enter(page, "Seed", "1")
    enter(page, "Rows", "4")
    expect(page.locator(".play .scene .tile")).to_have_count(15)
    assert field(page, "Heuristic").input_value() == "patterns"
    before = tray(page)
    enter(page, "Time limit (s)", "0.01")
    press(page, "Solve")
    expect(page.locator("#busy")).to_contain_text(re.compile(r"Building .* tables · \d+%"))
    other = page.context.new_page()
    visit(other, port, page.url.partition("#")[2])
    assert tray(other) == before
    press(page, "Stop")
    expect(page.locator("#busy")).to_be_hidden()
    assert not list(tmp_path.glob("pattern-*"))


def test_compiling_is_shown_and_takes_nothing_from_the_time_limit(
    page, serving, tmp_path, monkeypatch
):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    file = tmp_path / "fresh.py"  # A class that nothing has been compiled for.
    file.write_text("from problems.gomoku import Gomoku\nclass Fresh(Gomoku): pass")
    visit(page, serving(str(file)))
    enter(page, "Size", "11")
    field(page, "Level").select_option("full")
    with page.expect_response("**/api/advice") as advice:
        click(page, (5, 5))
    made(page, 2)
    assert '"stage":"Compiling the search"' in advice.value.text()
    assert '"engine":"native"' in advice.value.text().splitlines()[-1]


def test_an_edited_file_is_picked_up_and_an_error_shows_its_line(page, serving, tmp_path):
    def write(goal):
        lines = ["from tests.samples.pictured import Endless", "class Mine(Endless):"]
        file.write_text("\n".join([*lines, f"    def is_goal(self, state): return {goal}"]))

    file = tmp_path / "mine.py"
    write("state == 4")
    visit(page, serving(str(file)))
    press(page, "move 2")
    assert verdict(page) == "Solved in 1 step, optimal"
    for goal, shown in (("state ==", "line 3: invalid syntax"), ("1 / 0", "mine.py, line 3: def")):
        write(goal)
        expect(page.get_by_role("alert")).to_contain_text(shown)
        refusal(page)
    write("state == 8")
    expect(page.locator(".verdict")).to_have_text("Solved in 3 steps, optimal")
    press(page, "Board")
    assert (history(page), verdict(page)) == (["move 2"], "Solved in 3 steps, optimal")
