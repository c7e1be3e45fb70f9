"""A whole function of the user's as a call into Python, if it does not compile but is pure.

    def heuristic(self, state):                      the refusal names each function that it is in;
        return int(Fraction(state.left, self.pace))  the next translation calls out to the nearest
                                                     that is pure

It is pure if its text changes nothing old, and the same holds for all code that it can reach: by
its names, and by each attribute that any such code mentions, on any object that it may meet.
"""

import ast
import builtins
import copy
import dis
import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from inspect import isgeneratorfunction
from types import CodeType, FunctionType, ModuleType
from typing import Any

from searchkit.compiler.bindings import Held
from searchkit.compiler.cache.sources import member
from searchkit.compiler.front.purity import CHANGE_THEIR_FIRST, called_name, changes_only_its_own
from searchkit.compiler.front.source import tree_of
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.library.primitives import REPLACEMENTS
from searchkit.compiler.lower import call_outs, calls, outside
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler, Frame
from searchkit.compiler.lower.flow import is_transient
from searchkit.compiler.lower.values import Value, known
from searchkit.compiler.pure import is_pure
from searchkit.compiler.refusal import Fault, Lesson, Place, Refusal
from searchkit.compiler.types import crossing
from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.shapes import Known, Shape

_HARMLESS = (
    len,
    isinstance,
    type,
    bool,
    super,
    object,
    copy.copy,
    copy.deepcopy,
    functools.partial,
)
_STANDARD = ("enum", "typing", "collections")
_WRAPPED = ("__func__", "fget", "func", "__wrapped__")


def topic_of(function: FunctionType) -> Hashable:
    return _place(function), "is called in Python"


def _place(function: FunctionType) -> Place:
    return Place(function.__code__.co_filename, function.__code__.co_firstlineno)


def lesson_for(refusal: Refusal) -> Lesson | None:
    """To call out to the nearest function around `refusal` that allows it."""
    for c, frame in () if isinstance(refusal, Fault) else refusal.within:
        if not (frame.is_own or frame.parent) and _can_call_out(c, frame):
            return topic_of(frame.function), (refusal.what, refusal.advice, refusal.place)
    return None


def _can_call_out(c: Compiler, frame: Frame) -> bool:
    shapes = [value.shape for value in frame.arguments]
    kinds = (getattr(part, "kind", 0) for shape in shapes for part in shape.walk())
    has_sets = any(getattr(kind, "_type", 0) in (set, frozenset) for kind in kinds)
    is_copyable = not (has_sets or c.unit.has_identity)
    return is_copyable and _Reach(c).is_pure(frame.function, shapes)


def call(
    c: Compiler, function: FunctionType, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    name, values = f"{function.__name__}()", [*arguments, *keywords.values()]
    why = c.unit.lessons[topic_of(function)]
    if not _Reach(c).is_pure(function, [value.shape for value in values]):
        raise Refusal(*why)
    c.unit.outsourced[name] = why
    if not isgeneratorfunction(function):
        return call_outs.call(c, function, name, values, tuple(keywords))
    items = call_outs.call(c, crossing.listed, name, [known(function), *values], tuple(keywords))
    return calls.library(c, iter, items)


class _Impure(Exception):
    pass


class _Reach:
    """Goes through all that a function can reach, and leaves guards that it stays so."""

    def __init__(self, c: Compiler) -> None:
        self._c = c
        self._seen: set[object] = set()
        self._owners: list[Held | type] = []
        self._names: list[str] = []
        self._has_copies = False
        """Whether it is given a copy of an object that equals only itself."""

    def is_pure(self, function: FunctionType, shapes: Iterable[Shape]) -> bool:
        try:
            self._thing(function)
            for shape in shapes:
                self._shape(shape, is_copied=True)
            while new := set(itertools.product(self._owners, self._names)) - self._seen:
                self._seen |= new
                for owner, name in sorted(new, key=self._rank):
                    self._attribute(owner, name)
        except (_Impure, Refusal, DeadEnd):
            return False
        return not self._has_copies

    def _rank(self, pair: tuple[Any, str]) -> tuple[int, str]:
        """An order that is the same in each process, so that the program is too."""
        return self._owners.index(pair[0]), pair[1]

    def _shape(self, shape: Shape, is_copied: bool = False) -> None:
        if is_transient(shape):
            raise _Impure
        for part in shape.walk():
            kind = getattr(part, "kind", None)
            if kind is HeldDefaultDict:  # To look is to change it.
                raise _Impure
            if isinstance(part, Known):
                self._thing(part.value)
            elif part.sites and hasattr(part, "site"):
                self._shape(part.item, is_copied)  # type: ignore[attr-defined]
            elif kind and is_users(kind):
                self._has_copies |= is_copied and kind.__eq__ is object.__eq__
                self._thing(kind)

    def _thing(self, thing: Any) -> None:
        if isinstance(thing, tuple | list | dict):
            for part in [*thing, *thing.values()] if isinstance(thing, dict) else thing:
                self._thing(part)
        elif id(thing) not in self._seen:
            self._seen.add(id(thing))
            if isinstance(thing, Held):
                self._owners.append(thing)
                self._thing(type(thing.value))
            elif callable(thing) or isinstance(thing, ModuleType):
                self._code(thing)
            elif is_users(type(thing)):
                self._thing(type(thing))

    def _code(self, thing: Any) -> None:
        if _is_harmless(thing):
            return
        if isinstance(thing, type) and is_users(thing):
            self._owners.append(thing)
            self._names += [n for base in thing.__mro__ for n in _special_names(base)]
        elif isinstance(thing, FunctionType) and not calls.is_foreign(thing):
            self._function(thing)
        elif hasattr(thing, "cache_parameters"):
            self._shape(outside.part(self._c, thing, "__wrapped__").shape)
        else:
            raise _Impure

    def _attribute(self, owner: Held | type, name: str) -> None:
        c = self._c
        if isinstance(owner, Held):
            if name in getattr(owner.value, "__dict__", ()) or _is_slot(owner.value, name):
                self._shape(outside.field(c, owner, name).shape)
            elif hasattr(owner.value, "__dict__"):
                c.bindings.guard(f"{name!r} not in {owner.source.text}.__dict__")
            return
        outside.find_in_class(c, owner, name)
        for place, base in enumerate(owner.__mro__):  # `super()` reaches them all.
            if name in vars(base) and not (outside.is_ours(base) and name.startswith("__")):
                after = owner.__mro__[place - 1] if place else None
                self._member(owner, name, after, outside.find_in_class(c, owner, name, after))

    def _member(self, owner: type, name: str, after: type | None, found: Any) -> None:
        inner = next((way for way in _WRAPPED if hasattr(found, way)), None)
        if isinstance(found, FunctionType):
            if not calls.is_generated(found) and found.__module__ not in _STANDARD:
                self._thing(found)
        elif inner and is_users(owner):
            if getattr(getattr(found, inner), "__module__", "enum") not in _STANDARD:
                self._shape(outside.part(self._c, found, inner).shape)
        elif not hasattr(found, "__get__"):
            source = outside.member_source(self._c, owner, name, after)
            self._shape(outside.take(self._c, source, constant=True).shape)
        elif is_users(type(found)):
            raise _Impure

    def _function(self, function: FunctionType) -> None:
        tree, code = tree_of(function), function.__code__
        if not changes_only_its_own(tree, code.co_freevars):
            raise _Impure
        for default in calls.defaults_of(self._c, function).values():
            self._shape(default.shape)
        nodes = [node for part in _body(tree) for node in ast.walk(part)]
        outer = {*code.co_freevars, *_global_names(code)}
        parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        for node in nodes:
            if isinstance(node, ast.Attribute):
                self._names.append(node.attr)
            elif isinstance(node, ast.Compare) and _asks_identity(node):
                raise _Impure
            elif isinstance(node, ast.Name) and node.id in outer:
                self._name(outside.outer_name(self._c, function, node.id), node, parents)

    def _name(self, value: Value, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> None:
        while isinstance(value.constant, ModuleType) and hasattr(parents.get(node), "attr"):
            node = parents[node]
            value = outside.part(self._c, value.constant, node.attr)  # type: ignore[attr-defined]
        call, thing = parents.get(node), value.constant
        if isinstance(call, ast.Call) and call.func is node:
            if called_name(call.func) in CHANGE_THEIR_FIRST and "heapq" in str(thing.__module__):
                return
            if is_pure(thing) and not is_pure(thing, len(call.args)):
                raise _Impure
        self._shape(value.shape)


def _asks_identity(node: ast.Compare) -> bool:
    """Python is given copies, so `is` could say otherwise, but for None, True and False."""
    pairs = zip(node.ops, node.comparators, strict=True)
    return any(
        isinstance(op, ast.Is | ast.IsNot) and type(one) is not ast.Constant for op, one in pairs
    )


def _body(tree: ast.FunctionDef | ast.Lambda) -> Sequence[ast.AST]:
    return tree.body if isinstance(tree, ast.FunctionDef) else [tree.body]


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (one.argval for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _special_names(kind: type) -> list[str]:
    members = vars(kind).items() if is_users(kind) else ()
    return [name for name, one in members if name[:2] == "__" and hasattr(one, "__code__")]


def _is_slot(thing: object, name: str) -> bool:
    return type(member(type(thing), name)).__name__ == "member_descriptor"


def _is_harmless(thing: Any) -> bool:
    """Whether one of Python's own functions or classes changes nothing but what it has made."""
    name = getattr(thing, "__name__", "")
    is_error = isinstance(thing, type) and issubclass(thing, Exception)
    return (
        is_pure(thing)
        or thing in _HARMLESS
        or (thing in REPLACEMENTS and name not in CHANGE_THEIR_FIRST)
        or getattr(itertools, name, None) is thing
        or (is_error and getattr(builtins, name, None) is thing)
    )
