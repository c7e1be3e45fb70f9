"""The puzzles on offer, and the positions that queries describe."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock, Thread
from typing import Any
from warnings import catch_warnings

from searchkit import Game, InputError, Problem, SearchError, registry
from searchkit.app import catalog
from searchkit.app.catalog import Maker, Puzzle
from searchkit.app.fields import Field, fields, listed
from searchkit.app.position import Position
from searchkit.app.strategies import warm_up
from searchkit.errors import brief
from searchkit.run.contract import check_class, leftovers
from searchkit.web.query import Query, Source, Stroke

_LISTENING = Lock()
"""Only one thread at a time can catch warnings."""


@dataclass
class _Instance:
    """A problem as it was made, and as it was last edited, which saves doing the edits again."""

    made: Problem
    latest: tuple[tuple[Stroke, ...], Problem]
    warnings: list[str]

    def edited(self, strokes: tuple[Stroke, ...]) -> Problem:
        done, problem = self.latest
        if strokes[: len(done)] != done:
            done, problem = (), self.made
        for brush, row, column in strokes[len(done) :]:
            if brush not in problem.brushes():
                raise InputError(f"there is no brush {brief(brush)}")
            problem = problem.paint(brush, row, column)
        self.latest = strokes, problem
        return problem


class Puzzles:
    """The puzzles that were named when the server started. No request can add to them."""

    def __init__(self, spec: str | None) -> None:
        found = _registered() if spec is None else [catalog.find_puzzle(spec)]
        self._puzzles = {puzzle.name: puzzle for puzzle in found}
        self._instance = lru_cache(maxsize=16)(self._make)
        self._warmed: set[type] = set()

    def contents(self) -> dict[str, Any]:
        """The puzzles and strategies, with the fields of their forms."""
        strategies = {}
        for name in registry.strategies():
            with suppress(SearchError):
                kind = catalog.registered_strategy(name)
                strategies[name] = _entry(kind) | {"fields": _form(fields(kind))}
        puzzles = [
            _entry(puzzle.kind) | {"name": name, "game": puzzle.is_game, "makers": _makers(puzzle)}
            for name, puzzle in self._puzzles.items()
        ]
        return {"puzzles": puzzles, "strategies": strategies}

    def position(self, query: Query) -> Position:
        """The position that `query` describes."""
        position = Position.first(self._instance(query.source).edited(query.strokes))
        for number, move in enumerate(query.moves, 1):
            if not 0 <= move < len(legal := position.legal()):
                raise InputError(f"move {number} is not legal")
            position = position.after(legal[move])
        return position

    def warnings(self, query: Query) -> list[str]:
        """What was doubtful when the instance of `query` was made."""
        return self._instance(query.source).warnings

    def warm(self, game: Game) -> None:
        """Compile the computer's players in the background, once for each class."""
        if type(game) not in self._warmed:
            self._warmed.add(type(game))
            Thread(target=_compile, args=[game], name="searchkit-compile", daemon=True).start()

    def _make(self, source: Source) -> _Instance:
        if source.puzzle not in self._puzzles:
            names = listed(self._puzzles)
            raise InputError(f"there is no puzzle {brief(source.puzzle)} here; use {names}")
        puzzle = self._puzzles[source.puzzle]
        with _LISTENING, catch_warnings(record=True, action="always") as heard:
            problem = puzzle.make(source.content, dict(source.options), seed=source.seed)
        check_class(problem)
        said = (str(each.message) for each in heard if each.category is UserWarning)
        return _Instance(problem, ((), problem), [*dict.fromkeys(said), *leftovers(problem)])


def _compile(game: Game) -> None:
    with suppress(SearchError):  # The first move will meet it too, and tell the page.
        warm_up(game, *reversed(list(game.levels().values())))


def _registered() -> list[Puzzle]:
    puzzles = []
    for name in registry.puzzles():
        try:
            puzzles.append(catalog.registered_puzzle(name))
        except SearchError as error:
            logging.getLogger("searchkit.web").warning("%s", error)
    return sorted(puzzles, key=_plainness)


def _plainness(puzzle: Puzzle) -> tuple[bool, ...]:
    """Puts the games last, and first the puzzles that offer the most to do."""
    hooks = ("paint", "picture", "heuristic", "random")
    return puzzle.is_game, *(not puzzle.defines(hook) for hook in hooks)


def _entry(kind: type) -> dict[str, Any]:
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__.replace("Star", "*"))
    return {"title": title, "summary": catalog.summary(kind).replace("`", "")}


def _makers(puzzle: Puzzle) -> dict[str, Any]:
    offered: dict[Maker, bool] = {
        "example": True,
        "random": puzzle.defines("random"),
        "parse": puzzle.defines("parse"),
        "load": puzzle.defines("parse") or puzzle.defines("load"),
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
