"""From compiled values to Python's objects and back, through the C API.

    box(("a", 3))    ->  PyTuple_New, PyUnicode_FromKindAndData, PyLong_FromLongLong
    box(self.table)  ->  the address of the table itself

An object is an int here, and each function that returns one hands over a reference to it. If the
API fails, compiled code returns with the exception still set, and the caller of `step` gets it.
"""

import sys
from collections.abc import Callable, Sequence

from searchkit.compiler.assumptions import READS_LINKS
from searchkit.compiler.bindings import KEPT, Held, Method
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.lower.data import lists, outside, sequences
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import FIXED, Transient, Value, boolean, integer, known
from searchkit.compiler.refusal import NO_LINKS, Refusal
from searchkit.compiler.types import call_out_helpers, shapes, unmarshal
from searchkit.compiler.types.shapes import Scalar, Seq, Shape

FAILED = "a call into Python failed"
_TURNED = "an array comes from a transposed or strided one, which can change NumPy's rounding"


def reference(c: Compiler, thing: object) -> str:
    """The address of a constant, which the program keeps alive."""
    if id(thing) not in c.unit.references:
        c.unit.references[id(thing)] = thing, Source(c.bindings.objects.copy(thing))
    return _address(c, c.unit.references[id(thing)][1])


def _address(c: Compiler, source: Source) -> str:
    return outside.given(c, Source(f"id({source.text})", source.name), shapes.INT).only


def _made(c: Compiler, call: str) -> str:
    made = c.op(f"call i64 @{call}")
    c.check(c.op(f"icmp ne i64 {made}, 0"), FAILED)
    return made


def _shared(c: Compiler, address: str) -> str:
    c.do(f"call void @Py_IncRef(i64 {address})")
    return address


def release(c: Compiler, address: str) -> None:
    c.do(f"call void @Py_DecRef(i64 {address})")


def _row(c: Compiler, objects: Sequence[str]) -> str:
    row = _made(c, f"PyTuple_New(i64 {len(objects)})")
    for index, one in enumerate(objects):
        c.do(f"call i32 @PyTuple_SetItem(i64 {row}, i64 {index}, i64 {one})")
    return row


def invoke(c: Compiler, function: object, objects: Sequence[str]) -> str:
    """What a constant `function` returns for `objects`, or 0 if it raises."""
    return c.op(f"call i64 @call_out(i64 {reference(c, function)}, i64 {_row(c, objects)})")


def run_signal_handlers(c: Compiler) -> None:
    """Let signal handlers run here, so that no `except` around a call takes what they raise."""
    idle, must = reference(c, call_out_helpers.idle), int(bool(c.handlers))
    c.check(c.op(f"call i1 @give_way(i64 {idle}, i1 {must})"), FAILED)


def _call_helper(c: Compiler, helper: object, *objects: str) -> str:
    answer = invoke(c, helper, objects)
    c.check(c.op(f"icmp ne i64 {answer}, 0"), FAILED)
    return answer


def constant(c: Compiler, thing: object) -> str:
    return _shared(c, reference(c, thing))


def box(c: Compiler, value: Value) -> str:
    return c.split(value, lambda option: integer(_box(c, option))).only


def _box(c: Compiler, value: Value) -> str:
    if source := outside.origin(c, value):
        return _shared(c, _address(c, source))
    if isinstance(value.constant, Held):
        return _shared(c, _address(c, value.constant.source))
    if isinstance(value.constant, Transient) or value.type is Method:
        raise Refusal("a generator, a lambda or a method is passed to Python", "pass a list")
    if value.shape == shapes.UNSTORED:
        raise Refusal("a linked object is passed to Python", NO_LINKS, lesson=READS_LINKS)
    if value.is_known:
        return constant(c, value.constant)
    if issubclass(value.type, set | frozenset):
        raise Refusal("a set is passed to a call into Python", "pass sorted(...)")
    value = sequences.as_characters(c, lists.frozen(c, value))
    match value.shape:
        case Scalar():
            return _box_scalar(c, value, value.shape)
        case Seq():
            return _box_items(c, value, value.shape)
    lists.require_whole(c, value.type)
    if value.is_array and c.rounds:
        is_faithful = c.opened(value.inner()[NdArray.__match_args__.index("_is_faithful")])
        c.check(c.convert(is_faithful, shapes.BOOL).only, _TURNED)
    fields = _row(c, [box(c, field) for field in value.inner()])
    is_tuple = value.type is tuple
    return (
        fields if is_tuple else _call_helper(c, unmarshal.rebuilt, constant(c, value.shape), fields)
    )


def _box_scalar(c: Compiler, value: Value, shape: Scalar) -> str:
    if shape == shapes.INT:
        return _made(c, f"PyLong_FromLongLong(i64 {value.only})")
    if shape == shapes.FLOAT:
        return _made(c, f"PyFloat_FromDouble(double {value.only})")
    if shape == shapes.BOOL:
        return _made(c, f"PyBool_FromLong(i64 {c.op(f'zext i1 {value.only} to i64')})")
    bare = Scalar(shape.kind) if shape.kind in (float, bool) else shapes.INT
    leaves = [_box_scalar(c, Value(bare, (part,)), bare) for part in value.parts]
    return _call_helper(c, call_out_helpers.scalar, constant(c, shape), *leaves)


def _box_items(c: Compiler, value: Value, shape: Seq) -> str:
    start, length = c.convert(value, shapes.TEXT).parts if shape.kind is str else value.parts
    if shape.kind is str:
        return _made(c, f"PyUnicode_FromKindAndData(i32 4, ptr {start}, i64 {length})")
    if shape.kind in shapes.RAW:
        size = c.op(f"mul i64 {length}, {shape.item.size}")
        row = _made(c, f"PyBytes_FromStringAndSize(ptr {start}, i64 {size})")
        is_done = shape.kind is bytes
        return row if is_done else _call_helper(c, unmarshal.resequenced, constant(c, shape), row)
    row = _made(c, f"PyTuple_New(i64 {length})")

    def put(index: str) -> None:
        item = box(c, c.load_item(shape.item, start, index))
        c.do(f"call i32 @PyTuple_SetItem(i64 {row}, i64 {index}, i64 {item})")

    if shape.item != shapes.NEVER:
        c.times(length, put)
    if shape.kind is tuple:
        return row
    listed = _made(c, f"PySequence_List(i64 {row})")
    release(c, row)
    return listed


def unbox(c: Compiler, answer: str, plain: Shape, site: call_out_helpers.CallSite) -> Value:
    """The object `answer` as a value. If it lacks that shape, that is a lesson on `site`."""
    shape = outside.adapted(c, plain)

    def in_python() -> Value:
        kept = c.op(f"load i64, ptr {c.offset('%given', KEPT)}{FIXED}")
        expected = constant(c, (site, plain, shape))
        data = _call_helper(
            c, call_out_helpers.unboxed, _shared(c, answer), expected, _shared(c, kept)
        )
        if shape == shapes.NEVER:
            raise DeadEnd
        parts = c.load(shape.leaves, c.op(f"call ptr @PyBytes_AsString(i64 {data})"))
        release(c, data)
        return Value(shape, parts)

    def directly() -> Value:
        return _unbox_int(c, answer, in_python) if shape == shapes.INT else _unbox(c, answer, shape)

    value = c.choose(_has_type(c, answer, shape), directly, in_python)
    release(c, answer)
    return value


def _has_type(c: Compiler, answer: str, shape: Shape) -> Value:
    """Whether `answer` is of the type of `shape`, and that is one of the commonest."""
    if shape == Scalar(float, dtype="float64"):
        kind = sys.modules["numpy"].float64
    elif shape in (shapes.INT, shapes.FLOAT, shapes.BOOL, shapes.TEXT):
        kind = shape.kind
    else:
        return known(False)
    found = c.op(f"call i64 @PyObject_Type(i64 {answer})")
    release(c, found)
    return boolean(c.op(f"icmp eq i64 {found}, {reference(c, kind)}"))


def _unbox_int(c: Compiler, answer: str, if_wide: Callable[[], Value]) -> Value:
    flag = c.variable("i32")
    number = c.op(f"call i64 @PyLong_AsLongLongAndOverflow(i64 {answer}, ptr {flag})")
    fits = boolean(c.op(f"icmp eq i32 {c.op(f'load i32, ptr {flag}')}, 0"))
    return c.choose(fits, lambda: integer(number), if_wide)


def _unbox(c: Compiler, answer: str, shape: Shape) -> Value:
    if shape == shapes.BOOL:
        return boolean(c.op(f"icmp ne i32 {c.op(f'call i32 @PyObject_IsTrue(i64 {answer})')}, 0"))
    if shape != shapes.TEXT:
        return Value(shape, (c.op(f"call double @PyFloat_AsDouble(i64 {answer})"),))
    length = c.op(f"call i64 @PyUnicode_GetLength(i64 {answer})")
    start = c.allocate(length, shapes.CHARACTER.size)
    c.do(f"call i64 @PyUnicode_AsUCS4(i64 {answer}, ptr {start}, i64 {length}, i32 0)")
    return Value(shapes.TEXT, (start, length))
