"""What a problem says about one state, and the laws that one state can break."""

import math
from collections import deque
from collections.abc import Hashable, Iterable
from contextlib import suppress
from enum import Enum
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from searchkit.errors import (
    ProblemError,
    bad_cost,
    bad_heuristic,
    bad_number,
    bad_reward,
    brief,
    no_moves,
    no_result,
)
from searchkit.families import overrides
from searchkit.families.constraints.network import Legend
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, Problem
from searchkit.run.contract import check_start
from searchkit.strategies.dice import Dice
from searchkit.strategies.games import chance

_ROUNDING = 1e-9
_DRAWS = 3
_MOST_NEIGHBOURS = 40
_ATOMS = frozenset({int, float, bool, str, bytes, type(None)})


class Step(NamedTuple):
    action: Any
    child: Any
    key: Hashable
    cost: float
    reward: float = 0
    probability: float = 1


class Facts(NamedTuple):
    """The answers for one state. A goal has no steps, since every path ends there."""

    is_goal: bool
    heuristic: float
    steps: list[Step]
    player: int | None = None
    value: float | None = None
    """A game's score, or its evaluation while it is not over."""
    bound: float = math.inf
    worths: tuple[float, ...] = ()
    """The scores of a finished `GeneralGame`, or the value in a `LocalProblem`."""


def facts_of(problem: Problem, state: Any) -> Facts:
    """Ask `problem` all about `state`. Raises `ProblemError` if the answers break the contract."""
    asker = _Asker(problem, state)
    is_goal = asker.ask("is_goal")
    heuristic = 0 if isinstance(problem, RewardProblem) else asker.ask("heuristic")
    if not (_is_number(heuristic) and heuristic >= 0):
        raise bad_heuristic(state, heuristic)
    if is_goal and heuristic > _ROUNDING:
        raise ProblemError(f"heuristic() is {heuristic!r} at a goal: it must be 0 there")
    actions = [] if is_goal else asker.ask_list("actions")
    if isinstance(problem, LocalProblem):
        actions = _some_neighbours(asker, actions)
    steps = list(map(asker.step, actions))
    facts = Facts(bool(is_goal), heuristic, [step for step in steps if step.cost < math.inf])
    if isinstance(problem, RewardProblem):
        facts = _with_rewards(asker, facts)
    if isinstance(problem, Game):
        facts = _with_game_rules(asker, facts)
    if isinstance(problem, GeneralGame):
        facts = _with_chance(asker, problem, facts)
    if isinstance(problem, LocalProblem):
        facts = _with_value(asker, problem, facts)
    if overrides(problem, "predecessors"):
        _check_predecessors(problem, state, steps)
    if is_goal and overrides(problem, "goal_states"):
        _check_goal_states(problem, state)
    return facts


def exceeds(value: float, bound: float) -> bool:
    """Whether `value` is above `bound` by more than rounding explains."""
    return value > bound and not math.isclose(value, bound, rel_tol=_ROUNDING, abs_tol=_ROUNDING)


def alike(first: object, second: object) -> bool:
    """Whether two values hold the same, whatever `==` says of them."""
    return first is second or _snapshot(first) == _snapshot(second)


class _Asker:
    """Puts each question twice, and sees that the state is the same afterwards."""

    def __init__(self, problem: Problem, state: Any) -> None:
        self.problem = problem
        self.state = state
        self._before = _snapshot(state)

    def ask(self, name: str, *arguments: Any) -> Any:
        return self._agreed(name, self._call(name, *arguments), self._call(name, *arguments))

    def ask_list(self, name: str) -> list[Any]:
        return list(self._agreed(name, self._listed(name), self._listed(name)))

    def step(self, action: Any) -> Step:
        cost = self.ask("cost", action)
        if not (_is_number(cost) and cost >= 0):
            raise bad_cost(self.state, action, cost)
        child, twin = self._call("result", action), self._call("result", action)
        if child is None:
            raise no_result(self.state, action)
        check_start(self.problem, child)
        key, twin_key = self.problem.key(child), self.problem.key(twin)
        if key != twin_key and alike(key, twin_key):
            raise ProblemError(
                f"result() gives states for {brief(action)} that look alike but are not equal: "
                "use a tuple, a NamedTuple or a frozen dataclass"
            )
        return Step(action, child, self._agreed("result", key, twin_key), cost)

    def _call(self, name: str, *arguments: Any) -> Any:
        answer = getattr(self.problem, name)(self.state, *arguments)
        self._unchanged(name, *arguments)
        return answer

    def _listed(self, name: str) -> list[Any]:
        answer = self._call(name)
        if not isinstance(answer, Iterable):
            raise ProblemError(f"{name}() returned {brief(answer)}: return a list, or yield")
        listed = list(answer)
        self._unchanged(name)
        return listed

    def _unchanged(self, name: str, *arguments: Any) -> None:
        if _snapshot(self.state) != self._before:
            given = "".join(f", {brief(argument)}" for argument in arguments)
            raise ProblemError(
                f"{name}(state{given}) changed the state in place: work on a copy instead"
            )

    def _agreed(self, name: str, first: Any, second: Any) -> Any:
        if first != second and not alike(first, second):
            raise ProblemError(
                f"{name}() is not deterministic: it gave {brief(first)} and then {brief(second)}. "
                "It must depend on its arguments alone"
            )
        return first


def _with_rewards(asker: _Asker, facts: Facts) -> Facts:
    if not _is_number(bound := asker.ask("bound")):
        raise bad_number("bound", bound, asker.state)
    steps = [step._replace(reward=asker.ask("reward", step.action)) for step in facts.steps]
    for step in steps:
        if not (_is_number(step.reward) and step.reward < math.inf):
            raise bad_reward(asker.state, step.action, step.reward)
    return facts._replace(bound=bound, steps=[step for step in steps if step.reward > -math.inf])


def _with_game_rules(asker: _Asker, facts: Facts) -> Facts:
    if bool(asker.ask("is_over")) != facts.is_goal:
        raise ProblemError("is_goal() and is_over() disagree: a Game should define only is_over()")
    judge = "score" if facts.is_goal else "evaluate"
    value = asker.ask(judge)
    if not _is_number(value):
        raise ProblemError(f"{judge}() returned {brief(value)}: return a number")
    if facts.is_goal:
        return facts._replace(value=value)
    player = asker.ask("player")
    if player not in (0, 1):
        raise ProblemError(f"player() returned {brief(player)}: return 0 or 1")
    legal = [step.action for step in facts.steps]
    if not legal:
        raise ProblemError("actions() is empty but the game is not over: end it, or offer a pass")
    for name in ("candidates", "forcing"):
        for move in asker.ask_list(name) if overrides(asker.problem, name) else ():
            if move not in legal:
                raise ProblemError(f"{name}() offers {brief(move)}, which actions() does not")
    return facts._replace(player=player, value=value)


def _with_chance(asker: _Asker, game: GeneralGame, facts: Facts) -> Facts:
    state, judge = asker.state, "scores" if facts.is_goal else "estimates"
    if facts.is_goal or overrides(game, judge):
        players = chance.length_of(judge, state, asker.ask(judge))
        worths = tuple(chance.worths(game, state, facts.is_goal, players))
    if facts.is_goal:
        return facts._replace(worths=worths)
    if not facts.steps:
        raise no_moves(state)
    if (player := asker.ask("player")) != CHANCE or not overrides(game, "probability"):
        return facts._replace(player=player)
    steps = [
        step._replace(probability=chance.likelihood(game, state, step.action))
        for step in facts.steps
    ]
    chance.check_total(state, sum(step.probability for step in steps))
    return facts._replace(player=player, steps=steps)


def _some_neighbours(asker: _Asker, actions: list[Any]) -> list[Any]:
    """A sample of the actions, as there may be a million; and some that `random_action` draws."""
    problem: Any = asker.problem
    drawn, seed = [], Random(repr(_snapshot(asker.state))).getrandbits(32)
    for turn in range(_DRAWS if actions and overrides(problem, "random_action") else 0):
        action, again = (problem.random_action(asker.state, Dice(seed + turn)) for _ in range(2))
        if action != again:
            raise ProblemError("random_action() must draw with its rng alone, for a seed to fix it")
        parts = action if isinstance(action, tuple) else [action]
        if action not in actions and float not in map(type, parts):  # Floats cannot all be listed.
            raise ProblemError(f"random_action() gave {brief(action)}, which actions() does not")
        drawn.append(action)
    if len(actions) <= _MOST_NEIGHBOURS:
        return actions
    return [actions[0], actions[-1], *drawn, *Random(seed).sample(actions, _MOST_NEIGHBOURS // 2)]


def _with_value(asker: _Asker, problem: LocalProblem, facts: Facts) -> Facts:
    if not _is_number(value := asker.ask("value")):
        raise bad_number("value", value, asker.state)
    for step in facts.steps if overrides(problem, "change") and math.isfinite(value) else ():
        change, after = asker.ask("change", step.action), problem.value(step.child)
        slack = _ROUNDING * abs(value)
        if not (_is_number(change) and math.isclose(value + change, after, abs_tol=slack)):
            raise ProblemError(
                f"change() is {change!r} for {brief(step.action)}, but value() goes from "
                f"{value} to {after}: it must be the new value less the old"
            )
    return facts._replace(worths=(value,))


def _check_predecessors(problem: Problem, state: Any, steps: list[Step]) -> None:
    key = problem.key(state)
    for earlier, action in problem.predecessors(state):
        leads_here = action in list(problem.actions(earlier)) and (
            problem.key(problem.result(earlier, action)) == key
        )
        if not leads_here and not problem.is_goal(earlier):
            raise ProblemError(
                f"predecessors() lists {brief((earlier, action))}, which is no step to this state"
            )
    for step in steps:
        pairs = problem.predecessors(step.child)
        if (key, step.action) not in [(problem.key(earlier), action) for earlier, action in pairs]:
            raise ProblemError(
                f"predecessors({brief(step.child)}) leaves out {brief((state, step.action))}"
            )


def _check_goal_states(problem: Problem, goal: Any) -> None:
    if problem.key(goal) not in map(problem.key, problem.goal_states()):
        raise ProblemError("goal_states() leaves out this goal")


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not math.isnan(value)


def _snapshot(value: Any, hops: int = 3) -> object:
    """A copy of what `value` holds, to be compared. Objects are followed only `hops` deep."""
    if isinstance(value, tuple) and _ATOMS.issuperset(map(type, value)):
        return value
    if type(value) in _ATOMS or isinstance(value, Enum | type | Legend):
        return value if value == value else "nan"
    if isinstance(value, tuple | list | deque):
        return [_snapshot(item, hops) for item in value]
    if isinstance(value, dict):
        return {key: _snapshot(item, hops) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    with suppress(TypeError, ValueError):
        return memoryview(value).tobytes()
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    if not hops or not names:
        return value
    return {
        name: _snapshot(getattr(value, name, None), hops - 1)
        for name in names
        if not isinstance(getattr(type(value), name, None), cached_property)
    }
