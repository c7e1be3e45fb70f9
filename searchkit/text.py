"""Files as people save them, turned into text."""

import codecs
from os import PathLike, fspath, fstat

from searchkit.errors import InputError

__all__ = ["read_bytes", "read_text"]

MAX_BYTES = 512 * 2**20

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"%PDF-": "a PDF document",
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\x1f\x8b": "a gzip archive",
}


def read_bytes(source: str | PathLike[str] | bytes) -> bytes:
    """The contents of the file at a path, up to the size limit. Bytes stand for themselves."""
    if isinstance(source, bytes):
        _check_size(len(source))
        return source
    try:
        with open(fspath(source), "rb") as file:
            _check_size(fstat(file.fileno()).st_size)
            return read_bytes(file.read(MAX_BYTES + 1))
    except InputError:
        raise
    except (OSError, TypeError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {source}: {why}") from None


def read_text(source: str | PathLike[str] | bytes) -> str:
    """The text of the file at a path, or of a file's bytes, in any common encoding."""
    data = read_bytes(source)
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InputError(f"the input is {kind}: save it as text")
    for encoding in _encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError("the input is not text in UTF-8, UTF-16 or Windows-1252")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_BYTES // 2**20} MiB")


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data[:4096]:
        return ["utf-16-be" if data.index(b"\0") % 2 == 0 else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]
