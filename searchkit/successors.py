"""`from_successors`: a problem from plain functions."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, overload

from searchkit.errors import InputError, brief
from searchkit.problem import Problem, S


class FromSuccessors(Problem[S, Any]):
    """An action is what `successors` gave: the next state.

    The functions are its attributes, in place of methods, so that a call costs no more than theirs.
    """

    def __init__(self, start: S, **functions: Callable[..., Any]) -> None:
        self.start = start
        for name, function in functions.items():
            setattr(self, name, function)

    def initial(self) -> S:
        return self.start

    def result(self, state: S, action: Any, /) -> S:
        return action  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return f"from_successors({brief(self.start)}, {getattr(self.actions, '__name__', '...')})"


class FromWeightedSuccessors(FromSuccessors[S]):
    """An action is a pair: the next state, and the cost of the step."""

    def result(self, state: S, action: tuple[S, float], /) -> S:
        following, _ = action
        return following

    def cost(self, state: S, action: tuple[S, float], /) -> float:
        return action[1]

    def label(self, action: tuple[S, float], /) -> str:
        return str(action[0])


@overload
def from_successors(
    start: S,
    successors: Callable[[S], Iterable[S]],
    is_goal: Callable[[S], bool] | None = None,
    *,
    weighted: Literal[False] = False,
    heuristic: Callable[[S], float] | None = None,
    key: Callable[[S], Hashable] | None = None,
) -> Problem[S, S]: ...
@overload
def from_successors(
    start: S,
    successors: Callable[[S], Iterable[tuple[S, float]]],
    is_goal: Callable[[S], bool] | None = None,
    *,
    weighted: Literal[True],
    heuristic: Callable[[S], float] | None = None,
    key: Callable[[S], Hashable] | None = None,
) -> Problem[S, tuple[S, float]]: ...
def from_successors(
    start: S,
    successors: Callable[[S], Iterable[Any]],
    is_goal: Callable[[S], bool] | None = None,
    *,
    weighted: bool = False,
    heuristic: Callable[[S], float] | None = None,
    key: Callable[[S], Hashable] | None = None,
) -> Problem[S, Any]:
    """Make a `Problem` from plain functions, without writing a class.

    The functions are compiled as a problem's methods are. A solution's `states` are the path, and
    its `actions` are what `successors` gave for each step.

        >>> from searchkit import from_successors, solve
        >>> doubling = from_successors(1, lambda n: [n + 1, 2 * n], lambda n: n == 10)
        >>> solve(doubling).solution.states
        (1, 2, 4, 5, 10)

    Args:
        start: The state to start from.
        successors: Gives the states that are one step from a state. It is called once for each
            expansion.
        is_goal: Whether a state solves the puzzle. `distances` needs none.
        weighted: Whether `successors` gives `(state, cost)` pairs. Otherwise each step costs 1.
        heuristic: As `Problem.heuristic`.
        key: As `Problem.key`, for states that are not hashable or carry derived data.

    Raises:
        InputError: If something that cannot be called is given in place of a function.
    """
    optional = {"is_goal": is_goal, "heuristic": heuristic, "key": key}
    given = {name: function for name, function in optional.items() if function is not None}
    for name, function in {"successors": successors, **given}.items():
        if not callable(function):
            advice = _INSTEAD.get(name, "").format(brief(function))
            raise InputError(f"{name} must be a function of a state, not {brief(function)}{advice}")
    kind: Any = FromWeightedSuccessors if weighted else FromSuccessors
    problem: Problem[S, Any] = kind(start, actions=successors, **given)
    return problem


_INSTEAD = {
    "successors": ": for a dict of lists, write lambda state: graph[state]",
    "is_goal": ": write lambda state: state == {}",
}
