"""Whether a kernel stands at the same point of a search on both engines."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from searchkit.engines.containers import Cache, Holds, Nodes
from searchkit.engines.kernel import Machine, Workspace
from searchkit.engines.python import PythonMachine
from searchkit.problem import Problem

_SAMPLE = 64


def have_equal_tables(python: PythonMachine, native: Machine) -> bool:
    """Whether their caches began empty and have forgotten nothing. Only then must they agree."""
    return python.began_afresh and not any(
        ours.has_forgotten or getattr(theirs, "full", False)
        for _, ours, theirs in _parts(python.kernel, native.kernel)
        if isinstance(ours, Cache)
    )


def differences(problem: Problem, python: Workspace, native: Workspace) -> Iterator[str]:
    """Each container that differs in its length, or in the keys of a sample of its states."""
    for name, ours, theirs in _parts(python, native):
        if isinstance(ours, Nodes):
            ours, theirs = ours.states, theirs.states
        if not isinstance(ours, list) or isinstance(theirs, list):  # Then it is no stack.
            continue
        if len(ours) != len(theirs):
            yield f"the length of its {name}"
        elif theirs.holds is Holds.STATES:
            places = range(len(ours) - 1, -1, -1 - len(ours) // _SAMPLE)
            pairs = ((problem.key(ours[place]), problem.key(theirs[place])) for place in places)
            if any(mine != other and is_comparable(other) for mine, other in pairs):
                yield "the states that it met"


def is_comparable(value: object) -> bool:
    """Whether a copy of `value` would equal it. What comes from compiled code is a copy."""
    try:
        return bool(deepcopy(value) == value)
    except (TypeError, ValueError):  # It cannot be copied, or holds an array.
        return False


def _parts(python: Workspace, native: Workspace) -> Iterator[tuple[str, Any, Any]]:
    for name, ours in vars(python).items():
        if isinstance(ours, Workspace):
            yield from _parts(ours, getattr(native, name))
        else:
            yield name, ours, getattr(native, name, None)
