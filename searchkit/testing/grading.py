"""`check_strategy`: holding a strategy to brute force."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from searchkit.errors import InputError, NotCompilable, StrategyError
from searchkit.planning import Search
from searchkit.problem import Problem
from searchkit.run.options import Engine, Keywords, Options, require_whole
from searchkit.signals import pass_on_signal
from searchkit.strategies.own import is_built_in, solver_for
from searchkit.strategy import Strategy
from searchkit.testing import families, samples
from searchkit.testing.answers import Attempt
from searchkit.testing.cases import KINDS, Cases, Series
from searchkit.testing.sketches import Sketch, smallest
from searchkit.testing.stalls import SECONDS, Stalled, StallWatch

_RANDOM_CASES = 1000
_EFFORT = 100_000
"""The random cases of one kind end sooner, once they have taken so many expansions."""
_LEAST_NODES = 1000
_NODES_FOR_AN_EASY_CASE = 500_000
"""For the smallest. A strategy may make many playouts before it first yields."""
_SMALL = 4
"""A series is tried in each size up to this, and then in its largest."""


def check_strategy(
    strategy: Strategy,
    *,
    heuristics: Literal["admissible", "consistent"] = "admissible",
    costs: Literal["any", "equal"] = "any",
    max_depth: int | None = None,
    engine: Engine = "python",
    family: type[Problem] = Problem,
) -> None:
    """Test `strategy` against brute force, on small graphs, orderings or games.

    Any strategy must give real solutions or legal moves, and must solve easy problems. One that
    promises `optimal` or `complete` must keep its promise, and find a solution wherever there is
    one. One that loops is stopped, and fails. The cases are the same each time.

        >>> from searchkit import UniformCost
        >>> from searchkit.testing import check_strategy
        >>> check_strategy(UniformCost())  # It passes, and so returns None.

    Args:
        strategy: What to check.
        heuristics: Give "consistent" if it is right only with those, as an A* that reopens nothing.
        costs: Give "equal" if it is right only where all steps cost 1, as breadth-first search.
        max_depth: Give its depth limit, if it has one by design. No case then goes deeper.
        engine: The engine to run it on.
        family: Give `LocalProblem` for a strategy of your own that yields states, and `GeneralGame`
            for one that is made for those.

    Raises:
        AssertionError: With the smallest problem found, what was returned, and what is right.
        StrategyError: If `strategy` is not an instance of `Strategy`.
    """
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{strategy!r} is no strategy: pass an instance, such as AStar()")
    if heuristics not in ("admissible", "consistent"):
        raise InputError(f"heuristics must be 'admissible' or 'consistent', not {heuristics!r}")
    if costs not in ("any", "equal"):
        raise InputError(f"costs must be 'any' or 'equal', not {costs!r}")
    if max_depth is not None:
        require_whole("max_depth", max_depth, least=1)
    Options(engine=engine)
    kinds = [
        maker(kind, heuristics == "consistent", costs == "equal")
        for maker, kind in KINDS
        if issubclass(kind, family)
    ]
    for cases in _fitting(strategy, kinds):
        if failure := _Exam(strategy, cases, engine, max_depth or math.inf).first_failure():
            drawing = "\n".join(failure.problem.drawing())
            raise AssertionError(
                f"{strategy!r} fails on {samples.shown(failure.problem)}: {failure.complaint}"
                + f"\n\n{drawing}" * bool(drawing)
            ) from failure.error


def _fitting(strategy: Strategy, kinds: list[Cases]) -> list[Cases]:
    """The two most telling kinds. A user's strategy does not say what it fits, so gets one."""
    solver, dice = solver_for(strategy), Random(0)
    objections = [solver.why_unfit(_example(cases, dice), "solve") for cases in kinds]
    if not (fitting := [cases for cases, why in zip(kinds, objections, strict=True) if not why]):
        why = f": it {objections[0]}" if objections else ""
        raise StrategyError(
            f"{strategy!r} fits none of the problems that check_strategy makes{why}"
        )
    return fitting[: 2 if is_built_in(strategy) else 1]


def _example(cases: Cases, dice: Random) -> Problem:
    problems: Iterator[Problem | None] = (cases.problem(cases.random(dice, 3)) for _ in count())
    return next(filter(None, problems))


class _Failure(NamedTuple):
    problem: samples.Sample
    complaint: str
    error: BaseException | None = None


class _Exam:
    """One strategy, on the cases of one kind."""

    def __init__(self, strategy: Strategy, cases: Cases, engine: Engine, max_depth: float) -> None:
        self._strategy, self._cases = strategy, cases
        self._engine, self._max_depth = engine, max_depth
        self._has_promised = strategy.optimal or strategy.complete
        self._effort = 0
        self._watch = StallWatch()
        self._problem: samples.Sample

    def first_failure(self) -> _Failure | None:
        try:
            with self._watch.watching(is_wanted=self._engine == "python"):
                return self._in_series() or self._in_others()
        except Stalled as stall:
            complaint = f"it loops: it has expanded no state for {SECONDS} seconds"
            return _Failure(self._problem, complaint, stall)

    def _in_series(self) -> _Failure | None:
        every = [(series, True) for series in self._cases.easy()]
        every += [(series, False) for series in self._cases.large() * self._has_promised]
        for size in range(1, _SMALL + 1):
            for series, is_easy in every:
                if size <= series.largest and (found := self._try(series.of_size(size), is_easy)):
                    return found
        return next(filter(None, (self._at_large(*each) for each in every)), None)

    def _at_large(self, series: Series, is_easy: bool) -> _Failure | None:
        def failure(size: int) -> _Failure | None:
            return self._try(series.of_size(size), is_easy)

        sizes = range(_SMALL, series.largest + 1)
        sizes = sizes[
            : bisect_left(sizes, True, key=lambda n: self._is_too_deep(series.of_size(n)))
        ]
        if not sizes or not failure(sizes[-1]):
            return None
        return failure(sizes[bisect_left(sizes[:-1], True, key=lambda size: bool(failure(size)))])

    def _in_others(self) -> _Failure | None:
        for sketch in self._traps_and_random_cases():
            if found := self._try(sketch):
                return self._smallest_like(found, sketch)
        return None

    def _smallest_like(self, failure: _Failure, sketch: Sketch) -> _Failure:
        """One fault is not traded for another. The first words of a complaint tell its kind."""

        def fails_alike(smaller: Sketch) -> bool:
            found = self._try(smaller)
            return (
                found is not None and found.complaint.split()[:2] == failure.complaint.split()[:2]
            )

        return self._try(smallest(sketch, fails_alike)) or failure

    def _traps_and_random_cases(self) -> Iterator[Sketch]:
        for trap in self._cases.traps():
            yield from (trap, trap.mirrored())
        dice, self._effort = Random(0), 0
        for number in range(_RANDOM_CASES):
            if self._effort < _EFFORT:
                yield self._cases.random(dice, 3 + number % 6)

    def _is_too_deep(self, sketch: Sketch) -> bool:
        return self._max_depth < math.inf and samples.extent(sketch.edges).depth > self._max_depth

    def _try(self, sketch: Sketch, is_easy: bool = False) -> _Failure | None:
        if (problem := self._cases.problem(sketch)) is None or self._is_too_deep(sketch):
            return None
        self._problem = problem
        options: Keywords = {"engine": self._engine, "node_limit": self._nodes(sketch, is_easy)}
        try:
            search = Search(problem, self._strategy, "solve", options)
            self._watch.follow(search.run)
            result = search.result()
            self._effort += result.stats.expanded
            attempt = Attempt(problem, result, options, is_easy, self._watch)
            complaint = next(families.complaints(attempt), None)
        except NotCompilable:
            raise
        except StrategyError as error:
            return _Failure(problem, str(error))
        except RecursionError as error:
            return _Failure(
                problem, "it loops: its recursion has no end", error.with_traceback(None)
            )
        except Exception as error:
            pass_on_signal(error)
            return _Failure(problem, f"it raises {error!r}", error)
        return _Failure(problem, complaint) if complaint else None

    def _nodes(self, sketch: Sketch, is_easy: bool) -> int:
        """Where it must finish, enough to walk every path once for each path, as IDA* may."""
        if is_easy and len(sketch.edges) == 1:
            return _NODES_FOR_AN_EASY_CASE
        if not (is_easy or self._has_promised):
            return _LEAST_NODES
        return 2 * _LEAST_NODES + 4 * samples.extent(sketch.edges).paths ** 2
