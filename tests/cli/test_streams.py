"""Standard streams as Windows sets them up, and as a calling program leaves them."""

import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import rich.console

from searchkit.cli import main
from tests.cli.conftest import JUGS


@pytest.mark.parametrize("code_page", ["cp1252", "cp932"])
@pytest.mark.parametrize(
    ("name", "words", "text"), [("stdout", ["maze"], "█"), ("stderr", ["ลาน"], "ลาน")]
)
def test_redirected_output_is_utf_8(name, words, text, code_page, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, name, stream := io.TextIOWrapper(io.BytesIO(), code_page))
    main(["solve", *words])
    stream.flush()
    assert text.encode() in stream.buffer.getvalue()


@pytest.mark.parametrize("words", [["solve", "queens", "--all"], ["solve", "maze", "--json"]])
def test_a_pipe_that_is_closed_the_windows_way_ends_it_quietly(words, capsys, monkeypatch):
    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(os.devnull, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe))
        assert (main(words), capsys.readouterr().err) == (141, "")


def test_the_users_own_invalid_argument_is_no_closed_pipe(searchkit):
    Path("faulty.py").write_text(JUGS.replace("return (0, 0)", "raise OSError(22, 'mine')"))
    status, _, err = searchkit("solve faulty.py")
    assert status == 2 and "[Errno 22] mine" in err


@pytest.mark.parametrize(("line", "styled"), [("solve maze", "Solved"), ("list", "Puzzle")])
def test_the_old_windows_console_gets_calls_and_no_escapes(searchkit, line, styled, monkeypatch):
    drawn = []
    console = SimpleNamespace(
        LegacyWindowsTerm=id, legacy_windows_render=lambda segments, _: drawn.extend(segments)
    )
    for name in ("rich._win32_console", "rich._windows_renderer"):
        monkeypatch.setitem(sys.modules, name, console)
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(rich.console, "get_fileno", lambda _: 1)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b" not in searchkit(line).out
    assert any(styled in segment.text and segment.style for segment in drawn)


@pytest.mark.parametrize("source", ["S..G", "-"])
def test_the_caller_may_have_read_from_standard_input(source, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"first\nS..G\n"), "utf-8"))
    assert sys.stdin.readline() == "first\n"
    assert main(["solve", "maze", source]) == 0
    assert "Solved: 3 moves" in capsys.readouterr().out
