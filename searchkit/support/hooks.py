"""Finding a problem's version of a hook, which is a method of one of the public mixins."""

from collections.abc import Callable
from functools import lru_cache
from inspect import getattr_static
from typing import Any, Concatenate, ParamSpec, TypeVar

from searchkit.errors import ProblemError
from searchkit.mixins import Adjustable, Drawn, Minimising, Phrased, Playable, Savable, Validated
from searchkit.support.origin import is_shipped

P = ParamSpec("P")
R = TypeVar("R")

_STATES = "initial", "result", "domains"
_MAKERS = "__init__", "example", "parse", "load", "random"
_RULES = *_STATES, "actions", "player", "is_over", "items", "accepts", "value"
_PLAY = *_RULES, "constraints", "picture"
_HOOKS: dict[object, tuple[type, tuple[str, ...]]] = {
    Phrased.phrase: (Phrased, (*_STATES, "label")),
    Drawn.axes: (Drawn, ("picture",)),
    Drawn.sketch: (Drawn, (*_STATES, "picture")),
    Drawn.agent_cells: (Drawn, (*_STATES, "picture")),
    Playable.entries: (Playable, _PLAY),
    Playable.enter: (Playable, _PLAY),
    Playable.join: (Playable, _PLAY),
    Playable.why_no_move: (Playable, _PLAY),
    Playable.points_scored: (Playable, _STATES),
    Savable.stated_options: (Savable, ("parse", "load")),
    Savable.file_text: (Savable, (*_STATES, "parse")),
    Savable.moves_played: (Savable, (*_MAKERS, "initial")),
    Adjustable.current_options: (Adjustable, _MAKERS),
    Adjustable.adjusted: (Adjustable, _MAKERS),
    Validated.why_invalid: (Validated, _RULES),
    Minimising.seeks_least: (Minimising, (*_RULES, "constraints", "is_goal")),
    Minimising.find_least: (Minimising, (*_RULES, "constraints", "is_goal")),
}
"""Each hook's mixin, and the methods that it relies on."""


def hook(problem: object, method: Callable[Concatenate[Any, P], R]) -> Callable[P, R] | None:
    """The problem's version of a method such as `Drawn.axes`; None if it has none that holds.

    An inherited hook does not hold in a subclass that replaces a method that it relies on,
    unless that subclass names the mixin again.
    """
    kind: type = type(problem)
    function = _function(kind, method)
    return None if function is None else function.__get__(problem, kind)


@lru_cache(maxsize=256)
def _function(kind: type, method: Any) -> Any:
    (mixin, relied_on), name = _HOOKS[method], method.__name__
    adopter = next((base for base in kind.__mro__ if mixin in base.__bases__), None)
    if adopter is None:
        return None
    # A subclass of a shipped puzzle is free to use a hook's name for something else.
    owner = adopter if is_shipped(adopter.__module__) else kind
    function = getattr_static(owner, name)
    if _is_abstract(function):
        raise ProblemError(f"{kind.__name__} is {mixin.__name__}, so it needs a {name}() method")
    author = next(base for base in owner.__mro__ if base is adopter or name in vars(base))
    holds = all(_is_kept(each, author, kind) for each in relied_on)
    return function if holds and function is not method else None


def _is_kept(name: str, parent: type, kind: type) -> bool:
    """Whether `kind` has the method that `parent` has. To supply a missing one replaces nothing."""
    original = getattr_static(parent, name, None)
    is_missing = original is None or original is object.__init__ or _is_abstract(original)
    return is_missing or original is getattr_static(kind, name)


def _is_abstract(function: object) -> bool:
    return getattr(function, "__isabstractmethod__", False)
