"""Whatever a person does, the fields, the board and the answer describe one puzzle.

No option changes unless the person changed it, or the page says so.
"""

from dataclasses import replace
from random import Random

import pytest

from problems.gomoku import Gomoku
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import solve
from searchkit.visual.families import presenter_for
from tests.web.driving import (
    click,
    drag,
    enter,
    field,
    figure,
    history,
    keys,
    load,
    maze,
    press,
    refusal,
    reload,
    settle,
    tiles,
    tray,
    type_in,
    values,
    verdict,
    visit,
)

pytestmark = pytest.mark.slow

TURNS = 40

# The page puts off writing its address after 50 writes in ten seconds, and no person is so quick.
# This clock runs ahead at each write, so that every change is an entry of the history at once.
UNHURRIED = """
{
  let ahead = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + ahead;
  for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (...given) => ((ahead += 250), write(...given));
  }
}
"""


class Person:
    """Sets fields with real keys, and remembers what they set until the page says otherwise."""

    def __init__(self, page):
        self.page, self.set = page, {}

    def enter(self, name, text):
        control = field(self.page, name)
        if control.evaluate("(control) => control.matches('select')"):
            control.select_option(text)
        else:
            control.click()
            keys(self.page, "Control+a", *text, "Enter")
        settle(self.page)
        if not self.page.get_by_role("alert").is_visible():
            self.set = self.set | {name: text}

    def drag(self, brush, *cells):
        drag(self.page, brush, *cells)
        self.accept(brush)

    def accept(self, *names):
        """They have changed these in another way, or have been told that they changed."""
        self.set = {name: text for name, text in self.set.items() if name not in names}

    def check(self):
        told = self.page.locator("#warnings").text_content()
        self.accept(*(name for name in self.set if f"“{name}”" in told))
        assert values(self.page, *self.set) == list(self.set.values())


def headline(result):
    return presenter_for(result).headline(result)


class Mazes:
    name = "maze"

    def begin(self, page):
        type_in(page, "S..../.#.../...#./....G")

    def act(self, page, person, dice):
        def cell():
            return dice.randrange(4), dice.randrange(5)

        def walk():
            press(page, "Move")
            page.keyboard.press(dice.choice(["ArrowRight", "ArrowDown"]))

        dice.choice(
            [
                *[walk] * 3,
                lambda: drag(page, dice.choice(["Wall", "Floor"]), cell(), cell()),
                lambda: person.drag(dice.choice(["Start", "Goal"]), cell(), cell()),
                lambda: person.enter(dice.choice(["Start", "Goal"]), "{},{}".format(*cell())),
                lambda: person.enter("Neighbours", dice.choice("48")),
                lambda: person.enter("Rows", dice.choice(["5", "7", "0"])),
                lambda: press(page, "New puzzle") if "Rows" in person.set else None,
                lambda: load(page, dice.choice(["...../.###./...../.....", "S?G"])),
            ]
        )()

    def seen(self, page):
        return maze(page), history(page), values(page, "Start", "Goal", "Neighbours", "Seed")

    def check(self, page):
        board, moves, (start, goal, neighbours, _) = self.seen(page)
        cells = {(r, c): x for r, row in enumerate(board.split("/")) for c, x in enumerate(row)}
        start, goal = (tuple(map(int, text.split(","))) for text in (start, goal))
        (here,) = [place for place, mark in cells.items() if mark == "@"]
        assert cells[start] in ("S@G" if moves else "@") and cells[goal] in "G@"
        walls = [[int(mark == "#") for mark in row] for row in board.split("/")]
        puzzle = Maze(walls, here, goal, wall=1, floor=0, neighbours=int(neighbours))
        assert verdict(page) == headline(solve(puzzle, engine="python"))


class Trays:
    name = "sliding-puzzle"

    def begin(self, page):
        enter(page, "Rows", "2")
        enter(page, "Seed", "1")
        enter(page, "Columns", "3")

    def act(self, page, person, dice):
        def board():
            return "{}{}{}/{}{}{}".format(*dice.sample(range(6), 6))

        dice.choice(
            [
                *[lambda: click(page, (dice.randrange(2), dice.randrange(2)))] * 4,
                lambda: person.enter("Goal", dice.choice([board(), board(), "11/11"])),
                lambda: person.enter("Heuristic", dice.choice(["misplaced", "linear-conflict"])),
                lambda: press(page, "New puzzle"),
                lambda: type_in(page, dice.choice([board(), board(), "12/3x9"])),
            ]
        )()

    def seen(self, page):
        return tray(page), history(page), values(page, "Goal", "Heuristic", "Seed")

    def check(self, page):
        board, _, (goal, heuristic, _) = self.seen(page)
        assert tiles(page.locator(".goal-picture .board")) == goal.replace("/", "")
        puzzle = SlidingPuzzle(board, goal, columns=goal.index("/"), heuristic=heuristic)
        assert figure(page, "h").inner_text() == str(puzzle.heuristic(puzzle.initial()))
        result = solve(puzzle, engine="python")
        assert verdict(page) == headline(result)
        assert f"{result.stats.expanded:,} expanded" in page.locator(".work").inner_text().split(
            " · "
        )


class Games:
    name = "gomoku"

    def begin(self, page):
        enter(page, "Play against", "person")
        enter(page, "Depth", "1")
        enter(page, "Size", "7")

    def act(self, page, person, dice):
        records = ["7x7 exactly-five\na1 a3 b1 b3 c1 c3 e1 e3 f1 g7", "6x6\nc3 d4", "a1 a1"]
        return dice.choice(
            [
                *[lambda: click(page, (dice.randrange(5), dice.randrange(5)))] * 5,
                lambda: person.enter("Size", dice.choice(["5", "6", "8", "99"])),
                lambda: person.enter("Rule", dice.choice(["freestyle", "exactly-five"])),
                lambda: load(page, dice.choice(records)) or "whole",
                lambda: press(page, "New game"),
            ]
        )()

    def seen(self, page):
        stones = page.locator(".play .scene .piece").evaluate_all(
            "(pieces) => pieces.map((piece) => `${piece.dataset.place} ${piece.classList[1]}`)"
        )
        return sorted(stones), history(page), values(page, "Size", "Rule", "Depth")

    def check(self, page):
        stones, moves, (size, rule, depth) = self.seen(page)
        game = Gomoku.parse(f"{size or 15}x{size or 15} {rule}\n{' '.join(moves)}")
        colours = ["black", "white"] * len(moves)
        assert stones == sorted(
            f"{r},{c} {x}" for (r, c), x in zip(game.played, colours, strict=False)
        )
        result = solve(game, replace(game.default_strategy(), depth=int(depth)), engine="python")
        assert verdict(page, "Watch it search") == headline(result)


@pytest.mark.parametrize("kind", [Mazes(), Trays(), Games()], ids=lambda kind: kind.name)
def test_the_fields_the_board_and_the_answer_agree(page, port, kind):
    dice = Random(1)
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(UNHURRIED)
    visit(page, port, kind.name)
    kind.begin(page)
    person = Person(page)
    undone = []  # What was seen and set before each change, which Undo leads to in turn.
    for _ in range(TURNS):
        before, address = (kind.seen(page), person.set), page.url
        deed = dice.choice(["act"] * 7 + ["undo", "ctrl-z", "ctrl-z", "reload"])
        if deed == "reload":
            reload(page)
            assert kind.seen(page) == before[0]
        elif deed in ("undo", "ctrl-z") and undone:
            if deed == "undo":
                press(page, "Undo")
            else:
                keys(page, "Control+z")
            page.locator("h1").click()  # A field that the browser had changed would be handed in.
            settle(page)
            expected, person.set = undone.pop()
            assert kind.seen(page) == expected
        else:
            came = kind.act(page, person, dice)
            settle(page)
            if page.get_by_role("alert").is_visible():
                refusal(page)
                press(page, "Discard")
                assert kind.seen(page) == before[0]
            elif came == "whole":  # Undo takes a record apart move by move.
                undone = []
            elif page.url != address:
                undone.append(before)
        person.check()
        after = kind.seen(page), page.url
        if after[1] != address and dice.random() < 0.25:
            travel(page, page.go_back, address)
            assert kind.seen(page) == before[0]
            travel(page, page.go_forward, after[1])
        kind.check(page)
        travel(page, page.go_back, after[1])
        assert kind.seen(page) == after[0]


def travel(page, go, address):
    go()
    page.wait_for_url(address)
    settle(page)
