"""A predicate as a table of its answers, which compiled code reads whatever the predicate does."""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import product
from types import FunctionType
from typing import Any, NamedTuple
from warnings import warn

from searchkit.errors import ProblemError, brief
from searchkit.families.constraints.pacing import charge, in_chunks
from searchkit.signals import pass_on_signal

Values = dict[int, Any]
"""A variable's values by their bits, in the order to try them."""

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_BYTES_A_MASK = 40


class Table(NamedTuple):
    truth: bytes
    """If it has over two variables: for each combination of their bits, whether it holds."""
    masks: list[list[int]]
    """If it has two: for each, and each of its bits, the mask of the other's that go with it.
    If it has one: the mask of its values that pass, alone in a list of its own."""


def tabulated(predicate: Callable[..., object], names: list[Any], domains: list[Values]) -> Table:
    widths = [max(domain) + 1 for domain in domains]
    truth = _truth(predicate, names, domains, widths)
    if len(domains) > 2:
        charge(len(truth))
        return Table(truth, [])
    if len(domains) == 1:
        return Table(b"", [[_mask(truth)]])
    charge(len(truth) // 4 + _BYTES_A_MASK * sum(widths))
    rows, columns = widths
    forth = [_mask(truth[row * columns : (row + 1) * columns]) for row in range(rows)]
    return Table(b"", [forth, [_mask(truth[column::columns]) for column in range(columns)]])


def _truth(
    predicate: Callable[..., object], names: list[Any], domains: list[Values], widths: list[int]
) -> bytes:
    truth, has_answered = bytearray(math.prod(widths)), False
    strides = [math.prod(widths[place + 1 :]) for place in range(len(widths))]
    offsets = [[bit * step for bit in bits] for bits, step in zip(domains, strides, strict=True)]
    cases = zip(map(sum, product(*offsets)), product(*map(dict.values, domains)), strict=True)
    for chunk in in_chunks(cases, may_be_slow=True):
        for index, values in chunk:
            try:
                if answer := predicate(*values):
                    truth[index] = 1
            except Exception as error:
                pass_on_signal(error)
                given = brief(dict(zip(names, values, strict=True)))
                raise ProblemError(
                    f"a constraint's predicate raised {error!r} for {given}"
                ) from error
            has_answered = has_answered or answer is not None
    if not has_answered:
        warn(f"the predicate on {brief(names)} only returns None: does it lack a return?")
    return bytes(truth)


def _mask(truth: bytes) -> int:
    return int(truth.translate(_DIGITS)[::-1], 2)


def likeness(predicate: Callable[..., object]) -> Hashable:
    """The same for lambdas that one line makes of the same objects, for as long as they live."""
    if isinstance(predicate, FunctionType) and not predicate.__kwdefaults__:
        with suppress(ValueError):  # A cell is empty.
            held = [cell.cell_contents for cell in predicate.__closure__ or ()]
            parts = (
                predicate.__code__,
                predicate.__globals__,
                *held,
                *(predicate.__defaults__ or ()),
            )
            return tuple(map(id, parts))
    return id(predicate)
