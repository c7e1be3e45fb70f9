"""What is within a value or a function's code, found without running any of it."""

import dis
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from numbers import Number
from types import CodeType, FunctionType, MemberDescriptorType
from typing import Any

ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range})
DEEPEST = 12
"""How far into a nested value anything looks."""


def is_frozen(value: Any, depth: int = DEEPEST) -> bool:
    """Whether `value` is made of nothing but numbers, strings, tuples and the like."""
    if type(value) in ATOMS:
        return True
    parts: Iterable[Any]
    if isinstance(value, tuple | frozenset):
        parts = value
    elif isinstance(value, str | Number | Enum):
        return True
    elif (settings := getattr(type(value), "__dataclass_params__", None)) and settings.frozen:
        if not compares_by_value(value):
            return False
        parts = fields_of(value).values()
    else:
        return False
    return are_atoms(parts) or (depth > 0 and all(is_frozen(part, depth - 1) for part in parts))


def compares_by_value(value: object) -> bool:
    return type(value).__eq__ is not object.__eq__


def fields_of(value: object) -> dict[str, Any]:
    """The attributes of an object, in slots or not."""
    fields = dict(getattr(value, "__dict__", ()))
    for base in type(value).__mro__:
        for name, slot in vars(base).items() if "__slots__" in vars(base) else ():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):
                    fields[name] = slot.__get__(value)
    return fields


@lru_cache(maxsize=256)
def attribute_order(kind: type) -> tuple[str, ...]:
    """The attributes that making an object of `kind` sets, in the order in which it does."""
    names = list(getattr(kind, "__dataclass_fields__", ()))
    entered: set[FunctionType] = set()

    def enter(name: str) -> None:
        """A name that is met again within its own method leads to that of a base."""
        methods = (vars(base).get(name) for base in kind.__mro__)
        method = next((m for m in methods if type(m) is FunctionType and m not in entered), None)
        if method:
            entered.add(method)
            for step in dis.get_instructions(method):
                if step.opname == "STORE_ATTR":
                    names.append(step.argval)
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
                    enter(step.argval)

    enter("__init__")
    return tuple(dict.fromkeys(names))


def are_atoms(items: Iterable[Any]) -> bool:
    return ATOMS.issuperset(map(type, items))


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of each function within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def globals_read(code: CodeType) -> set[str]:
    steps = (step for part in codes_in(code) for step in dis.get_instructions(part))
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def code_of_actions(problem: object) -> CodeType | None:
    """It tells apart the problems of `from_successors`, which share a class."""
    return getattr(getattr(problem, "actions", None), "__code__", None)
