"""The answer to each request of the page, however the request has travelled.

The server calls this, in its own process or in one apart, and so does an exported page's worker.
"""

import json
import logging
import random
import traceback
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from searchkit import InputError, SearchError, StrategyError
from searchkit.app import catalog, strategies
from searchkit.app.position import Position
from searchkit.app.sources import Sources, located
from searchkit.app.strategies import OwnStrategy
from searchkit.run import Stop
from searchkit.web import answers
from searchkit.web.instances import Instance, choices_of
from searchkit.web.puzzles import Puzzles
from searchkit.web.query import Query, Source, read_query
from searchkit.web.task import Limits, Task
from searchkit.web.views import look

SEARCHES: dict[str, Callable[[Position, Query, Task], dict[str, Any]]] = {
    "search": answers.search,
    "advice": answers.advice,
}


class Reply(NamedTuple):
    """An HTTP status, and one line of JSON."""

    status: int
    line: str

    @classmethod
    def of(cls, data: object, status: int = 200) -> "Reply":
        """As ASCII, in which any text can be sent, even half of a surrogate pair."""
        return cls(status, json.dumps(data, separators=(",", ":")) + "\n")

    @classmethod
    def error(cls, message: str, status: int = 500) -> "Reply":
        return cls.of({"error": message}, status)


class Offer(NamedTuple):
    """What a page offers: a puzzle, or with None every registered one; and the user's strategies.

    Attributes:
        strategies: Each is ready, or is still to be found by its `file.py:Class`.
    """

    puzzle: str | None
    strategies: Sequence[str | OwnStrategy] = ()

    def sources(self) -> Sources:
        specs = [each for each in self.strategies if isinstance(each, str)]
        own = [type(each.usual) for each in self.strategies if isinstance(each, OwnStrategy)]
        return Sources.of(self.puzzle or "", specs, own)


class Handlers:
    """Answers requests. The user's files are run at the first, and never again.

    Args:
        sources: The files in which to look for the line of an error.
        seed: For the `random` module while a puzzle is made, so that all processes make the same.
    """

    def __init__(
        self, offer: Offer, limits: Limits, sources: Sources, seed: int | None = None
    ) -> None:
        self._offer, self._limits, self._sources, self._seed = offer, limits, sources, seed

    def answer(self, route: str, body: bytes, task: Task) -> Reply:
        query = Query()
        try:
            if route == "contents":
                return Reply.of(self._puzzles.contents() | {"limits": vars(self._limits)})
            query = read_query(body)
            return Reply.of(self._answer(route, query, task))
        except Stop:
            return Reply.error("it was stopped before the search began")
        except BaseException as error:
            status = 400 if isinstance(error, InputError) else 500
            return Reply.of({"error": self._explained(error, query)} | choices_of(error), status)

    @cached_property
    def _puzzles(self) -> Puzzles:
        puzzle, given = self._offer
        self._reseed(self._seed)
        puzzles = Puzzles(puzzle)
        own = strategies.beside(puzzle) if puzzle and catalog.file_of(puzzle) else []
        for each in given:
            own += strategies.in_file(each) if isinstance(each, str) else [each]
        strategies.register(own)
        return puzzles

    def _answer(self, route: str, query: Query, task: Task) -> dict[str, Any]:
        if route == "position":
            return look(query, self._instance)
        position = self._instance(query.source).position(query)
        if route == "record":
            return {"text": position.file_text()}
        self._reseed(None)
        return {"answer": SEARCHES[route](position, query, task)}

    def _instance(self, source: Source) -> Instance:
        puzzles = self._puzzles
        self._reseed(self._seed)
        return puzzles.instance(source)

    def _reseed(self, seed: int | None) -> None:
        if self._seed is not None:
            random.seed(seed)

    def _explained(self, error: BaseException, query: Query) -> str:
        """`error` for the page. One that searchkit did not raise also goes to the log, in full."""
        frames = traceback.walk_tb(error.__traceback__)
        stack = [(frame.f_code.co_filename, number) for frame, number in frames]
        if isinstance(error, InputError):
            is_persons = query.source != Query(query.puzzle).source or query.edits
            line = "" if is_persons else self._sources.line_in(stack)
        else:
            line = self._sources.blame(
                stack, str(error), or_class=not isinstance(error, StrategyError)
            )
        if isinstance(error, SearchError):
            return located(str(error), line)
        logging.getLogger("searchkit.web").error("a puzzle's code raised an error", exc_info=error)
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
        return located(message, line) if line else f"{message}\nThe log has the traceback."
