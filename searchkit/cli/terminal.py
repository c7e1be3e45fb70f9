"""All that the commands print goes through here, so that no input can control the terminal."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum
from itertools import zip_longest
from pathlib import Path

from rich.cells import cell_len, set_cell_size
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from searchkit import InputError

_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_GAP = "   "


class Exit(IntEnum):
    """Exit statuses. The last two are those that a shell gives for the signals."""

    OK = 0
    NO = 1
    BAD_INPUT = 2
    STOPPED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def safe(text: str) -> str:
    """`text` with each character that a terminal would obey written out as an escape."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "", style: str = "") -> None:
    """Print `text` as it is, in a Rich style if the output is a terminal."""
    if style and sys.stdout.isatty():
        _show(Text(safe(text), style), wrap=False)
    else:
        print(safe(text))


def complain(message: str) -> None:
    """Print an error as one line."""
    print("searchkit:", safe(" ".join(message.splitlines())), file=sys.stderr)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: range = range(0)
) -> None:
    """Print `rows` in columns, of which those in `numbers` are set to the right."""
    grid = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        justify = "right" if column in numbers else "left"
        grid.add_column(Text(safe(heading)), justify=justify, overflow="fold", no_wrap=column == 0)  # type: ignore[arg-type]
    for row in rows:
        grid.add_row(*(Text(safe(cell)) for cell in row))
    _show(grid, wrap=True)


def mosaic(rows: Iterable[Sequence[tuple[str, str]]]) -> None:
    """Print a character for each cell; in a terminal, on the colour beside it, if any."""
    for row in rows:
        if sys.stdout.isatty():
            cells = ((safe(text), colour and f"black on {colour}") for text, colour in row)
            _show(Text.assemble(*cells), wrap=False)
        else:
            say("".join(text for text, _ in row))


class Gallery(AbstractContextManager["Gallery"]):
    """Prints captioned pictures side by side, as many as the terminal is wide."""

    def __init__(self) -> None:
        self._row: list[list[str]] = []
        self._room = shutil.get_terminal_size().columns

    def __exit__(self, *error: object) -> None:
        self._flush()

    def add(self, caption: str, picture: str) -> None:
        lines = safe(f"{caption}\n{picture}").expandtabs().splitlines()
        if len(lines) <= 2:
            self._flush()
            say("  ".join(lines))
            return
        width = max(map(cell_len, lines))
        if sum(cell_len(block[0] + _GAP) for block in self._row) + width > self._room:
            self._flush()
        self._row.append([set_cell_size(line, width) for line in lines])

    def _flush(self) -> None:
        """Print the row that is not yet full."""
        row, self._row = self._row, []
        blanks = [" " * cell_len(block[0]) for block in row]
        for lines in zip_longest(*row):
            filled = (line or blank for line, blank in zip(lines, blanks, strict=True))
            say(_GAP.join(filled).rstrip())
        if row:
            say()


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a clear error."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _show(content: RenderableType, wrap: bool) -> None:
    if sys.stdout.isatty():  # Rich must do the writing: the old Windows console obeys no escapes.
        Console(soft_wrap=not wrap).print(content)
        return
    console = Console(width=200, soft_wrap=not wrap)
    with console.capture() as capture:
        console.print(content)
    for line in capture.get().splitlines():
        print(line.rstrip())
