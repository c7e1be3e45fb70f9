"""What the page sends, checked. The server keeps no session, so each request says it all."""

import base64
import binascii
import json
from dataclasses import dataclass
from typing import Any, TypeVar

from searchkit.errors import InputError, brief

T = TypeVar("T")
Stroke = tuple[str, int, int]
"""A brush, and the row and column that it is used on."""

_WORDS = {str: "text", int: "a whole number", list: "a list", dict: "an object", bool: "a boolean"}


@dataclass(frozen=True)
class Source:
    """Where an instance comes from: a text, a file's bytes or a seed; or else the example."""

    puzzle: str
    content: str | bytes | None
    seed: int | None
    options: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Query:
    """A position, and what to do there.

    Attributes:
        strokes: The edits made to the instance.
        moves: The moves made from its start, each as its place among the state's actions.
        strategy: A registered strategy's name, with its `settings`; or empty for the default.
        level: The name of one of a game's levels.
    """

    source: Source
    strokes: tuple[Stroke, ...]
    moves: tuple[int, ...]
    strategy: str
    settings: dict[str, str]
    level: str
    all: bool
    seconds: float | None


def read_query(body: bytes) -> Query:
    """The query in a request's body."""
    try:
        data = _typed(json.loads(body), dict, "the request")
    except (ValueError, RecursionError):
        raise InputError("the request must be one JSON object") from None

    def get(name: str, kind: type[T], default: Any) -> T:
        return default if data.get(name) is None else _typed(data[name], kind, name)

    def texts(name: str) -> dict[str, str]:
        return {key: _typed(text, str, brief(key)) for key, text in get(name, dict, {}).items()}

    content = _file(get("file", str, "")) if "file" in data else get("text", str, None)
    options = tuple(sorted(texts("options").items()))
    seconds = data.get("seconds")
    if seconds is not None and not (type(seconds) in (int, float) and seconds > 0):
        raise InputError(f"the time limit must be a number above 0, not {brief(seconds)}")
    return Query(
        source=Source(get("puzzle", str, ""), content, get("seed", int, None), options),
        strokes=tuple(map(_stroke, get("strokes", list, []))),
        moves=tuple(_typed(move, int, "a move") for move in get("moves", list, [])),
        strategy=get("strategy", str, ""),
        settings=texts("settings"),
        level=get("level", str, ""),
        all=get("all", bool, False),
        seconds=seconds,
    )


def _typed(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise InputError(f"{name} must be {_WORDS[kind]}, not {brief(value)}")
    return value


def _stroke(stroke: object) -> Stroke:
    match stroke:
        case [str(brush), int(row), int(column)] if row >= 0 and column >= 0:
            return brush, row, column
    raise InputError(f"a stroke must be [brush, row, column], not {brief(stroke)}")


def _file(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        raise InputError("a file must be sent in Base64") from None
