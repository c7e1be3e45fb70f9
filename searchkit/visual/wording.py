"""Moves, numbers, strategies and results in words."""

import dataclasses
import math
import re
from typing import Any

from searchkit.problem import Problem
from searchkit.results import GameResult, Result, Stats, Status, worth
from searchkit.strategy import Strategy
from searchkit.visual.shipped import Phrased, shipped

_LONGEST_LABEL = 200


def label_of(problem: Problem, action: Any) -> str:
    """The label of `action`, of a length that a page can hold."""
    return str(problem.label(action))[:_LONGEST_LABEL]


def phrase_of(problem: Problem, state: Any, action: Any) -> str:
    """`action` in words that can stand in a sentence, as a bare number cannot."""
    if isinstance(puzzle := shipped(problem), Phrased):
        return puzzle.__phrase__(state, action)[:_LONGEST_LABEL]
    label = label_of(problem, action)
    return f"move {label}" if label.isdecimal() else label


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


def headline(result: Result) -> str:
    """How the search ended, in a few words."""
    if result.status is Status.NO_SOLUTION:
        return "No solution"
    if result.status is Status.STOPPED:
        why = str(result.reason).replace("_", " ")
        if isinstance(result, GameResult) or result.solution is None:
            return f"Stopped: {why}"
        name, value = worth(result.solution)
        bound = "" if result.bound is None else f", bound {written(result.bound)}"
        return f"Stopped: {why}; best {name} {written(value)}{bound}"
    if isinstance(result, GameResult):
        proof = ", proved" if result.optimal else ""
        return f"Value {written(result.value)} at depth {result.depth}{proof}"
    assert result.solution is not None
    steps, (name, value) = len(result.solution.actions), worth(result.solution)
    price = "" if (name, value) == ("cost", steps) else f", {name} {written(value)}"
    return f"Solved in {steps:,} step{'s' * (steps != 1)}{price}{', optimal' * result.optimal}"


def number(value: float | None) -> float | str | None:
    """`value` for JSON, which has no infinity."""
    if value is None or isinstance(value, int):
        return value
    if math.isfinite(value):
        return float(value)
    return "?" if math.isnan(value) else "∞" if value > 0 else "−∞"


def stats_data(stats: Stats) -> dict[str, Any]:
    """`stats` for JSON. A cost may be any kind of number."""
    return vars(stats) | {"best": number(stats.best), "bound": number(stats.bound)}


def written(value: float) -> str:
    """`value` for people."""
    plain = number(value)
    if isinstance(plain, float):
        return f"{plain:,.0f}" if abs(plain) >= 1e5 else f"{plain:,.6g}"
    return f"{plain:,}" if isinstance(plain, int) else str(plain)
