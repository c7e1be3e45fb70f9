"""Checks for anyone's problem or strategy, to call from a test."""

from searchkit.support.extras import needs

with needs("testing", "hypothesis"):
    from searchkit.testing.checks import check_problem, reachable_states
    from searchkit.testing.grading import check_strategy

__all__ = ["check_problem", "check_strategy", "reachable_states"]
