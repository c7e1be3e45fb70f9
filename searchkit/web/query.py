"""What the page sends, checked. The server keeps no session, so each request says it all."""

import json
from typing import Annotated, NamedTuple

import msgspec

from searchkit import InputError

Index = Annotated[int, msgspec.Meta(ge=0)]
Edit = tuple[str, Index, Index] | dict[str, str]
"""A brush with the row and column that it is used on; or options that change."""


class Source(NamedTuple):
    """Where an instance comes from: a text, a file's bytes or a seed; or else the example."""

    puzzle: str
    content: str | bytes | None
    seed: int | None
    options: tuple[tuple[str, str], ...]


class Query(msgspec.Struct, frozen=True):
    """A position, and what to do there.

    Attributes:
        file: In the request it is Base64.
        edits: The changes made to the instance, in order.
        moves: The moves made from its start, each as its label or its place among the actions.
            They count up to the first that is not legal.
        strategy: A registered strategy's name, with its `settings`; or empty for the default.
        level: The name of one of a game's levels.
    """

    puzzle: str = ""
    text: str | None = None
    file: bytes | None = None
    seed: int | None = None
    options: dict[str, str] = msgspec.field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    moves: tuple[int | str, ...] = ()
    strategy: str = ""
    settings: dict[str, str] = msgspec.field(default_factory=dict)
    level: str = ""
    all: bool = False
    seconds: Annotated[float, msgspec.Meta(gt=0)] | None = None

    @property
    def source(self) -> Source:
        content = self.text if self.file is None else self.file
        options = tuple(sorted(self.options.items()))
        return Source(self.puzzle, content, self.seed, options)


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
