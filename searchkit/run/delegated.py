"""A search that a user's strategy has begun on the problem that it was given."""

from dataclasses import replace
from typing import Any

from searchkit.results import Stats
from searchkit.run.driver import Run
from searchkit.run.metered import Meter
from searchkit.run.options import Options
from searchkit.run.request import NOBODY, Request


class DelegatedRun(Run):
    """Its work counts as that of the run of `meter`, whose engine and limits it also has."""

    def __init__(self, request: Request, meter: Meter) -> None:
        self._caller = caller = meter.run
        meter.delegate()
        super().__init__(
            request._replace(
                options=_within(caller, request.options),
                observer=caller.request.observer,
                only_prepares=caller.request.only_prepares,
            )
        )
        self.outer, self.only_compiles = caller, caller.only_compiles
        self._own_node_limit = self.budget.node_limit
        self._counted = 0, 0

    def check(self) -> None:
        """Between two of its solutions, the caller may have used up some of the expansions."""
        left = self._hand_up_work()
        self.budget.node_limit = min(self._own_node_limit, self._counted[0] + left)
        super().check()

    def close(self) -> None:
        self._hand_up_work()
        engine = self._caller.engine
        engine.obstacle = engine.obstacle or self.engine.obstacle
        engine.call_outs = self.engine.call_outs
        super().close()

    def _hand_up_work(self) -> int:
        """Returns how many expansions the caller has left. A restart takes work back."""
        caller, before, self._counted = self._caller, self._counted, self.work_done()
        expanded, generated = self._counted[0] - before[0], self._counted[1] - before[1]
        caller.count_work(Stats(expanded, generated, 0, *self.engine_and_note()))
        return caller.budget.node_limit - caller.expanded


def _within(caller: Run, options: Options) -> Options:
    """`options`, with no more than `caller` has left. A game's search deepens only under limits."""
    budget, given = caller.budget, caller.request.options
    nodes = None if given.node_limit is None else budget.node_limit - caller.expanded
    is_bound = options.engine == "auto" or caller.request.observer is not NOBODY
    return replace(
        options,
        engine=given.engine if is_bound else options.engine,
        time_limit=_least(options.time_limit, budget.limit_left),
        node_limit=_least(options.node_limit, nodes),
        memory_limit=_least(options.memory_limit, budget.memory_limit),
    )


def _least(*limits: Any) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)
