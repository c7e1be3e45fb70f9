"""Noticing a `result` that changes the state that it is given."""

from collections.abc import Callable
from typing import Any

from searchkit.errors import ProblemError, brief
from searchkit.problem import Problem
from searchkit.signals import tolerating
from searchkit.support.introspection import fields_of, is_frozen
from searchkit.support.states import Copier, differs, visible_names

_FIRST_PARTS = 4000
"""Every call is checked, until so many parts of states have been copied."""
_CALLS_A_PART = 67
"""From then on, so many calls go unchecked for each part. It is prime, to keep out of step."""
_MOST_PARTS = 500


class StateChanged(ProblemError):
    """After this, not even the start can be trusted."""


def checked_result(problem: Problem, start: Any) -> Callable[[Any, Any], Any]:
    """`problem.result`; where states like `start` can change, with a check that they do not."""
    return problem.result if is_frozen(start) else _CheckedResult(problem).result


class _CheckedResult:
    """Compares a state with a copy made before the call. Only on a change is `key` called."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._parts = 0
        self._unchecked = 0
        """How many calls to let pass before the next check."""

    def result(self, state: Any, action: Any) -> Any:
        if self._unchecked > 0:
            self._unchecked -= 1
            return self._problem.result(state, action)
        copier = Copier(identities=True, most=_MOST_PARTS)
        before = copier(state)
        child = self._problem.result(state, action)
        if differs(before, state) and self._matters(before, state, child):
            old, new = fields_of(before), fields_of(state)
            names = ", ".join(name for name in old if differs(old[name], new.get(name)))
            raise StateChanged(
                f"result({brief(before)}, {brief(action)}) changed the state that it was given"
                f"{f' (in {names})' if names else ''}, "
                "which the search still needs: copy the state and all that changes in it, "
                "change the copy, and return that"
            )
        self._parts += copier.parts
        if self._parts > _FIRST_PARTS:
            self._unchecked = copier.parts * _CALLS_A_PART - 1
        return child

    def _matters(self, before: Any, state: Any, child: Any) -> bool:
        """A state may fill a cache of its own, or count its calls in something that all share."""
        if not self._has_same_key(Copier(identities=True, most=_MOST_PARTS)(state), state):
            return child is state or differs(before, state, visibly=True)  # A copy tells nothing.
        old, new = fields_of(before), fields_of(state)
        return not self._has_same_key(before, state) or any(
            is_frozen(old[name]) and differs(old[name], new.get(name))
            for name in visible_names(old)
        )

    def _has_same_key(self, twin: Any, state: Any) -> bool:
        with tolerating(Exception):  # The key may go by the state's identity, which a copy lacks.
            return bool(self._problem.key(twin) == self._problem.key(state))
        return False
