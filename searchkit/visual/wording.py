"""Labels, numbers and strategies as text."""

import dataclasses
import math
import re
from typing import Any

from searchkit.problem import Problem
from searchkit.strategy import Strategy

LONGEST_LABEL = 200


def label_of(problem: Problem, action: Any) -> str:
    """The label of `action`, of a length that a page can hold."""
    return str(problem.label(action))[:LONGEST_LABEL]


def title_of(kind: type) -> str:
    """The name of a class as people write it, such as "Breadth First" or "A*"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"Star$", "*", kind.__name__))


def title_with_settings(strategy: Strategy) -> str:
    """Such as "A*, weight 2". Settings that are left to their defaults are left out."""
    kind: Any = type(strategy)
    parts = [title_of(kind)]
    for field in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
        value = getattr(strategy, field.name)
        if isinstance(value, int | float | str) and value != field.default:
            parts.append(field.name if value is True else f"{field.name} {value}")
    return ", ".join(parts)


def number(value: float | None) -> float | str | None:
    """`value` for JSON, which has no infinity."""
    if value is None or isinstance(value, int):
        return value
    if math.isfinite(value):
        return float(value)
    return "?" if math.isnan(value) else "∞" if value > 0 else "−∞"


def written(value: float | str) -> str:
    """`value` for people. It may be what `number` has made of one."""
    plain = value if isinstance(value, str) else number(value)
    if isinstance(plain, float):
        return f"{plain:,.0f}" if abs(plain) >= 1e5 else f"{plain:,.6g}"
    return f"{plain:,}" if isinstance(plain, int) else str(plain)
