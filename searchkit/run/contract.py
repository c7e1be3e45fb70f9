"""Checks that a problem keeps its contract."""

import difflib
import warnings
from collections.abc import Collection, Hashable, Iterator
from functools import cache
from typing import Any

from searchkit.errors import InputError, ProblemError, brief
from searchkit.families import CONTRACTS, family_of, overrides
from searchkit.families.dominance import Dominance
from searchkit.families.local import LocalProblem
from searchkit.problem import Problem
from searchkit.run.options import Options

_HASHABLE = "use a tuple for a list, a frozenset for a set, and frozen=True on a dataclass"
_OTHER_NAMES = dict.fromkeys(("path_cost", "action_cost", "step_cost"), ("cost", "state, action"))
_OTHER_NAMES |= {"h": ("heuristic", "state"), "scoring": ("evaluate", "state")}
_OTHER_NAMES |= {"evaluate": ("estimates", "state")}


def check_class(problem: object, needless: Collection[str] = ()) -> None:
    """Raise unless `problem` is a `Problem` with every required method but the `needless`."""
    if isinstance(problem, type):
        raise ProblemError(f"pass an instance, not the class: {problem.__name__}(...)")
    if not isinstance(problem, Problem):
        raise ProblemError(f"{brief(problem)} is no problem: subclass searchkit.Problem")
    kind: type = type(problem)
    for name, supplied in _required(kind):
        if not supplied and name not in needless and not overrides(problem, name):
            own = set(dir(problem)) - {*dir(family_of(problem)), *dir(Dominance)}
            close = difflib.get_close_matches(name, own, n=1)
            advice = f"rename {close[0]} to {name}" if close else "define it"
            raise ProblemError(f"{type(problem).__name__} has no {name}() method: {advice}")
        if not callable(getattr(problem, name)):
            raise ProblemError(
                f"{type(problem).__name__}.{name} must be a method, and an attribute of that "
                "name hides it: rename the attribute"
            )
    if isinstance(problem, LocalProblem) and getattr(problem, "maximize", None) not in (
        True,
        False,
    ):
        raise ProblemError(
            f"{kind.__name__} must say which values are good: "
            "give it maximize = True for high ones, or maximize = False for low ones"
        )


@cache
def _required(kind: type) -> list[tuple[str, bool]]:
    """The required methods of the class `kind`, each with whether it is supplied."""

    def abstract(owner: type, name: str) -> bool:
        return getattr(getattr(owner, name), "__isabstractmethod__", False)

    bases = [base for base in CONTRACTS if issubclass(kind, base)]
    names = [name for base in bases for name in vars(base) if abstract(base, name)]
    return [(name, not abstract(kind, name)) for name in names]


def leftovers(problem: Problem) -> Iterator[str]:
    """A warning for each method of another library that stands where one of ours is lacking."""
    kind = type(problem)
    for theirs, (ours, parameters) in _OTHER_NAMES.items():
        is_left = callable(getattr(kind, theirs, None)) and hasattr(family_of(problem), ours)
        if is_left and not overrides(problem, ours):
            yield (
                f"searchkit does not use {kind.__name__}.{theirs}: is it {ours}? "
                f"Then write it as {ours}(self, {parameters})"
            )


def warn_of_leftovers(problem: Problem) -> None:
    """At the line that called the verb, which has called this by way of one function."""
    for doubt in leftovers(problem):
        warnings.warn(doubt, stacklevel=4)


def starts_of(problem: Problem, options: Options) -> list[Any]:
    """The states to search from, checked; of those that share a key, the first."""
    if options.starts is None:
        check_start(problem, start := problem.initial() if options.start is None else options.start)
        return [start]
    if not options.starts:
        raise InputError("starts is empty: give one state or more")
    if any(start is None for start in options.starts):
        raise InputError("starts holds None, which is no state")
    distinct: dict[Hashable, Any] = {}
    for start in options.starts:
        check_start(problem, start)
        distinct.setdefault(problem.key(start), start)
    return list(distinct.values())


def check_start(problem: Problem, start: object) -> None:
    """Raise unless `start` can serve as a state."""
    if start is None:
        raise ProblemError("initial() returned None: return the starting state")
    key = problem.key(start)
    try:
        hash(key)
    except TypeError as error:
        raise ProblemError(
            f"the state {brief(key)} is not hashable ({error}): {_HASHABLE}"
        ) from None


def explain(error: TypeError) -> ProblemError | None:
    """The broken promise behind a TypeError in searchkit's code; None if it arose in the user's."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if not traceback or not traceback.tb_frame.f_globals["__name__"].startswith("searchkit."):
        return None
    text = str(error)
    if "unhashable" in text:
        return ProblemError(f"a state or an item is not hashable ({text}): {_HASHABLE}")
    if "not subscriptable" in text:
        return ProblemError(f"rng.choice takes a list, and scores() returns one ({text})")
    if "not iterable" in text:
        return ProblemError(f"actions() and its like must return a list or yield ({text})")
    if "argument" in text:
        return ProblemError(
            f"a method has other parameters than in its searchkit base class: {text}"
        )
    return ProblemError(
        "cost, heuristic, reward, bound, value, score and their like must return a number, "
        f"and one did not ({text})"
    )
