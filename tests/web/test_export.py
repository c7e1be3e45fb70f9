"""An exported site, from a plain file server with no other network."""

import json
import os
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from searchkit.cli import main
from searchkit.web.export import EDITOR, PYODIDE
from tests.conftest import ROOT
from tests.web.driving import (
    click,
    enter,
    expect,
    field,
    history,
    load,
    made,
    press,
    refusal,
    settle,
    tray,
    verdict,
)
from tests.web.test_apart import (
    NOT_ON_WINDOWS,
    OWN_STRATEGY,
    RULES,
    SPINNING,
    YIELDING,
    method,
    save,
)

MODULES = ROOT / "node_modules"
LOCAL = "--pyodide", str(MODULES / "pyodide")


def export(*words):
    return main(["export", *map(str, words)])


def settings(folder):
    return json.loads((folder / "site.js").read_text().partition("default ")[2].rstrip(";\n"))


def test_by_default_it_loads_pinned_components_and_says_so(tmp_path, capsys):
    assert export("maze", "--to", tmp_path) == 0
    said, site = capsys.readouterr().out, settings(tmp_path)
    assert (site["pyodide"], site["editor"]) == (PYODIDE.address, EDITOR.address)
    assert PYODIDE.address in said and EDITOR.address in said
    assert next(iter(site["files"])) == "problems/maze/rules.py"
    assert export("gomoku", "--to", tmp_path) == 0
    assert settings(tmp_path)["specs"] == ["gomoku"]


@pytest.mark.parametrize("component", [PYODIDE, EDITOR], ids=["pyodide", "editor"])
def test_the_tests_use_the_versions_that_are_pinned(component):
    name, version = component.package.split("@")
    assert json.loads((ROOT / "package.json").read_text())["devDependencies"][name] == version
    assert f"{version}/" in component.address


def test_it_takes_the_neighbours_that_are_imported_and_nothing_else(tmp_path, capsys):
    for name in ("used", "private"):
        (tmp_path / f"{name}.py").write_text("")
    file = save(tmp_path / "count.py", method("describe(self)", "import used, numpy"))
    assert export(file, "--to", site := tmp_path / "site") == 0
    assert list(settings(site)["files"]) == ["own-1/count.py", "own-1/used.py"]
    assert not any("private" in name for name in zipfile.ZipFile(site / "python.zip").namelist())
    assert tmp_path.name not in (site / "site.js").read_text()
    said = capsys.readouterr()
    assert "can read count.py, used.py" in said.out and "does not hold numpy." in said.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mazes --to new", "did you mean maze"),
        ("maze --to .", "has other files"),
        ("maze --to index.html", "is a file"),
        ("maze --to index.html/new", "cannot write"),
        ("maze --to new --pyodide .", "npm install pyodide@"),
        ("maze --to new --editor .", "npm install ace-builds@"),
        ("maze --to new --strategy absent.py", "no file absent.py"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(
    tmp_path, monkeypatch, capsys, words, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    assert export(*words.split()) == 2
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.html": "mine"}


@NOT_ON_WINDOWS
def test_the_archive_holds_all_that_the_handlers_import(tmp_path):
    script = """if True:
        import sys; sys.path.append(".")
        from searchkit.web.browser import Browser
        browser = Browser(["queens"], "Queens", [], lambda line: print(line, end=""), lambda: 0)
        for route in ("contents", "position", "record", "advice", "search"):
            browser.answer(route, '{"puzzle": "queens", "file": "NQ=="}')
    """
    assert export("queens", "--to", tmp_path) == 0
    zipfile.ZipFile(tmp_path / "python.zip").extractall(tmp_path / "python")
    alone = [sys.executable, "-I", "-S", "-c", script]
    done = subprocess.run(alone, cwd=tmp_path / "python", capture_output=True, text=True)
    assert done.stderr == ""
    assert json.loads(done.stdout.splitlines()[-1])["answer"]["result"]["status"] == "solved"


class PlainHost(SimpleHTTPRequestHandler):
    """Like many hosts, it does not know a .mjs file."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".mjs") else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture
def hosted(tmp_path):
    """A function that exports a puzzle to a folder below the host's root, and gives its address."""
    if not all((MODULES / name).is_dir() for name in ("pyodide", "ace-builds")):
        without = pytest.fail if os.environ.get("SEARCHKIT_REQUIRE_BROWSER") == "1" else pytest.skip
        without("an exported page needs Pyodide and Ace: npm install --no-package-lock")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=tmp_path)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()

        def put(puzzle, *more):
            assert export(puzzle, "--to", tmp_path / "course" / "week", *LOCAL, *more) == 0
            return f"http://127.0.0.1:{host.server_port}/course/week/"

        yield put
        host.shutdown()


def arrive(page, address=None):
    if address:
        page.goto(address)
    page.locator(".play .scene .board, #fault").filter(visible=True).first.wait_for()
    assert page.locator("#fault > span").text_content() == ""
    settle(page)


def write(page, text):
    page.locator(".ace_content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def run(page, button="Run"):
    with page.expect_event("load"):
        press(page, button)


@pytest.mark.slow
def test_a_sliding_puzzle_is_played_solved_and_compared(page, hosted):
    arrive(page, hosted("sliding-puzzle"))
    load(page, "123/456/078")
    click(page, (2, 1))
    assert tray(page) == "123456708"
    assert verdict(page) == "Solved in 1 step, optimal"
    enter(page, "Compare with", "breadth-first")
    press(page, "Solve")
    expect(page.locator(".verdict")).to_have_text(["Solved in 1 step, optimal"] * 2)


@pytest.mark.slow
def test_a_maze_is_played_and_solved_and_its_own_rules_can_be_edited(page, hosted, tmp_path):
    arrive(page, hosted("maze", "--strategy", save(tmp_path / "mine.py", OWN_STRATEGY)))
    assert "One By One (yours)" in field(page, "Strategy").locator("option").all_inner_texts()
    assert verdict(page) == "Solved in 20 steps, optimal"
    press(page, "Board")
    page.keyboard.press("ArrowDown")
    made(page, 1)
    rules = (ROOT / "problems/maze/rules.py").read_text(encoding="utf-8")
    write(page, f"{rules}\n    def is_goal(self, place): return place == (1, 5)\n")
    run(page)
    arrive(page)
    # The heuristic still aims at the old goal, so the answer is not called optimal.
    assert (len(history(page)), verdict(page)) == (1, "Solved in 2 steps")


@pytest.mark.slow
def test_gomoku_is_played_against_the_computer_and_searched(page, hosted):
    arrive(page, hosted("gomoku"))
    click(page, (7, 7))
    made(page, 2)
    press(page, "Watch it search")
    expect(field(page, "Step")).to_be_visible()


@pytest.mark.slow
def test_an_edit_changes_the_answer_and_an_error_has_its_line(page, hosted, tmp_path):
    arrive(page, hosted(save(tmp_path / "count.py") + ":Count"))
    expect(page.locator(".ace_content")).to_contain_text("class Count(Problem):")
    press(page, "move 2")
    assert verdict(page) == "Solved in 2 steps, optimal"
    for slip, line in ((YIELDING, "line 9: while True: yield"), ("(", "line 8")):
        write(page, RULES + slip)
        run(page)
        assert f"count.py, {line}" in refusal(page)
    write(page, RULES.replace("== 6", "== 10"))
    with page.expect_event("load"):
        page.keyboard.press("Control+Enter")
    arrive(page)
    assert (history(page), verdict(page)) == (["move 2"], "Solved in 4 steps, optimal")


@pytest.mark.slow
def test_stop_ends_an_endless_loop(page, hosted, tmp_path):
    endless = OWN_STRATEGY.replace("path = []", "while True: pass")
    arrive(page, hosted(save(tmp_path / "count.py", endless)))
    enter(page, "Strategy", "One By One (yours)")
    press(page, "Solve")
    expect(page.locator("#busy")).to_contain_text("count.py, line 11: while True")
    ended = []
    for worker in page.workers:
        worker.on("close", lambda worker: ended.append(worker))
    press(page, "Stop")
    press(page, "move 2")
    enter(page, "Strategy", "breadth-first")
    assert verdict(page) == "Solved in 2 steps, optimal"
    assert len(ended) == 1

    write(page, RULES + SPINNING)
    run(page)
    expect(page.locator("#busy")).to_contain_text("count.py, line 9: while True")
    with page.workers[0].expect_event("close"):
        press(page, "Stop")
    expect(page.locator("#busy")).to_be_hidden()


@pytest.mark.slow
def test_code_in_a_link_is_shown_and_runs_only_when_the_person_says_so(page, hosted, tmp_path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    arrive(page, hosted(save(tmp_path / "count.py")))
    press(page, "move 2")
    made(page, 1)
    write(page, RULES + method("describe(self)", "return 'Changed by a friend'"))
    press(page, "Copy link with this code")
    expect(page.locator("#code")).to_contain_text("The link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    write(page, f"{RULES}# My own work")

    for arrival in (lambda: page.evaluate("(link) => { location = link }", link), page.reload):
        with page.expect_event("load"):
            arrival()
        arrive(page)
        expect(page.locator("#code")).to_contain_text("count.py, which has not been run")
        expect(page.locator(".ace_content")).to_contain_text("Changed by a friend")
        assert "friend" not in page.locator("#description").inner_text()
    press(page, "Discard the link's code")
    expect(page.locator(".ace_content")).to_contain_text("My own work")

    page.goto(link[:-9])
    expect(page.locator("#code")).to_contain_text("The code in the link is damaged")
    page.goto(link)
    run(page, "Run the link's code")
    expect(page.locator("#description")).to_have_text("Changed by a friend")
    assert history(page) == ["move 2"]


@pytest.mark.slow
def test_a_site_that_lacks_its_components_says_so_and_still_shows_the_code(page, hosted, tmp_path):
    address = hosted("maze")
    for name in ("pyodide/pyodide.js", "ace/ace.js"):
        (tmp_path / "course" / "week" / name).unlink()
    page.goto(address)
    assert "def actions" in page.get_by_label("Python source").input_value()
    assert "Python could not be loaded from pyodide/" in refusal(page)
