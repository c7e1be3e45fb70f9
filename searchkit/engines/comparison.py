"""Whether a kernel stands at the same point of a search on both engines."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from searchkit.engines.containers import Cache, Heap, Nodes, Trail
from searchkit.engines.kernel import Machine, Workspace
from searchkit.engines.python import PythonMachine
from searchkit.support.values import is_copy_of

_SAMPLE = 64


def have_equal_tables(python: PythonMachine, native: Machine) -> bool:
    """Whether their caches began empty and have forgotten nothing. Only then must they agree."""
    return python.began_afresh and not any(
        ours.has_forgotten or getattr(theirs, "full", False)
        for _, ours, theirs in _parts(python.kernel, native.kernel)
        if isinstance(ours, Cache)
    )


def differences(python: Workspace, native: Workspace, is_whole: bool) -> Iterator[str]:
    """Each part that differs. Of a stack only a sample is compared, unless the check `is_whole`."""
    for name, ours, theirs in _parts(python, native):
        if isinstance(ours, Nodes):
            ours, theirs = ours.states, theirs.states
        if isinstance(ours, int | float):
            is_same = is_copy_of(theirs, ours)
        elif isinstance(ours, Heap):
            rows = islice(theirs.rows, theirs.is_vacant, None)
            is_same = sum(map(hash, ours.items)) == sum(map(hash, rows))
        elif isinstance(ours, Trail):
            keys = [key for _, key, _ in theirs.rows] if is_whole else theirs.rows
            is_same = is_copy_of(keys, [*ours.keys]) if is_whole else len(keys) == len(ours.keys)
        elif isinstance(ours, list) and not isinstance(theirs, list):
            is_same = len(ours) == len(theirs) and _have_same_items(ours, theirs, is_whole)
        else:
            continue
        if not is_same:
            yield f"its {name}"


def _have_same_items(ours: list[Any], theirs: Any, is_whole: bool) -> bool:
    if not is_whole:
        places = range(len(ours) - 1, -1, -1 - len(ours) // _SAMPLE)
        ours, theirs = [ours[place] for place in places], [theirs[place] for place in places]
    copies = list(theirs)
    return is_copy_of(copies, ours)


def _parts(python: Workspace, native: Workspace) -> Iterator[tuple[str, Any, Any]]:
    for name, ours in vars(python).items():
        if isinstance(ours, Workspace):
            yield from _parts(ours, getattr(native, name))
        elif name not in python.per_engine:
            yield name, ours, getattr(native, name, None)
