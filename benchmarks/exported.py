"""What a visitor downloads from an exported site, and how long they wait for their first move.

    npm install --no-package-lock
    python -m benchmarks.exported [--browser PATH] [PUZZLE ...]

The site is served from this machine, so the times leave out the network.
"""

import argparse
import gzip
import shutil
import statistics
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from searchkit.web.export import export

PYODIDE = Path(__file__).parent.parent / "node_modules" / "pyodide"
VISITS = 3


class Host(SimpleHTTPRequestHandler):
    """Notes the files that it is asked for."""

    asked: set[Path] = set()  # noqa: RUF012

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        self.asked.add(path / "index.html" if path.is_dir() else path)
        super().do_GET()

    def log_message(self, *_: object) -> None:
        pass


def visit(browser: Browser, address: str) -> tuple[float, float]:
    """The seconds to the first move, and to the first search's answer, with an empty cache."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        began = time.perf_counter()
        page.goto(address)
        page.locator(".play .scene .board").wait_for()
        for key in ("ArrowDown", "ArrowUp", "Enter"):  # One of them moves in any of the puzzles.
            page.keyboard.press(key)
        page.locator(".history li").first.wait_for()
        moved = time.perf_counter() - began
        page.wait_for_function("() => document.getElementById('stage').ariaBusy === 'false'")
        page.get_by_role("button", name="Watch it search").click()
        page.get_by_label("Step", exact=True).wait_for()
        return moved, time.perf_counter() - began


def report(browser: Browser, puzzle: str, folder: Path) -> None:
    export(puzzle, folder, pyodide=PYODIDE)
    Host.asked.clear()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(folder))) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        times = [visit(browser, f"http://127.0.0.1:{host.server_port}/") for _ in range(VISITS)]
        host.shutdown()
    moved, searched = map(statistics.median, zip(*times, strict=True))
    print(f"{puzzle}: first move after {moved:.1f} s, first search after {searched:.1f} s")
    ours = {path for path in Host.asked if path.parent.name not in ("pyodide", "ace")}
    for name, paths in (("download", Host.asked), ("without Pyodide and Ace", ours)):
        files = [path.read_bytes() for path in paths]
        plain, packed = sum(map(len, files)), sum(len(gzip.compress(file)) for file in files)
        print(f"  {name}: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", default=["sliding-puzzle", "maze", "gomoku"])
    parser.add_argument("--browser", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=arguments.browser, args=quiet)
        for puzzle in arguments.puzzles:
            report(browser, puzzle, Path(folder))


if __name__ == "__main__":
    main()
