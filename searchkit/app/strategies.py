"""Choosing among strategies and a game's levels, and compiling them ahead of need."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, is_dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path

from searchkit import InputError, NotCompilable, Problem, Strategy, prepare, registry
from searchkit.app import catalog
from searchkit.app.fields import Field, fields, read_all, signature
from searchkit.errors import brief
from searchkit.run import Verb
from searchkit.strategies.own import solver_for
from searchkit.visual.families import presenter
from searchkit.visual.wording import title_with_settings


@dataclass(frozen=True)
class OwnStrategy:
    """A user's strategy: as it is with no settings, and how to `make` it with those of `fields`."""

    usual: Strategy
    fields: dict[str, Field]
    make: Callable[..., Strategy]

    @classmethod
    def of(cls, given: object) -> "OwnStrategy":
        """From a subclass of `Strategy` or an instance. An instance has settings if a dataclass."""
        if isinstance(given, type) and issubclass(given, Strategy):
            try:
                signature(given).bind()
            except TypeError as error:
                advice = "give each of its parameters a default"
                raise InputError(f"{given.__name__}() cannot be made ({error}): {advice}") from None
            return cls(given(), fields(given), given)
        if not isinstance(given, Strategy):
            raise InputError(f"{brief(given)} is no strategy: subclass searchkit.Strategy")
        if not is_dataclass(given):
            return cls(given, {}, lambda: given)
        known = {
            name: replace(field, default=getattr(given, name, field.default), required=False)
            for name, field in fields(type(given)).items()
        }
        return cls(given, known, partial(replace, given))


OWN: dict[str, OwnStrategy] = {}
"""Those that are on offer beside the registered ones, in a process that serves a user's code."""


def register(own: Iterable[OwnStrategy]) -> None:
    """Add to `OWN`, each under a title that tells it from all others."""
    for each in own:
        if not any(each.make is known.make for known in OWN.values()):
            title = title_with_settings(each.usual)
            names = (f"{title} (yours{f', {n}' if n > 1 else ''})" for n in count(1))
            OWN[next(name for name in names if name not in OWN)] = each


def in_file(spec: str) -> list[OwnStrategy]:
    """The strategy in `file.py:Class`, or each one in `file.py`. This runs the file."""
    if not catalog.file_of(spec):
        raise InputError(f"name a strategy of your own as file.py:Class, not {brief(spec)}")
    found = [] if catalog.file_and_class(spec)[1] else beside(spec)
    return found or [OwnStrategy.of(catalog.find_strategy(spec))]


def beside(spec: str) -> list[OwnStrategy]:
    """The public strategies that the file of `spec` defines, and that need no arguments."""
    found = []
    for name, kind in catalog.defined_in(Path(catalog.file_and_class(spec)[0]), Strategy).items():
        with suppress(InputError):
            found += [] if name.startswith("_") else [OwnStrategy.of(kind)]
    return found


def named(name: str, settings: Mapping[str, str]) -> Strategy:
    """One of `OWN`, or a registered strategy. This never runs a file."""
    if own := OWN.get(name):
        return own.make(**read_all(own.fields, settings, name))
    return catalog.make_strategy(catalog.registered_strategy(name), settings)


def on_offer(problem: Problem, verb: Verb = "solve") -> dict[str, Strategy]:
    """The strategies that answer what `verb` asks: of `solve` on a game, a move."""
    wants_move = presenter(problem).wants_move(verb)
    fitting = registry.fitting(problem, verb)
    for name, own in OWN.items():
        if not solver_for(own.usual).why_unfit(problem, verb):
            fitting[name] = own.usual
    return {
        name: each
        for name, each in fitting.items()
        if (solver_for(each).answer == "move") == wants_move
    }


def level(problem: Problem, name: str | None) -> tuple[str, Strategy]:
    """The level of a game that `name` spells, by default the middle one, under its own name."""
    if not (levels := presenter(problem).levels()):
        raise InputError("only a game has levels")
    names = tuple(levels)
    name = Field("level", "choice", choices=names).read(name or names[len(names) // 2])
    return name, levels[name]


def warm_up(problem: Problem, strategy: Strategy) -> NotCompilable | None:
    """Compile before a search with a time limit. Return what keeps it in Python, if anything."""
    try:
        prepare(problem, strategy)
    except NotCompilable as refusal:
        return refusal
    return None
