"""The puzzles and strategies that installed packages have registered."""

from functools import cache, partial
from typing import TYPE_CHECKING

from searchkit.problem import Problem
from searchkit.run import Verb
from searchkit.signals import pass_on_signal
from searchkit.strategies.own import solver_for
from searchkit.strategy import Strategy

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _points(group: str) -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points  # It is a third of the time to import searchkit.

    return {point.name: point for point in entry_points(group=group)}


puzzles = partial(_points, "searchkit.problems")
strategies = partial(_points, "searchkit.strategies")


def fitting(problem: Problem, verb: Verb = "solve") -> dict[str, Strategy]:
    """The registered strategies that can do `verb` on `problem`, with their default settings."""
    found = {}
    for name, point in strategies().items():
        try:
            strategy = point.load()()
        except Exception as error:  # One broken plugin must not hide the others.
            pass_on_signal(error)
            continue
        if isinstance(strategy, Strategy) and not solver_for(strategy).why_unfit(problem, verb):
            found[name] = strategy
    return found
