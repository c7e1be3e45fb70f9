"""What the checks do differently for each family of problems. No other file here asks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import searchkit as sk
from searchkit.families import overrides
from searchkit.families.family import PerFamily, family_of
from searchkit.families.losses import may_merge_paths
from searchkit.testing import answers, facts, laws, pruning
from searchkit.testing.exploration import Exploration


def uses_dominance(problem: sk.Problem) -> bool:
    return isinstance(problem, sk.Dominance) and may_merge_paths(problem)


class Checks(NamedTuple):
    """How one family is checked."""

    asker: type[facts.Asker]
    trials: Callable[[sk.Problem], list[sk.Strategy]]
    """The searches to try. The first uses `Dominance` if there is any, and the second never."""
    own_law: Callable[[Exploration], None] = lambda explored: None
    paths_to_follow: Callable[[sk.Problem], int] = lambda problem: 0
    """Along the solutions of so many trials, the laws are checked again."""
    without_dominance: sk.Strategy | None = None
    """A search that shows whether dominance has lost the best path."""
    losses: Callable[[Exploration], pruning.Losses] = Exploration.distances

    def check_laws(self, explored: Exploration) -> None:
        """Raise `AssertionError` for the first law that the problem breaks."""
        laws.check_common_laws(explored)
        self.own_law(explored)
        if uses_dominance(explored.problem):
            pruning.check_dominates(explored, self.losses(explored))
        laws.check_display(explored)


def _path_trials(problem: sk.Problem) -> list[sk.Strategy]:
    return [sk.AStar(), sk.BranchAndBound() if uses_dominance(problem) else sk.Backtracking()]


def _reward_trials(problem: sk.Problem) -> list[sk.Strategy]:
    return [sk.AnytimeBeam(), sk.DynamicProgramming() if problem.acyclic else sk.BranchAndBound()]


CHECKS = PerFamily(
    {
        sk.Game: Checks(facts.GameAsker, lambda _: [sk.AlphaBeta(depth=2)]),
        sk.GeneralGame: Checks(
            facts.GeneralGameAsker, lambda _: [sk.Expectimax(depth=3)], laws.check_player_count
        ),
        sk.LocalProblem: Checks(facts.LocalAsker, lambda _: [sk.Annealing(), sk.HillClimbing()]),
        sk.RewardProblem: Checks(
            facts.RewardAsker,
            _reward_trials,
            pruning.check_bound,
            paths_to_follow=lambda _: 2,
            without_dominance=sk.DynamicProgramming(),
            losses=pruning.reward_losses,
        ),
        sk.Problem: Checks(
            facts.Asker,
            _path_trials,
            paths_to_follow=lambda problem: 2 if uses_dominance(problem) else 1,
            without_dominance=pruning.WithoutDominance(),
        ),
    }
)


def unused_methods(problem: sk.Problem) -> Iterator[str]:
    """A warning for what looks meant for rewards or dominance, and has no effect."""

    def has(*names: str) -> bool:
        return all(callable(getattr(type(problem), name, None)) for name in names)

    if isinstance(problem, sk.RewardProblem):
        if overrides(problem, "heuristic") and not overrides(problem, "bound"):
            yield "heuristic() is never asked in a RewardProblem: is it bound()?"
    elif has("reward") and family_of(problem).answer == "path" and not overrides(problem, "cost"):
        yield "reward() is never asked: to seek the most reward, inherit from RewardProblem"
    if has("group", "dominates") and not isinstance(problem, sk.Dominance):
        yield "dominates() is never asked: inherit from Dominance as well"
    elif isinstance(problem, sk.Dominance) and not uses_dominance(problem):
        yield "dominates() is never asked: a RewardProblem needs acyclic = True for that"
    if has("acyclic"):
        yield "acyclic is a method, which always counts as True: make it an attribute"


def complaints(attempt: answers.Attempt) -> Iterator[str]:
    """What brute force finds wrong with its result, and with its strategy's other answers."""
    if isinstance(attempt.result, sk.LocalResult):
        return answers.about_the_state(attempt)
    if not isinstance(attempt.result, sk.GameResult):
        return answers.about_paths(attempt)
    is_duel = isinstance(attempt.problem, sk.Game)
    return answers.about_the_move(attempt) if is_duel else answers.about_the_values(attempt)
