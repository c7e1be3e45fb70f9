"""A hash that agrees with equality, whatever shapes the two sides have.

1, 1.0 and True hash alike; so do a short tuple in registers and a long one's slice
"""

from enum import Enum

from searchkit.compiler.front.source import is_generated
from searchkit.compiler.library import hashes, primitives
from searchkit.compiler.lower.data import enums, integers, numbers, outside
from searchkit.compiler.lower.emit.compiler import Compiler, implements, replaced
from searchkit.compiler.lower.emit.values import FIXED, Value, integer, record
from searchkit.compiler.lower.model import attributes, comparisons, objects
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.joins import can_change
from searchkit.compiler.types.marshal import HASH_BASE
from searchkit.compiler.types.shapes import LENGTH, NEVER, List, Scalar, Seq


@implements(primitives.hash_of)
def hash_of(c: Compiler, value: Value) -> Value:
    """A number that equal values share. It is not Python's `hash`, so no user's code may see it."""
    return c.split(value, lambda option: integer(_hash(c, enums.plain(c, option))))


def _hash(c: Compiler, value: Value) -> str:
    shape, kind = value.shape, value.type
    if kind.__hash__ is None or isinstance(shape, List):
        raise c.mistyped("{} as a state or a key", value, advice="use an immutable type")
    is_plain = not has_own(kind, "__eq__") and (
        c.unit.assumptions.has_identity or not value.is_known
    )
    if is_plain and (serial := objects.serial(c, value)):
        return serial.only
    if value.is_known:
        if has_own(kind, "__eq__"):
            raise c.mistyped("{} as a state or a key", value, advice="use a dataclass")
        return "7"
    if isinstance(shape, Scalar) and not has_own(kind, "__eq__"):
        return _hash_scalar(c, value, shape)
    if isinstance(shape, Seq):
        total = _hash_items(c, value, shape)
        return total if kind is str else _stir(c, total)
    parts = comparisons.compared_fields(c, value, "__eq__")
    has_hash = has_own(kind, "__hash__") and not is_generated(kind.__hash__)
    if parts is None or (has_hash and any(can_change(part.shape) for part in parts)):
        with replaced(c, hashing=True):
            own = attributes.special(c, value, "__hash__")
        if not own:
            advice = "write __hash__ as a method" if has_own(kind, "__eq__") else "give it __eq__"
            raise c.mistyped("{} as a state or a key", value, advice=advice)
        return numbers.index(c, own)
    total = "0"
    for power, part in enumerate(parts):
        term = c.op(f"mul i64 {hash_of(c, part).only}, {_signed(HASH_BASE**power)}")
        total = c.op(f"add i64 {total}, {term}")
    return _stir(c, total)


def _hash_scalar(c: Compiler, value: Value, shape: Scalar) -> str:
    if shape.kind is str:
        is_single, row = c.word_row(value)
        (stored,) = c.load((LENGTH,), c.offset(row, 16), FIXED)
        return c.op(f"select i1 {is_single}, i64 {value.only}, i64 {stored}")
    if shape.bits > 64:
        return integers.hash_of(c, value)
    if shape.kind is not float:
        return value.only if issubclass(shape.kind, Enum) else integers.as_int(c, value)
    if c.unit.bits.read() > 64:
        integers.require_below(c, value)
    whole = c.op(f"call i64 @llvm.fptosi.sat.i64.f64(double {value.only})")
    is_whole = c.op(f"fcmp oeq double {c.op(f'sitofp i64 {whole} to double')}, {value.only}")
    bits = _stir(c, c.op(f"bitcast double {value.only} to i64"))
    return c.op(f"select i1 {is_whole}, i64 {whole}, i64 {bits}")


def _hash_items(c: Compiler, value: Value, shape: Seq) -> str:
    total, power = c.variable("i64"), c.variable("i64")
    c.do(f"store i64 0, ptr {total}")
    c.do(f"store i64 1, ptr {power}")

    def add(index: str) -> None:
        item = c.load_item(shape.item, value.parts[0], index)
        part = item.only if shape.kind is str else hash_of(c, item).only
        factor = c.op(f"load i64, ptr {power}")
        term, old = c.op(f"mul i64 {part}, {factor}"), c.op(f"load i64, ptr {total}")
        c.do(f"store i64 {c.op(f'add i64 {old}, {term}')}, ptr {total}")
        c.do(f"store i64 {c.op(f'mul i64 {factor}, {_signed(HASH_BASE)}')}, ptr {power}")

    if shape.item != NEVER:
        c.times(value.parts[1], add)
    return c.op(f"load i64, ptr {total}")


@implements(primitives.python_hash)
def python_hash(c: Compiler, value: Value) -> Value:
    """What `hash` gives in this process."""
    with replaced(c, hashing=False):
        return integer(numbers.index(c, c.split(value, lambda one: _python_hash(c, one))))


def _python_hash(c: Compiler, value: Value) -> Value:
    kind = value.type
    own = outside.find_in_class(c, kind, "__hash__")
    if own is None or (own is object.__hash__ and value.constant is not None):
        raise c.mistyped("the hash of {}", value, advice="use a tuple or a frozen dataclass")
    value = c.opened(value)
    if (fields := comparisons.compared_fields(c, value, "__hash__")) is not None:
        return c.library(hashes.of_tuple, record(tuple, fields))
    if has_own(kind, "__hash__"):
        return c.library(hashes.of_answer, attributes.send(c, value, "__hash__"))
    if value.shape.kind in (int, bool):
        return c.library(hashes.of_int, c.library(int, value))
    if issubclass(kind, tuple):
        return c.library(hashes.of_tuple, value)
    return c.library(hashes.of_frozenset if kind is frozenset else hashes.of_other, value)


@implements(primitives.stir)
def _stirred(c: Compiler, number: Value) -> Value:
    return integer(_stir(c, numbers.index(c, number)))


def _stir(c: Compiler, number: str) -> str:
    return c.op(f"call i64 @stir(i64 {number})")


def _signed(number: int) -> str:
    return str((number + 2**63) % 2**64 - 2**63)
