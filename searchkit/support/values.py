"""Comparing a value of the user's with a copy of it, which need not equal it."""

import marshal
from collections.abc import Mapping
from copy import deepcopy
from enum import Enum
from numbers import Number
from typing import Any

from searchkit.signals import tolerating
from searchkit.support.states import fields_of


def is_comparable(value: object) -> bool:
    """Whether a copy of `value` would equal it."""
    with tolerating(TypeError, ValueError):  # It cannot be copied, or holds an array.
        return bool(deepcopy(value) == value)
    return False


def is_copy_of(copy: Any, original: Any) -> bool:
    """Whether `copy` holds the same values. 1 and 1.0 are the same here, and so are two NaNs."""
    with tolerating(ValueError):  # `marshal` takes no class of the user's, whose `==` may be lax.
        if marshal.dumps(copy, 2) == marshal.dumps(original, 2):
            return True
    if isinstance(copy, Number | str | bytes | Enum | None):
        return bool(copy == original or (copy != copy and original != original))
    if type(copy) is not type(original):
        return False
    if isinstance(copy, Mapping):
        return is_copy_of([*copy.items()], [*original.items()])
    if isinstance(copy, tuple | list):
        return len(copy) == len(original) and all(map(is_copy_of, copy, original))
    if hasattr(copy, "tolist"):
        return is_copy_of(copy.tolist(), original.tolist())
    if fields := fields_of(copy):  # The original may have cached more.
        return all(is_copy_of(one, getattr(original, name, None)) for name, one in fields.items())
    return bool(copy == original) or not is_comparable(copy)
