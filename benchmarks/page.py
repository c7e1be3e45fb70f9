"""How long the page freezes at the largest sizes, and whether a long game of 2048 slows it.

Run `python -m benchmarks.page`, with Chromium on PATH. It exits with 1 if a target is missed.
A freeze is a frame during which the page answers nothing, as Chromium reports it.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from playwright.sync_api import FilePayload, Page, sync_playwright

from problems.twenty48 import Twenty48
from searchkit import Expectimax, solve

LONGEST_FREEZE = 0.3
MOST_SLOWING = 1.5
"""Of move 900 over move 10, which leaves room for noise."""

RING = "\n".join(f"n{node} n{(node + 1) % 5000}" for node in range(5000))
LARGEST = {
    "maze": {"Rows": "2001", "Columns": "2001"},
    "sliding-puzzle": {"Rows": "20"},
    "sudoku": {"file": "\n".join([" ".join("." * 16)] * 16)},
    "magic-square": {"Order": "30"},
    "queens": {"Size": "60"},
    "graph": {"file": RING},
    "colouring": {"file": RING},
    "salesman": {"Cities": "5000"},
    "gomoku": {"Size": "20"},
}

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_WATCH_FRAMES = """
window.longest = 0;
new PerformanceObserver((frames) => {
  for (const { duration } of frames.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "long-animation-frame" });
"""
_TIME_MOVES = """
window.seconds = [];
addEventListener("keydown", ({ timeStamp }) => {
  const stage = document.getElementById("stage");
  const note = () => seconds.push((performance.now() - timeStamp) / 1000);
  const observer = new MutationObserver(() => {
    if (stage.ariaBusy === "true") return;
    observer.disconnect();
    stage.getBoundingClientRect();  // Laying the page out is part of the move.
    note();
  });
  observer.observe(stage, { attributeFilter: ["aria-busy"] });
}, true);
"""


@contextmanager
def server() -> Iterator[str]:
    command = [sys.executable, "-m", "searchkit", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield re.findall(r"http://\S+/", process.stdout.readline())[0]
        finally:
            process.terminate()


def settle(page: Page) -> None:
    page.evaluate("new Promise((done) => setTimeout(done))")
    page.wait_for_function("() => document.getElementById('stage').ariaBusy === 'false'", polling=5)


def steps(page: Page, fields: dict[str, str]) -> Iterator[tuple[str, Callable[[], object]]]:
    """What a person does with a puzzle, each under a name."""

    def press(name: str) -> Callable[[], object]:
        return page.get_by_role("button", name=name, exact=True).click

    def set_fields() -> None:
        for name, text in (fields | {"Time limit (s)": "3"}).items():
            if name == "file":
                file: FilePayload = {
                    "name": "in.txt",
                    "mimeType": "text/plain",
                    "buffer": text.encode(),
                }
                page.locator("input[type=file]").set_input_files(file)
            else:
                page.get_by_label(name, exact=True).filter(visible=True).first.fill(text)
            page.locator("h1").click()
            settle(page)

    yield "set the size", set_fields
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        yield key, partial(page.keyboard.press, key)
    yield "click", page.locator(".play .scene .board").click
    if page.get_by_role("button", name="Wall", exact=True).is_visible():
        yield "Floor", press("Floor")
        yield "paint", page.locator(".play .scene .board").click
    for search in ("Watch it search", "Solve", "All solutions"):
        if page.get_by_role("button", name=search).is_visible():
            yield search, press(search)
            if page.locator(".transport").is_visible():
                yield f"{search}: Last", press("Last")
    yield "reload", page.reload


def longest_freeze(page: Page, fields: dict[str, str]) -> tuple[float, str]:
    freezes = []
    for name, step in steps(page, fields):
        step()
        settle(page)
        page.wait_for_timeout(1000)  # A replay plays on, and a frame is reported after its end.
        freezes.append((page.evaluate("[longest, (longest = 0)][0]") / 1000, name))
    return max(freezes)


def move_times(page: Page) -> tuple[float, float]:
    """The median seconds of the 20 moves around move 10 of 2048, and of those around move 900."""
    page.evaluate(_TIME_MOVES)
    while (made := page.evaluate("seconds.length")) < 910:
        tiles = [[0] * 4 for _ in range(4)]
        read = "(tiles) => tiles.map((tile) => [tile.dataset.place, tile.textContent])"
        for place, text in page.locator(".play .scene .tile").evaluate_all(read):
            tiles[int(place[0])][int(place[2])] = int(text)
        if (game := Twenty48(tiles)).is_over(game.initial()):
            sys.exit(f"the game was lost after {made} moves: run this again")
        move = solve(game, Expectimax(depth=5)).move
        page.keyboard.press(f"Arrow{str(move).title()}")
        page.wait_for_function(f"() => seconds.length > {made}", polling=5)
    seconds = page.evaluate("seconds")
    return median(seconds[:20]), median(seconds[-20:])


def main(names: list[str]) -> int:
    missed = False
    with server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        for name in names or [*LARGEST, "2048"]:
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.set_default_timeout(300_000)
            page.add_init_script(_WATCH_FRAMES)
            page.goto(f"{address}#{name}")
            settle(page)
            if name == "2048":
                early, late = move_times(page)
                print(f"{name:15} move 10 takes {early:.3f} s, and move 900 {late:.3f} s")
                missed |= late > MOST_SLOWING * early
            else:
                seconds, step = longest_freeze(page, LARGEST[name])
                print(f"{name:15} the longest freeze is {seconds:.2f} s, at: {step}", flush=True)
                missed |= seconds > LONGEST_FREEZE
            page.close()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
