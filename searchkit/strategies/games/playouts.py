"""The kernels of Monte Carlo tree search."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from searchkit.engines import DONE, PAUSED, Holds, Kernel, Stack
from searchkit.errors import StrategyError, brief, no_result
from searchkit.families import overrides
from searchkit.families.general_game import CHANCE
from searchkit.problem import Game
from searchkit.results import MoveStats
from searchkit.run import Run
from searchkit.strategies.dice import Dice
from searchkit.strategies.games.chance import check_total, headcount, likelihood, mover, worths
from searchkit.strategies.games.game_tree import add_moves
from searchkit.strategies.games.rules import rules_of
from searchkit.strategies.games.solver import Line
from searchkit.strategies.games.values import guess, outcome, side_of

if TYPE_CHECKING:
    from searchkit.strategies.games.monte_carlo import MonteCarlo

VAST: Final = 1e150
"""Stands in for an infinite score, of which no mean can be taken."""
_FAR_HORIZON: Final = 1_000_000
"""Takes the place of the usual horizon, where nothing can stand in for a playout's score."""


class Playouts(Kernel):
    """Plays one move in each turn of its loop: down the tree while it can, and then at random.

    The children of node n are the `counts[n]` nodes from `firsts[n]` on, and `moves[n - 1]` leads
    to it. No state is stored but the root's and the playout's, which are `states[0]` and `[1]`.
    """

    narrows: Final[bool]
    can_guess: Final[bool]
    """Whether the game has a guess at the score of a playout that is cut short."""
    width: Final[int]
    """How many `totals` a node has. In a `Game`, player 0's is enough."""
    policy: Final[Any]

    def __init__(self, settings: "MonteCarlo", run: Run, has_usual_horizon: bool) -> None:
        super().__init__()
        self.narrows, self.can_guess, self.width = self.traits(run)
        self.playouts = 0
        """It is `DONE` when it has made so many."""
        self.policy = settings.policy
        self.exploration = float(settings.exploration)
        self.horizon = self.near_horizon = min(settings.horizon, 2**62)
        if has_usual_horizon and not self.can_guess:
            self.horizon = _FAR_HORIZON
        self.has_given_up = False
        """Whether a playout was cut short, and gave no score."""
        self.dice = Dice(settings.seed)
        self.lowest = math.inf
        self.highest = -math.inf
        self.played = 0
        """Moves so far in this playout."""
        self.states: Stack[Any] = Stack(Holds.STATES)
        self.moves: Stack[Any] = Stack(Holds.ACTIONS)
        self.choices: Stack[Any] = Stack(Holds.ACTIONS)
        self.firsts: Stack[int] = Stack()
        self.counts: Stack[int] = Stack()
        self.visits: Stack[int] = Stack()
        self.unscored: Stack[int] = Stack()
        """How many of those visits were by playouts that gave no score."""
        self.totals: Stack[float] = Stack()
        """The sum of the scores of the playouts through a node."""
        self.movers: Stack[int] = Stack(Holds.RANKS)
        """Whose turn it is; known once a node is opened."""
        self.branch: Stack[int] = Stack()
        """The nodes that this playout has passed."""

    def traits(self, run: Run) -> tuple[bool, bool, int]:
        """The values of `narrows`, `can_guess` and `width`."""
        return overrides(run.problem, "candidates"), overrides(run.problem, "evaluate"), 1

    def begin(self, problem: Game, start: Any) -> None:
        self.states.append(start)
        self.states.append(start)
        self.add_node()
        self.branch.append(0)

    def step(self, problem: Game) -> int:
        while self.visits[0] < self.playouts:
            state = self.states[1]
            is_over = self.expanded != self.tested_at and bool(problem.is_over(state))
            if is_over or (self.can_guess and self.played == self.horizon):
                self.back_up(self.credit(problem, state, is_over))
            elif self.played == self.horizon:
                self.give_up()
            elif self.expanded >= self.limit:
                self.tested_at = self.expanded
                return PAUSED
            else:
                self.expanded += 1
                self.play(problem, state)
        return DONE

    def play(self, problem: Game, state: Any) -> None:
        node = self.branch[-1]
        in_tree = node == 0 or self.visits[node] > 0
        if not in_tree or self.counts[node] == 0:
            self.choices.clear()
            add_moves(self.choices, problem, state, self.narrows)
        if in_tree:
            if self.counts[node] == 0:
                self.open(node, self.mover(problem, state))
            self.branch.append(self.descend(problem, state, node))
            move = self.moves[self.branch[-1] - 1]
        elif self.policy is None or self.mover(problem, state) == CHANCE:
            move = self.choices[self.pick(problem, state)]
        else:
            move = self.advised(problem, state)
        child = problem.result(state, move)
        if child is None:
            raise no_result(state, move)
        self.generated += 1
        self.played += 1
        self.states[1] = child

    def mover(self, problem: Any, state: Any) -> int:
        return 0 if side_of(problem, state) > 0 else 1

    def descend(self, problem: Any, state: Any, node: int) -> int:
        return self.select(node)

    def pick(self, problem: Any, state: Any) -> int:
        """The place of a random one among the `choices`."""
        return int(self.dice.random() * len(self.choices))

    def advised(self, problem: Any, state: Any) -> Any:
        """The move of the `policy`. An illegal one would spoil every value without a sign."""
        move = self.policy(problem, state, self.dice)
        for place in range(len(self.choices)):
            if self.choices[place] == move:
                return self.choices[place]
        if self.narrows:
            for legal in problem.actions(state):
                if legal == move:
                    return legal
        raise StrategyError(f"the policy gave {brief(move)}, which is no move in {brief(state)}")

    def open(self, node: int, mover: int) -> None:
        self.movers[node] = mover
        self.firsts[node], self.counts[node] = len(self.visits), len(self.choices)
        for position in range(len(self.choices)):
            self.moves.append(self.choices[position])
            self.add_node()

    def add_node(self) -> None:
        self.firsts.append(0)
        self.counts.append(0)
        self.visits.append(0)
        self.unscored.append(0)
        self.movers.append(0)
        for _ in range(self.width):
            self.totals.append(0.0)

    def total(self, node: int, player: int) -> float:
        return -self.totals[node] if player else self.totals[node]

    def mean(self, node: int, player: int) -> float:
        """The mean score of the playouts through `node`; 0 if none has given one."""
        return self.total(node, player) / max(self.visits[node] - self.unscored[node], 1)

    def select(self, node: int) -> int:
        """The first child that is untried, or else the one whose score may well be highest."""
        spread = self.highest - self.lowest if self.highest > self.lowest else 1.0
        doubt = self.exploration * spread * math.sqrt(math.log(max(self.visits[node], 1)))
        best, best_hope = self.firsts[node], -math.inf
        for child in range(self.firsts[node], self.firsts[node] + self.counts[node]):
            visits = self.visits[child]
            if visits == 0:
                return child
            hope = self.mean(child, self.movers[node]) + doubt / math.sqrt(visits)
            if hope > best_hope:
                best, best_hope = child, hope
        return best

    def credit(self, problem: Any, state: Any, is_over: bool) -> float:
        """Add the scores of this playout to its nodes, and return that of player 0."""
        value = outcome(problem, state, 0, False)[0] if is_over else guess(problem, state)[0]
        self.add_score(0, max(-VAST, min(float(value), VAST)))
        return value

    def add_score(self, player: int, score: float) -> None:
        self.lowest, self.highest = min(self.lowest, score), max(self.highest, score)
        for depth in range(len(self.branch)):
            self.totals[self.branch[depth] * self.width + player] += score

    def give_up(self) -> None:
        """End a playout with no score. The game may be endless, so later ones end sooner."""
        for depth in range(len(self.branch)):
            self.unscored[self.branch[depth]] += 1
        self.has_given_up, self.horizon = True, self.near_horizon
        self.back_up(math.nan)

    def back_up(self, value: float) -> None:
        """Count the visits of a playout that was worth `value`, and begin the next."""
        while self.branch:
            self.visits[self.branch.pop()] += 1
        self.branch.append(0)
        self.states[1] = self.states[0]
        self.played = 0

    # What Python asks between steps

    def favourite(self, run: Run) -> Iterator[Line]:
        """The line that was tried most, with its first move's mean scores, once there is one."""
        nodes = [0]
        while self.counts[node := nodes[-1]] and (player := self.movers[node]) != CHANCE:
            children = range(self.firsts[node], self.firsts[node] + self.counts[node])
            child = max(children, key=lambda each: (self.visits[each], self.total(each, player)))
            if not self.visits[child]:
                break
            nodes.append(child)
        if self.visits[judged := nodes[:2][-1]]:
            moves = [self.moves[node - 1] for node in nodes[1:]]
            line = Line(run, moves, self.means(judged), len(moves), False)
            line.effort, line.root_moves = self.visits[0], tuple(self.root_moves(run))
            yield line

    def root_moves(self, run: Run) -> Iterator[MoveStats]:
        value_from = rules_of(run.unwatched).value_from
        for node in range(1, 1 + self.counts[0]) if self.movers[0] != CHANCE else ():
            is_scored = (visits := self.visits[node]) > self.unscored[node]
            value = value_from(self.means(node)) if is_scored else None
            yield MoveStats(self.moves[node - 1], visits, value)

    def means(self, node: int) -> list[float]:
        return [mean := self.mean(node, 0), 0 - mean]


class GeneralPlayouts(Playouts):
    """Each player goes by a total of their own, and chance by the dice, in the tree as well."""

    def traits(self, run: Run) -> tuple[bool, bool, int]:
        return False, overrides(run.problem, "estimates"), headcount(run.unwatched, run.start)

    def means(self, node: int) -> list[float]:
        return [self.mean(node, player) for player in range(self.width)]

    def mover(self, problem: Any, state: Any) -> int:
        return mover(problem, state, self.width)

    def total(self, node: int, player: int) -> float:
        return self.totals[node * self.width + player]

    def descend(self, problem: Any, state: Any, node: int) -> int:
        if self.movers[node] != CHANCE:
            return self.select(node)
        self.choices.clear()
        for child in range(self.firsts[node], self.firsts[node] + self.counts[node]):
            self.choices.append(self.moves[child - 1])
        return self.firsts[node] + self.pick(problem, state)

    def pick(self, problem: Any, state: Any) -> int:
        if not (overrides(problem, "probability") and self.mover(problem, state) == CHANCE):
            return super().pick(problem, state)
        throw, total, picked = self.dice.random(), 0.0, 0
        for place in range(len(self.choices)):
            probability = likelihood(problem, state, self.choices[place])
            if probability > 0 and total <= throw:
                picked = place
            total += probability
        check_total(state, total)
        return picked

    def credit(self, problem: Any, state: Any, is_over: bool) -> float:
        scores = list(worths(problem, state, is_over, self.width))
        for player, score in enumerate(scores):
            self.add_score(player, score)
        return scores[0]
