"""Looping over a value, by writing the loop's body once for each way that items arrive.

for x in (a, b): BODY           ->  BODY with a; BODY with b
for x in sequence: BODY         ->  a counted loop
for x in generator(): BODY      ->  the generator's code, with BODY at each `yield`
"""

from collections.abc import Callable

from searchkit.compiler.assumptions import IN_ORDER
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.collections import require_size_mark, size_mark
from searchkit.compiler.library.primitives import AnyOrder, each_way
from searchkit.compiler.library.sets import BY_ORDER, FrozenSet, Set
from searchkit.compiler.lower.data import sequences, writes
from searchkit.compiler.lower.emit.compiler import Compiler, Frame, Generator, implements, replaced
from searchkit.compiler.lower.emit.flow import Merge
from searchkit.compiler.lower.emit.values import NONE, Value, boolean, integer, known
from searchkit.compiler.lower.model import attributes
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import SHORT, is_data
from searchkit.compiler.types.shapes import List, Record, Seq, Shape, Site, options

Body = Callable[[Value], None]

_AHEAD = "a generator with side effects is read ahead here"


def unordered() -> Refusal:
    advice = "loop over sorted(...), or use any, all, min, max or a sum of ints"
    return Refusal(BY_ORDER, advice, lesson=IN_ORDER)


@implements(primitives.sets_have_order)
def _sets_have_order(c: Compiler) -> Value:
    return known(c.unit.assumptions.sets_have_order)


def iterate(c: Compiler, iterable: Value, body: Body, any_order: bool = False) -> None:
    """Write `body` for each item. It may raise `DeadEnd`, after which no more items come."""
    c.split(iterable, lambda option: _iterate(c, option, body, any_order))


def _iterate(c: Compiler, value: Value, body: Body, any_order: bool) -> None:
    constant = value.constant
    if isinstance(constant, Generator):
        return _run_generator(c, constant, body, any_order)
    if isinstance(constant, type) and hasattr(constant, "__members__"):
        return _iterate(c, known(tuple(constant)), body, any_order)  # type: ignore[arg-type]
    if isinstance(constant, tuple | list | str):
        if len(constant) <= SHORT or not is_data(constant):
            return _unroll(c, [known(item) for item in constant], body)
        return _loop_by_index(c, sequences.view(c, value), body)
    value = sequences.as_characters(c, sequences.base_of(c, value))
    match value.shape:
        case Seq() | List():
            return _loop_by_index(c, value, body)
        case Record(kind) if kind is AnyOrder:
            with writes.reordering(c, BY_ORDER, c.shuffled):
                return iterate(c, value.inner()[0], body, any_order=True)
        case Record(kind) if kind in (Set, FrozenSet):
            return _loop_over_set(c, value.inner()[0], body, any_order)
        case Record(kind, items) if getattr(kind, "__iter__", None) is tuple.__iter__:
            if _is_worth_a_loop(items):
                return _loop_by_index(c, sequences.view(c, value), body)
            return _unroll(c, value.inner(), body)
    with replaced(c, changeable=c.changeable):
        items_of = attributes.special(c, value, "__iter__")
    if items_of is None:
        raise c.mistyped("a loop over {}", value)
    return iterate(c, items_of, body, any_order)


def _is_worth_a_loop(items: tuple[Shape, ...]) -> bool:
    """Whether to loop over a tuple's fields, rather than write the body once for each."""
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


def _loop_by_index(c: Compiler, sequence: Value, body: Body) -> None:
    done = Merge(c, closes=True)
    with c.within("count") as number:
        counter = (number, "'index")
    c.variables |= {(number, ""): NONE, counter: integer("0")}

    def turn() -> None:
        index = c.variables[counter]
        size = c.opened(sequences.length(c, sequence))
        more = boolean(c.op(f"icmp slt i64 {index.only}, {size.only}"))
        c.choose(more, lambda: None, done.leave)
        c.variables[counter] = integer(c.op(f"add nuw nsw i64 {index.only}, 1"))
        body(sequences.peek(c, sequence, index))

    c.loop("items", turn, counter)
    done.land()


def _loop_over_set(c: Compiler, items: Value, body: Body, any_order: bool) -> None:
    if not any_order:
        raise unordered()
    before = len(c.effects)
    with replaced(c, shuffled=c.shuffled + 1):
        iterate(c, items, body)
    if set(c.effects[before:]) - {Effect.FAILS}:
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
    return _evaluated_early(c, lambda: c.library(tuple, items))


def run_ahead(c: Compiler, collect: Callable[[], Value]) -> Value:
    """A generator that calls itself runs to its end at once, as a function that fills a list."""
    return c.library(iter, _evaluated_early(c, collect))


def _evaluated_early(c: Compiler, evaluate: Callable[[], Value]) -> Value:
    before, effects = len(c.reads), len(c.effects)
    with (
        writes.reordering(c, _AHEAD, shuffled=-1),
        writes.without_memos(c, "by a generator that is read ahead here"),
        c.uncaught(),
    ):
        row = evaluate()
    if Effect.WRITES_ARRAY in c.effects[effects:]:
        raise Refusal("a generator that changes an array is read ahead here", "make it a list")
    c.read_ahead += dict.fromkeys(c.reads[before:])
    c.read_ahead.append(Effect.WRITES_ARRAY)  # No site shows who else sees an array.
    return row


def require_same_sizes(c: Compiler, frame: Frame) -> Callable[[], None]:
    """For a generator that has just been made: a check that its dicts and sets have not changed.

    Python's iterator notes their sizes now, and raises at its first item if they differ.
    """
    is_lazy = frame.dialect.runs_in_python and not frame.tree.stateless
    given = () if is_lazy else frame.arguments.values()
    watched = [one for one in given if one.shape.sites and not isinstance(one.shape, List)]
    marks, before = [c.library(each_way, known(size_mark), one) for one in watched], len(c.writes)

    def check() -> None:
        written = {one.root for one in c.writes[before:] if isinstance(one, Site)}
        for one, mark in zip(watched, marks, strict=True):
            if not written.isdisjoint(site.root for site in one.shape.sites):
                c.library(require_size_mark, one, mark)

    return check


def _run_generator(c: Compiler, generator: Generator, body: Body, any_order: bool) -> None:
    frame = generator.frame
    mark = (frame.number, "'spent")
    if mark in c.variables or not set(c.loops) <= set(generator.loops):
        raise Refusal("a generator may be looped over twice", "make it a list or a tuple")
    c.variables[mark] = NONE
    generator.before_start()
    consumer, active, place = c.frame, c.active, c.place
    handlers = c.handlers

    def yields(item: Value) -> None:
        with c.entered(consumer, active, place), replaced(c, handlers=handlers):
            body(item)

    frame.yields, frame.returns = yields, Merge(c, closes=True)
    frame.caller, frame.changeable = consumer, c.changeable
    frame.any_order = any_order and frame.tree.stateless
    ahead = len(c.read_ahead)
    try:
        with c.within(frame.tree), c.uncaught(StopIteration):
            generator.write_body(c, frame)
    finally:
        del c.read_ahead[ahead:]
        c.changeable = frame.changeable
    c.variables = {name: v for name, v in c.variables.items() if name[0] != frame.number}
    c.variables[mark] = NONE
