"""Whether a kernel stands at the same point of a search on both engines."""

from collections.abc import Collection, Iterator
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


def differences(
    python: Workspace, native: Workspace, is_whole: bool, ignored: Collection[str]
) -> Iterator[str]:
    """Each part that differs, apart from the `ignored` attributes of the user's objects.

    Of a stack only a sample is compared, unless the check `is_whole`.
    """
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
            is_same = len(keys) == len(ours.keys)
            is_same = is_same and (not is_whole or is_copy_of(keys, [*ours.keys], ignored))
        elif isinstance(ours, list) and not isinstance(theirs, list):
            is_same = len(ours) == len(theirs) and _are_alike(theirs, ours, is_whole, ignored)
        else:
            continue
        if not is_same:
            yield f"its {name}"


def _are_alike(theirs: Any, ours: list[Any], is_whole: bool, ignored: Collection[str]) -> bool:
    if is_whole:
        return theirs.is_plainly(ours) or is_copy_of(list(theirs), ours, ignored)
    places = range(len(ours) - 1, -1, -1 - len(ours) // _SAMPLE)
    return is_copy_of([theirs[at] for at in places], [ours[at] for at in places], ignored)


def _parts(python: Workspace, native: Workspace) -> Iterator[tuple[str, Any, Any]]:
    for name, ours in vars(python).items():
        if isinstance(ours, Workspace):
            yield from _parts(ours, getattr(native, name))
        elif name not in python.per_engine:
            yield name, ours, getattr(native, name, None)
