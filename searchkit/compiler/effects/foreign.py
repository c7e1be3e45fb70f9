"""The functions of Python and NumPy whose effects are known, and with which arguments.

    described(numpy.sum, 1, ["axis"])   ->  it changes nothing, and gives a new value
    described(numpy.sum, 1, ["out"])    ->  None, as for `print` and all else that is not listed

A function is looked up by identity. The names below only lead to the objects.
"""

import inspect
import itertools
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cache, reduce
from typing import Any, NamedTuple

from searchkit.compiler.front.source import package_of

ANY_NUMBER = sys.maxsize
"""Of positional arguments."""
TEMPLATES = str.format, str.format_map
"""These also read the attributes that their text names."""


class Gives(Enum):
    """What a result may share with the arguments."""

    NEW = auto()
    """Nothing that can change."""
    ITEMS = auto()
    """It is new, and may hold what they hold."""
    PART = auto()
    """It may be something that the first holds, or any of the others."""
    ALIAS = auto()
    """It may be any of them, or a view of one."""


class Foreign(NamedTuple):
    gives: Gives
    most_positional: int = ANY_NUMBER
    keywords: Collection[str] | None = None
    """Those that it may be given; None for any."""
    changes_first: bool = False
    """Whether it changes its first argument. It changes nothing else."""
    drains: bool = False
    """Whether it takes all the items of a generator, just as it would those of a tuple."""
    can_call_out: bool = True
    """Whether compiled code may call it. If not, only a function that runs in Python may."""
    calls_back: bool = True
    """Whether it may call a function or a class that it is given."""


_NEW, _ITEMS, _PART = map(Foreign, (Gives.NEW, Gives.ITEMS, Gives.PART))
_DRAINS = Foreign(Gives.NEW, drains=True)
_OBJECT, _CONTAINER, _PICKS, _WRAPS = (Foreign(gives, can_call_out=False) for gives in Gives)
_CHANGES = Foreign(Gives.PART, changes_first=True, can_call_out=False)

_ARRAY_KEYWORDS = """a_max a_min atol axes axis axis1 axis2 constant_values count ddof decimals
    dtype fill_value indexing initial k keepdims kind max min minlength mode n num offset ord
    pad_width repeats reps return_counts return_index return_inverse rtol shape shift side step
    stop weights""".split()  # noqa: SIM905
"""None of these names an array to write to, asks to share memory, or goes by its layout."""


def _numpy(gives: Gives, most_positional: int) -> Foreign:
    """Further positional arguments are `out`, `copy`, `order` and their like."""
    return Foreign(gives, most_positional, _ARRAY_KEYWORDS, calls_back=False)


_ALL = "*"
"""Stands for each public function of a module, or method of a class."""
_ERRORS = """ArithmeticError AssertionError Exception IndexError KeyError LookupError
    NotImplementedError OverflowError RuntimeError StopIteration TypeError ValueError
    ZeroDivisionError"""
_SET_QUERIES = """copy difference intersection isdisjoint issubset issuperset symmetric_difference
    union"""

_LISTED: list[tuple[str, str, Foreign]] = [
    ("builtins", "abs ascii bin chr complex divmod float format hash hex int oct ord pow", _NEW),
    ("builtins", "repr round str", _NEW),
    ("builtins", "bytes", _DRAINS),
    ("builtins", "all any bool bytearray len range", _OBJECT),
    ("builtins", "dict enumerate filter frozenset iter list map reversed set sorted", _CONTAINER),
    ("builtins", "tuple zip", _CONTAINER),
    ("builtins", "next sum", _PICKS),
    ("builtins", "max min", _PICKS._replace(most_positional=1)),
    ("builtins", f"max min {_ERRORS}", _WRAPS),
    ("builtins.str", "join", _DRAINS),
    ("builtins.bytes", "join", _DRAINS),
    *((f"builtins.{kind}", _ALL, _NEW) for kind in "str bytes int float complex range".split()),  # noqa: SIM905
    ("builtins.object", "__init__ __setattr__", _CHANGES),
    ("builtins.tuple", "count index", _NEW),
    ("builtins.list", "count index", _OBJECT),
    ("builtins.list", "copy", _CONTAINER),
    ("builtins.list", "__getitem__", _PICKS),
    ("builtins.list", f"{_ALL} __init__", _CHANGES),
    ("builtins.bytearray", "append clear extend insert pop remove reverse resize", _CHANGES),
    ("builtins.bytearray", _ALL, _OBJECT),
    ("builtins.dict", "copy items keys values", _CONTAINER),
    ("builtins.dict", "get __getitem__", _PICKS),
    ("builtins.dict", "fromkeys", _WRAPS),
    ("builtins.dict", f"{_ALL} __init__", _CHANGES),
    ("builtins.frozenset", _SET_QUERIES, _CONTAINER),
    ("builtins.set", _SET_QUERIES, _CONTAINER),
    ("builtins.set", f"{_ALL} __init__", _CHANGES),
    ("collections", "Counter defaultdict deque", _CONTAINER),
    ("collections.Counter", "copy elements most_common total", _CONTAINER),
    ("collections.Counter", "subtract update", _CHANGES),
    ("collections.defaultdict", "copy", _CONTAINER),
    ("collections.deque", "copy count index", _CONTAINER),
    ("collections.deque", _ALL, _CHANGES),
    ("binascii", "a2b_hex b2a_hex crc32 hexlify unhexlify", _NEW),
    ("bisect", "bisect_left bisect_right", _NEW),
    ("bisect", "insort_left insort_right", _CHANGES),
    ("cmath", _ALL, _NEW),
    ("fractions", "Fraction", _OBJECT),
    ("fractions.Fraction", _ALL, _OBJECT),
    ("functools", "reduce", _PICKS),
    ("functools", "cache cmp_to_key lru_cache partial", _WRAPS),
    ("hashlib", "md5 sha1 sha224 sha256 sha384 sha512", _OBJECT),
    ("_hashlib.HASH", "copy digest hexdigest", _OBJECT),
    ("_hashlib.HASH", "update", _CHANGES),
    ("heapq", "nlargest nsmallest", Foreign(Gives.ITEMS, drains=True)),
    ("heapq", "merge", _CONTAINER),
    ("heapq", "heapify heappop heappush heappushpop heapreplace", _CHANGES),
    ("heapq", "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max", _CHANGES),
    ("itertools", "accumulate count repeat zip_longest", _WRAPS),
    ("itertools", _ALL, _CONTAINER),
    ("itertools.chain", "from_iterable", _CONTAINER),
    ("math", "prod", Foreign(Gives.PART, drains=True)),
    ("math", "fsum", _DRAINS),
    ("math", _ALL, _NEW),
    ("operator", "abs contains countOf eq floordiv ge gt index indexOf inv invert le", _NEW),
    ("operator", "lshift lt matmul mod ne neg not_ pos pow rshift truediv truth", _NEW),
    ("operator", "add and_ concat mul or_ sub xor", _ITEMS),
    ("operator", "getitem", _PART),
    ("operator", "itemgetter", _WRAPS),
    ("re", "escape findall split sub subn", _NEW),
    ("re", "compile finditer fullmatch match search", _OBJECT),
    ("re.Pattern", "findall split sub subn", _NEW),
    ("re.Pattern", "finditer fullmatch match search", _OBJECT),
    ("re.Match", _ALL, _OBJECT),
    ("statistics", "fmean geometric_mean harmonic_mean mean pstdev pvariance quantiles", _DRAINS),
    ("statistics", "stdev variance", _DRAINS),
    ("statistics", "median median_high median_low mode multimode", _PART._replace(drains=True)),
    ("string", "capwords", _NEW),
    ("struct", "calcsize pack unpack", _NEW),
    ("unicodedata", "category decimal digit lookup name normalize numeric", _NEW),
    ("zlib", "adler32 compress crc32 decompress", _NEW),
    (
        "numpy",
        """argwhere column_stack copy dstack fix flatnonzero hstack isscalar nan_to_num ndim nonzero
        shape unique vstack""",
        _numpy(Gives.NEW, 1),
    ),
    (
        "numpy",
        """all amax amin any argmax argmin argsort array array_equal concatenate count_nonzero cross
        dot identity indices inner intersect1d isin kron lexsort max median min nanmax nanmin ones
        ones_like outer packbits ptp ravel_multi_index setdiff1d setxor1d size sort stack tile tril
        triu union1d unpackbits unravel_index vdot zeros zeros_like""",
        _numpy(Gives.NEW, 2),
    ),
    (
        "numpy",
        """append average bincount clip convolve correlate cumprod cumsum delete digitize eye full
        full_like linspace mean meshgrid nanmean nansum pad prod repeat roll searchsorted select std
        sum take take_along_axis tensordot var where""",
        _numpy(Gives.NEW, 3),
    ),
    ("numpy", "allclose arange insert isclose trace", _numpy(Gives.NEW, 4)),
    ("numpy", "fromiter", _numpy(Gives.NEW, 3)._replace(drains=True)),
    (
        "numpy",
        """bool_ fliplr flipud float32 float64 imag int16 int32 int64 int8 ravel real uint16 uint32
        uint64 uint8""",
        _numpy(Gives.ALIAS, 1),
    ),
    (
        "numpy",
        """around asarray ascontiguousarray atleast_1d atleast_2d broadcast_to diag expand_dims flip
        frombuffer hsplit reshape round squeeze transpose trim_zeros vsplit""",
        _numpy(Gives.ALIAS, 2),
    ),
    ("numpy", "array_split diagonal diff moveaxis rot90 split swapaxes", _numpy(Gives.ALIAS, 3)),
    ("numpy", "ndenumerate ndindex", _CONTAINER),
    ("numpy", "copyto fill_diagonal place put putmask", _CHANGES),
    ("numpy.linalg", "det inv matrix_rank norm solve", _numpy(Gives.NEW, 3)),
    *(
        row
        for kind in ("numpy.ndarray", "numpy.generic")
        for row in (
            (kind, "copy flatten nonzero tobytes tolist", _numpy(Gives.NEW, 1)),
            (kind, "all any argmax argmin argsort astype dot max min", _numpy(Gives.NEW, 2)),
            (kind, "clip cumprod cumsum mean prod repeat searchsorted std", _numpy(Gives.NEW, 3)),
            (kind, "sum take var", _numpy(Gives.NEW, 3)),
            (kind, "item trace", _numpy(Gives.NEW, 4)),
            (kind, "conj conjugate ravel", _numpy(Gives.ALIAS, 1)),
            (kind, "round squeeze", _numpy(Gives.ALIAS, 2)),
            (kind, "diagonal reshape swapaxes transpose", _numpy(Gives.ALIAS, ANY_NUMBER)),
            (kind, "fill partition put sort", _CHANGES),
        )
    ),
]
"""Where several rows name a function, the first that allows the arguments counts."""

_KINDS = """builtins.str builtins.bytes builtins.int builtins.float builtins.complex builtins.range
    builtins.tuple builtins.list builtins.bytearray builtins.dict builtins.set builtins.frozenset
    builtins.Exception collections.Counter collections.defaultdict collections.deque
    fractions.Fraction functools.partial re.Pattern re.Match types.GeneratorType numpy.ndarray
    numpy.generic _hashlib.HASH"""
_KEYWORDS: dict[object, tuple[str, ...]] = {
    **dict.fromkeys((min, max), ("key", "default")),
    zip: ("strict",),
    itertools.product: ("repeat",),
    itertools.repeat: ("times",),
}
"""Those that the library takes, for the functions of Python's that may have no signature."""
_MODULES = sorted({home.partition(".")[0] for home, _, _ in _LISTED})


def described(function: Any, positional: int = 1, keywords: Collection[str] = ()) -> Foreign | None:
    """The effects of a call with so many arguments and these keywords; None if they are unknown."""
    for row in _rows(function):
        has_keywords = row.keywords is None or all(name in row.keywords for name in keywords)
        if has_keywords and positional <= row.most_positional:
            return row
    return None


def can_call_out(function: Any, positional: int = 1, keywords: Collection[str] = ()) -> bool:
    """Whether compiled code may make such a call."""
    return bool((row := described(function, positional, keywords)) and row.can_call_out)


def rejects(function: Any, keywords: Collection[str]) -> bool:
    """Whether it is one of Python's own, and has no parameter for one of these keywords."""
    package = package_of(getattr(function, "__objclass__", function))
    if not (callable(function) and keywords and package in sys.stdlib_module_names):
        return False
    try:
        inspect.signature(function).bind_partial(**dict.fromkeys(keywords))
    except ValueError:
        return any(name not in _KEYWORDS.get(function, ()) for name in keywords)
    except TypeError:
        return True
    return False


def kinds() -> list[type]:
    """The classes of the objects that these functions can make."""
    paths = [path.split(".") for path in _KINDS.split()]
    found = (getattr(sys.modules.get(module), name, None) for module, name in paths)
    return [*filter(None, found), type({}.keys())]


def _rows(function: Any) -> Iterator[Foreign]:
    for module in _MODULES:
        if sys.modules.get(module):
            with suppress(TypeError):  # What has no hash is not listed.
                yield from _table(module).get(function, ())


@cache
def _table(module: str) -> dict[object, list[Foreign]]:
    table: dict[object, list[Foreign]] = {}
    for path, names, row in _LISTED:
        first, *rest = path.split(".")
        if first == module:
            for function in _named(reduce(getattr, rest, sys.modules[module]), names.split()):
                table.setdefault(function, []).append(row)
    if module == "numpy":
        numpy = sys.modules[module]
        ufuncs = (one for one in vars(numpy).values() if isinstance(one, numpy.ufunc))
        table |= {ufunc: [_numpy(Gives.NEW, ufunc.nin)] for ufunc in ufuncs}
    return table


def _named(home: object, names: list[str]) -> Iterator[object]:
    """The functions with these names that this version of `home` has."""
    public = [name for name in vars(home) if not name.startswith("_")] if _ALL in names else []
    return filter(callable, (getattr(home, name, None) for name in (*names, *public)))
