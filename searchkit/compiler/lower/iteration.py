"""Looping over a value, by writing the loop's body once for each way that items arrive.

for x in (a, b): BODY           ->  BODY with a; BODY with b
for x in sequence: BODY         ->  a counted loop
for x in generator(): BODY      ->  the generator's code, with BODY at each `yield`
"""

import builtins
from collections.abc import Callable

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.primitives import AnyOrder
from searchkit.compiler.library.sets import BY_ORDER, FrozenSet, Set
from searchkit.compiler.lower import (
    attributes,
    calls,
    equality,
    errors,
    names,
    sequences,
    subclasses,
    writes,
)
from searchkit.compiler.lower.compiler import Compiler, Generator
from searchkit.compiler.lower.flow import Merge
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import (
    NONE,
    Value,
    boolean,
    inner,
    integer,
    known,
    opened,
)
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import SHORT, is_data
from searchkit.compiler.types.set_order import IN_ORDER
from searchkit.compiler.types.shapes import (
    List,
    Record,
    Scalar,
    Seq,
    Shape,
    Site,
    options,
)

Body = Callable[[Value], None]

_AHEAD = "a generator with side effects is read ahead here"


def unordered() -> Refusal:
    refusal = Refusal(BY_ORDER, "loop over sorted(...), or use any, all, min, max or a sum of ints")
    refusal.lesson = IN_ORDER
    return refusal


@implements(primitives.sets_have_order)
def _sets_have_order(c: Compiler) -> Value:
    return known(c.unit.sets_have_order)


def require_commuting(c: Compiler, totals: dict[str, str], loops: tuple[int, ...]) -> None:
    """Refuse `loops` over a set, unless all they change are `totals` that are blind to order."""
    filled: set[Site] = set()
    for name, way in totals.items():
        variable = c.frame.number, name
        shape = joins.general(c.variables.get(variable, NONE).shape)
        if isinstance(shape, Record) and shape.kind in (Set, FrozenSet) and way != "+":
            others = (value.shape for key, value in c.variables.items() if key != variable)
            filled |= joins.sites_in([shape]) - joins.sites_in(others)
            if not equality.equals_are_alike(c, joins.item_shape(shape.items[0])):
                raise unordered()
        elif way in ("min", "max"):
            parts = list(shape.walk())
            is_partial = any(getattr(part, "kind", None) in (float, FrozenSet) for part in parts)
            is_pythons = names.read(c, way).constant is getattr(builtins, way)
            if is_partial or not is_pythons or not equality.equals_are_alike(c, shape):
                raise unordered()
        elif not all(map(_is_whole, options(shape))):
            raise unordered()
    if any(loop in loops and site.root not in filled for loop, site in c.changing):
        raise unordered()


def _is_whole(shape: Shape) -> bool:
    return isinstance(shape, Scalar) and shape.kind in (int, bool) and not shape.dtype


def iterate(c: Compiler, iterable: Value, body: Body, any_order: bool = False) -> None:
    """Write `body` for each item. It may raise `DeadEnd`, after which no more items come."""
    c.split(iterable, lambda option: _iterate(c, option, body, any_order))


def _iterate(c: Compiler, value: Value, body: Body, any_order: bool) -> None:
    constant = value.constant
    if isinstance(constant, Generator):
        return _drain(c, constant, body, any_order)
    if isinstance(constant, type) and hasattr(constant, "__members__"):
        return _iterate(c, known(tuple(constant)), body, any_order)  # type: ignore[arg-type]
    if isinstance(constant, tuple | list | str):
        if len(constant) <= SHORT or not is_data(constant):
            return _unroll(c, [known(item) for item in constant], body)
        return _count(c, sequences.view(c, value), body)
    value = sequences.spelt(c, subclasses.contents(c, value))
    match value.shape:
        case Seq() | List():
            return _count(c, value, body)
        case Record(kind) if kind is AnyOrder:
            with writes.watching(c, BY_ORDER, c.shuffled):
                return iterate(c, inner(value)[0], body, any_order=True)
        case Record(kind) if kind in (Set, FrozenSet):
            return _shuffle(c, inner(value)[0], body, any_order)
        case Record(kind, items) if getattr(kind, "__iter__", None) is tuple.__iter__:
            if _is_worth_a_loop(items):
                return _count(c, sequences.view(c, value), body)
            return _unroll(c, inner(value), body)
    changeable = c.changeable
    items_of = attributes.special(c, value, "__iter__")
    c.changeable = changeable
    if items_of is None:
        raise calls.mistyped(c, "a loop over {}", value)
    return iterate(c, items_of, body, any_order)


def _is_worth_a_loop(items: tuple[Shape, ...]) -> bool:
    """Whether to loop over a tuple's fields. For like containers, the body tends to be long."""
    if all(item.is_flat for item in items):
        return len(items) > SHORT
    if len(items) <= 2 or any(item.sites or item.is_flat for item in items):
        return False
    shared = joins.join_all(map(joins.general, items))
    return not any(len(options(part)) > 1 for part in shared.walk())


def _unroll(c: Compiler, items: list[Value], body: Body) -> None:
    for number, item in enumerate(items):
        with c.within(number):
            body(item)


def _count(c: Compiler, sequence: Value, body: Body) -> None:
    done = Merge(c, closes=True)
    with c.within("count") as number:
        counter = (number, "'index")
    c.variables |= {(number, ""): NONE, counter: integer("0")}

    def turn() -> None:
        index = c.variables[counter]
        size = opened(c, sequences.length(c, sequence))
        more = boolean(c.op(f"icmp slt i64 {index.only}, {size.only}"))
        c.choose(more, lambda: None, lambda: leave(done))
        c.variables[counter] = integer(c.op(f"add nuw nsw i64 {index.only}, 1"))
        body(sequences.peek(c, sequence, index))

    c.loop("items", turn, counter)
    done.land()


def leave(merge: Merge) -> None:
    raise merge.jump()


def _shuffle(c: Compiler, items: Value, body: Body, any_order: bool) -> None:
    if not any_order or c.unit.writes_arrays.read():  # No site shows who else sees an array.
        raise unordered()
    c.shuffled, before = c.shuffled + 1, len(c.effects)
    try:
        iterate(c, items, body)
    finally:
        c.shuffled -= 1
    if Effect.FILLS_MEMO in c.effects[before:]:
        raise unordered()


@implements(primitives.is_shuffled)
def _is_shuffled(c: Compiler) -> Value:
    return known(c.shuffled > c.frame.shuffled)


@implements(primitives.order_matters)
def _order_matters(c: Compiler) -> None:
    if c.shuffled > c.frame.shuffled:
        raise unordered()


@implements(primitives.read_ahead)
def _read_ahead(c: Compiler, items: Value) -> Value:
    return _early(c, lambda: calls.library(c, tuple, items))


def run_ahead(c: Compiler, collect: Callable[[], Value]) -> Value:
    """A generator that calls itself runs to its end at once, as a function that fills a list."""
    return calls.library(c, iter, _early(c, collect))


def _early(c: Compiler, evaluate: Callable[[], Value]) -> Value:
    if c.unit.writes_arrays.read():
        raise Refusal("items are read ahead in a program that changes arrays", "make them a list")
    before = len(c.reads)
    with (
        writes.watching(c, _AHEAD, shuffled=-1),
        writes.without_memos(c, "by a generator that is read ahead here"),
        errors.uncaught(c),
    ):
        row = evaluate()
    c.read_ahead += dict.fromkeys(c.reads[before:])
    return row


def _drain(c: Compiler, generator: Generator, body: Body, any_order: bool) -> None:
    frame = generator.frame
    mark = (frame.number, "'spent")
    if mark in c.variables or not set(c.loops) <= set(generator.loops):
        raise Refusal("a generator may be looped over twice", "make it a list or a tuple")
    c.variables[mark] = NONE
    consumer, active, place = c.frame, c.active, c.place
    handlers = c.handlers

    def yields(item: Value) -> None:
        with calls.entered(c, consumer, active, place), errors.handled_by(c, handlers):
            body(item)

    frame.yields, frame.returns = yields, Merge(c, closes=True)
    frame.caller, frame.changeable = consumer, c.changeable
    frame.any_order = any_order and frame.tree.stateless
    ahead = len(c.read_ahead)
    try:
        with c.within(frame.tree), errors.uncaught(c, StopIteration):
            calls.run(c, frame)
    finally:
        del c.read_ahead[ahead:]
        c.changeable = frame.changeable
    c.variables = {name: v for name, v in c.variables.items() if name[0] != frame.number}
    c.variables[mark] = NONE
