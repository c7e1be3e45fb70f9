"""Checks that a problem keeps its contract."""

import warnings
from collections.abc import Collection, Hashable, Iterator
from functools import cache
from inspect import isfunction
from typing import Any

from searchkit.errors import InputError, ProblemError, brief
from searchkit.families import overrides
from searchkit.families.dominance import Dominance
from searchkit.families.family import CONTRACTS, family_of
from searchkit.families.verdicts import lacks_return
from searchkit.mixins import Validated
from searchkit.problem import Problem
from searchkit.run.options import Options
from searchkit.support.hooks import hook
from searchkit.support.origin import is_our_module

_HASHABLE = (
    "use a tuple for a list, a frozenset for a set, and frozen=True on a dataclass; "
    "or keep the state as it is, and define key(state) to give such a value"
)
_OTHER_NAMES = dict.fromkeys(("path_cost", "action_cost", "step_cost"), ("cost", "state, action"))
_OTHER_NAMES |= {"h": ("heuristic", "state"), "scoring": ("evaluate", "state")}
_OTHER_NAMES |= {"evaluate": ("estimates", "state")}
_VERDICTS = "is_goal", "is_over", "is_solvable", "accepts"


def check_class(problem: object, needless: Collection[str] = ()) -> None:
    """Raise unless `problem` is a `Problem` with every required method but the `needless`."""
    if isinstance(problem, type):
        raise ProblemError(f"pass an instance, not the class: {problem.__name__}(...)")
    if not isinstance(problem, Problem):
        raise ProblemError(f"{brief(problem)} is no problem: subclass searchkit.Problem")
    kind: type = type(problem)
    for name, supplied in _required(kind):
        if not supplied and name not in needless and not overrides(problem, name):
            import difflib

            own = set(dir(problem)) - {*dir(family_of(problem).base), *dir(Dominance)}
            close = difflib.get_close_matches(name, own, n=1)
            advice = f"rename {close[0]} to {name}" if close else "define it"
            raise ProblemError(f"{type(problem).__name__} has no {name}() method: {advice}")
        if not callable(getattr(problem, name)):
            raise ProblemError(
                f"{type(problem).__name__}.{name} must be a method, and an attribute of that "
                "name hides it: rename the attribute"
            )
    if flaw := family_of(problem).flaw(problem):
        raise ProblemError(flaw)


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
    kind: type = type(problem)
    for theirs, ours, parameters in _other_names_in(kind):
        if not overrides(problem, ours):
            yield (
                f"searchkit does not use {kind.__name__}.{theirs}: is it {ours}? "
                f"Then write it as {ours}(self, {parameters})"
            )


@cache
def _other_names_in(kind: type) -> list[tuple[str, str, str]]:
    """Its methods that have another library's name for one that its family asks for."""
    family = family_of.for_class(kind).base
    return [
        (theirs, ours, parameters)
        for theirs, (ours, parameters) in _OTHER_NAMES.items()
        if callable(getattr(kind, theirs, None)) and hasattr(family, ours)
    ]


def fatal_slip(problem: Problem) -> str | None:
    """What is wrong, if the class shows that any answer would be."""
    kind: type = type(problem)
    acyclic: Any = problem.acyclic
    if name := _mute_verdict(kind):
        return f"{kind.__name__}.{name}() has no return, so it always says no"
    if callable(acyclic) and not acyclic():
        return (
            f"{kind.__name__}.acyclic is a method, which would count as True: "
            "remove it, or write acyclic = False"
        )
    if (theirs := _foreign_cost(kind)) and not overrides(problem, "cost"):
        return (
            f"searchkit does not use {kind.__name__}.{theirs}, so every step would cost 1: "
            "write it as cost(self, state, action), or else rename it"
        )
    return None


def check_slips(problem: Problem) -> None:
    """Raise for a `fatal_slip`, and warn of `leftovers`.

    A warning is given at the line that called the verb, which reaches this through one function.
    """
    if slip := fatal_slip(problem):
        raise ProblemError(slip)
    for doubt in leftovers(problem):
        warnings.warn(doubt, stacklevel=4)


@cache
def _mute_verdict(kind: type) -> str | None:
    """A method that is asked for a yes or a no, and lacks its `return`."""
    families = [family for family in CONTRACTS if issubclass(kind, family)]
    asked = (name for name in _VERDICTS if any(hasattr(family, name) for family in families))
    return next((name for name in asked if lacks_return(getattr(kind, name))), None)


@cache
def _foreign_cost(kind: type) -> str | None:
    """A method with the name and the parameters of another library's cost, which nothing calls."""
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    called = {name for each in members if isfunction(each) for name in each.__code__.co_names}
    for name, (ours, _) in _OTHER_NAMES.items():
        method = getattr(kind, name, None)
        takes_step = isfunction(method) and method.__code__.co_argcount > 2
        if ours == "cost" and takes_step and name not in called:
            return name
    return None


def starts_of(problem: Problem, options: Options) -> list[Any]:
    """The states to search from, checked; of those that share a key, the first."""
    if options.starts is None:
        if options.start is not None:
            _check_membership(problem, options.start)
        check_start(problem, start := problem.initial() if options.start is None else options.start)
        return [start]
    if not options.starts:
        raise InputError("starts is empty: give one state or more")
    if any(start is None for start in options.starts):
        raise InputError("starts holds None, which is no state")
    distinct: dict[Hashable, Any] = {}
    for start in options.starts:
        _check_membership(problem, start)
        check_start(problem, start)
        distinct.setdefault(problem.key(start), start)
    return list(distinct.values())


def _check_membership(problem: Problem, start: object) -> None:
    if (why_invalid := hook(problem, Validated.why_invalid)) and (why := why_invalid(start)):
        raise InputError(f"the start {brief(start)} is no state of this puzzle: {why}")


def check_start(problem: Problem, start: object) -> None:
    """Raise unless `start` can serve as a state."""
    if start is None:
        raise ProblemError("initial() returned None: return the starting state")
    key = problem.key(start)
    try:
        hash(key)
    except TypeError as error:
        if key is not start:
            raise ProblemError(
                f"key() returned {brief(key)}, which is not hashable ({error}): "
                "use tuples and frozensets for the inner parts too"
            ) from None
        raise ProblemError(
            f"the state {brief(key)} is not hashable ({error}): {_HASHABLE}"
        ) from None


def explain(error: TypeError) -> ProblemError | None:
    """The broken promise behind a TypeError in searchkit's code; None if it arose in the user's."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if not traceback or not is_our_module(traceback.tb_frame.f_globals["__name__"]):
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
