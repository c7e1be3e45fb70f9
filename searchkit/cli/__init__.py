"""The `searchkit` command."""

import io
import os
import sys
import traceback
import warnings
from collections.abc import Sequence

import typer

from searchkit import SearchError
from searchkit.cli.commands import app
from searchkit.cli.terminal import Exit, complain, safe

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # Point the stream elsewhere, or Python would try it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.PIPE_CLOSED
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return Exit.INTERRUPTED
    except typer.TyperException as error:
        complain(error.format_message())
    except SearchError as error:
        complain(str(error))
    except Exception:  # Python's own status, 1, would read as "no solution".
        print(safe(traceback.format_exc()), end="", file=sys.stderr)
    return Exit.BAD_INPUT


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with warnings.catch_warnings(), command.make_context("searchkit", arguments) as context:
            warnings.showwarning = lambda message, *_: complain(f"warning: {message}")
            return int(command.invoke(context) or Exit.OK)
    except typer.Exit as exit:
        return exit.exit_code
