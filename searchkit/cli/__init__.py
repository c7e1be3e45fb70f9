"""The `searchkit` command."""

import errno
import io
import os
import sys
import traceback
import warnings
from collections.abc import Sequence
from contextlib import suppress

import typer

from searchkit import SearchError
from searchkit.cli.commands import app
from searchkit.cli.terminal import Exit, complain, safe

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a `searchkit` command line, by default the process's own, and return its exit status.

    Errors are printed and not raised. The status is 0 for success, 1 for no solution or a failed
    check, 2 for bad input or an exception, 3 for a limit, 130 for Ctrl-C and 141 for a closed pipe.

        >>> from searchkit.cli import main
        >>> main(["solve", "queens", "6", "--count"])
        6 queens
        4 solutions.
        ...
        0
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            _set_encoding(stream)
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return Exit.INTERRUPTED
    except typer.TyperException as error:
        complain(error.format_message())
    except SearchError as error:
        complain(str(error))
    except Exception as error:  # Python's own status, 1, would read as "no solution".
        if _is_closed_pipe(error):  # Point the stream elsewhere, or Python would try it at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Exit.PIPE_CLOSED
        print(safe(traceback.format_exc()), end="", file=sys.stderr)
    return Exit.BAD_INPUT


def _set_encoding(stream: io.TextIOWrapper) -> None:
    """Give a file or a pipe UTF-8, where Windows gives it a code page that cannot draw a board."""
    is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
    with suppress(io.UnsupportedOperation):  # The caller has already read from it.
        stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="replace")


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls that an invalid argument, and only another write tells it from a real one."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with warnings.catch_warnings(), command.make_context("searchkit", arguments) as context:
            warnings.showwarning = lambda message, *_: complain(f"warning: {message}")
            return int(command.invoke(context) or Exit.OK)
    except typer.Exit as exit:
        return exit.exit_code
