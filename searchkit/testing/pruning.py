"""The laws of `bound` and `dominates`, which let a search leave states out: no optimum is lost."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice, permutations
from typing import Any

from searchkit.errors import brief
from searchkit.families import overrides
from searchkit.families.family import objective_of
from searchkit.families.losses import ends_anywhere
from searchkit.results import Result, Solution, Status, loss
from searchkit.run import Run
from searchkit.strategies.paths.best_first import AStar
from searchkit.strategies.paths.frontier import ByEstimate
from searchkit.strategies.paths.tree import CheapestPaths
from searchkit.testing.exploration import Exploration
from searchkit.testing.facts import Step, exceeds

Losses = dict[Hashable, float]
"""For each state from which an end was seen, the least loss on the way there."""

_MOST_STEPS = 50_000
_MOST_PAIRS_A_GROUP = 2000


class WithoutDominance(AStar):
    """A* as it would be without the mixin."""

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        kernel = ByEstimate(run)
        kernel.tree = CheapestPaths()
        return run.begin(kernel).solutions(run)


def check_optimum(explored: Exploration, losses: Losses, pruned: Result, *others: Result) -> None:
    """Hold a search that used dominance to what was explored, and to `others` that did not."""
    rivals = [loss(other.solution) for other in others if other.solution]
    least = min([losses.get(explored.root, math.inf), *rivals])
    found = math.inf if pruned.solution is None else loss(pruned.solution)
    if pruned.status is not Status.STOPPED and exceeds(found, least):
        claim = "no solution" if pruned.solution is None else _in_words(explored, found)
        raise AssertionError(
            f"dominates() loses the optimum: with it the search ends with {claim}, but a solution "
            f"has {_in_words(explored, least)}. A state must not dominate one that it has to pass"
            " through, nor one with a better future"
        )


def check_bound(explored: Exploration) -> None:
    if not overrides(explored.problem, "bound"):
        return
    losses = reward_losses(explored) if explored.problem.acyclic else _losses_on_paths(explored)
    for key, facts in explored.facts.items():
        if key in losses and exceeds(-losses[key], facts.bound):
            message = (
                f"bound() is {facts.bound}, but {0 - losses[key]} can still be gained: "
                "it must never be too low, or the search may miss the best solution"
            )
            raise explored.fault(message, key)


def check_dominates(explored: Exploration, losses: Losses) -> None:
    """Only a state whose whole future was seen can be shown to have a worse one."""
    problem: Any = explored.problem
    onward = explored.successors()
    unfinished = explored.distances(key for key in onward if not onward.keys() >= {*onward[key]})
    groups = defaultdict(list)
    for key in explored.facts:
        with explored.calling_problem_at(key):
            groups[problem.group(explored.states[key])].append(key)
    for keys in groups.values():
        for a, b in islice(permutations(keys, 2), _MOST_PAIRS_A_GROUP):
            with explored.calling_problem_at(a):
                is_dropped = problem.dominates(explored.states[a], explored.states[b])
            if is_dropped is None:
                raise explored.fault("dominates() returned None: does it lack a return?", a)
            ours, theirs = losses.get(a, math.inf), losses.get(b, math.inf)
            if is_dropped and a not in unfinished and exceeds(ours, theirs):
                best = "reaches no goal" if ours == math.inf else f"has {_in_words(explored, ours)}"
                message = (
                    f"dominates() puts this state before {brief(explored.states[b])}, but the best "
                    f"way on from here {best}, and from there {_in_words(explored, theirs)}: "
                    "the search may lose the optimum"
                )
                raise explored.fault(message, a)


def _in_words(explored: Exploration, least: float) -> str:
    objective = objective_of(explored.problem)
    return f"{objective.name} {objective.signed(least)}"


def reward_losses(explored: Exploration) -> Losses:
    """Those of an acyclic `RewardProblem`."""
    losses: Losses = {}
    may_stop = ends_anywhere(explored.problem)
    for key, facts in explored.from_the_ends():
        ways = [losses[step.key] - step.reward for step in facts.steps if step.key in losses]
        if ways := ways + [0] * (facts.is_goal or may_stop):
            losses[key] = min(ways)
    return losses


def _losses_on_paths(explored: Exploration) -> Losses:
    """With cycles, what can be gained depends on the path so far: follow whole paths."""
    losses: Losses = {}
    may_stop = ends_anywhere(explored.problem)
    path: dict[Hashable, float] = {explored.root: 0}
    untried: list[Iterator[Step]] = [iter(explored.facts[explored.root].steps)]
    work = 0
    while untried and work < _MOST_STEPS:
        last, gained = next(reversed(path.items()))
        for key, before in path.items() if may_stop or explored.facts[last].is_goal else ():
            losses[key] = min(losses.get(key, math.inf), before - gained)
        work += 1 + len(path) // 10
        ways = (step for step in untried[-1] if step.key in explored.facts and step.key not in path)
        if step := next(ways, None):
            path[step.key] = gained + step.reward
            untried.append(iter(explored.facts[step.key].steps))
        else:
            path.popitem()
            untried.pop()
    return losses
