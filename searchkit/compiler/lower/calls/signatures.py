"""Which shapes a function is written for, so that there are never many versions of it.

step(1), step(2), step(3), step(4)   ->  three versions for constants, and then one for any int
walk(()) calls walk((3,))            ->  one for any tuple of ints
"""

from enum import Enum
from itertools import repeat

from searchkit.compiler.lower.emit.flow import Variable, is_small_number
from searchkit.compiler.lower.emit.values import NONE
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import Known, Record, Scalar, Shape, options

Signature = dict[Variable, Shape]

_MOST_VARIANTS = 3
_LONG = 12_000
"""So many functions may differ by constants alone, until they have so many characters."""


def for_recursion(signature: Signature) -> Signature:
    """For a function that calls itself, which would soon do so with other numbers."""
    return {
        name: joins.general(shape) if is_small_number(getattr(shape, "value", None)) else shape
        for name, shape in signature.items()
    }


def widened(signature: Signature, outer: list[Signature]) -> Signature:
    """The signature for a recursive call, which holds that of the call around it.

    So a recursion ends up in one function. Not so one that goes down into nested tuples, which
    comes to an end by itself.
    """

    def size(shapes: Signature) -> int:
        return sum(len(list(joins.general(shape).walk())) for shape in shapes.values())

    for around in outer:
        if size(signature) >= size(around):
            return {name: joins.join(shape, signature[name]) for name, shape in around.items()}
    return signature


def shared(signature: Signature, kin: list[tuple[Signature, int]], keeps_types: bool) -> Signature:
    """`signature`; or if that would make too many variants, one that holds theirs as well.

    `kin` has the signatures so far, each with the length of its function's text. The library's
    functions need `keeps_types`: `each_way` promises them one type at a time.
    """
    variants = [
        (other, length)
        for other, length in kin
        if other.keys() == signature.keys()
        and all(_is_variant(shape, signature[name], keeps_types) for name, shape in other.items())
    ]
    if len(variants) < _MOST_VARIANTS and sum(length for _, length in variants) < _LONG:
        return signature
    return {
        name: joins.join_all([shape, *(other[name] for other, _ in variants)])
        for name, shape in signature.items()
    }


def _is_variant(a: Shape, b: Shape, keeps_types: bool) -> bool:
    """Whether two shapes differ only in what is free to widen: constants, and None if allowed."""
    if isinstance(a, Record) and isinstance(b, Record):
        is_matched = (a.kind, a.names, len(a.items)) == (b.kind, b.names, len(b.items))
        return is_matched and all(map(_is_variant, a.items, b.items, repeat(keeps_types)))
    if a == b or not all(map(_is_simple, options(a) + options(b))):
        return a == b
    x, y = ({joins.family(option) for option in options(joins.general(s))} for s in (a, b))
    none = {joins.family(NONE.shape)}
    return x == y if keeps_types else x - none <= y or y - none <= x


def _is_simple(shape: Shape) -> bool:
    if isinstance(shape, Known):
        return is_small_number(shape.value) or isinstance(shape.value, bool | str | Enum | None)
    return isinstance(shape, Scalar)
