"""For readers of input: files as people save them, and errors that an option would settle."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from typing import NamedTuple

from searchkit.errors import InputError

__all__ = ["Ambiguous", "Choice", "LacksOptions", "read_bytes", "read_text"]

MAX_BYTES = 512 * 2**20

_NOT_TEXT = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"%PDF-": "a PDF document",
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\x1f\x8b": "a gzip archive",
}


class LacksOptions(InputError):
    """An `InputError` for input that needs options which were not given. Raise it from `parse`.

    The page reads the input again with `guesses` for those options, and shows `note`.

        >>> from problems.maze import Maze
        >>> from searchkit.text import LacksOptions
        >>> try:
        ...     Maze("...")
        ... except LacksOptions as error:
        ...     print(error)
        the maze marks no start and no goal: give --start ROW,COLUMN and --goal ROW,COLUMN
    """

    def __init__(
        self, message: str, guesses: Mapping[str, str] | None = None, note: str = ""
    ) -> None:
        super().__init__(message)
        self.guesses, self.note = guesses or {}, note or message


class Choice(NamedTuple):
    """One way to read an input, for `Ambiguous`.

        >>> from searchkit.text import Choice
        >>> print(Choice("format", "edges", "a list of edges"))
        --format edges for a list of edges

    Attributes:
        option: The keyword of `parse` that asks for this reading.
        value: Its value, as a person would type it; "yes" for a flag.
        meaning: What the input then is, in words.
    """

    option: str
    value: str
    meaning: str

    def __str__(self) -> str:
        value = "" if self.value == "yes" else f" {self.value}"
        return f"--{self.option}{value} for {self.meaning}"


class Ambiguous(InputError):
    """An `InputError` for input that can be read in several ways. Raise it from your `parse`.

    Each of `choices` names a keyword of `parse` that settles the doubt. The message lists them, and
    the page shows a button for each.

        >>> from searchkit.text import Ambiguous, Choice
        >>> choices = [Choice("lit", "1", "on"), Choice("lit", "0", "off")]
        >>> print(Ambiguous("1 may be on or off", choices))
        1 may be on or off; give --lit 1 for on, or --lit 0 for off
    """

    def __init__(self, cause: object, choices: Sequence[Choice] = ()) -> None:
        advice = ", or ".join(map(str, choices))
        super().__init__(f"{cause}; give {advice}" if choices else cause)
        self.cause, self.choices = str(cause), choices


def read_bytes(source: str | PathLike[str] | bytes) -> bytes:
    """The contents of the file at a path, up to the size limit. Bytes stand for themselves.

        >>> from pathlib import Path
        >>> from searchkit.text import read_bytes
        >>> size = Path("maze.txt").write_text("S.G")
        >>> read_bytes("maze.txt")
        b'S.G'

    Raises:
        InputError: If the file cannot be read, or is larger than 512 MiB.
    """
    if not isinstance(source, bytes):
        try:
            with open(fspath(source), "rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, TypeError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {source!s}: {why}") from None
    if len(source) > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_BYTES // 2**20} MiB")
    return source


def read_text(source: str | PathLike[str] | bytes) -> str:
    """The text of the file at a path, or of a file's bytes.

    It is UTF-8 or Windows-1252, unless a byte-order mark names another encoding.

        >>> from searchkit.text import read_text
        >>> read_text("café".encode("cp1252")), read_text("café".encode("utf-16"))
        ('café', 'café')

    Raises:
        InputError: If the file cannot be read, is larger than 512 MiB, or is not text.
    """
    from bs4 import UnicodeDammit

    data = read_bytes(source)
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InputError(f"the input is {kind}: save it as text, or a maze as text or PNG")
    if data in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE):  # The library would log a failure.
        return ""
    # Latin-1 takes any bytes, and so stops the library from going on to guess.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
    text = decoded.unicode_markup or ""
    if decoded.original_encoding == "latin-1" or "\0" in text:
        raise InputError(
            "the input is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark: "
            "save it as UTF-8"
        )
    return text
