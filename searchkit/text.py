"""Files as people save them, turned into text."""

from os import PathLike, fspath

from searchkit.errors import InputError

__all__ = ["read_bytes", "read_text"]

MAX_BYTES = 512 * 2**20

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW = ["utf_8", "utf_16", "cp1252"]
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
    """The text of the file at a path, or of a file's bytes, in any common encoding."""
    from charset_normalizer import from_bytes

    data = read_bytes(source)
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InputError(f"the input is {kind}: save it as text, or a maze as text or PNG")
    readings = from_bytes(data, cp_isolation=_WIDE if b"\0" in data else _NARROW, threshold=100)
    if not readings:
        raise InputError("the input is not text in UTF-8, UTF-16 or Windows-1252")
    # The library's own `best` is for prose: it takes the maze `S.G` for two Chinese characters.
    return min(map(str, readings), key=lambda text: len(text) - len(text.encode("ascii", "ignore")))
