"""Making a solution independent of its problem, before the user gets it and may change that."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from searchkit.errors import ProblemError
from searchkit.results import Solution, worth
from searchkit.support.introspection import is_frozen
from searchkit.support.states import Copier

_NUMBERS = frozenset({bool, int, float})


class Detacher:
    """Gives each solution of one search its own states, actions, cost and reward.

    States that cannot change are taken as the kernel had them. Others are replayed in Python, as
    compiled code has only copies of the objects in them. They are then copied, since they may hold
    a list or an array of the problem's. The beginning that a path shares with the last is reused.
    """

    def __init__(self) -> None:
        self._are_frozen: bool | None = None
        """Whether the states are, going by the first solution whose states a kernel gave."""
        self._actions: Sequence[Any] = ()
        self._states: list[Any] = []
        self._copies: list[Any] = []
        self._copier: Copier | None = None
        """It has copied the start, and with that all the data that every state refers to."""

    def detached(self, solution: Solution) -> Solution:
        states = solution._states
        if self._are_frozen is None and states is not None:
            self._are_frozen = _stay_frozen(solution._start, states)
        if states is None or not self._are_frozen:
            solution._states = solution.states = self._replayed(solution)
        if solution._cost is None:
            with suppress(ProblemError):  # A bad cost is an error only for those who read it.
                solution._cost = solution.cost
        if solution._reward is None:
            with suppress(ProblemError):
                worth(solution)  # A solution keeps its reward, once that has been read.
        may_be_shared = states is None or type(solution._actions) is list
        if may_be_shared and not _is_hashable(solution.actions):
            solution.actions = Copier()(solution.actions)
        return solution

    def _replayed(self, solution: Solution) -> tuple[Any, ...]:
        start, actions = solution._start, solution.actions
        if self._copier is None or self._states[0] is not start:
            self._copier = Copier()
            self._actions, self._states, self._copies = (), [start], [self._copier(start)]
        shared = _in_common(self._actions, actions)
        states, copies = self._states, self._copies
        del states[shared + 1 :], copies[shared + 1 :]
        for action in actions[shared:]:
            states.append(solution._problem.result(states[-1], action))
        fresh = states[shared + 1 :]
        is_safe = is_frozen(start) and is_frozen(states[-1])
        copies += fresh if is_safe else map(self._copier.fork(), fresh)
        self._actions = actions if _is_hashable(actions) else ()
        return tuple(copies)


def detached(solution: Solution) -> Solution:
    """`Detacher.detached`, for a search that has just one."""
    return Detacher().detached(solution)


def _stay_frozen(start: Any, states: Sequence[Any]) -> bool:
    """A row of numbers stays one. A start with a None or an empty tuple may take in objects."""
    if not getattr(states, "can_change", True):  # Compiled code knows their types.
        return True
    if isinstance(start, tuple) and start and _NUMBERS.issuperset(map(type, start)):
        return True
    return is_frozen(start) and is_frozen(states[len(states) - 1])


def _in_common(earlier: Sequence[Any], actions: Sequence[Any]) -> int:
    for place, (old, new) in enumerate(zip(earlier, actions, strict=False)):
        if type(old) is not type(new) or old != new:
            return place
    return min(len(earlier), len(actions))


def _is_hashable(actions: tuple[Any, ...]) -> bool:
    """If so, none is a list, an array or the like, which could be changed."""
    try:
        hash(actions)
    except TypeError:
        return False
    return True
