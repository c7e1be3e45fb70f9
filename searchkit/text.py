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
    """The input needs some options. The page reads it with `guesses` for them, and shows `note`."""

    def __init__(
        self, message: str, guesses: Mapping[str, str] | None = None, note: str = ""
    ) -> None:
        super().__init__(message)
        self.guesses, self.note = guesses or {}, note or message


class Choice(NamedTuple):
    """One way to read an input: the option that asks for it, and what the input then is."""

    option: str
    value: str
    meaning: str

    def __str__(self) -> str:
        value = "" if self.value == "yes" else f" {self.value}"
        return f"--{self.option}{value} for {self.meaning}"


class Ambiguous(InputError):
    """The input leaves a doubt, which any of `choices` settles. The page has a button for each."""

    def __init__(self, cause: object, choices: Sequence[Choice] = ()) -> None:
        advice = ", or ".join(map(str, choices))
        super().__init__(f"{cause}; give {advice}" if choices else cause)
        self.cause, self.choices = str(cause), choices


def read_bytes(source: str | PathLike[str] | bytes) -> bytes:
    """The contents of the file at a path, up to the size limit. Bytes stand for themselves."""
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
