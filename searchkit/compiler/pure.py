"""Which functions of Python and NumPy are pure: they change nothing, and depend on nothing else.

bisect.bisect, str.translate, numpy.sum  ->  yes        print, random.random, numpy.put  ->  no
"""

import re
import sys
from typing import Any

_MODULES = ("math", "cmath", "statistics", "fractions", "unicodedata", "binascii", "zlib")
_NAMES = {
    "builtins": """abs ascii bin bytes chr complex divmod float format hash hex int oct ord pow
        repr round str""",
    "bisect": "bisect_left bisect_right",
    "heapq": "nlargest nsmallest",
    "operator": """abs add and_ concat contains countOf eq floordiv ge getitem gt index indexOf inv
        invert le lshift lt matmul mod mul ne neg not_ or_ pos pow rshift sub truediv truth xor""",
    "re": "compile escape findall finditer fullmatch match search split sub",
    "string": "capwords",
    "struct": "pack unpack",
}
_GIVE_OBJECTS = ("compile", "finditer", "fullmatch", "match", "scanner", "search")
_UNCHANGING = (str, bytes, int, float, complex, tuple, range, re.Pattern)
"""All the methods of these are pure."""

_IMPURE_IN_NUMPY = re.compile(
    """copyto|empty.*|fill.*|from(file|regex)|genfromtxt|info|load.*|memmap|nditer|place|put.*|save.*
    |set(?!(diff|xor)1d).*|show_.*|test|dump.*|itemset|resize|tofile|byteswap""",
    re.VERBOSE,
)
_CHANGING = re.compile(
    """add|at|append.*|clear|discard|extend.*|insert|move_to_end|partition|pop.*|remove|reverse|rotate
    |sort|subtract|.*update|from(bytes|list|unicode)|cache_clear""",
    re.VERBOSE,
)
_IN_PLACE = ("sort", "partition")
"""Pure as NumPy's functions, but not as its methods."""
_OUT = dict.fromkeys(("cumsum", "cumprod", "sum", "prod", "mean", "std", "var", "take", "clip"), 3)
"""How many arguments come before `out`; for other functions that have one, two at least."""


def is_pure(function: Any, positional: int = 1, keywords: Any = ()) -> bool:
    """Whether a call with so many arguments and these keywords is."""
    name = getattr(function, "__name__", "")
    owner = getattr(function, "__objclass__", getattr(function, "__self__", None))
    owner = owner if isinstance(owner, type) else None
    if owner in _UNCHANGING or function is str.maketrans or function is bytes.maketrans:
        return not name.startswith("__")
    if _is_numpys(function, owner, name):
        is_in_place = owner is not None and name in _IN_PLACE
        writes = "out" in keywords or _has_out(function, name, positional)
        return not (is_in_place or writes or _IMPURE_IN_NUMPY.fullmatch(name))
    homes = [*_MODULES, *(home for home, names in _NAMES.items() if name in names.split())]
    return any(getattr(sys.modules.get(home), name, None) is function for home in homes)


def gives_data(function: Any) -> bool:
    """Whether a pure function's result is one that compiled code could hold."""
    return getattr(function, "__name__", "") not in _GIVE_OBJECTS


def changes_its_object(method: str) -> bool:
    """Whether a method of this name, on any of Python's or NumPy's containers, may."""
    is_special = method.startswith("__") and method != "__init__"
    return is_special or bool(_CHANGING.fullmatch(method) or _IMPURE_IN_NUMPY.fullmatch(method))


def _is_numpys(function: object, owner: object, name: str) -> bool:
    if (numpy := sys.modules.get("numpy")) is None:
        return False
    is_method = isinstance(owner, type) and issubclass(owner, numpy.ndarray | numpy.generic)
    return is_method or any(vars(home).get(name) is function for home in (numpy, numpy.linalg))


def _has_out(function: Any, name: str, positional: int) -> bool:
    """Whether an array to write to may be among the positional arguments."""
    if hasattr(function, "nin"):
        return bool(positional > function.nin)
    return positional > _OUT.get(name, 2) and "out" in (function.__doc__ or "").split()
