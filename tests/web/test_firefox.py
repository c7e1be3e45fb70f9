"""The main flows in a stock Firefox, which Mozilla's Marionette drives."""

import pytest

from tests.web.conftest import program

marionette = pytest.importorskip("marionette_driver")
By, Keys = marionette.By, marionette.keys.Keys

pytestmark = pytest.mark.slow

OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
"""Marionette turns off updates, telemetry and the like. With these, no name is even looked up."""


class Tab:
    """What a person does and sees. Each method waits for what it needs."""

    def __init__(self, driver):
        self.driver = driver

    def wait(self, condition, what):
        stale = marionette.errors.StaleElementException
        wait = marionette.Wait(self.driver, timeout=60, ignored_exceptions=stale)
        return wait.until(lambda _: condition(), message=str(what))

    def shown(self, query):
        by = By.XPATH if query.startswith("//") else By.CSS_SELECTOR
        return [each for each in self.driver.find_elements(by, query) if each.is_displayed()]

    def find(self, query):
        return self.wait(lambda: self.shown(query), query)[0]

    def expect(self, query, *texts):
        self.wait(lambda: tuple(each.text for each in self.shown(query)) == texts, (query, texts))

    def expect_count(self, query, count):
        self.wait(lambda: len(self.shown(query)) == count, (query, count))

    def settle(self):
        self.find('#stage[aria-busy="false"] .board')

    def press(self, name):
        self.find(
            f'//button[not(@disabled)][normalize-space()="{name}" or @aria-label="{name}"]'
        ).click()
        self.settle()

    def field(self, name):
        def named():
            return [
                each
                for each in self.shown("input, select, textarea")
                if each.computed_label == name
            ]

        return self.wait(named, name)[0]

    def choose(self, name, value):
        self.field(name).find_element(By.CSS_SELECTOR, f'option[value="{value}"]').click()
        self.settle()

    def start_from(self, text):
        if not self.shown("textarea"):
            self.find("summary").click()
        self.field("Start from").clear()
        self.field("Start from").send_keys(text)
        self.press("Use this")

    def click_piece(self, text):
        piece = self.find(f'//*[contains(@class, "piece")][normalize-space()="{text}"]')
        self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(
            piece
        ).perform()
        self.settle()

    def type(self, *keys):
        """Press `keys` together."""
        chord = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            chord.key_down(key)
        for key in reversed(keys):
            chord.key_up(key)
        chord.perform()
        self.settle()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = program(["firefox-esr", "firefox"], "these tests need Firefox on PATH")
    folder = str(tmp_path_factory.mktemp("firefox"))
    driver = marionette.marionette.Marionette(
        app="fxdesktop",
        bin=path,
        port=0,
        headless=True,
        prefs=OFFLINE | {"ui.prefersReducedMotion": 1},  # A click could miss a sliding tile.
        workspace=folder,
        gecko_log=folder,
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=1000)
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def visit(firefox, port):
    """A function that opens a puzzle. No script of the page may fail meanwhile."""

    def open_puzzle(name):
        firefox.navigate("about:blank")
        firefox.navigate(f"{origin}/#{name}")
        (tab := Tab(firefox)).settle()
        return tab

    origin = f"http://127.0.0.1:{port}"
    yield open_puzzle
    with firefox.using_context("chrome"):
        errors = firefox.execute_script(
            """const messages = Services.console.getMessageArray().map(({ message }) => message);
            Services.console.reset();
            return messages.filter((message) => message.includes("JavaScript Error"));"""
        )
    assert [error for error in errors if origin in error] == []


def test_moves_are_played_undone_and_kept_over_a_reload(visit):
    tab = visit("sliding-puzzle")
    tab.start_from("123/456/078")
    tab.click_piece("7")
    tab.expect_count(".history li", 1)
    tab.type(Keys.ARROW_LEFT)
    tab.expect(".status", "Solved in 2 moves")
    tab.press("Undo")
    tab.expect_count(".history li", 1)
    tab.driver.refresh()
    tab.settle()
    tab.expect_count(".history li", 1)
    tab.type(Keys.CONTROL, "z")
    tab.expect_count(".history li", 0)


def test_a_puzzle_is_solved(visit):
    tab = visit("sliding-puzzle")
    tab.start_from("413/726/580")
    tab.press("Solve")
    tab.expect(".verdict", "Solved in 8 steps, optimal")
    tab.press("Last")
    tab.expect('[data-name="g"] dd', "8")


def test_a_search_is_stepped_through(visit):
    tab = visit("graph")
    tab.press("Watch it search")
    tab.press("First")
    tab.expect(".caption", "Start")
    tab.press("Forward")
    tab.expect(".caption", "Expand the start")
    tab.type(Keys.ARROW_RIGHT)
    tab.expect(".caption", "Try: to A")
    tab.expect_count(".node", 2)
    tab.press("Last")
    tab.expect(".caption", "Solved in 5 steps, cost 8, optimal")


def test_two_searches_are_compared(visit):
    tab = visit("tic-tac-toe")
    tab.start_from("XO./.X./..O")
    tab.field("Depth").clear()
    tab.field("Depth").send_keys("3", Keys.ENTER)
    tab.choose("Compare with", "minimax")
    tab.press("Watch it search")
    tab.press("Last")
    tab.expect(".verdict", "Value 1 at depth 3", "Value 1 at depth 3")
    tab.expect(".effort b", "53 + 18", "85")
    left, right = (pane.rect for pane in tab.shown(".pane"))
    assert left["x"] + left["width"] <= right["x"] and left["y"] == right["y"]
    assert tab.find(".spared").rect["height"] > 20
