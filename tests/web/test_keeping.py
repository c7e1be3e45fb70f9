"""The page has one value with one history, and loses no work."""

import pytest

from problems.gomoku import Gomoku
from problems.maze import Maze
from tests.samples import pictured
from tests.web.driving import (
    click,
    drag,
    enter,
    expect,
    field,
    figure,
    history,
    load,
    made,
    maze,
    open_input,
    press,
    refusal,
    reload,
    saved,
    settle,
    spot,
    tray,
    type_in,
    verdict,
    visit,
)

pytestmark = pytest.mark.slow

ROOM = "S..../...../....G"
WALLED = "@.#../..#../....G"
SIX = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1"


def draw_a_wall(page, port):
    visit(page, port, "maze")
    type_in(page, ROOM)
    drag(page, "Wall", (0, 2), (1, 2))
    assert maze(page) == WALLED


def two_people(page, port, game):
    visit(page, port, game)
    enter(page, "Play against", "person")


def undo(page):
    press(page, "Undo")
    settle(page)


def test_a_drawing_outlives_a_reload_back_another_puzzle_and_a_pasted_link(page, port):
    draw_a_wall(page, port)
    enter(page, "Strategy", "greedy")
    reload(page)
    assert (maze(page), field(page, "Strategy").input_value()) == (WALLED, "greedy")
    link = page.url
    page.go_back()
    expect(field(page, "Strategy")).to_have_value("astar")
    page.go_back()
    expect(page.locator(".play path.wall")).to_have_attribute("d", "")
    page.go_forward()
    expect(page.locator(".play path.wall")).not_to_have_attribute("d", "")
    for name in ("Queens", "Maze"):
        page.get_by_role("link", name=name).click()
        expect(page.locator("h1")).to_have_text(name)
        settle(page)
    assert maze(page) == WALLED
    page.goto("about:blank")
    visit(page, port, link.partition("#")[2])
    assert (maze(page), field(page, "Strategy").input_value()) == (WALLED, "greedy")


def test_a_seed_can_be_entered_and_a_shuffled_tray_is_kept(page, port):
    visit(page, port, "sliding-puzzle")
    press(page, "New puzzle")
    settle(page)
    seed, shuffled = field(page, "Seed").input_value(), tray(page)
    reload(page)
    assert tray(page) == shuffled
    press(page, "Example")
    expect(field(page, "Seed")).to_have_value("")
    enter(page, "Seed", seed)
    assert tray(page) == shuffled
    enter(page, "Seed", "many")
    assert "seed must be a whole number" in refusal(page)


def test_a_game_and_its_undo_outlive_a_reload(page, port):
    visit(page, port, "tic-tac-toe")
    enter(page, "Level", "beginner")
    click(page, (1, 1))
    made(page, 2)
    before = history(page)
    reload(page)
    assert (history(page), field(page, "Level").input_value()) == (before, "beginner")
    undo(page)
    assert history(page) == []


def test_a_file_too_large_for_a_link_outlives_a_reload(page, port):
    visit(page, port, "maze")
    load(page, "S.G" + "\n" * 300_000)
    reload(page)
    assert maze(page) == "@.G"
    press(page, "Copy link")
    assert "too large for a link" in refusal(page)


@pytest.mark.parametrize("address", ["maze?edits=%5B%5B%22wa", "maze?moves=7", "absent", "%"])
def test_a_damaged_link_says_so(page, port, address):
    visit(page, port, address)
    assert any(words in refusal(page) for words in ("link is damaged", "no puzzle absent"))


def test_options_leave_the_drawing_and_can_be_undone(page, port):
    draw_a_wall(page, port)
    enter(page, "Neighbours", "8")
    assert (maze(page), verdict(page)) == (WALLED, "Solved in 5 steps, cost 5.41421, optimal")
    press(page, "Board")
    undo(page)
    assert (maze(page), field(page, "Neighbours").input_value()) == (WALLED, "4")


def test_a_goal_changes_neither_a_generated_maze_nor_the_tiles(page, port):
    visit(page, port, "maze")
    enter(page, "Seed", "5")
    walls = [cell == "#" for cell in maze(page)]
    enter(page, "Goal", "1,19")
    assert [cell == "#" for cell in maze(page)] == walls
    assert maze(page).split("/")[1][19] == "G"
    visit(page, port, "sliding-puzzle")
    enter(page, "Seed", "5")
    page.locator(".play .scene .board").focus()
    for key in ("ArrowUp", "ArrowLeft", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    settle(page)
    before = tray(page), history(page)
    enter(page, "Goal", "012/345/678")
    enter(page, "Heuristic", "misplaced")
    assert (tray(page), history(page)) == before and before[1]


def test_size_and_rule_keep_the_moves_that_fit(page, port):
    two_people(page, port, "gomoku")
    click(page, (14, 0), (7, 7), (0, 14))
    enter(page, "Rule", "exactly-five")
    enter(page, "Size", "19")
    assert history(page) == ["a1", "h8", "o15"]
    enter(page, "Size", "9")
    assert history(page) == ["a1", "h8"]
    expect(page.locator("#warnings")).to_contain_text("1 move at the end did not fit")
    undo(page)
    assert (history(page), field(page, "Size").input_value()) == (["a1", "h8", "o15"], "19")


def test_the_ends_of_one_file_do_not_pass_to_the_next(page, port):
    visit(page, port, "maze")
    load(page, ROOM)
    enter(page, "Start", "0,1")
    enter(page, "Goal", "0,2")
    load(page, "S.......G")
    assert [field(page, name).input_value() for name in ("Start", "Goal")] == ["0,0", "0,8"]
    assert verdict(page) == "Solved in 8 steps, optimal"


def test_the_rule_that_is_shown_is_the_one_in_force(page, port):
    two_people(page, port, "gomoku")
    type_in(page, SIX.removesuffix(" d1"))
    type_in(page, "h8 h8")
    assert "taken" in refusal(page)
    enter(page, "Rule", "exactly-five")
    click(page, (14, 3))
    expect(page.locator(".status")).to_have_text("White to move")
    enter(page, "Rule", "freestyle")
    expect(page.locator(".status")).to_have_text("Black wins")
    assert field(page, "Start from").input_value() == "h8 h8"


def test_solve_takes_a_pasted_board(page, port):
    visit(page, port, "sliding-puzzle")
    open_input(page)
    field(page, "Start from").fill("123/456/708")
    assert verdict(page) == "Solved in 1 step, optimal"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("Goal", "0,0", "inside a wall: give another “Goal”, or name the walls with “Wall”"),
        ("Start from", "S.?G", "say what it is with “Wall”, “Floor” or “Terrain”"),
        ("Time limit (s)", "soon", "time limit must be above 0"),
    ],
)
def test_nothing_is_solved_while_a_field_is_refused(page, port, name, text, cause):
    visit(page, port, "maze")
    open_input(page)
    field(page, name).fill(text)
    for _ in range(2):
        press(page, "Solve")
        settle(page)
        assert cause in refusal(page)
        expect(page.locator(".verdict")).to_have_count(0)
    expect(field(page, name)).to_have_attribute("aria-invalid", "true")
    assert field(page, name).input_value() == text
    press(page, "Discard")
    assert field(page, name).input_value() != text
    assert verdict(page) == "Solved in 20 steps, optimal"


def test_a_dragged_start_digs_nothing_and_a_drag_is_one_step(page, port):
    draw_a_wall(page, port)
    drag(page, "Start", (0, 0), (0, 2), (0, 4))
    assert (maze(page), field(page, "Start").input_value()) == ("..#.@/..#../....G", "0,4")
    drag(page, "Wall", (0, 2), (1, 2))  # They are walls already.
    undo(page)
    assert maze(page) == WALLED
    undo(page)
    assert maze(page) == ROOM.replace("S", "@")


def test_a_loaded_record_has_its_moves_undo_and_a_new_game(page, port):
    visit(page, port, "gomoku")
    load(page, "9x9 exactly-five\ne5 d4 e6 d5 e7")
    assert history(page) == ["e5", "d4", "e6", "d5", "e7"]
    assert [field(page, name).input_value() for name in ("Size", "Rule")] == ["9", "exactly-five"]
    expect(page.locator(".status")).to_have_text("White (you) to move")
    undo(page)
    assert history(page) == ["e5", "d4", "e6"]
    enter(page, "You play", "0")
    made(page, 4)
    press(page, "New game")
    made(page, 0)
    assert field(page, "Size").input_value() == "9"


def test_a_map_with_no_marks_is_shown_so_that_its_ends_can_be_clicked(page, port):
    visit(page, port, "maze")
    load(page, "#...\n.#..\n...#\n")
    assert maze(page) == "#@../.#../..G#"
    expect(page.locator("#warnings")).to_contain_text("no start and no goal")
    drag(page, "Start", (1, 0))
    drag(page, "Goal", (0, 3))
    assert maze(page) == "#..G/@#../...#"
    expect(page.locator("#warnings")).to_be_hidden()


def test_what_is_saved_or_copied_loads_again_whole(page, port):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    draw_a_wall(page, port)
    enter(page, "Neighbours", "8")
    text = saved(page)
    assert Maze.parse(text).neighbours == 8
    for name, copied in (("Copy", text), ("Copy link", page.url)):
        press(page, name)
        expect(page.locator(".done")).to_contain_text("link" if "link" in name else "text")
        assert page.evaluate("navigator.clipboard.readText()") == copied
    press(page, "Example")
    load(page, text)
    assert (maze(page), field(page, "Neighbours").input_value()) == (WALLED, "8")
    two_people(page, port, "gomoku")
    enter(page, "Size", "9")
    click(page, (4, 4), (0, 0))
    game = Gomoku.parse(saved(page))
    assert (game.size, game.played) == (9, ((4, 4), (0, 0)))


def test_a_game_with_no_reader_is_saved_and_loaded_by_its_labels(page, serving):
    two_people(page, serving(f"{pictured.__file__}:Tree"), "")
    press(page, "b")
    made(page, 1)
    load(page, saved(page) + " x")
    assert history(page) == ["b", "x"]


def test_changing_sides_after_a_loss_is_no_win(page, port):
    visit(page, port, "connect-four")
    type_in(page, "12121272")
    for side in "01":
        enter(page, "You play", side)
        expect(page.locator(".status")).to_have_text("White wins")


def test_a_double_click_is_one_move(page, port):
    two_people(page, port, "connect-four")
    page.mouse.dblclick(*spot(page, 0, 3), delay=80)
    settle(page)
    assert history(page) == ["column 4"]


def test_a_hint_goes_with_its_position(page, port):
    two_people(page, port, "tic-tac-toe")
    type_in(page, "XO./.X./O..")
    press(page, "Hint")
    expect(figure(page, "value for X")).to_have_text("1")
    click(page, (0, 2))
    expect(page.locator(".thought div, .outline.hint")).to_have_count(0)
    expect(page.locator(".note")).to_be_empty()


def test_the_address_keeps_up_with_more_changes_than_a_browser_takes(page, port):
    visit(page, port, "maze")
    page.evaluate(
        """async () => {
            const { Address } = await import("./address.js");
            const { blank } = await import("./value.js");
            const address = new Address();
            for (let seed = 1; seed <= 300; seed++) {
                address.write({ value: { ...blank("maze"), source: { seed } } }, true);
            }
        }"""
    )
    page.wait_for_url(lambda url: "300" in url.partition("#")[2])
