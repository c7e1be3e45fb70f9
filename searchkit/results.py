"""What a search returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, reduce
from itertools import accumulate
from operator import add
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from searchkit.families import overrides
from searchkit.families.family import family_of, objective_of
from searchkit.families.losses import require_rewards, step_cost
from searchkit.json_data import json_number, json_value, title
from searchkit.problem import A, Problem, S

if TYPE_CHECKING:
    from searchkit.strategy import Strategy


class Status(StrEnum):
    """How a search ended.

        >>> from problems.queens import Queens
        >>> from searchkit import Status, solve
        >>> solve(Queens(3)).status is Status.NO_SOLUTION
        True

    Attributes:
        SOLVED: The search finished with an answer.
        NO_SOLUTION: The search proved that there is no solution.
        STOPPED: The search did not finish, and `result.reason` says why. It may still have found a
            solution.
    """

    SOLVED = "solved"
    NO_SOLUTION = "no_solution"
    STOPPED = "stopped"


class Reason(StrEnum):
    """Why a search stopped before it had finished.

        >>> from problems.queens import Queens
        >>> from searchkit import Reason, solve
        >>> solve(Queens(8), node_limit=5).reason is Reason.NODE_LIMIT
        True

    Attributes:
        TIME_LIMIT: It used up `time_limit`.
        NODE_LIMIT: It would have expanded more states than `node_limit`.
        MEMORY_LIMIT: Its tables outgrew `memory_limit`.
        CANCELLED: The `cancel` event was set.
        INCOMPLETE: The strategy left part of the space unsearched, as a beam or a depth limit does.
    """

    TIME_LIMIT = "time_limit"
    NODE_LIMIT = "node_limit"
    MEMORY_LIMIT = "memory_limit"
    CANCELLED = "cancelled"
    INCOMPLETE = "incomplete"


@dataclass(frozen=True)
class Stats:
    """The work that a search has done. It is `result.stats`, and what `progress` is given.

        >>> from problems.maze import Maze
        >>> from searchkit import solve
        >>> stats = solve(Maze.parse("S..G"), engine="python").stats
        >>> stats.expanded, stats.engine
        (3, 'python')

    Attributes:
        expanded: How many states had their actions listed.
        generated: How many states `result` made.
        seconds: Time spent in the search, compiling included.
        engine: The engine that ran it.
        engine_note: Why the search did not run natively, if that was tried.
        done: The share of the whole that is finished, from 0 to 1, where that can be estimated.
        best: The cost, or the reward, of the best solution so far, where the strategy keeps one.
        bound: No solution is better than this, where the strategy has proved as much.
    """

    expanded: int = 0
    generated: int = 0
    seconds: float = 0.0
    engine: Literal["python", "native"] = "python"
    engine_note: str = ""
    done: float | None = None
    best: float | None = None
    bound: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The same as data for JSON."""
        return vars(self) | {"best": json_number(self.best), "bound": json_number(self.bound)}


class Solution(Generic[S, A]):
    """A path from the start. Two are equal when their starts and actions are.

    One that a search returns keeps its states, cost and reward, even if you change the problem
    afterwards.

        >>> from problems.graph import Graph
        >>> from searchkit import solve
        >>> solution = solve(Graph({"A": {"B": 2}, "B": {"C": 3}}, "A", "C")).solution
        >>> solution.states, solution.actions, solution.cost
        (('A', 'B', 'C'), ('B', 'C'), 5)
    """

    def __init__(
        self,
        problem: Problem[S, A],
        start: S,
        actions: Iterable[A],
        cost: float | None = None,
        _reward: float | None = None,
        _states: Sequence[S] | None = None,
    ) -> None:
        self._problem = problem
        self._start = start
        self._actions = actions
        self._cost = cost
        self._reward = _reward
        self._states = _states

    @cached_property
    def actions(self) -> tuple[A, ...]:
        """The steps, in order."""
        return tuple(self._actions)

    @cached_property
    def states(self) -> tuple[S, ...]:
        """The start and the state after each step."""
        if self._states is not None:
            return tuple(self._states)
        return tuple(accumulate(self.actions, self._problem.result, initial=self._start))

    @property
    def cost(self) -> float:
        """The sum of the steps' costs."""
        if self._cost is None:
            self._cost = self._added_costs()
        return self._cost

    @property
    def reward(self) -> float:
        """The sum of the steps' rewards. Outside a `RewardProblem` it raises `AttributeError`."""
        reward = require_rewards(self._problem).reward
        if self._reward is None:
            self._reward = reduce(add, map(reward, self.states, self.actions), 0)
        return self._reward

    def _added_costs(self) -> float:
        if not overrides(self._problem, "cost"):
            return len(self.actions)
        total: float = 0
        for state, action in zip(self.states, self.actions, strict=False):
            total += step_cost(self._problem, state, action)
        return total

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return bool(self.actions == other.actions and self._start == other._start)

    def __hash__(self) -> int:
        return hash(self.actions)

    def __repr__(self) -> str:
        name, value = worth(self)
        return f"Solution(actions={self.actions!r}, {name}={value!r})"

    def svg(self) -> str:
        """The path as one self-contained SVG picture."""
        from searchkit.visual.svg import solution_svg

        return solution_svg(self._problem, self)

    _repr_svg_ = svg


def worth(solution: Solution) -> tuple[Literal["cost", "reward"], float]:
    """What solutions of its problem are judged by, and how much of that `solution` has."""
    name = objective_of(solution._problem).name
    return name, getattr(solution, name)


def loss(solution: Solution) -> float:
    """What every search makes least: the cost, or the reward with its sign changed."""
    objective = objective_of(solution._problem)
    return objective.signed(getattr(solution, objective.name))


def solution_data(problem: Problem, found: Solution | None) -> dict[str, Any]:
    """`found` as data for JSON. With no solution it has the same keys."""
    data: dict[str, Any] = {
        "cost": found and json_number(found.cost),
        "actions": found and [problem.label(action) for action in found.actions],
        "end": found and problem.render(found.states[-1]),
        objective_of(problem).name: found and json_number(worth(found)[1]),
    }
    for name in family_of(problem).end_fields:
        data[name] = found and json_value(getattr(found.states[-1], name))
    return data


@dataclass(frozen=True, kw_only=True)
class Result(Generic[S, A]):
    """What `solve` returns. Look at `status` first, since `solution` may be None.

        >>> from problems.maze import Maze
        >>> from searchkit import solve
        >>> result = solve(Maze.parse("S#.G/...."))
        >>> result.status, result.cost, result.optimal
        (<Status.SOLVED: 'solved'>, 5, True)

    Attributes:
        status: How the search ended.
        solution: The path that was found; at a limit, the best so far, if any.
        optimal: Whether no solution is better. This holds if the problem gives the strategy what it
            needs, such as a heuristic that is never too high.
        closest: When unsolved, the path that ends nearest the goal by the heuristic, if any.
        reason: Why the search stopped, if it did.
        strategy: The strategy that ran, which matters when `solve` picked it.
        stats: The work done.
    """

    status: Status
    solution: Solution[S, A] | None = None
    optimal: bool = False
    closest: Solution[S, A] | None = None
    reason: Reason | None = None
    strategy: "Strategy"
    stats: Stats
    _problem: Any = field(default=None, repr=False, compare=False)

    @property
    def cost(self) -> float | None:
        """The cost of the solution, if there is one."""
        return None if self.solution is None else self.solution.cost

    @property
    def bound(self) -> float | None:
        """No solution costs less than this, or has more reward; None if that is not known.

        Like `optimal`, it rests on the heuristic being never too high, or `bound` never too low.
        Where the solution itself shows otherwise, it is None.
        """
        return worth(self.solution)[1] if self.optimal and self.solution else self.stats.bound

    def to_dict(self) -> dict[str, Any]:
        """What `searchkit solve --json` prints: plain data, with each action as its `label`."""
        return {
            "status": self.status.value,
            **solution_data(self._problem, self.solution),
            "optimal": self.optimal,
            "bound": json_number(self.bound),
            "reason": self.reason and self.reason.value,
            "strategy": title(self.strategy),
            "description": self._problem.describe(),
            "stats": self.stats.to_dict(),
        }

    def _repr_html_(self) -> str:
        from searchkit.visual.svg import result_html

        return result_html(self)


class MoveStats(NamedTuple):
    """What `MonteCarlo` has learnt of one move.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import MonteCarlo, solve
        >>> result = solve(TicTacToe.parse("XX./OO./..."), MonteCarlo(playouts=200))
        >>> best = max(result.root_moves, key=lambda each: each.visits)
        >>> best.move, best.value
        ((0, 2), 1.0)

    Attributes:
        move: A move at the root.
        visits: How many playouts began with it.
        value: Their mean `score`, or in a `GeneralGame` their mean `scores`. None if there is none.
    """

    move: Any
    visits: int
    value: Any


@dataclass(frozen=True, kw_only=True)
class GameResult(Result[S, A]):
    """The outcome of `solve` with a game strategy. `optimal` says that `value` is the true one.

    It is a `Result`, with these fields added. Even at a limit, `move` is a legal move.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import solve
        >>> result = solve(TicTacToe.parse("XX./OO./..."))
        >>> result.move, result.value, result.optimal
        ((0, 2), 1, True)

    Attributes:
        move: The move to play; None if the game is over, or chance is to move.
        value: What the position is worth to player 0, on the game's own scale. It is None only
            where a strategy of your own gives none.
        line: The expected play, starting with `move`. `solution` is the same as a path.
        depth: How many moves ahead the last finished search looked.
        values: What it is worth to each player. `value` is the first.
        root_moves: From `MonteCarlo`, the visits and the value of each move, in their order.
    """

    move: A | None
    value: float | Any  # Not `None`, which would fail the type checks of most callers.
    line: tuple[A, ...]
    depth: int
    values: tuple[float, ...] = ()
    root_moves: tuple[MoveStats, ...] = field(default=(), repr=False)

    @property
    def bound(self) -> None:
        """Always None: see `value`."""
        return None

    def to_dict(self) -> dict[str, Any]:
        label = self._problem.label
        return super().to_dict() | {
            "move": label(self.line[0]) if self.line else None,
            "value": json_number(self.value),
            "depth": self.depth,
            "values": list(map(json_number, self.values)),
            "root_moves": [
                {"move": label(move), "visits": visits, "value": json_value(value)}
                for move, visits, value in self.root_moves
            ],
        }


@dataclass(frozen=True, kw_only=True)
class LocalResult(Result[S, A]):
    """The outcome of `solve` on a `LocalProblem`. It has no `solution`, and is never `optimal`.

    It is a `Result`, with these fields added. Its status is `STOPPED` at a limit, and also if the
    problem has an `is_goal` and no goal was met.

        >>> from problems.salesman import Salesman
        >>> from searchkit import Annealing, solve
        >>> result = solve(Salesman([(0, 0), (0, 3), (4, 0)]), Annealing(steps=100))
        >>> sorted(result.state), result.value
        ([0, 1, 2], 12.0)

    Attributes:
        state: The goal that was met, or else the state with the best value.
        value: The value of that state.
    """

    state: S
    value: float

    def to_dict(self) -> dict[str, Any]:
        best = {"value": json_number(self.value), "state": json_value(self.state)}
        return super().to_dict() | best | {"end": self._problem.render(self.state)}
