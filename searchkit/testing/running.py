"""How the checks run Hypothesis: seeded, and leaving no example database behind."""

from collections.abc import Callable
from typing import TypeVar

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")


def for_all(cases: SearchStrategy[T], check: Callable[[T], None], examples: int) -> None:
    """Raise what `check` raises for the simplest of `cases` that fails it."""

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def holds(problem: T) -> None:
        check(problem)

    holds()
