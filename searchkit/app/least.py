"""Running a `Minimising` puzzle's search for its lowest number, such as that of its colours."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from searchkit import Problem, Result, Stats, Strategy
from searchkit.mixins import Minimising
from searchkit.run.options import Keywords
from searchkit.support.hooks import hook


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
    """Whether it leaves a number for `find_least` to settle."""
    seeks_least = hook(problem, Minimising.seeks_least)
    return bool(seeks_least and seeks_least())


def find_least(problem: Problem, strategy: Strategy | None, options: Keywords) -> Least:
    """`problem` must be open."""
    find = hook(problem, Minimising.find_least)
    assert find
    return Least(*find(strategy=strategy, **options))
