"""Puzzles that leave a number open, which a person wants as low as it can be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from searchkit import Problem, Result, Stats, Strategy
from searchkit.run.options import Keywords
from searchkit.visual.shipped import shipped


@runtime_checkable
class Open(Protocol):
    """A shipped puzzle such as a graph to colour. None of this is public."""

    def __is_open__(self) -> bool:
        """Whether the number was not given."""

    def __least__(self, **options: Any) -> tuple[Problem, str, bool, Sequence[Stats]]:
        """The fields of `Least`, from searches that share the limits among `options`."""


class Least(NamedTuple):
    """The lowest number that was found.

    Attributes:
        problem: The puzzle with that number, which a search solves without going back.
        verdict: The number in words, and whether it is `proved` the lowest.
        work: That of each search on the way.
    """

    problem: Problem
    verdict: str
    proved: bool
    work: Sequence[Stats]

    def credited(self, result: Result) -> Result:
        """The `result` of solving `problem`, with the proof and the work that led to it."""
        every = [result.stats, *self.work]
        stats = replace(
            every[-1],
            expanded=sum(each.expanded for each in every),
            generated=sum(each.generated for each in every),
            seconds=sum(each.seconds for each in every),
        )
        return replace(result, optimal=self.proved, stats=stats)


def is_open(problem: Problem) -> bool:
    puzzle = shipped(problem)
    return isinstance(puzzle, Open) and puzzle.__is_open__()


def find_least(problem: Problem, strategy: Strategy | None, options: Keywords) -> Least:
    """`problem` must be open."""
    assert isinstance(problem, Open)
    return Least(*problem.__least__(strategy=strategy, **options))
