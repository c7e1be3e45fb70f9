"""The least shape that holds two others.

join(Known(1), Known(2))                ->  INT
join(INT, FLOAT)                        ->  Union((FLOAT, INT))
join(a pair of ints, a triple of ints)  ->  Seq(tuple, INT)
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.cells import Cell
from searchkit.compiler.library.collections import Deque
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import inference, shapes
from searchkit.compiler.types.facts import Reader
from searchkit.compiler.types.shapes import Known, List, Record, Scalar, Seq, Shape, Site, Union

_MOST_PARTS = 2000


def join(a: Shape, b: Shape) -> Shape:
    if a == b or b == shapes.NEVER:
        return a
    if a == shapes.NEVER:
        return b
    families: dict[tuple[str, int], Shape] = {}
    for option in map(_unfixed, shapes.options(a) + shapes.options(b)):
        key = family(option)
        families[key] = _join_kin(families[key], option) if key in families else option
    kinds = tuple(families[key] for key in sorted(families, key=lambda key: key[0]))
    joined = kinds[0] if len(kinds) == 1 else Union(kinds)
    if len(joined.leaves) > _MOST_PARTS:
        raise Refusal("a value nests without bound", "keep a flat tuple instead")
    return joined


def join_all(several: Iterable[Shape]) -> Shape:
    return reduce(join, [shapes.NEVER, *several])


def family(shape: Shape) -> tuple[str, int]:
    """What shapes have in common if they share one option of a union: a name, and an identity."""
    if isinstance(shape, Known):
        return "known", id(shape.value)
    kind = getattr(shape.kind, "_stored_as", shape.kind)
    store = shape.items[0] if isinstance(shape, Record) and hasattr(kind, "_type") else shape
    detail = "own" if isinstance(store, List) else shape.dtype
    detail = str(inference.array_type(shape)) if kind is NdArray else detail
    return kind.__qualname__ + detail, id(kind)


def general(shape: Shape) -> Shape:
    """`shape` with room for any value of the same types, so that it can be kept in memory."""
    return _unfixed(shape).map(general)


def _unfixed(shape: Shape) -> Shape:
    if isinstance(shape, Known) and inference.is_data(shape.value):
        return inference.shape_of([shape.value])
    return shape


def wide(shape: Shape) -> Shape:
    """`shape` with its numbers at full width, where a container's layout had narrowed them."""
    match shape:
        case Scalar():
            return Scalar(shape.kind, max(shape.bits, 64), dtype=shape.dtype)
        case Seq() if shape.kind is str:
            return shapes.TEXT
        case Seq():
            return Seq(shape.kind, shape.item if shape.kind in shapes.RAW else wide(shape.item))
    return shape.map(wide)


def in_registers(shape: Shape) -> Shape:
    """`shape` once its leaves are loaded, when their width in memory no longer matters."""
    if isinstance(shape, Scalar):
        return wide(shape)
    return shape if isinstance(shape, Seq) else shape.map(in_registers)


def _join_kin(a: Shape, b: Shape) -> Shape:
    if a == b:
        return a
    match a, b:
        case Scalar(), Scalar():
            return wide(a if a.bits > b.bits else b)
        case List(), List():
            unite(a.site.root, b.site.root)
            return a
        case Record(), Record() if a.kind is not b.kind or _index_of(a) != _index_of(b):
            return _join_kin(_unindexed(a), _unindexed(b))
        case Record(), Record() if len(a.items) == len(b.items) and a.names == b.names:
            return replace(a, items=tuple(map(join, a.items, b.items)))
        case Record(), Record() if a.kind is not tuple:
            xs, ys = (dict(zip(one.names, one.items, strict=True)) for one in (a, b))
            names = tuple(sorted(xs | ys))
            fields = (join(xs.get(one, shapes.ABSENT), ys.get(one, shapes.ABSENT)) for one in names)
            return Record(a.kind, tuple(fields), names)
    if a.kind is str:
        return shapes.TEXT
    return Seq(a.kind, join(item_shape(a), item_shape(b)))


def _unindexed(shape: Shape) -> Shape:
    """A container without its spare fields, and without the order that the problem's sets have."""
    if not (isinstance(shape, Record) and hasattr(shape.kind, "_stands_for")):
        return shape
    named = zip(shape.items, shape.names, strict=True)
    fields = [(item, name) for item, name in named if name not in shapes.SPARE]
    return Record(getattr(shape.kind, "_stored_as", shape.kind), *zip(*fields, strict=True))


def _index_of(shape: Record) -> tuple[str, int] | None:
    named = zip(shape.items, shape.names, strict=False)
    return next((family(general(item)) for item, name in named if name in shapes.SPARE), None)


def frozen(shape: Shape) -> Shape:
    """`shape` once its lists can only be read, and the attributes of its objects are settled."""
    if not shape.sites:
        return shape
    match shape:
        case List(kind):
            return Seq(kind, frozen(shape.item))
        case Record(kind, (List() as row,)) if kind is Cell:
            return frozen(row.item)
        case Record(kind, items, names) if hasattr(kind, "_stands_for") and kind is not Deque:
            return Record(kind, tuple(_as_tuple(frozen(item)) for item in items), names)
        case Union():
            return join_all(map(frozen, shape.options))
    return shape.map(frozen)


def read_only(shape: Shape) -> Shape:
    """As `frozen`, and none of its arrays can be changed either."""

    def settled(part: Shape) -> Shape:
        return _unindexed(part) if part.kind is NdArray else part.map(settled)

    return settled(frozen(shape))


def _as_tuple(row: Shape) -> Shape:
    """The rows of a set or a dict are tuples, where it comes from Python."""
    return replace(row, kind=tuple) if isinstance(row, Seq) and row.kind is list else row


def can_change(shape: Shape) -> bool:
    """Whether in Python such a value, or anything in it, could be changed."""
    return any(map(is_changeable, general(shape).walk()))


def has_array(shape: Shape) -> bool:
    return NdArray in frozen(shape).kinds


def is_changeable(shape: Shape) -> bool:
    if not isinstance(shape, Record | Seq | List):
        return False
    kind = shapes.python_type(shape.kind)
    return not issubclass(kind, (str, bytes, range, complex, frozenset, tuple))


def storable(shape: Shape) -> Shape:
    """The shape in which a container stores values of `shape`."""

    def unindexed(part: Shape) -> Shape:
        return _unindexed(part).map(unindexed)

    return wide(unindexed(general(frozen(shape))))


def item_shape(shape: Shape) -> Shape:
    """The least shape that holds any item of a sequence."""
    if isinstance(shape, Seq | List):
        return shape.item
    return join_all([general(item) for item in shape.inner()])


def unite(a: Site, b: Site) -> None:
    b.leader = a
    a.escapes |= b.escapes
    for function, loops in b.loops.value.items():
        arrives(a, function, loops)
    a.widen(join(a.item.value, b.item.value))
    for fact in (a.item, a.within, b.item, b.within, b.loops):
        fact.unsettle()


def arrives(site: Site, function: Reader, loops: tuple[int, ...]) -> None:
    """Note that `function` makes or is given a list of `site`, within `loops`."""
    known = site.loops.value
    if (shared := shared_loops(known.setdefault(function, loops), loops)) != known[function]:
        site.loops.set(known | {function: shared})


def shared_loops(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(x for x, _ in takewhile(lambda p: p[0] == p[1], zip(a, b, strict=False)))


def let_escape(shape: Shape) -> None:
    """Note that the lists in `shape` may outlive the turn of the loop that made them."""
    for site in shape.sites:
        site.root.escapes = True


def sites_in(several: Iterable[Shape]) -> set[Site]:
    """The sites of all lists that can be reached from values of these shapes."""
    found: set[Site] = set()
    waiting = [site for shape in several for site in shape.sites]
    while waiting:
        if (site := waiting.pop().root) not in found:
            found.add(site)
            waiting += site.within.read()
    return found
