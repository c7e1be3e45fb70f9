"""The `operator` module's functions that are passed to `map` or as a key."""

import operator
from typing import Any

from searchkit.compiler.library.primitives import REPLACEMENTS, replaces

REPLACEMENTS.update(
    {
        operator.add: lambda a, b: a + b,
        operator.sub: lambda a, b: a - b,
        operator.mul: lambda a, b: a * b,
        operator.truediv: lambda a, b: a / b,
        operator.floordiv: lambda a, b: a // b,
        operator.mod: lambda a, b: a % b,
        operator.pow: lambda a, b: a**b,
        operator.neg: lambda a: -a,
        operator.lt: lambda a, b: a < b,
        operator.le: lambda a, b: a <= b,
        operator.gt: lambda a, b: a > b,
        operator.ge: lambda a, b: a >= b,
        operator.and_: lambda a, b: a & b,
        operator.or_: lambda a, b: a | b,
        operator.eq: lambda a, b: a == b,
        operator.ne: lambda a, b: a != b,
        operator.not_: lambda a: not a,
        operator.getitem: lambda a, b: a[b],
        operator.xor: lambda a, b: a ^ b,
    }
)


@replaces(operator.itemgetter)
def _itemgetter(index: Any, *others: Any) -> Any:
    return lambda items: tuple(items[i] for i in (index, *others)) if others else items[index]


@replaces(operator.attrgetter)
def _attrgetter(name: str) -> Any:
    return lambda owner: getattr(owner, name)
