"""Statements that add to a number or a list of the user's, which the search never reads.

    self.calls += 1                            ->  an add to a word that is written back
    self.deepest = max(self.deepest, depth)        after each step
    self.visited.append(state)                 ->  the same, for the items of a table

Each must be run just as often as in Python. So it is refused in code that compiled code calls more
or less often, such as `key` or `__eq__`.
"""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from searchkit.compiler.bindings import TALLIES, TALLY_SIZE, Bindings, Counted, Held, Table
from searchkit.compiler.cache.sources import Missing, Source, is_of_the_search, member
from searchkit.compiler.effects.snapshot import parts_of
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import lists, numbers, outside, tables, writes
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.unit import Unit
from searchkit.compiler.lower.emit.values import FIXED, Value, integer
from searchkit.compiler.lower.model import comparisons, operators
from searchkit.compiler.lower.syntax import expressions, names
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.shapes import BOOL, INT, Known, Record, Shape

_SIGNS = {ast.Add: "add", ast.Sub: "sub"}
_ORDERS = {ast.Gt: "gt", ast.GtE: "gt", ast.Lt: "lt", ast.LtE: "lt"}
_OPPOSITE = {"gt": "lt", "lt": "gt"}
_ADVICE = "keep what changes in the state; result.stats already counts nodes"


class _Count(NamedTuple):
    target: ast.expr
    way: str
    """"add" or "sub"; or "gt" or "lt", if `amount` takes the place of a lesser or a greater one."""
    amount: ast.expr


def counted(c: Compiler, node: ast.stmt) -> bool:
    """Write `node` if it is a tally, and say whether it was."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), [item], [])):
            return _logged(c, target, item)
    count = _as_count(c, node)
    tally = count and _tally(c, count.target, int)
    if not (count and tally):
        return False
    before = len(c.effects)
    amount = expressions.evaluate(c, count.amount)
    if Effect.TALLIES in c.effects[before:]:  # Python has read the old value by now.
        raise Refusal(f"{tally.name} is changed by what is added to it", "add in two steps")
    c.split(amount, lambda option: _apply(c, tally, count.way, option))
    return True


def _logged(c: Compiler, target: ast.expr, item: ast.expr) -> bool:
    is_simple = _are_alike(target, target) and not isinstance(item, ast.Starred)
    if not (log := is_simple and _tally(c, target, list)):
        return False
    value = expressions.evaluate(c, item)
    if not _is_plain_value(value.shape):  # Python's list would get a copy.
        raise c.side_effect(f"{log.name}, by appending what could change", "append a tuple")
    c.unit.logs.setdefault(log, c.place)
    c.unit.has_effects.set(True)
    writes.note(c, [Effect.TALLIES])
    lists.append(c, tables.table(c, log, Table(log.owner, log=log.name)).fields()["_keys"], value)
    return True


def _is_plain_value(shape: Shape) -> bool:
    """Whether nothing in it can change, or be told from a copy."""
    parts = joins.general(shape).walk()
    has_objects = any(isinstance(part, Known) and part.value is not None for part in parts)
    return not (has_objects or joins.can_change(shape))


def _as_count(c: Compiler, node: ast.stmt) -> _Count | None:
    match node:
        case ast.Assign([target], ast.BinOp(old, sign, amount)) if _are_alike(target, old):
            way = _SIGNS.get(type(sign))
            return _Count(target, way, amount) if way else None
        case ast.Assign([target], ast.Call(ast.Name("max" | "min" as name), [a, b], [])):
            old, amount = (a, b) if _are_alike(target, a) else (b, a)
            is_builtin = _are_alike(target, old) and names.read(c, name).constant in (max, min)
            way = "gt" if is_builtin and names.read(c, name).constant is max else "lt"
            return _Count(target, way, amount) if is_builtin else None
        case ast.If(ast.Compare(a, [order], [b]), [ast.Assign([target], ast.Name() as new)], []):
            way = _ORDERS.get(type(order))
            if way and _are_alike(new, a) and _are_alike(target, b):
                return _Count(target, way, new)
            if way and _are_alike(new, b) and _are_alike(target, a):
                return _Count(target, _OPPOSITE[way], new)
    return None


def _are_alike(a: ast.expr, b: ast.expr) -> bool:
    match a, b:
        case ast.Name(x), ast.Name(y):
            return x == y
        case ast.Attribute(ast.Name(x), first), ast.Attribute(ast.Name(y), second):
            return (x, first) == (y, second)
    return False


def _tally(c: Compiler, target: ast.expr, sort: type) -> Counted | None:
    """What `target` names, if that is a `sort` in one of the user's objects, classes or modules."""
    objects = c.bindings.objects
    if isinstance(target, ast.Name):
        function = c.frame.function
        found = function.__globals__.get(target.id) if names.is_global(c, target.id) else None
        if type(found) is not sort:
            return None
        home = objects.name(function.__globals__, objects.name(function).attribute("__globals__"))
        return Counted(home, target.id)
    assert isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name)
    owner, name = names.read(c, target.value.id).constant, target.attr
    if isinstance(owner, Held) and not owner.is_workspace:
        source, kind = owner.source, type(owner.value)
        is_plain = outside.find_in_class(c, kind, "__setattr__") is object.__setattr__
        default, owner = member(kind, name), owner.value
        is_plain &= default is Missing or type(default) is sort
        if is_plain:
            c.bindings.guard(f"not hasattr(member(type({source.text}), {name!r}), '__get__')")
    elif isinstance(owner, type) and is_users(owner):
        source = objects.name(owner)
        is_plain = member(type(owner), "__setattr__") is member(type, "__setattr__")
    else:
        return None
    return Counted(source, name) if is_plain and type(getattr(owner, name, 0.0)) is sort else None


def _apply(c: Compiler, tally: Counted, way: str, amount: Value) -> None:
    """The word after the number says whether Python would have assigned to it."""
    if joins.general(amount.shape) not in ((INT, BOOL) if way in _SIGNS.values() else (INT,)):
        raise c.side_effect(f"{tally.name} by what is no int")
    number = list(c.unit.tallies | {tally: c.place}).index(tally)
    c.unit.tallies.setdefault(tally, c.place)
    c.unit.has_effects.set(True)
    writes.note(c, [Effect.TALLIES])
    words = c.op(f"load ptr, ptr {c.offset('%given', TALLIES)}{FIXED}")
    address = c.offset(words, number * TALLY_SIZE)
    old = integer(c.op(f"load i64, ptr {address}"))

    def store(new: Value) -> None:
        c.do(f"store i64 {numbers.index(c, new)}, ptr {address}")
        c.do(f"store i64 1, ptr {c.offset(address, 8)}")

    if way in _SIGNS.values():
        store(operators.binary(c, way, old, amount))
    else:
        c.choose(comparisons.order(c, way, amount, old), lambda: store(amount), lambda: None)


@implements(primitives.uncounted)
def _uncounted(c: Compiler, function: Value, *arguments: Value) -> Value:
    before = len(c.effects)
    answer = c.call(function, arguments, {})
    writes.refuse_tallies(c, before, "by key, group or state_index")
    return answer


def require_unread(unit: Unit) -> None:
    """Refuse if anything else in the program may be one of its tallies, logs or memo dicts."""
    bindings, seen = unit.bindings, set[str]()
    read = [one for one in bindings.taken if type(bindings.taken[one]) is int]
    read += [slot.source for slot in bindings.inputs.values() if slot.shape == INT]
    for tally, place in unit.tallies.items():
        owner = bindings.fetch(tally.owner)
        kind = owner if isinstance(owner, type) else type(owner)
        parts = (part for slot in bindings.inputs.values() for part in slot.shape.walk())
        copies = (one for one in parts if isinstance(one, Record) and issubclass(one.kind, kind))
        is_read = any(one.name == tally.name and not is_of_the_search(one.text) for one in read)
        if is_read or tally.name in seen or any(tally.name in one.names for one in copies):
            what = f"this changes {tally.name}, and the search also uses a number of that name"
            raise Refusal(what, f"if that is another one, rename it; or else {_ADVICE}", place)
        seen.add(tally.name)
    for log, place in unit.logs.items():
        is_global = type(bindings.fetch(log.owner)) is dict
        source = log.owner.item(log.name) if is_global else log.owner.attribute(log.name)
        why = Refusal(f"this changes {log.name}, which the search also reads", _ADVICE, place)
        _require_apart(bindings, source, bindings.inputs, why)
    for memo in dict.fromkeys(bindings.memos.values()):
        why = Refusal(f"{memo.name} is a cache, and has another name too", "use it in one place")
        _require_apart(bindings, memo, (), why)


def _require_apart(
    bindings: Bindings, source: Source, inputs: Iterable[Source], why: Refusal
) -> None:
    """The list or dict at `source` grows, so it may be no part of a constant or of `inputs`.

    The inputs of each search are looked at again when they are converted.
    """
    constants = [way for way, one in bindings.taken.items() if isinstance(one, list | tuple | dict)]
    read = map(bindings.fetch, (*constants, *inputs))
    if id(bindings.fetch(source)) in map(id, parts_of(read)):
        raise why
    for constant in constants:
        bindings.guard(f"{constant.text} is not {source.text}")
