import base64
import http.client
import json
import mimetypes
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from searchkit import InputError, SearchError
from searchkit.web import serve
from searchkit.web.server import listen
from tests.samples import pictured

JSON = {"Content-Type": "application/json"}
ENDLESS = {"puzzle": "Endless", "strategy": "iterative-deepening"}


def send(port, route, body=None, headers=JSON):
    """An open connection, and the response as far as its headers."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    text = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", route, text, headers)
    return connection, connection.getresponse()


def ask(port, route, body=None, headers=JSON):
    """The status, and the last line of the answer."""
    connection, response = send(port, route, body, headers)
    with closing(connection):
        return response.status, json.loads(response.read().splitlines()[-1])


def searches():
    return sum(thread.name == "searchkit-search" for thread in threading.enumerate())


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()


def test_every_registered_puzzle_can_be_shown_and_moved(port):
    _, contents = ask(port, "/api/contents")
    assert {"maze", "gomoku"} <= {puzzle["name"] for puzzle in contents["puzzles"]}
    for puzzle in contents["puzzles"]:
        _, start = ask(port, "/api/position", {"puzzle": puzzle["name"]})
        _, later = ask(port, "/api/position", {"puzzle": puzzle["name"], "moves": [0]})
        assert len(later["history"]) == 1 + len(later["rolled"])
        assert later["history"][:1] == start["actions"][:1] or (
            puzzle["local"] and not start["actions"]
        )
        assert start["usual"] in start["strategies"]


@pytest.mark.parametrize(
    ("route", "kind"),
    [
        ("/app.js", "text/javascript"),
        ("/visual/static/theme.css", "text/css"),
        ("/index.html", "text/html"),
        ("/icon.svg", "image/svg+xml"),
    ],
)
def test_files_keep_their_types_whatever_the_registry_says(serving, route, kind):
    mimetypes.add_type("text/plain", route[route.index(".") :])
    connection, response = send(serving(), route)
    with closing(connection):
        assert response.headers.get_content_type() == kind


def test_a_search_starts_from_the_position_on_the_board(port):
    query = {"puzzle": "maze", "text": "S...G", "moves": [0]}
    _, line = ask(port, "/api/search", query)
    assert line["answer"]["result"]["headline"] == "Solved in 3 steps, optimal"


def test_edits_can_be_added_and_taken_back(port):
    def headline(*strokes):
        query = {"puzzle": "maze", "text": "S.G/...", "edits": strokes}
        return ask(port, "/api/advice", query)[1]["answer"]["headline"]

    assert headline(["wall", 0, 1]) == "Solved in 4 steps, optimal"
    assert headline(["wall", 0, 1], ["wall", 1, 1]) == "No solution"
    assert headline(["wall", 1, 1]) == "Solved in 2 steps, optimal"


def test_a_query_keeps_the_moves_that_are_legal(port):
    query = {"puzzle": "maze", "text": "S..G", "moves": ["right", "down", "right"]}
    assert ask(port, "/api/position", query)[1]["history"] == ["right"]
    for place in (9, -1):
        assert ask(port, "/api/position", query | {"moves": [place]})[1]["history"] == []


def test_edits_apply_in_their_order(port):
    edits = [["start", 1, 0], {"start": "0,1"}, ["wall", 1, 0], ["goal", 1, 1]]
    query = {"puzzle": "maze", "text": "S.G/...", "edits": edits}
    assert ask(port, "/api/record", query)[1] == {"text": ".S.\n#G.\n"}


def test_a_file_is_sent_as_its_bytes(port):
    file = base64.b64encode("S.G".encode("utf-16")).decode()
    _, line = ask(port, "/api/advice", {"puzzle": "maze", "file": file})
    assert (line["answer"]["move"], line["answer"]["status"]) == (0, "solved")


def test_no_request_opens_a_path_or_loads_code(port, tmp_path):
    maze, code, mark = tmp_path / "maze.txt", tmp_path / "code.py", tmp_path / "ran"
    maze.write_text("123/456/780")
    code.write_text(f"open({str(mark)!r}, 'w').close()")
    for query in (
        {"puzzle": "sliding-puzzle", "text": str(maze)},
        {"puzzle": f"{code}:Puzzle"},
        {"puzzle": "maze", "strategy": f"{code}:Strategy"},
    ):
        assert "error" in ask(port, "/api/search", query)[1]
    assert not mark.exists()
    assert ask(port, "/../server.py")[0] == 404


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{", "one JSON object"),
        ("[" * 100_000, "one JSON object"),
        ("[]", "one JSON object"),
        ({"puzzle": "nothing"}, "no puzzle 'nothing'"),
        ({"puzzle": 3}, "expected str, not 3 @ $.puzzle"),
        ({"puzzle": "maze", "moves": [0.5]}, "@ $.moves[0]"),
        ({"puzzle": "queens", "text": "many"}, "expected the number of queens"),
        ({"puzzle": "maze", "edits": [["wall", 1]]}, "not ['wall', 1] @ $.edits[0]"),
        ({"puzzle": "maze", "edits": [["wall", -1, 0]]}, "@ $.edits[0]"),
        ({"puzzle": "maze", "options": {"start": 3}}, "expected str, not 3 @ $.options"),
        ({"puzzle": "maze", "file": "é"}, "$.file"),
        ({"puzzle": "maze", "seconds": -1}, "seconds must be above 0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_with_its_cause(port, body, message):
    status, answer = ask(port, "/api/position", body)
    assert status == 400
    assert message in answer["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
        ({"Host": "[::1]:{port}"}, 200),
        ({"Host": "other.example:{port}"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_only_the_servers_own_page_is_answered(port, headers, status):
    sent = JSON | {name: value.format(port=port) for name, value in headers.items()}
    assert ask(port, "/api/position", {"puzzle": "maze"}, sent)[0] == status


def test_a_large_request_is_refused(serving):
    port = serving("maze", request_bytes=2**14)
    status, answer = ask(port, "/api/position", {"puzzle": "maze", "text": "." * 2**14})
    assert status == 413
    assert "larger than the limit" in answer["error"]


def test_a_search_is_held_to_the_time_and_memory_limits(serving):
    port = serving(f"{pictured.__file__}:Endless", search_seconds=0.3)
    assert ask(port, "/api/advice", ENDLESS)[1]["answer"]["headline"] == "Stopped: time limit"
    assert "0.3 seconds at most" in ask(port, "/api/advice", ENDLESS | {"seconds": 1})[1]["error"]
    port = serving(f"{pictured.__file__}:Endless", search_bytes=100_000)
    _, line = ask(port, "/api/advice", ENDLESS | {"strategy": "breadth-first"})
    assert line["answer"]["headline"] == "Stopped: memory limit"


@pytest.mark.slow
def test_twenty_clients_that_leave_do_not_stop_the_next(serving):
    port = serving(f"{pictured.__file__}:Endless", search_seconds=3600, wait_seconds=60)
    clients = [http.client.HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(20)]
    for client in clients:
        client.request("POST", "/api/search", json.dumps(ENDLESS), JSON)
    assert eventually(lambda: searches() == 4)
    for client in clients:
        client.close()
    _, line = ask(port, "/api/search", ENDLESS | {"seconds": 0.05})
    assert line["answer"]["result"]["headline"] == "Stopped: time limit"
    assert eventually(lambda: searches() == 0)


def test_a_busy_server_refuses_a_search_and_still_shows_positions(serving):
    port = serving(f"{pictured.__file__}:Endless", searches=1, wait_seconds=0.05)
    connection, response = send(port, "/api/search", ENDLESS)
    with closing(connection):
        assert "expanded" in json.loads(response.readline())["progress"]
        status, answer = ask(port, "/api/search", ENDLESS)
        assert status == 503
        assert "busy" in answer["error"]
        assert ask(port, "/api/position", ENDLESS)[0] == 200
    assert eventually(lambda: searches() == 0)


def test_a_fault_in_a_puzzle_is_shown_and_logged(serving, tmp_path, capfd):
    file = tmp_path / "faulty.py"
    file.write_text(
        "from tests.samples.pictured import Jugs\n"
        "class Faulty(Jugs):\n"
        "    def result(self, state, action): return 1 / 0\n"
    )
    port = serving(str(file), searches=1)
    for route in ("position", "search", "advice"):
        _, answer = ask(port, f"/api/{route}", {"puzzle": "Faulty", "moves": [0]})
        assert answer["error"].startswith("ZeroDivisionError")
        assert "faulty.py, line 3: def result" in answer["error"]
    assert "faulty.py" in capfd.readouterr().err


def test_serve_says_what_is_wrong_before_it_starts():
    with listen("127.0.0.1", 0) as taken, pytest.raises(InputError, match="another host or port"):
        serve("maze", port=taken.getsockname()[1])
    with pytest.raises(InputError, match="from 0 to 65535"):
        serve("maze", port=70_000)
    with pytest.raises(InputError, match="did you mean maze"):
        serve("mazes")


def test_serve_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "searchkit.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(SearchError, match="pip install starlette uvicorn"):
        serve()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.slow
def test_serve_binds_to_loopback_and_ctrl_c_ends_it_in_mid_search():
    code = f"from searchkit.web import serve; serve({pictured.__file__ + ':Endless'!r}, port=0)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as server:
        try:
            host, port = server.stdout.readline().split("/")[2].split(":")
            connection, response = send(int(port), "/api/search", ENDLESS)
            with closing(connection):
                response.readline()
                server.send_signal(signal.SIGINT)
                _, errors = server.communicate(timeout=20)
        finally:
            server.kill()
    assert (host, server.returncode, errors) == ("127.0.0.1", 0, "")
