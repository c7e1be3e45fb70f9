"""A sample of a problem's states, actions, keys and costs, from a few seeded random walks."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from searchkit.compiler.effects.cached import Mark, MemoMark
from searchkit.engines.containers import Holds
from searchkit.signals import tolerating

Samples = dict[Holds, list[Any]]

_STEPS = 200
_MOST_ACTIONS = 1000
_ENOUGH_ACTIONS = 2000
"""A problem with many actions is slow to walk."""
_ENOUGH_STEPS, _ENOUGH_SECONDS = 50, 0.02
"""So is one with slow methods. Once it has had both, the walk ends."""


@contextmanager
def restoring(
    marks: Sequence[Mark | MemoMark], pause: Callable[[], None]
) -> Iterator[Callable[[], None]]:
    """Take out of the user's caches what a walk adds. If there are any, the walk never pauses."""
    try:
        yield (lambda: None) if marks else pause
    finally:
        for mark in marks:
            mark.restore()


def sample(
    problem: Any, starts: list[Any], called: set[object], pause: Callable[[], None]
) -> Samples:
    """Walk with the methods that were compiled, which are the ones known to be harmless."""

    def compiled(*names: str) -> Any:
        methods = (getattr(problem, name, None) for name in names)
        return next((m for m in methods if getattr(m, "__func__", m) in called), None)

    actions, result = compiled("actions", "candidates"), compiled("result")
    ends, key, cost = compiled("is_goal", "is_over"), compiled("key"), compiled("cost")
    samples: Samples = {Holds.STATES: [*starts], Holds.ACTIONS: [], Holds.KEYS: [], Holds.COSTS: []}
    dice, state, listed = random.Random(0), starts[0], 0
    enough = time.thread_time() + _ENOUGH_SECONDS
    for step in range(_STEPS if actions and result else 0):
        pause()
        if listed > _ENOUGH_ACTIONS or (step > _ENOUGH_STEPS and time.thread_time() > enough):
            break
        following = starts[0]
        with tolerating(Exception):
            choices = [] if ends and ends(state) else list(islice(actions(state), _MOST_ACTIONS))
            listed += len(choices)
            samples[Holds.ACTIONS] += choices[:4] + choices[-4:]
            action = dice.choice(choices)
            samples[Holds.COSTS] += [cost(state, action)] if cost else []
            following = result(state, action)
            samples[Holds.STATES].append(following)
        state = following
    with tolerating(Exception):
        samples[Holds.KEYS] += map(key, samples[Holds.STATES]) if key else ()
    return samples
