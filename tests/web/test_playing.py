"""Each puzzle is played as its players expect: by mouse, keys and touch."""

from itertools import combinations

import pytest

from problems.colouring import Colouring
from problems.salesman import Salesman
from problems.sudoku import Sudoku
from tests.conftest import ROOT
from tests.web.driving import (
    click,
    drag,
    enter,
    expect,
    figure,
    history,
    keys,
    made,
    maze,
    point,
    press,
    reload,
    said,
    saved,
    settle,
    spot,
    touch,
    tray,
    type_in,
    values,
    verdict,
    visit,
)

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 740}
SQUARE = "A 0 0/B 4 3/C 4 0/D 0 3"


def boxes(page, selector):
    """The left, top, right and bottom of each, in the window."""
    return page.locator(selector).evaluate_all(
        """(all) => all.map((each) => each.getBoundingClientRect())
            .map(({ left, top, right, bottom }) => [left, top, right, bottom])"""
    )


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def test_quick_taps_on_neighbouring_cells_are_each_a_move(page, port):
    page.set_viewport_size(PHONE)
    visit(page, port, "maze")
    type_in(page, "S" + "." * 28 + "G")
    for place in [spot(page, 0, column) for column in range(1, 5)]:
        touch(page, place)
    made(page, 4)


def test_a_click_that_the_browser_counts_as_a_second_is_a_move_on_another_cell(page, port):
    visit(page, port, "maze")
    type_in(page, "S...G")
    for column in (1, 2):
        page.mouse.move(*spot(page, 0, column))
        page.mouse.down(click_count=column)
        page.mouse.up(click_count=column)
    made(page, 2)


def test_2048_has_a_score_colours_swipes_and_steady_buttons(page, port):
    page.set_viewport_size(PHONE)
    visit(page, port, "2048")
    type_in(page, "2 2 4 4/8 . . ./16 . . ./32 . . .")
    fills = page.locator(".play .tile rect").evaluate_all(
        "(tiles) => tiles.map((tile) => getComputedStyle(tile).fill)"
    )
    assert len(set(fills)) == 5
    spot(page, 0, 0)
    buttons = boxes(page, ".pad button")
    press(page, "up")
    expect(said(page)).to_have_text("Nothing can move up")
    touch(page, spot(page, 1, 3), spot(page, 1, 2), spot(page, 1, 0))
    made(page, 2)
    assert history(page)[0] == "left"
    assert [figure(page, name).inner_text() for name in ("score", "moves")] == ["12", "1"]
    assert [each[0] for each in boxes(page, ".pad button")] == [each[0] for each in buttons]
    seeds = set()
    for _ in range(3):
        press(page, "New game")
        settle(page)
        seeds.update(values(page, "Seed"))
    assert len(seeds) > 1 and figure(page, "score").inner_text() == "0"


def test_a_sudoku_takes_any_digit_in_any_cell_or_says_why_not(page, port):
    visit(page, port, "sudoku")
    type_in(page, "1.../..2./.3../...4")
    page.locator(".play .scene .board").focus()
    keys(page, "2")
    expect(said(page)).to_contain_text("Pick a place")
    click(page, (0, 0))
    for typed, words in [
        (["2"], "That 1 is a given, and stays"),
        (["ArrowRight", "1"], "That row has a 1 already"),
        (["3"], "That column has a 3 already"),
        (["7"], "“7” cannot be entered: use 1 to 4"),
        (["Delete"], "That cell is empty already"),
    ]:
        keys(page, *typed)
        expect(said(page)).to_have_text(words)
    keys(page, "4", "2", "Backspace")
    touch(page, spot(page, 3, 0))
    expect(page.locator(".spoken")).to_contain_text("Row 3, column 0")
    press(page, "2")
    made(page, 4)
    reload(page)
    assert history(page) == ["4 at 0,1", "2 at 0,1", "clear 0,1", "2 at 3,0"]
    assert Sudoku.parse(saved(page)).givens == Sudoku("1.../..2./.3../2..4").givens
    verdict(page)
    assert "3 4 │ 2 1" in saved(page, "Save answer")


def test_a_number_of_two_digits_is_typed_as_one(page, port):
    visit(page, port, "sudoku")
    type_in(page, "\n".join(" ".join("." * 16) for _ in range(16)))
    click(page, (0, 0))
    keys(page, "1", "2", "ArrowRight", "1", "ArrowRight", "7")
    assert history(page) == ["12 at 0,0", "1 at 0,1", "7 at 0,2"]


def test_a_magic_square_says_why_a_number_cannot_be_placed(page, port):
    visit(page, port, "magic-square")
    click(page, (1, 1))
    expect(said(page)).to_contain_text("With 5 in the next cell")
    keys(page, "2")
    click(page, (0, 0))
    expect(said(page)).to_contain_text("2 is placed already")
    assert (history(page), tray(page)) == (["place 2"], "213456789")


@pytest.mark.parametrize(
    ("puzzle", "deed", "words"),
    [
        ("maze", lambda page: keys(page, "ArrowLeft"), "No move goes that way"),
        ("queens", lambda page: click(page, (5, 5)), "No move can be made there"),
        ("2048", lambda page: keys(page, "x"), "makes no move: swipe, or use the arrow keys"),
        ("maze", lambda page: drag(page, "Wall", (0, 0)), "That tool changes nothing there"),
    ],
)
def test_input_that_does_nothing_gets_a_word(page, port, puzzle, deed, words):
    visit(page, port, puzzle)
    deed(page)
    expect(said(page)).to_contain_text(words)


def test_a_graph_is_coloured_by_mouse_keys_and_touch(page, port):
    visit(page, port, "colouring")
    type_in(page, "A B/B C/C A/C D")
    page.mouse.click(*point(page, "D"))
    press(page, "2")
    touch(page, point(page, "C"))
    expect(page.locator(".spoken")).to_have_text("C")
    keys(page, "2")
    expect(said(page)).to_have_text("C is next to D, which has colour 2")
    keys(page, "1", "0", "ArrowRight", "1")
    assert history(page) == ["D = 2", "C = 1", "C = 0", "B = 1"]
    press(page, "Hint")
    expect(page.locator(".note")).to_have_text("Hint: A = 2")
    assert Colouring.parse(saved(page)).nodes == [*"ABCD"]
    keys(page, "ArrowUp", "2")
    expect(page.locator(".status")).to_have_text("Solved")
    assert "colour 2: A, D" in saved(page, "Save answer")


def test_a_tour_is_changed_by_hand_solved_read_and_saved(page, port):
    visit(page, port, "salesman")
    type_in(page, SQUARE)
    page.mouse.click(*point(page, "A"))
    touch(page, point(page, "C"))
    expect(page.locator(".play .answer pre")).to_have_text("A → C → B → D → A")
    keys(page, "a", "c")
    expect(said(page)).to_have_text("A and C are joined already")
    keys(page, "ArrowUp", "Enter", "ArrowRight", "ArrowUp", "Enter")
    made(page, 2)
    assert verdict(page) == "Best value 14"
    tour = page.locator(".answers pre").inner_text()
    again = Salesman.parse(saved(page))
    assert again.render(again.initial()) == tour
    press(page, "Put it on the board")
    expect(figure(page, "value")).to_have_text("14")
    expect(page.locator(".play .answer pre")).to_have_text(tour)


def test_close_cities_keep_their_names(page, port):
    visit(page, port, "salesman")
    type_in(page, "Ely 0 0/Bath 9 0/York 0 9/Hull 9 9/Milton Keynes 900 900/Leeds 900 0")
    assert len(boxes(page, ".play .sketch text")) == 6


def test_a_blank_maze_has_the_size_that_was_set(page, port):
    visit(page, port, "maze")
    enter(page, "Rows", "3")
    press(page, "Blank")
    enter(page, "Columns", "4")
    assert maze(page) == "@.../..../...G"
    press(page, "New puzzle")
    settle(page)
    assert "#" in maze(page)


def test_a_large_maze_is_a_raster_that_can_be_walked_and_painted(page, port):
    def darkness():
        pixel = "(canvas) => canvas.getContext('2d').getImageData(150, 15, 1, 1).data[3]"
        return page.locator(".play canvas").evaluate(pixel)

    visit(page, port, "maze")
    press(page, "Blank")
    enter(page, "Columns", "301")
    page.locator("h1").click()
    keys(page, "ArrowDown")
    expect(page.locator(".play .agent")).to_have_attribute("data-place", "1,0")
    assert darkness() == 0
    drag(page, "Wall", (15, 150))
    assert darkness() == 255


def test_coordinates_can_be_read_on_a_small_board(page, port):
    page.set_viewport_size(PHONE)
    visit(page, port, "maze")
    enter(page, "Seed", "1")
    enter(page, "Compare with", "greedy")
    press(page, "Solve")
    page.wait_for_function(
        """() => { const axes = document.querySelector(".pane .axes");
            return axes?.getAttribute("font-size") * axes?.getScreenCTM().a >= 10; }"""
    )
    assert not any(overlap(*two) for two in combinations(boxes(page, ".pane .axes text"), 2))


def test_no_node_of_a_graph_hides_another(page, port, serving, tmp_path):
    visit(page, port, "graph")
    long = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    type_in(page, f"S {long} 1/{long} G 2/S A 1/A G 5")
    expect(page.locator(".play .vertex title")).to_have_text(long)
    assert not any(overlap(*two) for two in combinations(boxes(page, ".play .face"), 2))
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (tmp_path / "jugs.py").write_text(readme.split("```python\n")[1].split("```")[0])
    visit(page, serving(str(tmp_path / "jugs.py")))
    faces = boxes(page, ".play .face")
    assert len(faces) > 12 and not any(overlap(*two) for two in combinations(faces, 2))
