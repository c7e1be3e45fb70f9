"""The puzzles on offer, with the fields of their forms."""

import logging
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import Any

from searchkit import InputError, SearchError, registry
from searchkit.app import catalog
from searchkit.app.catalog import Maker, Puzzle
from searchkit.app.fields import Field, fields, listed
from searchkit.errors import brief
from searchkit.visual.wording import title_of
from searchkit.web.instances import Instance
from searchkit.web.query import Source


class Puzzles:
    """The puzzles that were named when the server started. No request can add to them.

    One that came from a file is read again when that has changed.
    """

    def __init__(self, spec: str | None) -> None:
        self._spec = spec
        self._file = None if spec is None else catalog.file_of(spec)
        self._edition = self.edition()
        found = _registered() if spec is None else [catalog.find_puzzle(spec)]
        self._puzzles = {puzzle.name: puzzle for puzzle in found}
        self._instance = lru_cache(maxsize=16)(Instance.of)
        self._reading = Lock()

    def edition(self) -> str | None:
        """A text that changes whenever the puzzle's file does; None if it has no file."""
        if self._file is None:
            return None
        try:
            status = self._file.stat()
        except OSError:
            return "missing"
        return f"{status.st_mtime_ns}-{status.st_size}"

    def contents(self) -> dict[str, Any]:
        """The puzzles and strategies. If their file no longer loads, those that it last had."""
        edition = self.edition()
        with suppress(Exception):  # The page asks for a position next, and is told then.
            self._refresh()
        strategies = {}
        for name in registry.strategies():
            with suppress(SearchError):
                kind = catalog.registered_strategy(name)
                strategies[name] = _entry(kind) | {"fields": _form(fields(kind))}
        puzzles = [
            _entry(puzzle.kind)
            | {"name": name, "game": puzzle.presenter.is_game, "local": puzzle.presenter.is_local}
            | ({"title": name} if name.isdecimal() else {})  # No class can have such a name.
            | {"makers": _makers(puzzle)}
            for name, puzzle in self._puzzles.items()
        ]
        return {"puzzles": puzzles, "strategies": strategies, "edition": edition}

    def instance(self, source: Source) -> Instance:
        self._refresh()
        if source.puzzle not in self._puzzles:
            names = listed(self._puzzles)
            raise InputError(f"there is no puzzle {brief(source.puzzle)} here; use {names}")
        return self._instance(self._puzzles[source.puzzle], source)

    def _refresh(self) -> None:
        with self._reading:
            if self._spec and self._file and (edition := self.edition()) != self._edition:
                catalog.forget(self._file)
                puzzle = catalog.find_puzzle(self._spec)
                self._puzzles, self._edition = {puzzle.name: puzzle}, edition


def _registered() -> list[Puzzle]:
    puzzles = []
    for name in registry.puzzles():
        try:
            puzzles.append(catalog.registered_puzzle(name))
        except SearchError as error:
            logging.getLogger("searchkit.web").warning("%s", error)
    return sorted(puzzles, key=_menu_order)


def _menu_order(puzzle: Puzzle) -> tuple[bool, ...]:
    """Puts the games last, and first the puzzles that offer the most to do."""
    hooks = ("paint", "picture", "heuristic", "random")
    return puzzle.presenter.is_game, *(not puzzle.defines(hook) for hook in hooks)


def _entry(kind: type) -> dict[str, Any]:
    return {"title": title_of(kind), "summary": catalog.summary(kind).replace("`", "")}


def _makers(puzzle: Puzzle) -> dict[str, Any]:
    offered: dict[Maker, bool] = {
        "example": True,
        "random": puzzle.defines("random"),
        "parse": puzzle.defines("parse") or puzzle.reads_labels,
        "load": puzzle.defines("parse") or puzzle.defines("load") or puzzle.reads_labels,
    }
    return {maker: _form(puzzle.fields(maker)) for maker in offered if offered[maker]}


def _form(known: dict[str, Field]) -> list[dict[str, Any]]:
    return [
        {
            "name": field.name,
            "kind": field.kind,
            "default": field.write(field.default),
            "choices": [field.write(choice) for choice in field.choices],
            "expects": field.expects,
        }
        for field in known.values()
    ]
