"""Units of work and solutions as plain numbers, which any process can turn back into states.

A path is the position of each of its actions among those of its state. That holds only if
`actions` gives the same order everywhere, so a path that leaves its process carries a mark: a
checksum of the lists of actions along it.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from searchkit.errors import ProblemError
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.strategies.paths.depth_first import DepthFirst
from searchkit.support.fingerprint import sketch

Path = tuple[int, ...]


class Unit(NamedTuple):
    """A stretch of the walk: from the action that `path` ends at, until it would leave the
    subtree below the first `fixed` steps. `share` estimates how much of the whole tree that is."""

    path: Path
    fixed: int
    share: float
    mark: int | None


WHOLE = Unit((0,), 0, 1.0, None)


class Route(NamedTuple):
    """A path from the start."""

    path: Path
    mark: int | None


def taken(kernel: DepthFirst) -> Path:
    """The path of the last action that `kernel` took."""
    return tuple(begun - 1 for begun, _ in kernel.levels())


def upcoming(kernel: DepthFirst) -> Path:
    """The path of the next action that `kernel` would take."""
    path = taken(kernel)
    return (*path, 0) if len(path) < len(kernel.states) else (*path[:-1], path[-1] + 1)


@dataclass(frozen=True)
class Tree:
    """The paths from `start`. Its units always get marks, and its routes do if it is `marked`."""

    problem: Problem
    start: Any
    marked: bool = False

    def choices(self, path: Path) -> Iterator[list[Any]]:
        """For each position of `path`, the actions that it picks from."""
        state = self.start
        for depth, position in enumerate(path, 1):
            actions = list(self.problem.actions(state))
            yield actions
            if depth < len(path):
                if position >= len(actions):
                    raise self._unsteady()
                state = self.problem.result(state, actions[position])

    def verify(self, place: Unit | Route) -> None:
        """Raise unless `place` means here what it meant where it was made."""
        if place.mark is not None and place.mark != _marks(self.choices(place.path))[-1]:
            raise self._unsteady()

    def route(self, path: Path) -> Route:
        return Route(path, _marks(self.choices(path))[-1] if self.marked else None)

    def route_of(self, actions: Iterable[Any]) -> Route:
        state, path = self.start, []
        for action in actions:
            path.append(list(self.problem.actions(state)).index(action))
            state = self.problem.result(state, action)
        return self.route(tuple(path))

    def solution(self, route: Route) -> Solution:
        self.verify(route)
        actions = tuple(map(list.__getitem__, self.choices(route.path), route.path))
        return Solution(self.problem, self.start, actions)

    def remainder(self, unit: Unit, path: Path, cut: bool) -> list[Unit]:
        """What is left of `unit` from `path` on; in two parts, if `cut` and there is a fork.

        The cut is at the deepest fork that the walk has not got past since `unit` began. Subtrees
        there take at least as long as that did, and the second part starts soon after the first,
        so that workers stay together at the front, where the first solution is.
        """
        choices = list(self.choices(path))
        widths = [len(actions) for actions in choices]
        marks = _marks(choices)

        def part(path: Path, fixed: int) -> Unit:
            return Unit(path, fixed, _share(path, fixed, widths), marks[len(path)])

        forks = [d for d in range(unit.fixed, len(path) - 1) if path[d] + 1 < widths[d]]
        if not (cut and forks):
            return [part(path, unit.fixed)]
        pairs = enumerate(zip(unit.path, path, strict=False))
        moved = next((depth for depth, (was, now) in pairs if was != now), len(unit.path) - 1)
        fork = max((depth for depth in forks if depth <= moved), default=forks[0])
        return [part(path, fork + 1), part((*path[:fork], path[fork] + 1), unit.fixed)]

    def _unsteady(self) -> ProblemError:
        return ProblemError(
            f"{type(self.problem).__name__}.actions() does not give the same order in every "
            "process, which workers and checkpoints need: if it goes through a set, sort that"
        )


def _marks(choices: Iterable[list[Any]]) -> list[int]:
    """The mark of each beginning of a path, from the empty one on."""
    texts = (sketch(actions).encode(errors="backslashreplace") for actions in choices)
    return list(accumulate(texts, lambda mark, text: zlib.crc32(text, mark), initial=0))


def _share(path: Path, fixed: int, widths: Sequence[int]) -> float:
    """The size of a unit, were all the subtrees of a state the same size."""
    share, weight = 0.0, 1.0
    for depth, position in enumerate(path):
        weight /= max(widths[depth], 1)
        if depth >= fixed:
            share += weight * (widths[depth] - position - (depth + 1 < len(path)))
    return share
