"""Moves, numbers, strategies and results in words."""

import dataclasses
import math
import re
from typing import Any

from searchkit.families import overrides
from searchkit.families.constraints import ConstraintProblem
from searchkit.families.general_game import GeneralGame
from searchkit.families.losses import has_prices
from searchkit.mixins import Phrased
from searchkit.problem import Problem
from searchkit.results import GameResult, LocalResult, Reason, Result, Stats, Status, worth
from searchkit.strategy import Strategy
from searchkit.support.hooks import hook
from searchkit.visual.players import is_chance

_LONGEST_LABEL = 200
_MOST_VALUES = 12


def label_of(problem: Problem, action: Any) -> str:
    """The label of `action`, of a length that a page can hold."""
    return str(problem.label(action))[:_LONGEST_LABEL]


def phrase_of(problem: Problem, state: Any, action: Any) -> str:
    """`action` as people read it: its `phrase`, or else its label, with a word before a number."""
    if phrase := hook(problem, Phrased.phrase):
        return str(phrase(state, action))[:_LONGEST_LABEL]
    label = label_of(problem, action)
    if not label.isdecimal():
        return label
    return f"{'roll' if is_chance(problem, state) else 'move'} {label}"


def text_of(problem: Problem, state: Any) -> str:
    """`render(state)`; for constraints with none of their own, what is left to each variable."""
    if not isinstance(problem, ConstraintProblem) or overrides(problem, "render"):
        return str(problem.render(state))
    return "\n".join(f"{variable} {_among(left)}" for variable, left in state.domains.items())


def _among(values: list[Any]) -> str:
    if len(values) < 2:
        return f"= {values[0]}" if values else "has no value left"
    more = f" and {len(values) - _MOST_VALUES:,} more" if len(values) > _MOST_VALUES else ""
    return f"in {', '.join(map(str, values[:_MOST_VALUES]))}{more}"


def is_assignment(problem: Problem) -> bool:
    """Whether a solution is values for variables, with no cost: its steps are of no interest."""
    return isinstance(problem, ConstraintProblem) and not has_prices(problem)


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
    why = str(result.reason).replace("_", " ")
    if isinstance(result, LocalResult):
        end = "No goal was met" if result.reason is Reason.INCOMPLETE else f"Stopped: {why}"
        return f"{f'{end}; best' if result.reason else 'Best'} value {written(result.value)}"
    if result.status is Status.STOPPED:
        if isinstance(result, GameResult) or result.solution is None:
            return f"Stopped: {why}"
        name, value = worth(result.solution)
        bound = "" if result.bound is None else f", bound {written(result.bound)}"
        return f"Stopped: {why}; best {name} {written(value)}{bound}"
    assert result.solution is not None
    problem = result.solution._problem
    if isinstance(result, GameResult):
        values = result.values if isinstance(problem, GeneralGame) else (result.value,)
        worths = f"Value{'s' * (len(values) > 1)} {' / '.join(map(written, values))}"
        return f"{worths} at depth {result.depth}{', proved' * result.optimal}"
    if is_assignment(problem):
        return "Solved"
    steps, (name, value) = len(result.solution.actions), worth(result.solution)
    if isinstance(problem, ConstraintProblem):
        return f"Solved, {name} {written(value)}{', optimal' * result.optimal}"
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
