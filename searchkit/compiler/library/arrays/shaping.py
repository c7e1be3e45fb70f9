"""Making, copying, turning and joining arrays."""

from typing import Any

from searchkit.compiler.library.arrays.ndarray import (
    as_array,
    assign,
    checked_axis,
    copied,
    copied_items,
    gives_rows,
    is_contiguous,
    items_of,
    product,
    require,
    row_of,
    stands_for,
    swapped,
)
from searchkit.compiler.library.primitives import (
    as_bytes,
    bytes_as_items,
    dtype_of,
    each_way,
    has_dtype,
    in_rows,
    is_number,
    is_whole_row,
    named_dtype,
    nesting,
    new_items,
    put,
    read_only,
    require_new,
    view,
    whole,
)


def _is_array(value: Any, least: int = 1) -> Any:
    """Whether it is one with so many axes or more."""
    return has_dtype(value, "array") and len(value.shape) >= least


def _is_int(value: Any) -> Any:
    return is_number(value) and has_dtype(value, "any int")


def _chosen_dtype(dtype: Any, model: Any) -> Any:
    return dtype_of(model) if dtype is None else named_dtype(dtype)


# New arrays


@stands_for("array")
def _array(object: Any, dtype: Any = None) -> Any:
    if dtype is not None and named_dtype(dtype) is None:
        return None
    dtype = None if dtype is None else named_dtype(dtype)
    return copied(object, dtype) if has_dtype(object, "array") else as_array(object, dtype)


@stands_for("asarray")
def _asarray(a: Any) -> Any:
    return as_array(a)


@stands_for("copy")
def _copy(a: Any) -> Any:
    return _array(a)


@stands_for("ndarray.astype")
def _astype(array: Any, dtype: Any) -> Any:
    return None if dtype is None else _array(array, dtype)


@stands_for("ndarray.copy")
def _copy_in_rows(array: Any) -> Any:
    return in_rows(copied_items(array, dtype_of(array)), array.shape, True)


@stands_for("ndarray.flatten")
def _flatten(array: Any) -> Any:
    return row_of(copied_items(array, dtype_of(array)))


def _blank(shape: Any, dtype: Any, is_faithful: Any) -> Any:
    _require_extents(shape)
    return in_rows(new_items(dtype, product(shape)), shape, is_faithful)


def _require_extents(shape: Any) -> None:
    if shape:
        require(0 <= shape[0] < 2**15 or (len(shape) == 1 and shape[0] > 0))
        _require_extents(shape[1:])


def _filled(shape: Any, value: Any, dtype: Any, is_faithful: Any) -> Any:
    shape = (shape,) if _is_int(shape) else shape
    if dtype is None or not (is_whole_row(shape) and is_number(value)):
        return None
    made = _blank(shape, dtype, is_faithful)
    assign(made, value)
    return made


@stands_for("full")
def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return _filled(shape, fill_value, _chosen_dtype(dtype, fill_value), True)


@stands_for("zeros")
def _zeros(shape: Any, dtype: Any = None) -> Any:
    return _full(shape, 0.0, dtype)


@stands_for("ones")
def _ones(shape: Any, dtype: Any = None) -> Any:
    return _full(shape, 1.0, dtype)


@stands_for("full_like")
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    if not _is_array(a):
        return None
    return _filled(a.shape, fill_value, _chosen_dtype(dtype, a), gives_rows(a))


@stands_for("zeros_like")
def _zeros_like(a: Any, dtype: Any = None) -> Any:
    return _full_like(a, 0, dtype)


@stands_for("ones_like")
def _ones_like(a: Any, dtype: Any = None) -> Any:
    return _full_like(a, 1, dtype)


@stands_for("arange")
def _arange(*bounds: Any) -> Any:
    if not (is_whole_row(bounds) and 0 < len(bounds) < 3 and _are_plain_ints(bounds)):
        return None
    numbers = range(*bounds)
    made = new_items(dtype_of(0), len(numbers))
    for place, number in enumerate(numbers):
        put(made, place, number)
    return row_of(made)


def _are_plain_ints(row: Any) -> Any:
    return not row or (type(row[0]) is int and _are_plain_ints(row[1:]))


@stands_for("ndarray.fill")
def _fill(array: Any, value: Any) -> Any:
    if not is_number(value):
        return None
    require_new(array)
    assign(array, value)
    return (None,)


# To and from Python's own types


@stands_for("frombuffer")
def _frombuffer(buffer: Any, dtype: Any) -> Any:
    if type(buffer) is not bytes or named_dtype(dtype) is not named_dtype("uint8"):
        return None
    return read_only(row_of(bytes_as_items(buffer)))


@stands_for("ndarray.tobytes")
def _tobytes(array: Any) -> Any:
    return as_bytes(items_of(array))


@stands_for("generic.item")
def _as_python(number: Any) -> Any:
    if has_dtype(number, "bool"):
        return bool(number)
    return float(number) if has_dtype(number, "float64") else int(number)


@stands_for("ndarray.tolist")
def _tolist(array: Any) -> Any:
    if not _is_array(array):
        return None
    return [_as_python(part) if is_number(part) else _tolist(part) for part in array]


# Views


@stands_for("transpose ndarray.transpose")
def _transpose(a: Any) -> Any:
    return a.T if _is_array(a) else None


@stands_for("swapaxes ndarray.swapaxes")
def _swapaxes(a: Any, axis1: Any, axis2: Any) -> Any:
    return swapped(a, axis1, axis2) if _is_array(a) and is_whole_row((axis1, axis2)) else None


@stands_for("flipud")
def _flipud(m: Any) -> Any:
    return m[::-1] if _is_array(m) else None


@stands_for("fliplr")
def _fliplr(m: Any) -> Any:
    return m[:, ::-1] if _is_array(m, 2) else None


@stands_for("flip")
def _flip(m: Any, axis: Any = None) -> Any:
    if not _is_array(m):
        return None
    if axis is None:
        return m[::-1] if len(m.shape) == 1 else m[::-1, ::-1] if len(m.shape) == 2 else None
    return swapped(swapped(m, 0, axis)[::-1], 0, axis) if _is_int(axis) else None


@stands_for("rot90")
def _rot90(m: Any, k: Any = 1) -> Any:
    if not (_is_array(m, 2) and _is_int(k)):
        return None
    turns = whole(k) % 4
    flipped = m[:: -1 if turns >= 2 else 1, :: -1 if turns in (1, 2) else 1]
    return swapped(flipped, 0, turns % 2)


@stands_for("diagonal ndarray.diagonal")
def _diagonal(a: Any, offset: Any = 0) -> Any:
    if not (_is_array(a) and len(a.shape) == 2 and _is_int(offset)):
        return None
    corner = a[max(-whole(offset), 0) :, max(whole(offset), 0) :]
    extent, stride = min(corner.shape[0], corner.shape[1]), a._strides[0] + a._strides[1]
    return read_only(view(corner, corner._start, (extent,), (stride,)))


@stands_for("diag")
def _diag(v: Any, k: Any = 0) -> Any:
    if not (_is_array(v) and len(v.shape) == 1 and _is_int(k)):
        return _diagonal(v, k)
    size = len(v) + abs(whole(k))
    made = _filled((size, size), 0, dtype_of(v), True)
    for place, one in enumerate(v):
        made[place + max(-whole(k), 0), place + max(whole(k), 0)] = one
    return made


@stands_for("eye")
def _eye(N: Any, *, dtype: Any = None) -> Any:
    ones = _ones(N, dtype) if _is_int(N) else None
    return None if ones is None else _diag(ones)


@stands_for("ravel ndarray.ravel")
def _ravel(a: Any) -> Any:
    """A view where NumPy's is, and otherwise a copy."""
    if not _is_array(a):
        return None
    require(a._is_faithful)
    source = a if is_contiguous(a.shape, a._strides) else _copy_in_rows(a)
    return view(source, source._start, (a.size,), (1,))


@stands_for("reshape")
def _reshape(a: Any, shape: Any) -> Any:
    shape = (shape,) if _is_int(shape) else shape
    if not (_is_array(a) and is_whole_row(shape) and shape):
        return None
    require(a._is_faithful and is_contiguous(a.shape, a._strides) and a.size)
    known = product(_with_unknown(shape, 1))
    require(known > 0 and _unknowns(shape) < 2)
    shape = _with_unknown(shape, a.size // known)
    require(product(shape) == a.size)
    return view(a, a._start, shape, _row_strides(shape))


@stands_for("ndarray.reshape")
def _reshape_method(array: Any, *shape: Any) -> Any:
    return _reshape(array, shape[0] if len(shape) == 1 else shape)


def _with_unknown(shape: Any, extent: int) -> Any:
    """`extent` in place of a negative one."""
    if not shape:
        return ()
    return (extent if shape[0] < 0 else whole(shape[0]), *_with_unknown(shape[1:], extent))


def _unknowns(shape: Any) -> Any:
    return int(shape[0] < 0) + _unknowns(shape[1:]) if shape else 0


def _row_strides(shape: Any) -> Any:
    return (product(shape[1:]), *_row_strides(shape[1:])) if shape else ()


# Joining


@stands_for("roll")
def _roll(a: Any, shift: Any, axis: Any = None) -> Any:
    if not (_is_array(a) and _is_int(shift) and (axis is None or _is_int(axis))):
        return None
    if axis is None:
        made = _roll(_flatten(a), shift, 0)
        return view(made, 0, a.shape, _row_strides(a.shape))
    made = _blank(a.shape, dtype_of(a), gives_rows(a))
    source, target = swapped(a, 0, axis), swapped(made, 0, axis)
    cut = whole(shift) % max(len(source), 1)
    assign(target[cut:], source[: len(source) - cut])
    assign(target[:cut], source[len(source) - cut :])
    return made


def _are_alike(arrays: Any) -> Any:
    """Whether it is a row of arrays or lists that have one type and one number of axes."""
    return not has_dtype(arrays, "array") and nesting(arrays) and len(nesting(arrays)[1]) > 1


@stands_for("concatenate")
def _concatenate(arrays: Any, axis: Any = 0) -> Any:
    if not (_are_alike(arrays) and _is_int(axis)):
        return None
    return _joined([each_way(as_array, one) for one in arrays], axis)


@stands_for("hstack")
def _hstack(tup: Any) -> Any:
    return _concatenate(tup, int(len(nesting(tup)[1]) > 2)) if _are_alike(tup) else None


@stands_for("vstack")
def _vstack(tup: Any) -> Any:
    if not _are_alike(tup):
        return None
    return _concatenate(tup) if len(nesting(tup)[1]) > 2 else as_array(tup)


def _joined(parts: Any, axis: Any) -> Any:
    require(parts)
    axis, total, is_faithful = checked_axis(parts[0], axis), 0, True
    for part in parts:
        total += part.shape[axis]
        is_faithful &= gives_rows(part)
    made = _blank(_with_extent(parts[0].shape, axis, total), dtype_of(parts[0]), is_faithful)
    target, done = swapped(made, 0, axis), 0
    for part in parts:
        source = swapped(part, 0, axis)
        require(source.shape[1:] == target.shape[1:])
        assign(target[done : done + len(source)], source)
        done += len(source)
    return made


def _with_extent(shape: Any, axis: int, extent: int) -> Any:
    if not shape:
        return ()
    return (shape[0] if axis else extent, *_with_extent(shape[1:], axis - 1, extent))
