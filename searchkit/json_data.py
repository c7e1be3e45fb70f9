"""The parts of a result as data that `json.dumps` takes."""

import math
from dataclasses import MISSING, fields, is_dataclass
from numbers import Integral
from typing import Any


def json_number(value: float | None) -> float | str | None:
    """JSON has no infinity, so that becomes text."""
    if value is None or isinstance(value, int):
        return value
    return float(value) if math.isfinite(value) else str(value)


def json_value(value: object) -> object:
    """A state or a part of one. Whatever JSON has no form for becomes text."""
    if isinstance(value, dict):
        return {str(key): json_value(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return list(map(json_value, value))
    if isinstance(value, Integral | float):
        return json_number(value if isinstance(value, int | float) else int(value))
    return None if value is None else str(value)


def title(strategy: object) -> str:
    """The strategy's name, with those of its settings that are not the default."""
    settings: Any = fields(strategy) if is_dataclass(strategy) else ()
    changed = [
        f"{field.name}={getattr(value, '__name__', None) or repr(value)}"
        for field in settings
        if field.repr and field.default is not MISSING
        if (value := getattr(strategy, field.name)) != field.default
    ]
    return type(strategy).__name__ + (f"({', '.join(changed)})" if changed else "")
