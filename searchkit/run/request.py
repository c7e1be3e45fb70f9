"""What a search was asked to do. None of it changes while the search runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from searchkit.engines.kernel import Kernel
from searchkit.problem import Problem
from searchkit.run.options import Options

if TYPE_CHECKING:
    from searchkit.run.driver import Run
    from searchkit.run.incumbent import BestState

Verb = Literal["solve", "solutions", "count"]


class Observer:
    """Is told what a search does, so that it can be recorded. This one takes no notice."""

    def unwatched(self, problem: Problem) -> Problem:
        """The problem for replaying a path, which a recording is not to see."""
        return problem

    def kernel_begins(self, kernel: Kernel) -> None:
        """`kernel` is about to be set to work."""

    def state_visited(self, steps: int, state: Any, best: "BestState | None") -> None:
        """Called now and then in a local search, with where it stands after so many steps."""


NOBODY = Observer()


class Request(NamedTuple):
    problem: Problem
    verb: Verb
    options: Options
    observer: Observer = NOBODY
    only_prepares: bool = False
    """Whether to make optimised code for the first kernel, and search no further."""
    is_shared: bool = False
    """Whether this is one thread's part of a larger search."""
    on_better: "Callable[[Run, Any], None] | None" = None
    """Is told when the incumbent of a run improves, with a rank of which less is better."""
