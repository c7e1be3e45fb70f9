"""A predicate as a table of its answers, which compiled code reads whatever the predicate does."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import product
from types import FunctionType
from typing import Any, NamedTuple
from warnings import warn

from searchkit.errors import ProblemError, brief

Values = dict[int, Any]
"""A variable's values by their bits, in the order to try them."""


class Table(NamedTuple):
    truth: bytes
    """Unless it has two variables: for each combination of their bits, whether it holds."""
    supports: list[list[int]]
    """If it has two: for each, and each of its bits, the mask of the other's that go with it."""


def tabulated(predicate: Callable[..., object], names: list[Any], domains: list[Values]) -> Table:
    allowed, widths = set(), [max(domain) + 1 for domain in domains]
    has_answered = False
    for taken, values in zip(product(*domains), product(*map(dict.values, domains)), strict=True):
        try:
            if answer := predicate(*values):
                allowed.add(taken)
        except Exception as error:
            given = brief(dict(zip(names, values, strict=True)))
            raise ProblemError(f"a constraint's predicate raised {error!r} for {given}") from error
        has_answered = has_answered or answer is not None
    if not has_answered:
        warn(f"the predicate on {brief(names)} only returns None: does it lack a return?")
    if len(domains) != 2:
        return Table(bytes(map(allowed.__contains__, product(*map(range, widths)))), [])
    forth, back = ([0] * width for width in widths)
    for first, second in allowed:
        forth[first] |= 1 << second
        back[second] |= 1 << first
    return Table(b"", [forth, back])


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
