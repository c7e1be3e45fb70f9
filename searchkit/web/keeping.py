"""Carrying the options that a person has set over to another instance.

Each one stays, unless the new input states its own value, or the option does not fit it.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

from searchkit import InputError
from searchkit.mixins import Savable
from searchkit.support.hooks import hook
from searchkit.text import read_text
from searchkit.web.instances import Instance, maker_of
from searchkit.web.query import Query, Source

Make = Callable[[Source], Instance]

_MOST_LEFT_OUT = 2
"""If to leave out so many options does not help, all of them are left out."""


def carried_over(query: Query, make: Make) -> tuple[Query, dict[str, Any]]:
    """`query` with the options that stay; and for the page, what became of each that was kept."""
    kept = dict(query.kept)
    fitting, instance = _fitting(query, kept, make)
    if stated := _stated(instance, query.source, kept):
        kept = {name: text for name, text in kept.items() if name not in stated}
        fitting, instance = _fitting(query, kept, make)
    settled = _with(query, fitting, instance)
    unfit = kept.keys() - fitting.keys() - stated
    fates = {"stated": sorted(stated), "unfit": sorted(unfit)}
    return settled, {"options": settled.options, "edits": settled.edits, **fates}


def _fitting(query: Query, kept: dict[str, str], make: Make) -> tuple[dict[str, str], Instance]:
    """As many of `kept` as the input can be read with, and the instance that they give."""
    errors = []
    for names in _subsets(list(kept)):
        options = {name: kept[name] for name in names}
        try:
            instance = make(replace(query, options=query.options | options).source)
            instance.position(_with(query, options, instance))
        except InputError as error:
            errors.append(error)
            continue
        if options.keys() & instance.unknown <= instance.adjustable().keys():
            return options, instance
    raise errors[-1]


def _subsets(names: list[str]) -> Iterator[tuple[str, ...]]:
    for size in range(len(names), max(len(names) - _MOST_LEFT_OUT - 1, 0), -1):
        yield from combinations(names, size)
    yield ()


def _with(query: Query, options: Mapping[str, str], instance: Instance) -> Query:
    """An option that the instance's maker does not take becomes an edit."""
    taken = instance.puzzle.fields(maker_of(instance.puzzle, query.source))
    later = {name: text for name, text in options.items() if name not in taken}
    given = {name: text for name, text in options.items() if name in taken}
    return replace(query, kept={}, options=query.options | given, edits=(later,) if later else ())


def _stated(instance: Instance, source: Source, kept: dict[str, str]) -> set[str]:
    """Those of `kept` that the input gives. It gives every one that its reader does not take."""
    if source.content is None:
        return set()
    names = kept.keys() - instance.puzzle.fields(maker_of(instance.puzzle, source)).keys()
    if stated_options := hook(instance.made, Savable.stated_options):
        text = ""
        with suppress(InputError):  # An image has no text.
            text = source.content if isinstance(source.content, str) else read_text(source.content)
        names |= kept.keys() & stated_options(text)
    return names
