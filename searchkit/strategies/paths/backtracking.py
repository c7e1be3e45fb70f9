"""Backtracking, over paths and over orderings."""

from collections.abc import Iterator
from dataclasses import dataclass

from searchkit.problem import PermutationProblem, Problem
from searchkit.results import Solution
from searchkit.run import Run, Verb
from searchkit.strategies.paths.depth_first import DepthFirst
from searchkit.strategies.paths.walker import Walker, WalkingSolver


@dataclass(frozen=True)
class Backtracking(WalkingSolver):
    """Follow the first action as far as it goes, and step back at a dead end.

    This is depth-first search. Solutions come in the order of `actions`, so the first need not be
    the cheapest. If there is no end to the states, it may follow one branch for ever. It holds only
    the present path in memory, except that `solve` also remembers dead ends (unless the problem is
    `acyclic`), and so enters no state twice.

    Golomb and Baumert, "Backtrack programming", 1965.

        >>> from problems.queens import Queens
        >>> from searchkit import Backtracking, count
        >>> count(Queens(8), Backtracking())
        92
    """

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return super().objection(problem, verb) if verb == "solve" else None

    def run_walks(self, run: Run, walker: Walker) -> Iterator[Solution]:
        once = run.verb == "solve" and not run.problem.acyclic
        return walker.walk(EachStateOnce) if once else walker.every_path()


@dataclass(frozen=True)
class Permutations(Backtracking):
    """Enumerate the orderings of a `PermutationProblem` by swapping.

    Each place is swapped with itself and every later one in turn. An ordering is abandoned at the
    first prefix that `accepts` refuses, and equal items are tried once in each place.

    It is `Backtracking` for orderings, so the first solution need not be the cheapest. With any
    other kind of problem, a search raises `StrategyError`.

        >>> from problems.magic_square import MagicSquare
        >>> from searchkit import Permutations, solve
        >>> solve(MagicSquare(3), Permutations()).solution.states[-1].items
        (2, 7, 6, 9, 5, 1, 4, 3, 8)
    """

    families = (PermutationProblem,)


class EachStateOnce(DepthFirst):
    """Enters no state twice, which is enough when one solution is wanted."""

    def unmark(self) -> None:
        """A dead end stays marked."""
