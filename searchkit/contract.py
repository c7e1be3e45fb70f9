"""Checks that a problem keeps its contract, and the errors that say how it does not."""

import difflib
import reprlib
from functools import cache
from typing import Any

from searchkit.errors import ProblemError
from searchkit.problem import Game, PermutationProblem, Problem

_brief = reprlib.Repr()
_brief.maxtuple = _brief.maxlist = 25
_brief.maxstring = _brief.maxother = 120
brief = _brief.repr

_BASES = (Problem, PermutationProblem, Game)
_HASHABLE = "use a tuple for a list, a frozenset for a set, and frozen=True on a dataclass"


def overrides(problem: Problem[Any, Any], name: str) -> bool:
    """Whether `problem` supplies its own version of the optional method `name`."""
    if callable(getattr(problem, "__dict__", {}).get(name)):
        return True
    owner = next(base for base in type(problem).__mro__ if name in vars(base))
    return owner not in _BASES


def check_class(problem: object) -> None:
    """Raise unless `problem` is an instance of `Problem` with every required method."""
    if isinstance(problem, type):
        raise ProblemError(f"pass an instance, not the class: {problem.__name__}(...)")
    if not isinstance(problem, Problem):
        raise ProblemError(f"{brief(problem)} is no problem: subclass searchkit.Problem")
    kind: type = type(problem)
    for name, supplied in _required(kind):
        if not supplied and not overrides(problem, name):
            own = set(dir(problem)) - {known for base in _BASES for known in dir(base)}
            close = difflib.get_close_matches(name, own, n=1)
            advice = f"rename {close[0]} to {name}" if close else "define it"
            raise ProblemError(f"{type(problem).__name__} has no {name}() method: {advice}")
        if not callable(getattr(problem, name)):
            raise ProblemError(
                f"{type(problem).__name__}.{name} must be a method, and an attribute of that "
                "name hides it: rename the attribute"
            )


@cache
def _required(kind: type) -> list[tuple[str, bool]]:
    """The required methods of the class `kind`, each with whether it is supplied."""

    def abstract(owner: type, name: str) -> bool:
        return getattr(getattr(owner, name), "__isabstractmethod__", False)

    bases = [base for base in _BASES if issubclass(kind, base)]
    names = [name for base in bases for name in vars(base) if abstract(base, name)]
    return [(name, not abstract(kind, name)) for name in names]


def check_start(problem: Problem[Any, Any], start: object) -> None:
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


def bad_cost(state: object, action: object, cost: object) -> ProblemError:
    """The error for a cost that is negative or NaN."""
    return ProblemError(
        f"cost({brief(state)}, {brief(action)}) is {cost!r}: a cost must be a number, 0 or more"
    )


def bad_heuristic(state: object, estimate: object) -> ProblemError:
    """The error for an estimate that is negative or NaN."""
    return ProblemError(
        f"heuristic({brief(state)}) is {estimate!r}: it must be a number, 0 or more"
    )


def no_result(state: object, action: object) -> ProblemError:
    """The error for a `result` that returns None."""
    return ProblemError(
        f"result({brief(state)}, {brief(action)}) returned None: return the new state, "
        "and leave an illegal action out of actions()"
    )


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
    if "not iterable" in text:
        return ProblemError(f"actions() and its like must return a list or yield ({text})")
    if "argument" in text:
        return ProblemError(f"a method has other parameters than in searchkit.Problem: {text}")
    return ProblemError(
        f"cost, heuristic, score and evaluate must return a number, and one did not ({text})"
    )
