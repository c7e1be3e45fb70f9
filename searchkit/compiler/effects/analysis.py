"""The effects of a function of the user's, worked out from its text and the types that it meets.

    def turned(rows):
        out = list(rows)      `out` is made by this call, and holds what `rows` holds
        out.reverse()         `list.reverse` changes `out` alone, so this is allowed
        out[0].reverse()      this may change one of the caller's rows, so it is not
        return out

Each variable stands for all the things that it is ever given, in any call. The functions that can
be reached are gone through again and again, until no variable or field gains a thing.
"""

import ast
from collections.abc import Mapping, Sequence
from itertools import chain, takewhile
from typing import Any, NamedTuple

from searchkit.compiler.effects.callees import Callees
from searchkit.compiler.effects.foreign import Gives
from searchkit.compiler.effects.points_to import Arguments, Definition, require_followed
from searchkit.compiler.effects.surroundings import Lookups, UnknownEffects
from searchkit.compiler.effects.things import (
    ATOM,
    CONTENTS,
    Owner,
    Things,
    answers,
    items,
    union,
    views,
    within,
)
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.shapes import Shape
from searchkit.support.introspection import globals_read

_NEVER = (ast.Global, ast.Import, ast.ImportFrom, ast.ClassDef, ast.Await, ast.AsyncFunctionDef)


class Outcome(NamedTuple):
    """Of a function that changes nothing but what it has made, and calls nothing unknown."""

    gives: Gives | None
    """`NEW` if it has made all of its result, `ALIAS` if that may lead into an argument, and
    otherwise None: it may lead into the problem's data, which no compiled code changes."""
    caches: list[Any]
    """The `functools` caches that it may fill."""


def analysed(
    lookups: Lookups,
    function: Shape,
    positional: Sequence[Shape],
    keywords: Mapping[str, Shape],
) -> Outcome | None:
    """None if a call with arguments of these shapes may have effects."""
    callees = Callees(lookups)
    around = callees.surroundings
    try:
        arguments = Arguments(
            [around.of_shape(shape, Owner.CALLER) for shape in positional],
            {name: around.of_shape(shape, Owner.CALLER) for name, shape in keywords.items()},
        )
        while callees.has_learnt():
            result = callees.call(around.of_shape(function), arguments, "the call")
            callees.call_special_methods()
            for definition in list(callees.entered):
                _Reader(callees, definition).read()
    except (UnknownEffects, Refusal):
        return None
    owners = {thing.owner for thing in within(result)}
    if Owner.CALLER in owners:
        return Outcome(Gives.ALIAS, callees.caches)
    return Outcome(None if Owner.USER in owners else Gives.NEW, callees.caches)


class _Reader:
    """Goes once through one function. Those nested in it share its variables."""

    def __init__(self, callees: Callees, definition: Definition) -> None:
        self._callees, self._definition = callees, definition
        self._around, self._function = callees.surroundings, definition.function
        code = self._function.__code__
        self._outer = {*code.co_freevars, *globals_read(code)}

    def read(self) -> None:
        body = self._definition.tree.body
        self._block(body if isinstance(body, list) else [ast.Return(body)])

    def _variable(self, name: str) -> Things:
        return self._callees.variable(self._function, name)

    def _block(self, nodes: Sequence[ast.AST]) -> None:
        for node in nodes:
            self._value(node) if isinstance(node, ast.expr) else self._statement(node)

    def _statement(self, node: ast.AST) -> None:
        callees = self._callees
        match node:
            case _ if isinstance(node, _NEVER):
                raise UnknownEffects
            case ast.Nonlocal(names) if self._outer.intersection(names):
                raise UnknownEffects
            case ast.Assign(targets, value):
                things = self._value(value)
                for target in targets:
                    self._assign(target, things)
            case ast.AnnAssign(target, _, value):
                self._block([ast.Assign([target], value)] if value else [])
            case ast.AugAssign(target, _, value):
                old, new = self._value(target), self._value(value)
                added = items(new)
                if isinstance(node.op, ast.BitOr):  # A dict also takes pairs.
                    added |= items(added)
                callees.change({one: None for one in old if one.works_in_place}, added)
                self._assign(target, old | self._operation(node, old | new))
            case ast.Delete(targets) if any(type(one) is ast.Attribute for one in targets):
                raise UnknownEffects  # It may run a property's deleter.
            case ast.Delete(targets):
                self._block([ast.Assign(targets, ast.Constant(None))])
            case ast.For(target, iterable, body, orelse):
                self._assign(target, items(self._value(iterable)))
                self._block([*body, *orelse])
            case ast.withitem(manager, target):
                entered = within(self._value(manager))
                self._assign(target or ast.Name("_"), entered)
            case ast.Return(ast.expr() as value):
                callees.add(callees.result_of(self._definition), self._value(value))
            case ast.Raise(ast.expr() as error, cause):  # Python makes an object of a bare class.
                things = union(map(self._value, filter(None, (error, cause))))
                kinds = {one: None for one in things if isinstance(one.constant, type)}
                callees.call(kinds, Arguments([]), node)
            case ast.MatchClass(kind, patterns, names, named):
                kinds = self._value(kind)
                places = (getattr(one.constant, "__match_args__", ()) for one in kinds)
                for name in chain(names, *(one[: len(patterns)] for one in places)):
                    callees.attribute(callees.everything(), name)
                self._block([*patterns, *named])
            case ast.FunctionDef(name):
                things = self._nested(node)
                for decorator in reversed(node.decorator_list):
                    things = callees.call(self._value(decorator), Arguments([things]), decorator)
                callees.add(self._variable(name), things)
            case _:
                captured = getattr(node, "name", None) or getattr(node, "rest", None)
                if captured:  # By a pattern or an `except`, which may find anything.
                    callees.add(self._variable(captured), callees.everything())
                self._block(list(ast.iter_child_nodes(node)))

    def _assign(self, target: ast.expr, things: Things) -> None:
        match target:
            case ast.Name(name):
                self._callees.add(self._variable(name), things)
            case ast.Subscript(whole, index):
                require_followed(key := self._value(index))
                self._callees.change(self._value(whole), things | key)
            case ast.Attribute(owner, name):
                self._callees.set_attribute(self._value(owner), name, things)
            case ast.Tuple(targets) | ast.List(targets):
                for part in targets:
                    self._assign(part, items(things))
            case ast.Starred(rest):
                self._assign(rest, self._callees.made(target, things))

    def _value(self, node: ast.expr) -> Things:
        callees = self._callees
        match node:
            case ast.Name(name) if name in self._outer:
                outer = self._around.found(callees.lookups.name, self._function, name)
                return self._variable(name) | outer
            case ast.Name(name):
                return dict(self._variable(name))
            case ast.Attribute(owner, name):
                return callees.attribute(self._value(owner), name)
            case ast.Subscript(whole, index):
                require_followed(self._value(index))
                held = items(things := self._value(whole))
                is_slice = isinstance(index, ast.Slice)
                return callees.made(node, held) | views(things) if is_slice else held
            case ast.Call():
                return self._call(node)
            case ast.Starred(whole):
                return items(self._value(whole))
            case ast.NamedExpr(target, value):
                self._assign(target, things := self._value(value))
                return things
            case ast.IfExp(test, yes, no):
                self._value(test)
                return self._value(yes) | self._value(no)
            case ast.Lambda():
                return self._nested(node)
            case ast.Yield() | ast.YieldFrom():
                things = self._parts(node)
                yielded = items(things) if isinstance(node, ast.YieldFrom) else things
                generator = callees.made(self._definition, yielded)
                callees.add(callees.result_of(self._definition), generator)
                # What a generator returns is among what its call gives.
                return {ATOM: None} | (things if isinstance(node, ast.YieldFrom) else {})
            case ast.Compare() if _asks_identity(node):
                raise UnknownEffects
            case ast.BinOp() | ast.UnaryOp() | ast.Compare():
                return self._operation(node, self._parts(node))
            case ast.BoolOp():
                return self._parts(node)
            case ast.Tuple() | ast.List() | ast.Set() | ast.Dict():
                spread = zip(getattr(node, "keys", ()), getattr(node, "values", ()), strict=True)
                more = union(items(self._value(whole)) for key, whole in spread if key is None)
                return callees.made(node, self._parts(node) | more)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                for loop in node.generators:
                    self._assign(loop.target, items(self._value(loop.iter)))
                    self._block(loop.ifs)
                return callees.made(node, self._parts(node))
            case ast.Constant() | ast.Slice() | ast.JoinedStr() | ast.FormattedValue():
                require_followed(self._parts(node))
                return {ATOM: None}
        raise UnknownEffects

    def _parts(self, node: ast.AST) -> Things:
        children = ast.iter_child_nodes(node)
        return union(self._value(child) for child in children if isinstance(child, ast.expr))

    def _operation(self, node: ast.AST, operands: Things) -> Things:
        """An operator makes a new value, unless a special method says otherwise."""
        require_followed(operands)
        contents = union(operand.fields.get(CONTENTS, ()) for operand in operands)
        return self._callees.made(node, contents) | answers(operands)

    def _call(self, node: ast.Call) -> Things:
        callees = self._callees
        plain = list(takewhile(lambda one: not isinstance(one, ast.Starred), node.args))
        positional = [self._value(argument) for argument in plain]
        keywords = {one.arg: self._value(one.value) for one in node.keywords if one.arg}
        spread = [self._value(argument) for argument in node.args[len(plain) :]]
        spread += [items(self._value(one.value)) for one in node.keywords if not one.arg]
        callee = self._value(node.func)
        if [one.constant for one in callee] == [super] and not positional:
            if not (parameters := self._definition.parameters):
                raise UnknownEffects
            positional = [self._variable(parameters[0])]
        rest = union(spread) if spread else None
        return callees.call(callee, Arguments(positional, keywords, rest), node)

    def _nested(self, tree: ast.FunctionDef | ast.Lambda) -> Things:
        """A default may go to any parameter."""
        given = tree.args.defaults + [one for one in tree.args.kw_defaults if one]
        definition = Definition(self._function, tree)
        defaults = union(map(self._value, given))
        for parameter in definition.parameters:
            self._callees.add(self._variable(parameter), defaults)
        return {self._around.thing(definition, constant=definition): None}


def _asks_identity(node: ast.Compare) -> bool:
    """Python is given copies, so `is` could say otherwise, but for None, True and False."""
    pairs = zip(node.ops, node.comparators, strict=True)
    return any(
        isinstance(op, ast.Is | ast.IsNot) and type(one) is not ast.Constant for op, one in pairs
    )
