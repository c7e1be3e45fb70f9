"""Real functions: a Python function is typed and written once for each signature.

    inside(r, c + 1)  ->  %code = call i64 @inside_.3(..., ptr %out, i64 %r, i64 %v7)

The code is 0, or a decline that the caller passes on; the leaves of the result are in `%out`.
Constants are part of the signature, until a function has been called with too many of them.
What refers to the caller's variables, as a generator or a lambda does, is inlined instead.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from types import CodeType, FunctionType

from searchkit.compiler.bindings import Held
from searchkit.compiler.effects.lazy_fields import mark_lazy_field
from searchkit.compiler.effects.memos import mark_memos
from searchkit.compiler.front.desugar import desugar
from searchkit.compiler.front.nodes import Function
from searchkit.compiler.front.scope import function_parameters, scope_of
from searchkit.compiler.front.source import tree_of
from searchkit.compiler.library.primitives import SELDOM, WRITTEN_ONCE
from searchkit.compiler.lower.calls.signatures import Signature, for_recursion, shared, widened
from searchkit.compiler.lower.data import integers, outside, writes
from searchkit.compiler.lower.emit.builder import LIKELY, DeadEnd
from searchkit.compiler.lower.emit.compiler import Closure, Compiler, Frame, replaced
from searchkit.compiler.lower.emit.dialect import dialect_of
from searchkit.compiler.lower.emit.flow import Merge, Variables
from searchkit.compiler.lower.emit.unit import Routine, Summary
from searchkit.compiler.lower.emit.values import NONE, Keywords, Value, is_transient, known
from searchkit.compiler.lower.syntax import statements
from searchkit.compiler.refusal import NO_MEMORY, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import is_inert
from searchkit.compiler.types.shapes import NEVER, POINTER, Known, Shape

_HEAD = "ptr %scratch, ptr %scratch.end, i64 %place, ptr %out"
_OWN = 0
"""In a signature, the frame of the function's parameters, as against those that it captures."""
_MOST_NESTED = 6
"""Deeper than this, a new function waits its turn, so that the compiler's stack stays short."""
_MOST_WIDENINGS = 12


class Specialisation(Routine):
    def __init__(self, c: Compiler, frame: Frame, key: Hashable, signature: Signature) -> None:
        unit, self.key, self.signature = c.unit, key, signature
        title = re.sub("[^a-zA-Z_]", "", frame.tree.name)
        super().__init__(unit, f"{title}_.{len(unit.paths)}")
        self.frame, self._compiler_class = frame, type(c)
        self.caller = c.routine
        """The routine that first called it."""
        self.place = c.place
        self.hashing = c.hashing
        self.closures = _closures(c, frame)
        self.is_recursive = False
        self.is_cold = frame.function in SELDOM
        self.work = ["ptr noalias %work"] * _has_workspace(signature.values())
        """The parameter for the workspace, if it is a method of a kernel's container."""

    def first_frames(self) -> list[Frame]:
        return [self.frame, *self.caller.first_frames()]

    def write(self) -> tuple[str, Summary | None]:
        c = self._compiler_class(self.unit, self)
        c.hashing = self.hashing
        c.place = c.inherited = self.place
        given = c.fresh(self.signature)
        self.parameters = ", ".join([self.unit.given, _HEAD, *self.work, *_operands(given)])
        c.prologue += ["%top = alloca ptr", "store ptr %scratch, ptr %top"]
        for site in joins.sites_in(self.signature.values()):
            joins.arrives(site, self, ())
        arguments = {name: value for (owner, name), value in given.items() if owner == _OWN}
        frame = replace(self.frame, number=self.path, caller=None, shuffled=0, arguments=arguments)
        c.variables = {(owner or self.path, name): value for (owner, name), value in given.items()}
        c.variables |= self.closures | {(self.path, ""): NONE}
        frame.returns = Merge(c, closes=True)
        result = Value(NEVER, ("0",))
        with suppress(DeadEnd):
            result = statements.function_body(c, frame)
        if is_transient(result.shape) or (frame.dialect.prefers_inlining and result.shape.sites):
            return "", None  # The lists of one call would share their shape with all others'.
        summary = self._summary(c, result.shape)
        if result.shape != NEVER:
            _give_back(c, c.convert(result, summary.result), summary)
        return c.text({}), summary

    def _summary(self, c: Compiler, result: Shape) -> Summary:
        old = self.summary.value or Summary()
        if self.is_recursive:
            result = joins.join(old.result, result)
        joins.let_escape(result)
        outer = joins.sites_in(self.signature.values())
        changes = {site.root: grows for site, grows in old.changes}
        for site, grows in c.changed.items():
            if site.root in outer:
                changes[site.root] = grows or changes.get(site.root, False)
        self.mistakes, mistakes = c.mistakes, tuple(c.mistakes[:1])
        is_same = list(map(str, mistakes)) == list(map(str, old.mistakes))
        mistakes, effects = old.mistakes if is_same else mistakes, old.effects.union(c.effects)
        return Summary(result, tuple(changes.items()), mistakes, effects, tuple(c.cells))


def _give_back(c: Compiler, result: Value, summary: Summary) -> None:
    words = [*zip(result.shape.leaves, result.parts, strict=True)]
    words += [(POINTER, c.op("load ptr, ptr %top"))] if summary.keeps_memory else []
    for index, (leaf, part) in enumerate(words):
        c.do(f"store {leaf.register} {part}, ptr {c.offset('%out', index, 8)}")
    c.do("ret i64 0")


def tree_for(function: FunctionType) -> Function:
    """The simplified tree of `function`."""
    return _tree(function.__code__, function)


@lru_cache(maxsize=2048)
def _tree(code: CodeType, function: FunctionType) -> Function:
    tree = tree_of(function)
    is_users = dialect_of(function).runs_in_python
    if isinstance(tree, ast.FunctionDef) and is_users and not mark_memos(tree):
        mark_lazy_field(tree)
    return desugar(tree)


def defaults_of(c: Compiler, function: FunctionType) -> Keywords:
    positional = function_parameters(tree_for(function))[::-1]
    count, named = len(function.__defaults__ or ()), function.__kwdefaults__ or {}
    if not dialect_of(function).is_guarded:
        given = zip(positional, (function.__defaults__ or ())[::-1], strict=False)
        return {name: known(value) for name, value in (*given, *named.items())}
    source = c.bindings.objects.name(function)
    c.bindings.pin(source.attribute("__code__"), function.__code__)
    sources = {positional[n]: source.attribute("__defaults__").item(~n) for n in range(count)}
    sources |= {name: source.attribute("__kwdefaults__").item(name) for name in named}
    return {name: outside.take_constant(c, origin) for name, origin in sources.items()}


def call(c: Compiler, frame: Frame, arguments: dict[str, Value]) -> Value | None:
    """Call the function of `frame`; or return None, if it is to be inlined."""
    values = {(_OWN, name): arguments[name] for name in sorted(arguments)}
    key = frame.tree, frame.function, frame.parent and frame.parent.number
    if key in c.unit.inlined or not _can_be_called(c, frame, arguments):
        return None
    values |= _captured(c, frame)
    callee = _specialised(c, frame, key, values)
    if c.unit.depth < _MOST_NESTED and not callee.is_open:
        with replaced(c.unit, depth=c.unit.depth + 1):
            callee.refresh()
    summary = callee.summary.read()
    if summary is None:
        c.unit.inlined.add(key)
        return None
    c.routine.callees[callee] += 1
    values = {name: c.convert(values[name], shape) for name, shape in callee.signature.items()}
    c.reads += joins.sites_in(callee.signature.values())
    for site, grows in summary.changes:
        writes.change_list(c, site.root, grows, by_user=frame.dialect.runs_in_python)
    c.mistakes += summary.mistakes
    writes.note(c, summary.effects)
    if frame.caller:
        c.routine.frames = max(c.routine.frames, frame.caller.python_frames + 1)
    result = _invoke(c, callee, values, summary)
    for site in joins.sites_in([result.shape, *callee.signature.values()]):
        joins.arrives(site, c.routine, c.loops)
    return result


def is_within(c: Compiler, tree: Function) -> bool:
    """Whether the code being written is part of a call of `tree`."""
    return tree in c.active or any(one.frame.tree is tree for one in _first_callers(c))


def _first_callers(c: Compiler) -> Iterator[Specialisation]:
    """The function being written, its first caller, and so on."""
    routine = c.routine
    while isinstance(routine, Specialisation):
        yield routine
        routine = routine.caller


def _can_be_called(c: Compiler, frame: Frame, arguments: dict[str, Value]) -> bool:
    scope, shapes = frame.scope, [value.shape for value in arguments.values()]
    if scope.is_generator or frame.tree.name == "__getattr__":  # Its name must stay a constant.
        return False
    is_marked = frame.function in WRITTEN_ONCE
    if frame.dialect.prefers_inlining:
        is_large = scope.has_loop or frame.function in c.unit.large or is_marked
        if frame.parent or not is_large or any(shape.sites for shape in shapes):
            return False
    if frame.parent and (frame.tree.name not in scope.free or any(map(_shares, frame.enclosing()))):
        return False  # A nested function is inlined, unless it recurses and assigns no nonlocal.
    if c.handlers and frame.tree not in c.active:
        return False
    return (is_marked or not _has_workspace(shapes)) and not any(map(is_transient, shapes))


def _has_workspace(shapes: Iterable[Shape]) -> bool:
    constants = (part.value for s in shapes for part in s.walk() if isinstance(part, Known))
    return any(isinstance(one, Held) and one.is_workspace for one in constants)


def _shares(frame: Frame) -> bool:
    """Whether a function within that of `frame` assigns a variable of it that is in no cell."""
    return bool(frame.scope.assigned_within) and not frame.scope.cells


def _visible(c: Compiler, frame: Frame) -> Variables:
    homes = {home.number for home in frame.enclosing()}
    return {name: c.variables[name] for name in sorted(c.variables) if name[0] in homes}


def _captured(c: Compiler, frame: Frame) -> Variables:
    """The outer variables that a nested function or its siblings read. They become arguments."""
    if not frame.parent:
        return {}
    trees = [frame.tree, *(value.constant.tree for value in _closures(c, frame).values())]
    wanted = {""}.union(*(scope_of(tree).free for tree in trees))
    return {
        name: value
        for name, value in _visible(c, frame).items()
        if name[1] in wanted and not is_transient(value.shape)
    }


def _closures(c: Compiler, frame: Frame) -> Variables:
    """The nested functions that are defined in the same scopes as that of `frame`."""
    homes = {home.number for home in frame.enclosing()}
    return {
        name: value
        for name, value in (_visible(c, frame) if homes else {}).items()
        if isinstance(value.constant, Closure) and value.constant.parent.number in homes
    }


def _identity(closure: Closure) -> Hashable:
    """A key for one `def`, which stays the same when the function around it is rewritten."""
    defaults = (value.constant for value in closure.defaults.values())
    return closure.tree, tuple(repr(one) if is_inert(one) else id(one) for one in defaults)


def _specialised(c: Compiler, frame: Frame, key: Hashable, values: Variables) -> Specialisation:
    """The function that serves these arguments."""
    signature = {name: value.shape for name, value in values.items()}
    if frame.tree.name in frame.scope.free:
        signature = for_recursion(signature)
    closures = tuple((name, _identity(one.constant)) for name, one in _closures(c, frame).items())
    from_caller = not frame.dialect.has_places and (bool(c.place), integers.needs_wide_ints(c))
    key, by_type = (key, c.hashing, from_caller, closures), frame.dialect.prefers_inlining
    kin = [one for one in c.unit.routines.setdefault(key, []) if isinstance(one, Specialisation)]
    outer = [] if by_type else [one for one in _first_callers(c) if one.key == key]
    if len(outer) > _MOST_WIDENINGS:
        raise Refusal(f"{frame.tree.name}() nests its arguments without bound", "use a flat tuple")
    if outer:
        signature = widened(signature, [one.signature for one in outer])
    elif not any(one.signature == signature for one in kin):
        written = [(one.signature, len(one.text)) for one in kin]
        signature = shared(signature, written, keeps_types=by_type)
    callee = next((one for one in kin if one.signature == signature), None)
    if callee is None:
        callee = Specialisation(c, frame, key, signature)
        c.unit.routines[key].append(callee)
    callee.is_recursive |= bool(outer) or callee.is_open
    return callee


def _operands(values: Variables) -> list[str]:
    pairs = (zip(value.shape.leaves, value.parts, strict=True) for value in values.values())
    return [f"{leaf.register} {part}" for pair in pairs for leaf, part in pair]


def _invoke(c: Compiler, callee: Specialisation, values: Variables, summary: Summary) -> Value:
    leaves = summary.result.leaves
    out, top = c.variable(f"[{len(leaves) + 1} x i64]"), c.op("load ptr, ptr %top")
    head = f"ptr %given, ptr {top}, ptr %scratch.end, i64 {c.place_code()}, ptr {out}"
    with c.lending(summary.cells):
        operands = ", ".join([head, *callee.work, *_operands(values)])
        code = c.op(f"call i64 @{callee.name}({operands})")
    if callee.work:
        c.check(c.op(f"icmp ne i64 {code}, {NO_MEMORY}"), NO_MEMORY)
    if summary.result == NEVER:
        c.do(f"ret i64 {code}")
        raise DeadEnd
    c.block, failed = c.fork(c.op(f"icmp eq i64 {code}, 0"), LIKELY)
    failed.lines.append(f"ret i64 {code}")
    words = (c.offset(out, index, 8) for index in count())
    parts = tuple(c.op(f"load {leaf.register}, ptr {next(words)}") for leaf in leaves)
    if summary.keeps_memory:
        c.do(f"store ptr {c.op(f'load ptr, ptr {next(words)}')}, ptr %top")
    return Value(summary.result, parts)
