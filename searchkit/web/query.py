"""What the page sends, checked. The server keeps no session, so each request says it all."""

import json
from typing import Annotated, NamedTuple

import msgspec

from searchkit import InputError

Index = Annotated[int, msgspec.Meta(ge=0)]
Stroke = tuple[str, Index, Index]
"""A brush, and the row and column that it is used on."""
Edit = Stroke | dict[str, str]
"""A stroke, or options that change while the board stays."""


class Source(NamedTuple):
    """Where an instance comes from: a text, a file's bytes or a seed; or else the example."""

    puzzle: str
    content: str | bytes | None
    seed: int | None
    options: tuple[tuple[str, str], ...]
    lenient: bool


class Query(msgspec.Struct, frozen=True):
    """A position, and what to do there.

    Attributes:
        file: In the request it is Base64.
        strokes: The first of the edits made to the instance.
        edits: The rest of them.
        moves: The moves made from its start, each as its label or its place among the actions.
        lenient: Guess what the input leaves open, and stop before a move that is not legal.
            Where the moves end with chance to move, the answer holds what it `rolled`.
        strategy: A registered strategy's name, with its `settings`; or empty for the default.
        level: The name of one of a game's levels.
    """

    puzzle: str = ""
    text: str | None = None
    file: bytes | None = None
    seed: int | None = None
    options: dict[str, str] = msgspec.field(default_factory=dict)
    strokes: tuple[Stroke, ...] = ()
    edits: tuple[Edit, ...] = ()
    moves: tuple[int | str, ...] = ()
    lenient: bool = False
    strategy: str = ""
    settings: dict[str, str] = msgspec.field(default_factory=dict)
    level: str = ""
    all: bool = False
    seconds: Annotated[float, msgspec.Meta(gt=0)] | None = None

    @property
    def source(self) -> Source:
        content = self.text if self.file is None else self.file
        options = tuple(sorted(self.options.items()))
        return Source(self.puzzle, content, self.seed, options, self.lenient)


def read_query(body: bytes) -> Query:
    """The query in a request's body. A null stands for the default."""
    try:
        given = {name: value for name, value in json.loads(body).items() if value is not None}
    except (ValueError, RecursionError, AttributeError):
        raise InputError("the request must be one JSON object") from None
    try:
        return msgspec.convert(given, Query)
    except ValueError as error:
        raise InputError(f"the request is not valid: {error}") from None
