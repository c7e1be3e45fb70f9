"""Telling whether two processes hold the same search, whatever their hash seeds.

Checkpoints store `fingerprint`, and marks made with `sketch`, so what these return is frozen.

A class marked `@versioned`, as each shipped puzzle is, counts by its name and version and not by
its code. Its instance counts by all of its attributes but those that are `derived`.
"""

import ast
import hashlib
import inspect
import re
import sys
import textwrap
from array import array
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import islice
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from searchkit.signals import pass_on_signal, tolerating
from searchkit.support.introspection import codes_in, globals_read
from searchkit.support.origin import is_library, is_shipped
from searchkit.support.read_only import PLAIN

_ATOMS = frozenset({type(None), bool, int, float, complex, str, range})
_METHODS = (FunctionType, classmethod, staticmethod, property, cached_property)
_ADDED = re.compile(r"_.*_|_abc_.*|_is_.*protocol|_unhashable_.*")


class Fingerprint(NamedTuple):
    digest: str
    shipped: bool
    """Whether any of what it covers is shipped."""


def sketch(value: Any, depth: int = 5) -> str:
    """The top few levels of `value` as text, with no address in it and its sets in order."""
    kind = type(value)
    if kind in _ATOMS or kind is bytes:
        return repr(value)
    if isinstance(value, Enum):
        return str(value.name)
    if depth == 0 or callable(value):
        return str(getattr(value, "__name__", ""))
    if isinstance(value, tuple | list):
        return f"({','.join([sketch(item, depth - 1) for item in value])})"
    if isinstance(value, set | frozenset):
        return f"{{{','.join(sorted(sketch(item, depth - 1) for item in value))}}}"
    if isinstance(value, Mapping):
        return f"{{{','.join(sorted(sketch(item, depth) for item in value.items()))}}}"
    return kind.__name__ + sketch(_contents(value), depth - 1)


def fingerprint(
    problem: object, *others: object, sizes: Mapping[int, int] | None = None
) -> Fingerprint:
    """A digest of the arguments: their data, their code, and all that the code names.

    Libraries count by name alone. Comments and layout do not count. A dict whose `id` is among
    `sizes` counts as it was when it had so many entries.
    """
    digest, shipped = hashlib.sha256(), False
    for value, line in _walk(problem, others, sizes or {}):
        digest.update(line.encode(errors="backslashreplace"))
        if isinstance(value, type | FunctionType | ModuleType):
            shipped |= is_shipped(getattr(value, "__module__", value.__name__))
    return Fingerprint(digest.hexdigest(), shipped)


def reached(problem: object, *others: object) -> Iterator[Any]:
    """The values that a fingerprint covers."""
    return (value for value, _ in _walk(problem, others, {}))


def _walk(
    problem: object, others: Sequence[object], sizes: Mapping[int, int]
) -> Iterator[tuple[Any, str]]:
    """Each value, with a line that says what it is."""
    own = {base.__module__.partition(".")[0] for base in type(problem).__mro__}
    seen: dict[int, tuple[int, object]] = {}
    waiting = deque([problem, *others])
    while waiting:
        value = waiting.popleft()
        parts: list[Any] = []
        if type(value) in _ATOMS:
            label = hex(value) if type(value) is int else repr(value)
        elif id(value) in seen:
            label = f"again {seen[id(value)][0]}"
        else:
            if not isinstance(value, tuple | frozenset | bytes):  # Equal ones may be shared or not.
                seen[id(value)] = len(seen), value
            if id(value) in sizes:
                value = dict(islice(value.items(), sizes[id(value)]))  # type: ignore[attr-defined]
            label, parts = _parts(value, own)
        yield value, f"{label}/{len(parts)}\n"
        waiting += parts


def _parts(value: Any, own: set[str]) -> tuple[str, list[Any]]:
    """What `value` is, and the values that it is made of."""
    kind = PLAIN.get(type(value), type(value))
    if kind in (bytes, bytearray, array, memoryview):
        return getattr(value, "typecode", "") + hashlib.sha256(value).hexdigest(), []
    if kind in (tuple, list):
        return kind.__name__, list(value)
    if isinstance(value, set | frozenset):
        return "set", sorted(value, key=sketch)
    if isinstance(value, dict):  # The order matters only where marks see it.
        return "dict", [part for key in sorted(value, key=sketch) for part in (key, value[key])]
    if isinstance(value, ModuleType):
        return value.__name__, []
    if isinstance(value, Enum):
        return str(value.name), [kind, value.value]
    if isinstance(value, type) and "__versioned__" in vars(value):
        return "{} {}".format(*vars(value)["__versioned__"]), []
    if isinstance(value, type):
        return value.__qualname__, [] if _is_library(value.__module__, own) else _members(value)
    if isinstance(value, property):
        return "property", [value.fget]
    if isinstance(value, cached_property):
        return "property", [value.func]
    if isinstance(value, FunctionType) and not _is_library(value.__globals__.get("__name__"), own):
        return _source(value), list(_reach(value, own))
    if callable(value) and hasattr(value, "__wrapped__"):
        return "wrapper", [value.__wrapped__]
    if inspect.ismethod(value):
        return "method", [value.__func__, value.__self__]
    if isinstance(value, classmethod):
        return "method", [value.__func__]
    return getattr(value, "__qualname__", "object"), [kind, *_contents(value)]


def _contents(value: Any) -> list[Any]:
    """What a pickle of `value` would hold, less what is cached or derived."""
    try:
        recipe = value.__reduce_ex__(4)
    except Exception as error:  # A lock, say, which has no fields and no bearing on the search.
        pass_on_signal(error)
        return [getattr(value, "__dict__", None)]
    if isinstance(recipe, str):
        return [recipe]
    _, arguments, state, items, pairs = (*recipe, None, None, None)[:5]
    if isinstance(state, dict):
        cached = {n for n in state if isinstance(getattr(type(value), str(n), 0), cached_property)}
        cached.update(*getattr(type(value), "__versioned__", ())[2:])
        state = {name: field for name, field in state.items() if name not in cached}
    return [arguments, state, list(items or ()), dict(pairs or ())]


def _members(kind: type) -> list[Any]:
    """The bases of a class, and what its body defines; not what Python or a decorator adds."""
    members = {}
    for name, member in vars(kind).items():
        if isinstance(member, _METHODS):
            keep = _is_written(member)
        else:
            keep = not (_ADDED.fullmatch(name) or inspect.isdatadescriptor(member))
        if keep:
            members[name] = member
    if issubclass(kind, Enum):
        members.update(kind.__members__)
    return [kind.__bases__, members]


def _is_written(method: Any) -> bool:
    """Whether `method` stands in its class's body."""
    function = inspect.unwrap(getattr(method, "__func__", method))
    if not isinstance(function, FunctionType):
        return True
    code, module = function.__code__, function.__globals__.get("__name__", "")
    generated = "__create_fn__" in code.co_qualname or code.co_name == "__annotate__"
    return not (generated or module in sys.stdlib_module_names or module.startswith("namedtuple_"))


def _is_library(name: str | None, own: set[str]) -> bool:
    """The packages of the problem's own classes count as the user's, even where installed."""
    package = (name or "").partition(".")[0]
    file = "" if package in own else getattr(sys.modules.get(package), "__file__", "")
    return is_library(package, file)


def _source(function: FunctionType) -> str:
    """The text of `function`; where Python has not kept that, its bytecode."""
    with tolerating(OSError, SyntaxError):
        if function.__name__ != "<lambda>":
            return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(function.__code__))))
    codes = codes_in(function.__code__)
    return sketch([(code.co_code, code.co_names, _constants(code)) for code in codes], depth=20)


def _constants(code: CodeType) -> list[Any]:
    return [constant for constant in code.co_consts if not isinstance(constant, CodeType)]


def _reach(function: FunctionType, own: set[str]) -> Iterator[Any]:
    """The values that `function` can name: defaults, closure, globals and modules' members."""
    yield function.__defaults__, function.__kwdefaults__
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            yield cell.cell_contents
    names = sorted({name for code in codes_in(function.__code__) for name in code.co_names})
    loaded = globals_read(function.__code__)
    values = [function.__globals__[n] for n in sorted(loaded & function.__globals__.keys())]
    for value in values:  # It grows, by the members of each module in it.
        yield value
        if isinstance(value, ModuleType) and not _is_library(value.__name__, own):
            members = [vars(value)[name] for name in names if name in vars(value)]
            values += [m for m in members if not any(m is known for known in values)]
