"""Comparing a value of the user's with a copy of it, which need not equal it."""

import marshal
from collections.abc import Collection, Mapping
from copy import deepcopy
from enum import Enum
from itertools import repeat
from numbers import Number
from typing import Any

from searchkit.signals import tolerating
from searchkit.support.introspection import fields_of


def is_comparable(value: object) -> bool:
    """Whether a copy of `value` would equal it."""
    with tolerating(TypeError, ValueError):  # It cannot be copied, or holds an array.
        return bool(deepcopy(value) == value)
    return False


def is_copy_of(copy: Any, original: Any, ignored: Collection[str] = ()) -> bool:
    """Whether `copy` holds the same values. 1 and 1.0 are the same here, and so are two NaNs.

    Attributes that `copy` lacks do not count, nor those that are `ignored`.
    """
    with tolerating(ValueError):  # `marshal` takes no class of the user's, whose `==` may be lax.
        if marshal.dumps(copy, 2) == marshal.dumps(original, 2):
            return True
    if isinstance(copy, Number | str | bytes | Enum | None):
        return bool(copy == original or (copy != copy and original != original))
    if type(copy) is not type(original):
        return False
    if isinstance(copy, Mapping):
        return is_copy_of([*copy.items()], [*original.items()], ignored)
    if isinstance(copy, tuple | list):
        return len(copy) == len(original) and all(map(is_copy_of, copy, original, repeat(ignored)))
    if hasattr(copy, "tolist"):
        return is_copy_of(copy.tolist(), original.tolist())
    if fields := fields_of(copy):
        names = (name for name in fields if name not in ignored)
        return all(is_copy_of(fields[one], getattr(original, one, None), ignored) for one in names)
    return bool(copy == original) or not is_comparable(copy)
