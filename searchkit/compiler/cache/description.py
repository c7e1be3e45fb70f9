"""What must be the same of a class or a function for it to stand for one of another process.

    describe(Cart)  ->  a digest of its bases, its fields and the code of its methods

Within a process, identity shows that much. What can be changed there has a guard of its own.
"""

import hashlib
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

from searchkit.compiler.types.inference import is_inert, is_users

_WRAPPED = ("__func__", "fget", "func", "__wrapped__")


def describe(thing: object) -> str:
    return hashlib.sha256(repr(_parts(thing)).encode(errors="replace")).hexdigest()[:32]


def essence(value: object) -> object:
    """What a code object does, wherever it stands in its file."""
    if isinstance(value, CodeType):
        names = value.co_names, value.co_varnames, value.co_freevars
        counts = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
        return value.co_code, names, counts, [essence(constant) for constant in value.co_consts]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else repr(value)


def _parts(thing: Any) -> object:
    if isinstance(thing, CodeType):
        lines = list(thing.co_lines())
        return essence(thing), thing.co_flags, thing.co_filename, thing.co_qualname, lines
    if isinstance(thing, type):
        return _name(type(thing)), [(_name(base), _members(base)) for base in thing.__mro__]
    if isinstance(thing, dict):
        return thing.get("__name__")
    if isinstance(thing, Enum):
        return _name(type(thing)), thing._name_
    if isinstance(thing, ModuleType):
        return thing.__name__
    return _name(type(thing)), _name(thing) if callable(thing) else ""


def _name(thing: object) -> str:
    return f"{getattr(thing, '__module__', '')}.{getattr(thing, '__qualname__', '')}"


def _members(kind: Any) -> object:
    """All but its plain data, each use of which is guarded."""
    if not is_users(kind):
        return None
    space = vars(kind)
    fields = space.get("__dataclass_fields__", {}).values()
    return (
        [(name, one) for name, member in space.items() if (one := _member(name, member))],
        [(field.name, field.init, field.compare, field.kw_only) for field in fields],
        [space.get(name) for name in ("_fields", "__match_args__", "__dataclass_params__")],
    )


def _member(name: str, member: Any) -> object:
    if isinstance(member, Enum):
        return member._name_, repr(member._value_) if is_inert(member._value_) else ""
    if member is None:
        return name.startswith("__") and name != "__doc__"
    if not hasattr(member, "__get__"):
        return None
    function = next((getattr(member, way) for way in _WRAPPED if hasattr(member, way)), member)
    code = essence(function.__code__) if isinstance(function, FunctionType) else _name(function)
    return _name(type(member)), code
