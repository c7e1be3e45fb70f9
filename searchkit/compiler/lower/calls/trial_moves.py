"""A method that changes its state for a moment, and puts it back.

    rows.append(row)                the method is given a copy, and at its end that is compared
    is_legal = self.safe(rows)      with the state; if they differ, Python takes over
    rows.pop()

Meanwhile no other name may lead to the same lists. So the start shares none with the problem's
data, and `result` must make all of its own.
"""

import copy
from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any

from searchkit.compiler.assumptions import TRIES_MOVES
from searchkit.compiler.bindings import Held
from searchkit.compiler.library import copies as library
from searchkit.compiler.library import primitives
from searchkit.compiler.library.cells import Cell
from searchkit.compiler.library.sequences import alike_rows
from searchkit.compiler.lower.data import lists
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements, replaced
from searchkit.compiler.lower.emit.values import Keywords, Value, known
from searchkit.compiler.lower.model import comparisons, operators
from searchkit.compiler.refusal import Lesson, Place, Refusal, SideEffect
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import SPARE, Record, Shape

_NOT_PUT_BACK = "this changes a state, and does not put it back; change a copy"


def topic_of(function: FunctionType) -> Hashable:
    return Place.of(function), TRIES_MOVES


def lesson_for(refusal: Refusal) -> Lesson | None:
    """The lesson to give a copy of the state to the method in which `refusal` arose, if any."""
    frames = [(c, frame) for c, frame in refusal.within if frame.dialect.runs_in_python]
    if not (isinstance(refusal, SideEffect) and frames):
        return None
    c, frame = frames[-1]
    is_possible = not c.unit.assumptions.has_identity and _state_in(frame.arguments)
    why = refusal.what, refusal.advice, refusal.place
    return (topic_of(frame.function), why) if is_possible else None


def _state_in(arguments: Keywords) -> str | None:
    """The first that is data, if that alone can change."""
    data = [name for name, one in arguments.items() if not isinstance(one.constant, Held)]
    changeable = [name for name in data if joins.can_change(arguments[name].shape)]
    return data[0] if data and changeable == data[:1] else None


def call(
    c: Compiler, function: FunctionType, arguments: Keywords, enter: Callable[[Keywords], Value]
) -> Value:
    """A kernel's call of `function`, in a program that has such a method."""
    lessons, problem = c.unit.assumptions.learnt, c.bindings.roots.problem
    why = lessons.get(topic_of(function)) or c.unit.assumptions.trial_moves[0]
    results, backwards = (getattr(problem, name, None) for name in ("result", "predecessors"))
    if function is getattr(backwards, "__func__", None) or not hasattr(results, "__func__"):
        raise Refusal(*why)
    if topic_of(function) in lessons:
        answer = _on_a_copy(c, arguments, enter, Refusal(*why))
    else:
        answer = enter(arguments)
    is_result = function is results.__func__  # type: ignore[union-attr]
    if is_result and not lists.is_own(answer.shape, partial(_has_cells, c)):
        c.mistakes.append(Refusal(*why))
    return answer


def _on_a_copy(
    c: Compiler, arguments: Keywords, enter: Callable[[Keywords], Value], why: Refusal
) -> Value:
    name = _state_in(arguments)
    parts = list(joins.frozen(arguments[name].shape).walk()) if name else []
    has_order = any(map(_is_ordered_set, parts))
    is_held = any(isinstance(getattr(part, "value", None), Held) for part in parts)
    if name is None or has_order or is_held or c.unit.assumptions.has_identity:
        raise why
    with replaced(c, place=why.place):
        private = c.library(copy.deepcopy, arguments[name])
    answer = enter(arguments | {name: private})
    with replaced(c, place=why.place):
        is_same = _is_unchanged(c, lists.frozen(c, private), lists.frozen(c, arguments[name]))
        c.choose(is_same, lambda: None, lambda: c.library(primitives.decline, known(_NOT_PUT_BACK)))
    return answer


def _is_ordered_set(shape: Shape) -> bool:
    """To add an item and take it out again may change the order of the others."""
    return "_table" in shape.names and joins.is_changeable(shape)


@implements(primitives.is_unchanged)
@for_each_type
def _is_unchanged(c: Compiler, a: Value, b: Value) -> Value:
    """Whether nothing can tell the two apart. A set has no order here."""
    a, b = c.opened(a), c.opened(b)
    if a.type is not b.type or not joins.can_change(a.shape):
        return comparisons.alike(c, a, b)
    if a.is_array:
        return c.library(library.are_same_arrays, a, b)
    if a.type is set:
        return operators.truth(c, comparisons.equal(c, a, b))
    if not (isinstance(a.shape, Record) and isinstance(b.shape, Record)):
        return c.library(alike_rows, a, b, known(primitives.is_unchanged))
    xs, ys = _fields(a), _fields(b)
    if list(xs) != list(ys):
        return known(False)
    return comparisons.all_same(c, [*xs.values()], [*ys.values()], _is_unchanged)


def _fields(value: Value) -> dict[Any, Value]:
    """By name, or in a tuple by position. The spare ones are left out."""
    fields = zip(value.shape.names or count(), value.inner(), strict=False)
    return {name: field for name, field in fields if name not in SPARE}


def _has_cells(c: Compiler, shape: Record) -> bool:
    """Whether each attribute that a method changes is in a cell, as it is in a new object."""
    fields = dict(zip(shape.names, shape.items, strict=False))
    return all(fields.get(name, shape).kind is Cell for name in c.unit.changed[shape.kind].read())
