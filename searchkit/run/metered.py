"""The problem as a user's own strategy sees it: its calls are counted, and held to the limits."""

import math
from collections.abc import Collection, Iterable
from typing import Any, cast

from searchkit.errors import StrategyError, no_result
from searchkit.families import overrides
from searchkit.families.family import FAMILIES, family_of
from searchkit.families.local import LocalProblem
from searchkit.families.losses import has_prices, is_closed
from searchkit.problem import Problem
from searchkit.results import Reason
from searchkit.run.budget import Stop
from searchkit.run.changes import disagree, next_audit, wrong_change
from searchkit.run.driver import Run
from searchkit.support.memory import resident
from searchkit.support.mutation import checked_result

_WEIGH_EVERY = 1024


class Meter:
    """Keeps account of what the strategy called `author` does in `run`.

    `asked_for` collects the names that it looks up on the problem, of those that are not counted.
    """

    def __init__(self, run: Run, author: str, asked_for: set[str]) -> None:
        self.run, self.author, self.asked_for = run, author, asked_for
        self.has_delegated = False
        """Whether it has had a built-in strategy search for it."""
        self._cut_short_by: Reason | None = None
        self._most_resident = resident() + run.budget.memory_limit
        run.meter = self

    def expand(self) -> None:
        self.require_room()
        self.run.expanded += 1
        if self.run.expanded % _WEIGH_EVERY == 0:
            self.weigh()
            self.settle_engine()

    def generate(self) -> None:
        self.run.check()
        self.run.generated += 1
        if self.run.generated % _WEIGH_EVERY == 0:
            self.weigh()

    def weigh(self) -> None:
        if resident() > self._most_resident:
            raise Stop(Reason.MEMORY_LIMIT)

    def require_room(self) -> None:
        """Raise `Stop` unless the limits leave room for more work."""
        self.run.check()
        if self.run.expanded >= self.run.budget.node_limit:
            raise Stop(Reason.NODE_LIMIT)

    def delegate(self) -> None:
        """The strategy is about to have one of ours search for it."""
        self.has_delegated = True
        self.require_room()

    def cut_short(self, reason: Reason) -> None:
        """A search that the strategy has delegated has met a limit."""
        self._cut_short_by = reason

    def require_whole_work(self) -> None:
        """Raise `Stop` if a limit may have cut a delegated search short, which voids a promise."""
        if self._cut_short_by:
            raise Stop(self._cut_short_by)
        if self.has_delegated:
            self.require_room()

    def settle_engine(self) -> None:
        """A strategy that has come so far by itself is one that runs in Python."""
        if not self.has_delegated:
            self.run.engine.stay_in_python(f"{self.author} runs in Python")


class _Lacking(StrategyError, AttributeError):
    """It is an `AttributeError` too, so that `hasattr` works."""


class Metered:
    """Passes for the problem, counts the calls to it, and stops the search at a limit."""

    def __init__(self, meter: Meter) -> None:
        self._meter_, self.__problem = meter, meter.run.problem
        self.__result = checked_result(self.__problem, meter.run.start)
        self.__is_priced = has_prices(self.__problem)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.__problem.__class__

    def __getattr__(self, name: str) -> Any:
        self._meter_.asked_for.add(name)
        try:
            return getattr(self.__problem, name)
        except AttributeError:
            if not (owners := [each.name for each in FAMILIES if hasattr(each.base, name)]):
                raise
        raise _Lacking(
            f"{self._meter_.author} calls {name}(), so it needs a {' or a '.join(owners)}, and "
            f"{self.__class__.__name__} is a {family_of(self.__problem).name}"
        )

    def actions(self, state: Any) -> Iterable[Any]:
        self._meter_.expand()
        actions = self.__problem.actions(state)
        return _open(self._meter_, state, actions) if self.__is_priced else actions

    def result(self, state: Any, action: Any) -> Any:
        self._meter_.generate()
        child = self.__result(state, action)
        if child is None:
            raise no_result(state, action)
        return child


class MeteredGame(Metered):
    """To list the `candidates` is an expansion too."""

    @property
    def candidates(self) -> Any:
        listed = self.__getattr__("candidates")

        def counted(state: Any) -> Any:
            self._meter_.expand()
            return listed(state)

        return counted


class MeteredLocally(Metered):
    """A drawn action counts as an expansion too."""

    def __init__(self, meter: Meter) -> None:
        super().__init__(meter)
        self.__changes = 0
        self.__next_audit = 0 if overrides(meter.run.unwatched, "change") else math.inf
        self.__run, self.__local = meter.run, cast(LocalProblem, meter.run.problem)

    def random_action(self, state: Any, rng: Any) -> Any:
        self._meter_.expand()
        return self.__local.random_action(state, rng)

    def value(self, state: Any) -> float:
        self.__run.check()
        return self.__local.value(state)

    def change(self, state: Any, action: Any) -> float:
        self.__run.check()
        change = self.__local.change(state, action)
        self.__changes += 1
        if self.__changes > self.__next_audit and math.isfinite(change):
            self.__next_audit = next_audit(self.__changes - 1)
            problem = cast(LocalProblem, self.__run.unwatched)
            before, after = problem.value(state), problem.value(problem.result(state, action))
            if disagree(float(before + change), float(after), abs(float(before))):
                raise wrong_change(problem, state, action)
        return change


def meter_of(problem: Problem) -> Meter | None:
    """That of a problem that a user's strategy was given, and has passed on."""
    return cast(Metered, problem)._meter_ if issubclass(type(problem), Metered) else None


def _open(meter: Meter, state: Any, actions: Iterable[Any]) -> Iterable[Any]:
    """`actions` less those that are closed; if there are none such, in their own container."""
    kept, listed = [], 0
    for listed, action in enumerate(actions, 1):
        if not is_closed(meter.run.unwatched, state, action):
            kept.append(action)
        if listed % _WEIGH_EVERY == 0:
            meter.run.check()
            meter.weigh()
    return actions if isinstance(actions, Collection) and len(kept) == listed else kept
