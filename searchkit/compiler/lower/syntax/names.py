"""Variables: reading, assigning and unpacking.

first, *rest = path    ->  a check of the length, an item, and a new list
"""

import ast

from searchkit.compiler.front.desugar import unset
from searchkit.compiler.front.matching import attribute_if_any, is_set
from searchkit.compiler.front.scope import own_nodes, written
from searchkit.compiler.library import sequences as library
from searchkit.compiler.lower.data import outside, sequences, writes
from searchkit.compiler.lower.emit.compiler import Compiler, Frame, for_each_type, implements
from searchkit.compiler.lower.emit.flow import UNSET
from searchkit.compiler.lower.emit.values import Value, is_transient, known, record
from searchkit.compiler.lower.model import attributes, operators
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.shapes import List, Record, Seq, Union

implements(unset)(lambda c: UNSET)


@implements(attribute_if_any)
@for_each_type
def _attribute_if_any(c: Compiler, subject: Value, name: Value) -> Value:
    if not isinstance(name.constant, str):
        raise Refusal("the attributes of this pattern are not known in advance", "name them")
    return attributes.if_there(c, subject, name.constant, lambda found: found, UNSET)


@implements(is_set)
@for_each_type
def _is_set(c: Compiler, value: Value) -> Value:
    return known(value != UNSET)


def _home(c: Compiler, name: str) -> Frame | None:
    frame: Frame | None = c.frame
    while frame and name not in frame.scope.names:
        frame = None if name in frame.scope.globals else frame.parent
    return frame


def is_global(c: Compiler, name: str) -> bool:
    for frame in (c.frame, *c.frame.enclosing()):
        if name in frame.scope.names or name in frame.scope.globals:
            return name in frame.scope.globals
    return name not in c.frame.function.__code__.co_freevars


def read(c: Compiler, name: str) -> Value:
    frame = _home(c, name)
    if frame is None:
        return outside.outer_name(c, c.frame.function, name, is_global(c, name))
    c.reads.append((frame.number, name))
    value = c.variables.get((frame.number, name), UNSET)
    if name in frame.scope.cells:
        return attributes.send(c, value, "read")

    def if_set(option: Value) -> Value:
        if option == UNSET and c.unit.collects_refusals:
            raise Refusal("")  # It would have been set by a statement that was refused.
        if option == UNSET:
            raise c.mistake(f"{name} is used before it is set", "set it on every path")
        return option

    may_be_unset = isinstance(value.shape, Union) and UNSET.shape in value.shape.options
    return c.split(value, if_set) if may_be_unset else if_set(value)


def write(c: Compiler, name: str, value: Value) -> None:
    frame = _home(c, name)
    if frame is None:
        c.routine.has_unseen_code = True
        raise c.mistake(f"this changes {name}", "keep what changes in the state")
    if name in frame.scope.cells:
        attributes.send(c, c.variables[frame.number, name], "write", value)
    else:
        writes.change_variable(c, frame, name)
        c.variables[frame.number, name] = value


def may_change(c: Compiler, name: str, code: list[ast.AST]) -> bool:
    """Whether `name`, or what can be read through it, may change while `code` runs."""
    if not (frame := _home(c, name)):
        return False
    shape = c.variables.get((frame.number, name), UNSET).shape
    is_shared = name in frame.scope.assigned_within or (
        frame is not c.frame and c.frame.scope.is_generator
    )
    is_written = name in written([node for part in code for node in own_nodes(part)])
    return is_shared or is_written or is_transient(shape) or bool(shape.sites)


def forget(c: Compiler, names: list[str]) -> None:
    for name in names:
        c.variables.pop((c.frame.number, name), None)


def unpacked(c: Compiler, value: Value, count: int, star: int | None = None) -> list[Value]:
    """`value` as `count` items, of which the one at `star` is a list of the rest."""
    has_star, at = star is not None, count if star is None else star

    def spread(whole: Value) -> Value:
        whole = whole if isinstance(whole.constant, tuple) else c.opened(whole)
        is_tuple = isinstance(whole.constant, tuple) or operators.is_short_tuple(whole)
        if not (is_tuple or isinstance(whole.shape, Seq | List)):
            whole = c.library(list, whole)
        size = sequences.length(c, whole)
        if size != known(count):
            c.library(library.require_length, size, known(count - has_star), known(not has_star))
        items = [_item(c, whole, n if n < at else n - count) for n in range(count) if n != at]
        if has_star:
            items.insert(at, c.library(library.middle, whole, known(at), known(count - at - 1)))
        return record(tuple, items)

    return c.split(value, spread).inner()


def _item(c: Compiler, whole: Value, index: int) -> Value:
    if whole.is_known:
        return known(whole.constant[index])
    if isinstance(whole.shape, Record):
        return whole.inner()[index]
    return (sequences.item if index < 0 else sequences.peek)(c, whole, known(index))
