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
from searchkit.families.general_game import CHANCE
from searchkit.problem import Problem
from searchkit.run.contract import check_start
from searchkit.strategies.dice import Dice
from searchkit.strategies.games import chance
from searchkit.support.introspection import ATOMS, are_atoms, fields_of

_ROUNDING = 1e-9
_DRAWS = 3
_MOST_NEIGHBOURS = 40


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
    scores: tuple[float, ...] = ()
    """Those of a finished `GeneralGame`, or the value in a `LocalProblem`."""
    steps_are_a_sample: bool = False


def exceeds(value: float, bound: float) -> bool:
    """Whether `value` is above `bound` by more than rounding explains."""
    return value > bound and not math.isclose(value, bound, rel_tol=_ROUNDING, abs_tol=_ROUNDING)


def alike(first: object, second: object) -> bool:
    """Whether two values hold the same, whatever `==` says of them."""
    return first is second or _snapshot(first) == _snapshot(second)


class Asker:
    """Asks a problem about one state: each question twice, and the state must stay the same."""

    def __init__(self, problem: Any, state: Any) -> None:
        self.problem = problem
        self.state = state
        self._before = _snapshot(state)

    def facts(self) -> Facts:
        """Raises `ProblemError` if the answers break the contract."""
        problem, state = self.problem, self.state
        is_goal, heuristic = self.ask("is_goal"), self.heuristic()
        if not (_is_number(heuristic) and heuristic >= 0):
            raise bad_heuristic(state, heuristic)
        if is_goal and heuristic > _ROUNDING:
            raise ProblemError(f"heuristic() is {heuristic!r} at a goal: it must be 0 there")
        steps = [] if is_goal else list(map(self.step, self.actions()))
        open_steps = [step for step in steps if step.cost < math.inf]
        facts = self.extended(Facts(bool(is_goal), heuristic, open_steps))
        if overrides(problem, "predecessors"):
            _check_predecessors(problem, state, steps)
        lists_goals = is_goal and overrides(problem, "goal_states")
        if lists_goals and problem.key(state) not in map(problem.key, problem.goal_states()):
            raise ProblemError("goal_states() leaves out this goal")
        return facts

    def heuristic(self) -> Any:
        return self.ask("heuristic")

    def actions(self) -> list[Any]:
        return self.ask_list("actions")

    def extended(self, facts: Facts) -> Facts:
        """`facts`, with the answers that only this family gives."""
        return facts

    def ask(self, name: str, *arguments: Any) -> Any:
        return self._same_twice(name, self._call(name, *arguments), self._call(name, *arguments))

    def ask_list(self, name: str) -> list[Any]:
        return list(self._same_twice(name, self._listed(name), self._listed(name)))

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
        return Step(action, child, self._same_twice("result", key, twin_key), cost)

    def _call(self, name: str, *arguments: Any) -> Any:
        answer = getattr(self.problem, name)(self.state, *arguments)
        self._check_unchanged(name, *arguments)
        return answer

    def _listed(self, name: str) -> list[Any]:
        answer = self._call(name)
        if not isinstance(answer, Iterable):
            raise ProblemError(f"{name}() returned {brief(answer)}: return a list, or yield")
        listed = list(answer)
        self._check_unchanged(name)
        return listed

    def _check_unchanged(self, name: str, *arguments: Any) -> None:
        if _snapshot(self.state) != self._before:
            given = "".join(f", {brief(argument)}" for argument in arguments)
            raise ProblemError(
                f"{name}(state{given}) changed the state in place: work on a copy instead"
            )

    def _same_twice(self, name: str, first: Any, second: Any) -> Any:
        if first != second and not alike(first, second):
            raise ProblemError(
                f"{name}() is not deterministic: it gave {brief(first)} and then {brief(second)}. "
                "It must depend on its arguments alone"
            )
        return first


class RewardAsker(Asker):
    def heuristic(self) -> int:
        return 0

    def extended(self, facts: Facts) -> Facts:
        if not _is_number(bound := self.ask("bound")):
            raise bad_number("bound", bound, self.state)
        steps = [step._replace(reward=self.ask("reward", step.action)) for step in facts.steps]
        for step in steps:
            if not (_is_number(step.reward) and step.reward < math.inf):
                raise bad_reward(self.state, step.action, step.reward)
        steps = [step for step in steps if step.reward > -math.inf]
        return facts._replace(bound=bound, steps=steps)


class GameAsker(Asker):
    def extended(self, facts: Facts) -> Facts:
        if bool(self.ask("is_over")) != facts.is_goal:
            raise ProblemError(
                "is_goal() and is_over() disagree: a Game should define only is_over()"
            )
        method = "score" if facts.is_goal else "evaluate"
        if not _is_number(value := self.ask(method)):
            raise ProblemError(f"{method}() returned {brief(value)}: return a number")
        if facts.is_goal:
            return facts._replace(value=value)
        if (player := self.ask("player")) not in (0, 1):
            raise ProblemError(f"player() returned {brief(player)}: return 0 or 1")
        legal = [step.action for step in facts.steps]
        if not legal:
            raise ProblemError(
                "actions() is empty but the game is not over: end it, or offer a pass"
            )
        for name in ("candidates", "forcing"):
            for move in self.ask_list(name) if overrides(self.problem, name) else ():
                if move not in legal:
                    raise ProblemError(f"{name}() offers {brief(move)}, which actions() does not")
        return facts._replace(player=player, value=value)


class GeneralGameAsker(Asker):
    def extended(self, facts: Facts) -> Facts:
        game, state = self.problem, self.state
        method = "scores" if facts.is_goal else "estimates"
        if facts.is_goal or overrides(game, method):
            players = chance.length_of(method, state, self.ask(method))
            scores = tuple(chance.worths(game, state, facts.is_goal, players))
        if facts.is_goal:
            return facts._replace(scores=scores)
        if not facts.steps:
            raise no_moves(state)
        if (player := self.ask("player")) != CHANCE or not overrides(game, "probability"):
            return facts._replace(player=player)
        steps = [
            step._replace(probability=chance.likelihood(game, state, step.action))
            for step in facts.steps
        ]
        chance.check_total(state, sum(step.probability for step in steps))
        return facts._replace(player=player, steps=steps)


class LocalAsker(Asker):
    def actions(self) -> list[Any]:
        """A sample, as there may be a million, with some that `random_action` draws."""
        actions, seed = super().actions(), Random(repr(_snapshot(self.state))).getrandbits(32)
        draws = range(_DRAWS if actions and overrides(self.problem, "random_action") else 0)
        drawn = [self._drawn(actions, seed + turn) for turn in draws]
        if len(actions) <= _MOST_NEIGHBOURS:
            return actions
        others = Random(seed).sample(actions, _MOST_NEIGHBOURS // 2)
        return [actions[0], actions[-1], *drawn, *others]

    def _drawn(self, actions: list[Any], seed: int) -> Any:
        action, again = (self.problem.random_action(self.state, Dice(seed)) for _ in range(2))
        if action != again:
            raise ProblemError("random_action() must draw with its rng alone, for a seed to fix it")
        parts = action if isinstance(action, tuple) else [action]
        if action not in actions and float not in map(type, parts):  # Floats cannot all be listed.
            raise ProblemError(f"random_action() gave {brief(action)}, which actions() does not")
        return action

    def extended(self, facts: Facts) -> Facts:
        problem = self.problem
        if not _is_number(value := self.ask("value")):
            raise bad_number("value", value, self.state)
        for step in facts.steps if overrides(problem, "change") and math.isfinite(value) else ():
            change, after = self.ask("change", step.action), problem.value(step.child)
            tolerance = _ROUNDING * abs(value)
            if not (_is_number(change) and math.isclose(value + change, after, abs_tol=tolerance)):
                raise ProblemError(
                    f"change() is {change!r} for {brief(step.action)}, but value() goes from "
                    f"{value} to {after}: it must be the new value less the old"
                )
        return facts._replace(scores=(value,), steps_are_a_sample=True)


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


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not math.isnan(value)


def _snapshot(value: Any, depth: int = 3) -> object:
    """A copy of what `value` holds, to be compared. Objects are followed only to `depth`."""
    if isinstance(value, tuple) and are_atoms(value):
        return value
    if type(value) in ATOMS or isinstance(value, Enum | type | Legend):
        return value if value == value else "nan"
    if isinstance(value, tuple | list | deque):
        return [_snapshot(item, depth) for item in value]
    if isinstance(value, dict):
        return {key: _snapshot(item, depth) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    with suppress(TypeError, ValueError):
        return memoryview(value).tobytes()
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    names += [name for name in fields_of(value) if name[:1] != "_"]  # With the slots of its bases.
    if not depth or not names:
        return value
    return {
        name: _snapshot(getattr(value, name, None), depth - 1)
        for name in names
        if not isinstance(getattr(type(value), name, None), cached_property)
    }
