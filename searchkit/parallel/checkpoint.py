"""A ledger in an SQLite file: one row, replaced in one transaction, and locked while in use."""

import hashlib
import json
import math
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from searchkit.errors import InputError, ProblemError
from searchkit.families.constraints import precedes_forced_step
from searchkit.parallel.forced import with_forced_step
from searchkit.parallel.identity import AsLeft
from searchkit.parallel.ledger import Ledger, Piece
from searchkit.parallel.units import Tree
from searchkit.run import Run
from searchkit.strategies.paths.deepening import IDAStar, IterativeDeepening
from searchkit.strategy import Strategy
from searchkit.support.fingerprint import fingerprint

FORMAT = 2
"""Format 1 differs only in that its identity covers the source of the shipped puzzles."""
_APPLICATION = int.from_bytes(b"srch")
_DAMAGED = "is damaged, or is no checkpoint: name another file, or delete it to start afresh"
_ANOTHER = (
    "belongs to another search: the problem's code or data, the start, the strategy "
    "or the verb differs. Name another file, or delete it to start afresh"
)
_NEEDS_MIGRATION = (
    "has format 1, which does not say what instance of a shipped puzzle it is for. If it was "
    "written by this very search, migrate it once, and no work is lost: call "
    "searchkit.migrate_checkpoint(path, problem, strategy, verb={verb!r}), or run the same "
    "command with `searchkit migrate` in place of `searchkit solve`"
)


class Checkpoint:
    """The file at `path`, for one `run` of `strategy`. One that is refused is not written.

    With `migrating`, the user has said that a format 1 file is for this search. Unless its paths
    contradict that, it is given the identity of this search, in the present format.

    Attributes:
        saved: The ledger that the file held, unless it is new.
    """

    def __init__(
        self, path: str | os.PathLike[str], run: Run, strategy: Strategy, *, migrating: bool = False
    ) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise InputError(f"checkpoint must be the path of a file, not {path!r}")
        self._path = os.fspath(path)
        if migrating and not (os.path.isfile(path) and os.path.getsize(path)):
            raise self._refusal("is missing or empty, so there is nothing to migrate")
        self._search = run.problem, run.start, strategy, run.verb
        self._identity, self._shipped = fingerprint(*self._search)
        self._text = ""
        with self._explained():
            self._file = sqlite3.connect(os.path.abspath(path), timeout=0, isolation_level=None)
        try:
            with self._explained():
                self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
                self._file.execute("BEGIN EXCLUSIVE")
                self.saved = self._read(run, strategy, migrating)
                self._file.execute("COMMIT")
        except BaseException:
            self.close()
            raise

    def save(self, ledger: Ledger) -> None:
        if (text := ledger.dumps()) == self._text:
            return
        with self._explained(), self._file:
            self._file.execute("BEGIN")
            self._write(text)
        self._text = text

    def note_problem(self) -> None:
        """Keep the problem's fingerprint as this search leaves it, caches and all."""
        digest, sizes = AsLeft.of(self._search)
        with self._explained(), self._file:
            self._file.execute("BEGIN")
            self._file.execute("CREATE TABLE IF NOT EXISTS as_left (digest TEXT, sizes TEXT)")
            self._file.execute("DELETE FROM as_left")
            self._file.execute("INSERT INTO as_left VALUES (?, ?)", (digest, json.dumps(sizes)))

    def close(self) -> None:
        self._file.close()

    def _write(self, text: str) -> None:
        row = self._identity, text, _seal(self._identity, text)
        self._file.execute(f"PRAGMA user_version = {FORMAT}")
        self._file.execute("UPDATE search SET identity = ?, ledger = ?, seal = ?", row)

    def _read(self, run: Run, strategy: Strategy, migrating: bool) -> Ledger | None:
        ask = self._file.execute
        if os.path.getsize(self._path) == 0:
            ask(f"PRAGMA application_id = {_APPLICATION}")
            ask(f"PRAGMA user_version = {FORMAT}")
            ask("CREATE TABLE search (identity TEXT, ledger TEXT, seal TEXT)")
            ask("INSERT INTO search VALUES (?, '', ?)", (self._identity, _seal(self._identity, "")))
            return None
        if ask("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise self._refusal(_DAMAGED)
        if (version := ask("PRAGMA user_version").fetchone()[0]) not in (1, FORMAT):
            raise self._refusal(f"has format {version}, and this searchkit reads {FORMAT}: upgrade")
        rows = ask("SELECT identity, ledger, seal FROM search").fetchall()
        if len(rows) != 1 or ask("PRAGMA quick_check").fetchone() != ("ok",):
            raise self._refusal(_DAMAGED)
        identity, self._text, seal = rows[0]
        if seal != _seal(identity, self._text):
            raise self._refusal(_DAMAGED)
        ledger = Ledger.loads(self._text) if self._text else None
        if identity == self._identity:
            return ledger
        if any(one.serves(self._search) for one in self._as_left()):
            self._identity = identity  # So that a new process is still accepted.
            return ledger
        if precedes_forced_step(run.start):
            later = run.problem.result(run.start, *run.problem.actions(run.start))
            if identity == fingerprint(run.problem, later, strategy, run.verb).digest:
                return ledger and with_forced_step(ledger, run, strategy, later)
        if not (version == 1 and self._shipped and (not ledger or _replays(ledger, run, strategy))):
            raise self._refusal(_ANOTHER)
        if not migrating:
            raise self._refusal(_NEEDS_MIGRATION.format(verb=run.verb))
        self._write(self._text)
        return ledger

    def _as_left(self) -> list[AsLeft]:
        """There is none until a call has come to an end."""
        ask = self._file.execute
        if not ask("SELECT 1 FROM sqlite_master WHERE name = 'as_left'").fetchone():
            return []
        return [AsLeft(digest, json.loads(sizes)) for digest, sizes in ask("SELECT * FROM as_left")]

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


def _seal(identity: str, text: str) -> str:
    return hashlib.sha256(f"{identity}\n{text}".encode()).hexdigest()


def _replays(ledger: Ledger, run: Run, strategy: Strategy) -> bool:
    """Whether this verb and strategy could have written `ledger`, and its marks hold here."""
    tree = Tree(run.problem, run.start)
    routes = [route for entry in ledger.entries if isinstance(entry, list) for route in entry]
    routes += [ledger.best] if ledger.best else []
    has_rounds = ledger.bound < math.inf and not ledger.best
    if has_rounds != isinstance(strategy, IDAStar | IterativeDeepening):
        return False
    if bool(routes) != (run.verb == "solve" and ledger.goals > 0):
        return False
    try:
        for entry in ledger.entries:
            if isinstance(entry, Piece):
                tree.verify(entry.unit)
        return all(run.problem.is_goal(tree.solution(route).states[-1]) for route in routes)
    except ProblemError:
        return False
