"""The kinds of problem that users subclass, and which optional methods a problem supplies."""

from searchkit.problem import Problem

_CONTRACT_MODULES = ("searchkit.problem", "searchkit.families.")


def overrides(problem: Problem, name: str) -> bool:
    """Whether `problem` supplies its own version of the optional method `name`."""
    for owner in type(problem).__mro__:
        if name in owner.__dict__:
            break
    if not owner.__module__.startswith(_CONTRACT_MODULES):
        return True
    # Not by `vars(problem)`, after which CPython 3.11 reads the problem's attributes more slowly.
    ours, its = getattr(owner, name), getattr(problem, name)
    return callable(its) and getattr(its, "__func__", its) is not getattr(ours, "__func__", ours)


def lacks_goal(problem: object) -> bool:
    """Whether it is a problem that only `distances` takes."""
    return isinstance(problem, Problem) and hasattr(problem.is_goal, "__isabstractmethod__")
