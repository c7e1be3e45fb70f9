"""A ledger in an SQLite file: one row, replaced in one transaction, and locked while in use."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from searchkit.errors import InputError
from searchkit.parallel.ledger import Ledger

FORMAT = 1
_APPLICATION = int.from_bytes(b"srch")
_DAMAGED = "is damaged, or is no checkpoint: name another file, or delete it to start afresh"


class Checkpoint:
    """The file at `path`, for the search that `identity` names. One that is refused is not written.

    Attributes:
        saved: The ledger that the file held, unless it is new.
    """

    def __init__(self, path: str | os.PathLike[str], identity: str) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise InputError(f"checkpoint must be the path of a file, not {path!r}")
        self._path = os.fspath(path)
        self._identity = identity
        with self._explained():
            self._file = sqlite3.connect(os.path.abspath(path), timeout=0, isolation_level=None)
        try:
            with self._explained():
                self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
                self._file.execute("BEGIN EXCLUSIVE")
                self.saved = self._read()
                self._file.execute("COMMIT")
        except BaseException:
            self.close()
            raise

    def save(self, ledger: Ledger) -> None:
        text = ledger.dumps()
        with self._explained():
            self._file.execute("UPDATE search SET ledger = ?, seal = ?", (text, self._seal(text)))

    def close(self) -> None:
        self._file.close()

    def _read(self) -> Ledger | None:
        ask = self._file.execute
        if os.path.getsize(self._path) == 0:
            ask(f"PRAGMA application_id = {_APPLICATION}")
            ask(f"PRAGMA user_version = {FORMAT}")
            ask("CREATE TABLE search (identity TEXT, ledger TEXT, seal TEXT)")
            ask("INSERT INTO search VALUES (?, '', ?)", (self._identity, self._seal("")))
            return None
        if ask("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise self._refusal(_DAMAGED)
        if (version := ask("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise self._refusal(f"has format {version}, and this searchkit reads {FORMAT}: upgrade")
        rows = ask("SELECT identity, ledger, seal FROM search").fetchall()
        if len(rows) != 1 or ask("PRAGMA quick_check").fetchone() != ("ok",):
            raise self._refusal(_DAMAGED)
        identity, text, seal = rows[0]
        if seal != self._seal(text, identity):
            raise self._refusal(_DAMAGED)
        if identity != self._identity:
            raise self._refusal(
                "belongs to another search: the problem's code or data, the start, the strategy "
                "or the verb differs. Name another file, or delete it to start afresh"
            )
        return Ledger.loads(text) if text else None

    def _seal(self, text: str, identity: str | None = None) -> str:
        return hashlib.sha256(f"{identity or self._identity}\n{text}".encode()).hexdigest()

    def _refusal(self, why: str) -> InputError:
        return InputError(f"the checkpoint {self._path!r} {why}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    why = "is in use by another search: wait for it, or name another file"
                case sqlite3.SQLITE_CANTOPEN:
                    why = "cannot be opened: name a file in a folder that exists and is writable"
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY:
                    why = f"cannot be written ({error}); it keeps its last saved state"
                case _:
                    why = _DAMAGED
            raise self._refusal(why) from error
