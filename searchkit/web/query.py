"""What the page sends, checked. The server keeps no session, so each request says it all."""

import json
from base64 import b64decode
from dataclasses import dataclass, field
from typing import NamedTuple

import cattrs
from cattrs.strategies import configure_union_passthrough

from searchkit import InputError
from searchkit.errors import brief

Edit = tuple[str, int, int] | dict[str, str]
"""A brush with the row and column that it is used on; or options that change."""
Move = int | str | list[int | str]
"""An action's place among the actions, or its label; or a person's input to a `Playable` puzzle:
a place that was clicked, followed by an entry for it, by a second place, or by nothing."""


class Source(NamedTuple):
    """Where an instance comes from: a text, a file's bytes or a seed; or else the example."""

    puzzle: str
    content: str | bytes | None
    seed: int | None
    options: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Query:
    """A position, and what to do there.

    Attributes:
        file: In the request it is Base64.
        kept: Options that were set for the last instance, to be carried over to this one.
        edits: The changes made to the instance, in order.
        moves: The moves made from its start. They count up to the first that is not legal.
        strategy: A registered strategy's name, with its `settings`; or empty for the default.
        level: The name of one of a game's levels.
    """

    puzzle: str = ""
    text: str | None = None
    file: bytes | None = None
    seed: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    moves: tuple[Move, ...] = ()
    strategy: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    level: str = ""
    all: bool = False
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError(f"seconds must be above 0, not {self.seconds}")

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
        return _reader.structure(given, Query)
    except cattrs.BaseValidationError as error:
        cause = cattrs.transform_error(error, format_exception=lambda each, _: str(each))[0]
        raise InputError(f"the request is not valid: {cause}") from None


def _exactly(value: object, kind: type) -> object:
    """cattrs would turn a value of another type into `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {brief(value)}")
    return value


def _edit(value: object, _: object) -> Edit:
    match value:
        case dict():
            return _reader.structure(value, dict[str, str])
        case [str(brush), int(row), int(column)] if min(row, column) >= 0:
            return brush, row, column
    raise TypeError(f"expected options, or a brush with its row and column, not {brief(value)}")


_reader = cattrs.Converter()  # It is pure Python, so an exported page can take it along.
for _kind in (str, int, bool):
    _reader.register_structure_hook(_kind, _exactly)
configure_union_passthrough(int | str, _reader)
_reader.register_structure_hook_func(lambda kind: kind == Edit, _edit)
_reader.register_structure_hook(bytes, lambda text, _: b64decode(text, validate=True))
