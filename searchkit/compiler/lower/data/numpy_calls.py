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
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.flow import Snapshot
from searchkit.compiler.lower.emit.values import NONE, Keywords, Value, is_transient, known
from searchkit.compiler.refusal import NEEDS_NUMPY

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
    values = [*arguments, *keywords.values()]
    first = [] if name else [known(function)]
    try:
        signature(version).bind(*first, *arguments, **keywords)
    except TypeError:
        return None
    if any(is_transient(value.shape) for value in values):
        return None

    @for_each_type
    def call(c: Compiler, *options: Value) -> Value:
        """A type that the version does not take may never be met, so NumPy is called only then."""
        named = dict(zip(keywords, options[len(arguments) :], strict=True))
        answer = c.call(known(version), [*first, *options[: len(arguments)]], named)
        if answer.constant is None:
            raise c.decline(NEEDS_NUMPY)
        return NONE if name in _CHANGERS else answer

    before = Snapshot(c)
    c.go(c.new_block())
    try:
        return call(c, *values)
    except DeadEnd:
        before.roll_back()
    return None


@for_each_type
def called(c: Compiler, function: Any, *operands: Value) -> Value:
    """One of `operator`'s functions, with an array among its operands."""
    if answer := compiled(c, function, operands, {}):
        return answer
    if function is operator.setitem:
        raise c.mistyped("setting an array's items by {}", operands[1])
    return call_outs.of_standard(c, function, operands, {})


@implements(primitives.in_numpy)
def _in_numpy(c: Compiler, function: Value, *operands: Value) -> Value:
    return called(c, function.constant, *operands)
