"""The puzzles on offer, with the fields of their forms."""

import inspect
import logging
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from searchkit import InputError, SearchError, registry
from searchkit.app import catalog
from searchkit.app.catalog import Maker, Puzzle
from searchkit.app.fields import Field, fields, listed
from searchkit.app.strategies import OWN
from searchkit.errors import brief
from searchkit.visual.wording import title_of
from searchkit.web.instances import Instance
from searchkit.web.query import Source


class Puzzles:
    """The puzzles that were named when the server started. No request can add to them."""

    def __init__(self, spec: str | None) -> None:
        found = _registered() if spec is None else [catalog.find_puzzle(spec)]
        self._puzzles = {puzzle.name: puzzle for puzzle in found}
        self._instance = lru_cache(maxsize=16)(Instance.of)

    def contents(self) -> dict[str, Any]:
        """The puzzles and strategies."""
        strategies = {}
        for name in registry.strategies():
            with suppress(SearchError):
                kind = catalog.registered_strategy(name)
                strategies[name] = _entry(kind) | {"fields": _form(fields(kind))}
        for name, own in OWN.items():
            strategies[name] = _entry(type(own.usual)) | {
                "title": name,
                "fields": _form(own.fields),
            }
        puzzles = [
            _entry(puzzle.kind)
            | {"name": name, "game": puzzle.presenter.is_game, "local": puzzle.presenter.is_local}
            | ({"title": name} if name.isdecimal() else {})  # No class can have such a name.
            | {"makers": _makers(puzzle), "input": _input(puzzle)}
            for name, puzzle in self._puzzles.items()
        ]
        return {"puzzles": puzzles, "strategies": strategies}

    def instance(self, source: Source) -> Instance:
        if source.puzzle not in self._puzzles:
            names = listed(self._puzzles)
            raise InputError(f"there is no puzzle {brief(source.puzzle)} here; use {names}")
        return self._instance(self._puzzles[source.puzzle], source)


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
    manual = "\n".join(inspect.getdoc(getattr(puzzle.kind, maker)) or "" for maker in offered)
    return {maker: _form(puzzle.fields(maker), manual) for maker in offered if offered[maker]}


def _input(puzzle: Puzzle) -> dict[str, str]:
    """What can be typed as the puzzle's input, by the first paragraph of its `parse`."""
    if not puzzle.defines("parse"):
        return _explained("Read the moves that were played, with spaces between them.")
    return _explained(catalog.summary(puzzle.kind.parse))


def _explained(words: str) -> dict[str, str]:
    """Some words of a docstring, and their example: the first thing in backticks."""
    words = " ".join(words.split())
    example = re.search(r"`(.+?)`", words)
    return {"help": words.replace("`", ""), "example": example[1] if example else ""}


def _argument(manual: str, name: str) -> str:
    """What a docstring's `Args` say of one of them."""
    found = re.search(rf"^    {name}: (.*(\n     .*)*)", manual, re.MULTILINE)
    return found[1] if found else ""


def _form(known: dict[str, Field], manual: str = "") -> list[dict[str, Any]]:
    return [
        {
            "name": field.name,
            "kind": field.kind,
            "default": field.write(field.default),
            "choices": [field.write(choice) for choice in field.choices],
            "expects": field.expects,
            **_explained(_argument(manual, field.name)),
        }
        for field in known.values()
    ]
