"""A link that was copied from the release's page shows the same position on this one."""

import json
import re
import subprocess
import sys
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from tests.conftest import ROOT
from tests.release.conftest import importing_from
from tests.web.conftest import browser, page  # noqa: F401
from tests.web.driving import history, visit

pytestmark = pytest.mark.slow

LINKS = [
    (
        "maze",
        {
            "source": {"text": "S...\n...G"},
            "edits": [["wall", 0, 2], {"neighbours": "8"}],
            "moves": ["down", "right"],
            "first": {"strategy": "greedy"},
        },
    ),
    ("maze", {"source": {"file": b64encode(b"S.G").decode(), "name": "a.txt"}, "moves": [0]}),
    ("sliding-puzzle", {"source": {"text": "413/726/580"}, "moves": ["left", "up"]}),
    ("sliding-puzzle", {"source": {"seed": 7}, "options": {"rows": "2", "columns": "3"}}),
    ("gomoku", {"options": {"size": "9"}, "moves": ["e5", "d4"]}),
    ("connect-four", {"moves": ["4", "5"]}),
    ("tic-tac-toe", {"moves": ["(1, 1)", "(0, 0)"]}),
    ("queens", {"options": {"size": "5"}, "moves": ["2"]}),
    ("graph", {"edits": [{"start": "A"}], "moves": [0]}),
]


@contextmanager
def served_from(source):
    """The port of `searchkit serve`, run on the source in that folder."""
    command = [sys.executable, "-m", "searchkit", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **importing_from(source)) as server:
        try:
            yield re.search(r"http://127.0.0.1:(\d+)/", server.stdout.readline())[1]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def ports(release):
    with served_from(release) as old, served_from(ROOT) as new:
        yield old, new


def shown(tab, port, link):
    """The number of moves made, the pieces on the board, and the strategy that is chosen."""
    visit(tab, port, link)
    assert not tab.get_by_role("alert").is_visible()
    pieces = tab.locator(".play .scene .board .piece").evaluate_all(
        "(pieces) => pieces.map((piece) => [piece.dataset.place, piece.textContent])"
    )
    strategy = tab.get_by_label("Strategy", exact=True).first.input_value()
    return len(history(tab)), sorted(pieces), strategy


@pytest.mark.parametrize(("puzzle", "parts"), LINKS)
def test_a_link_opens(page, ports, puzzle, parts):  # noqa: F811
    link = f"{puzzle}?{urlencode({key: json.dumps(part) for key, part in parts.items()})}"
    old, new = (shown(page, port, link) for port in ports)
    assert old[0] == len(parts.get("moves", ()))
    assert new == old
