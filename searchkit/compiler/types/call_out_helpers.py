"""Python's half of a call-out: the functions that compiled code calls for its rarer shapes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from searchkit.compiler.refusal import Declined, Place, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.marshal import Memory, Mismatch
from searchkit.compiler.types.shapes import TEXT, WORD, Scalar, Shape
from searchkit.compiler.types.unmarshal import scalar_maker

CallSite = tuple[Place | None, str]
"""The line of a call-out, and the name of what it calls."""

_MOST_ITEMS = 10**6


class UnexpectedResult(Declined):
    """A result lacked the shape that was expected. The lesson has one that would hold it."""


def result_shape(values: Sequence[Any]) -> Shape:
    """As `shape_of`, with no labels: a string that is new has no number."""

    def as_characters(shape: Shape) -> Shape:
        return TEXT if shape in (WORD, TEXT) else shape.map(as_characters)

    return as_characters(shape_of(values))


def unboxed(value: object, expected: tuple[CallSite, Shape, Shape], kept: list[object]) -> bytes:
    """The leaves of `value`. What they point to is added to `kept`.

    `expected` holds the call's site, and the result's shape as `result_shape` gives it and as this
    program lays it out.
    """
    site, plain, shape = expected
    memory = Memory()
    try:
        data = memory.pack(shape, value)
    except Mismatch:
        why = Refusal(f"{site[1]} gave a value of type {type(value).__name__}", place=site[0])
        with suppress(Refusal):
            why.lesson = site, joins.join(plain, result_shape([value]))
        raise UnexpectedResult(why) from None
    except Refusal as refusal:
        raise UnexpectedResult(Refusal(refusal.what, refusal.advice, site[0])) from None
    if not shape.is_flat:
        kept += [memory, value]
    return data


def scalar(shape: Scalar, *leaves: Any) -> Any:
    return scalar_maker(shape, ())(*leaves)


def with_keywords(function: Callable[..., Any], names: tuple[str, ...], *values: Any) -> Any:
    """The last of `values` are passed by these `names`."""
    first = len(values) - len(names)
    return function(*values[:first], **dict(zip(names, values[first:], strict=True)))


def listed(generator: Callable[..., Any], *arguments: Any, **keywords: Any) -> list[Any]:
    items = list(islice(generator(*arguments, **keywords), _MOST_ITEMS))
    if len(items) == _MOST_ITEMS:
        raise MemoryError
    return items


def idle() -> None:
    """Entering any Python function lets the interpreter handle signals and switch threads."""
