"""Files as people save them, turned into text."""

import codecs
from os import PathLike, fspath

from searchkit.errors import InputError

MAX_BYTES = 512 * 2**20

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(source: str | PathLike[str] | bytes) -> str:
    """The text of the file at a path, or of a file's bytes."""
    data = source if isinstance(source, bytes) else _read(source)
    if len(data) > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_BYTES // 2**20} MiB")
    for encoding in _encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError("the input is not text in UTF-8, UTF-16 or Windows-1252")


def _read(path: str | PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {fspath(path)}: {error.strerror}") from None


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data[:64]:
        return ["utf-16-be" if data.index(b"\0") % 2 == 0 else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]
