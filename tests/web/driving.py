"""What a person does on the page, and what they see there."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def visit(page, port, name=""):
    page.goto(f"http://127.0.0.1:{port}/#{name}")
    expect(page.locator(".play .scene .board")).to_be_visible()
    settle(page)


def settle(page):
    """Wait until the page has nothing left to ask of the server."""
    page.evaluate("new Promise((done) => setTimeout(done))")
    page.wait_for_function("() => document.getElementById('stage').ariaBusy === 'false'")


def reload(page):
    page.reload()
    expect(page.locator(".play .scene .board")).to_be_visible()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.get_by_label(name, exact=True).filter(visible=True).first


def enter(page, name, text):
    """Set a field, of whatever kind."""
    control = field(page, name)
    if control.evaluate("(control) => control.matches('select')"):
        control.select_option(text)
    else:
        control.fill(text)
        control.press("Enter")
    settle(page)


def values(page, *names):
    return [field(page, name).input_value() for name in names]


def open_input(page):
    if not page.locator("details").evaluate("(details) => details.open"):
        page.locator("summary").click()


def type_in(page, text):
    open_input(page)
    field(page, "Start from").fill(text)
    press(page, "Use this")
    settle(page)


def load(page, data):
    file = {"name": "input.txt", "mimeType": "text/plain", "buffer": data.encode()}
    page.locator("input[type=file]").set_input_files(file)
    settle(page)


def saved(page, button="Save"):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text(encoding="utf-8")


def spot(page, row, column):
    """Where a cell of the board is in the window.

    The board is found and measured in one call, since the page may draw a new one between two.
    """
    return page.wait_for_function(
        """([row, column]) => {
            const board = document.querySelector(".play .scene .board svg");
            if (!board) return null;
            board.scrollIntoView({ block: "nearest" });
            const centre = new DOMPoint((column + 0.5) * 40, (row + 0.5) * 40);
            const { x, y } = centre.matrixTransform(board.getScreenCTM());
            return [x, y];
        }""",
        arg=[row, column],
    ).json_value()


def click(page, *cells):
    for cell in cells:
        page.mouse.click(*spot(page, *cell))
        settle(page)


def point(page, name):
    """Where the point of a sketch with that name is, if the name is on its disc."""
    settle(page)  # A move that is on its way would replace the sketch.
    return page.wait_for_function(
        """(name) => {
            const texts = [...document.querySelectorAll(".play .sketch text")];
            const text = texts.find((text) => text.textContent === name);
            if (!text) return null;
            text.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = text.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        arg=name,
    ).json_value()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
    settle(page)


def touch(page, *path):
    """Put a finger down on the first of some points in the window, and lift it at the last."""
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for number, (x, y) in enumerate(path):
        kind = "touchMove" if number else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def said(page):
    """What the page says under the board of a person's input."""
    return page.locator(".said")


def drag(page, brush, first, *rest):
    press(page, brush)
    page.mouse.move(*spot(page, *first))
    page.mouse.down()
    for cell in rest:
        page.mouse.move(*spot(page, *cell), steps=4)
        settle(page)
    page.mouse.up()
    settle(page)


def tiles(board):
    """The texts on a board, in reading order, with 0 for the gap."""
    return board.evaluate(
        """(board) => [...board.querySelectorAll(".piece")]
            .sort((a, b) => a.dataset.place.localeCompare(b.dataset.place))
            .map((piece) => piece.textContent || 0).join("")"""
    )


def tray(page):
    return tiles(page.locator(".play .scene .board"))


def maze(page):
    """The board as rows of text, with @ for the agent, which hides any mark under it."""
    return page.locator(".play .scene .board svg").evaluate(
        """(board) => {
            const { width, height } = board.querySelector(".backing").getBBox();
            const cells = (length) => [...Array(Math.floor(length / 40)).keys()];
            const marks = { start: "S", goal: "G", agent: "@" };
            const draw = (r, c) => {
                const piece = board.querySelector(`.piece[data-place="${r},${c}"]`);
                const centre = new DOMPoint(c * 40 + 20, r * 40 + 20);
                if (piece) return marks[piece.classList[1]];
                return board.querySelector("path.wall").isPointInFill(centre) ? "#" : ".";
            };
            return cells(height).map((r) => cells(width).map((c) => draw(r, c)).join("")).join("/");
        }"""
    )


def figure(page, name):
    return page.locator(f'[data-name="{name}"] dd').filter(visible=True)


def history(page):
    return page.locator(".history li").all_text_contents()


def made(page, moves):
    expect(page.locator(".history li")).to_have_count(moves)


def verdict(page, button="Solve"):
    press(page, button)
    settle(page)
    return page.locator(".verdict").inner_text()


def refusal(page):
    """The error that is shown. The browser logs the server's refusal, as it should."""
    expect(page.get_by_role("alert")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]
    return page.get_by_role("alert").inner_text()
