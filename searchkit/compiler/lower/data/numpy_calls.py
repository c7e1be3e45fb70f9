"""NumPy's functions, methods and operators: the library's version if it serves, or a call-out."""

import operator
import sys
from collections.abc import Sequence
from functools import cache
from inspect import signature
from operator import attrgetter
from typing import Any

from searchkit.compiler.effects import foreign
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays.ndarray import FUNCTIONS
from searchkit.compiler.lower.data import arrays, call_outs
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.flow import Snapshot
from searchkit.compiler.lower.emit.values import NONE, Keywords, Value, is_transient, known
from searchkit.compiler.types.shapes import Union

_CHANGERS = ("ndarray.fill", "operator.setitem")
"""These return None in Python, so their versions return `(None,)` when they have served."""


@cache
def _versions() -> dict[object, tuple[str, Any]]:
    """By NumPy's function, its name and our version. Before NumPy 2, types went by values."""
    from searchkit.compiler.library.arrays import arithmetic, finding, shaping  # noqa: F401

    numpy = sys.modules["numpy"]
    is_old = int(numpy.__version__.partition(".")[0]) < 2
    versions: dict[object, tuple[str, Any]] = {}
    for name, version in FUNCTIONS.items():
        home = operator if name.startswith("operator.") else numpy
        versions[attrgetter(name.removeprefix("operator."))(home)] = name, version
    operators = {} if is_old else arithmetic.OPERATORS
    return versions | {one: ("", version) for one, version in operators.items()}


def compiled(
    c: Compiler, function: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value | None:
    """The call in compiled code; None if NumPy itself is to be called."""
    if not sys.modules.get("numpy") or function not in _versions():
        return None
    name, version = _versions()[function]
    is_operator = not name or name.startswith("operator.")
    if is_operator and not any(value.is_array for value in arguments):
        return None
    if name not in _CHANGERS:
        is_listed = foreign.described(function, len(arguments), keywords)
        if not is_listed or arrays.is_left_to_numpy(c):
            return None
    if _is_awkward([*arguments, *keywords.values()]):
        return None
    given = list(arguments) if name else [known(function), *arguments]
    try:
        signature(version).bind(*given, **keywords)
    except TypeError:
        return None
    before = Snapshot(c)
    c.go(c.new_block())
    answer = c.call(known(version), given, keywords)
    if answer.constant is None:
        before.roll_back()
        return None
    return NONE if name in _CHANGERS else answer


def _is_awkward(values: Sequence[Value]) -> bool:
    return any(isinstance(one.shape, Union) or is_transient(one.shape) for one in values)


def called(c: Compiler, function: Any, *operands: Value) -> Value:
    """One of `operator`'s functions, with an array among its operands."""

    def on(done: list[Value]) -> Value:
        if len(done) < len(operands):
            return c.split(operands[len(done)], lambda option: on([*done, option]))
        if answer := compiled(c, function, done, {}):
            return answer
        if function is operator.setitem:
            raise c.mistyped("setting an array's items by {}", done[1])
        return call_outs.of_standard(c, function, done, {})

    return on([])


@implements(primitives.in_numpy)
def _in_numpy(c: Compiler, function: Value, *operands: Value) -> Value:
    return called(c, function.constant, *operands)
