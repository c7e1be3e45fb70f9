import os
import shutil
import threading
from contextlib import ExitStack

import pytest

from searchkit.web.handlers import Offer
from searchkit.web.server import create_server, listen
from searchkit.web.task import Limits

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def serving():
    """A function that starts a server on a free port of loopback, and returns the port."""
    with ExitStack() as servers:

        def start(spec=None, strategies=(), **limits):
            made = create_server(Offer(spec, strategies), "127.0.0.1", Limits(**limits))
            server = servers.enter_context(made)
            listener = servers.enter_context(listen("127.0.0.1", 0))
            thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
            thread.start()
            servers.callback(thread.join, 30)
            servers.callback(setattr, server, "should_exit", True)
            return listener.getsockname()[1]

        yield start


@pytest.fixture(scope="module")
def port(serving):
    """The port of a server with every registered puzzle."""
    return serving()


def program(names, advice):
    """The path of the first of `names` that is installed."""
    without = pytest.fail if os.environ.get("SEARCHKIT_REQUIRE_BROWSER") == "1" else pytest.skip
    return next(filter(None, map(shutil.which, names)), None) or without(advice)


@pytest.fixture(scope="module")
def browser():
    names = [
        os.environ.get("SEARCHKIT_BROWSER", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    advice = "the browser tests need Chromium on PATH, or its path in SEARCHKIT_BROWSER"
    path = program(names, advice)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab that must end with nothing in `page.errors`, and must ask no other host."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.errors, addresses = [], []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(error.stack))
    page.on("request", lambda request: addresses.append(request.url))
    yield page
    context.close()
    assert page.errors == []
    assert all(url.startswith(("http://127.0.0.1:", "file:", "data:")) for url in addresses)
