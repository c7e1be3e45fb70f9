"""Monte Carlo tree search."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any, Final, cast

from searchkit.engines import DONE, PAUSED, Holds, Kernel, Stack
from searchkit.errors import InputError, no_result
from searchkit.families import overrides
from searchkit.problem import Game
from searchkit.results import GameResult, Reason
from searchkit.run import Run, Stop, require_number, require_whole
from searchkit.strategies.games.game_tree import add_moves
from searchkit.strategies.games.lookahead import GameSolver, Line, first_glance
from searchkit.strategies.games.values import guess, outcome, side_of

_MODULUS: Final = 2**31 - 1
_MULTIPLIER: Final = 48271
"""Park and Miller's generator. Its products fit in 63 bits, so both engines roll the same dice."""
_VAST: Final = 1e150
"""Stands in for an infinite score, of which no mean can be taken."""


@dataclass(frozen=True)
class MonteCarlo(GameSolver):
    """Play random games to their end, more of them after the moves that do well: UCT.

    It needs no `evaluate`, and suits games with many moves. The move is the one tried most, and
    the value is the mean score after it: an estimate, never `optimal`. The same seed gives the
    same result. Each move of a playout counts as an expansion, and each playout adds at most one
    state's moves to the tree.

    Kocsis and Szepesvári, "Bandit based Monte-Carlo planning", 2006.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> solve(TicTacToe(), MonteCarlo(playouts=200, seed=1)).status
        <Status.SOLVED: 'solved'>

    Attributes:
        playouts: How many games to play; None plays on until the time limit.
        exploration: How much to favour moves that were seldom tried, in units of the spread
            between the lowest and the highest score that was met.
        horizon: After so many moves a playout ends, and `evaluate` stands in for its score.
        seed: Chooses the random moves.
    """

    playouts: int | None = 10_000
    exploration: float = 1.0
    horizon: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.playouts is not None:
            require_whole("playouts", self.playouts, least=1)
        require_number("exploration", self.exploration, least=0)
        if self.exploration > _VAST:
            raise InputError(f"exploration must be near 1, not {self.exploration!r}")
        require_whole("horizon", self.horizon, least=1)
        require_whole("seed", self.seed, least=0)

    def run_solve(self, run: Run) -> GameResult:
        game = cast(Game, run.problem)
        kernel = reason = None
        try:
            kernel = run.begin(Playouts(self, overrides(game, "candidates")))
            run.advance()
        except Stop as stop:
            if self.playouts is not None or stop.reason is not Reason.TIME_LIMIT:
                reason = stop.reason
        if game.is_over(run.start):
            return self._result(run, Line(run, [], game.score(run.start), 0, True), None)
        moves, value = kernel.favourites() if kernel else ([], 0)
        line = Line(run, moves, value, 0, False) if moves else first_glance(run, game)
        line.depth = len(line.actions)
        return self._result(run, line, reason)


class Playouts(Kernel):
    """Plays one move in each turn of its loop: down the tree while it can, and then at random.

    The children of node n are the `counts[n]` nodes from `firsts[n]` on, and `moves[n - 1]` leads
    to it. No state is stored but the root's and the playout's, which are `states[0]` and `[1]`.
    """

    narrows: Final[bool]

    def __init__(self, settings: MonteCarlo, narrows: bool) -> None:
        super().__init__()
        self.narrows = narrows
        self.playouts = min(settings.playouts or 2**62, 2**62)
        self.exploration = float(settings.exploration)
        self.horizon = min(settings.horizon, 2**62)
        self.dice = Random(settings.seed).randrange(1, _MODULUS)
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
        self.totals: Stack[float] = Stack()
        """The sum of the scores of the playouts through a node."""
        self.signs: Stack[int] = Stack(Holds.RANKS)
        """1 where player 0 moves, and -1 where player 1 does; known once a node is opened."""
        self.branch: Stack[int] = Stack()
        """The nodes that this playout has passed."""

    def begin(self, problem: Game, start: Any) -> None:
        self.states.append(start)
        self.states.append(start)
        self.add_node()
        self.branch.append(0)
        if problem.is_over(start):
            self.playouts = 0

    def step(self, problem: Game) -> int:
        while self.visits[0] < self.playouts:
            state = self.states[1]
            if problem.is_over(state):
                self.back_up(outcome(problem, state, 0, False)[0])
            elif self.played == self.horizon:
                self.back_up(guess(problem, state)[0])
            elif self.expanded >= self.limit:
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
                self.open(node, side_of(problem, state))
            self.branch.append(self.select(node))
            move = self.moves[self.branch[-1] - 1]
        else:
            self.dice = self.dice * _MULTIPLIER % _MODULUS
            move = self.choices[self.dice * len(self.choices) // _MODULUS]
        child = problem.result(state, move)
        if child is None:
            raise no_result(state, move)
        self.generated += 1
        self.played += 1
        self.states[1] = child

    def open(self, node: int, sign: int) -> None:
        self.signs[node] = sign
        self.firsts[node], self.counts[node] = len(self.visits), len(self.choices)
        for position in range(len(self.choices)):
            self.moves.append(self.choices[position])
            self.add_node()

    def add_node(self) -> None:
        self.firsts.append(0)
        self.counts.append(0)
        self.visits.append(0)
        self.totals.append(0.0)
        self.signs.append(0)

    def select(self, node: int) -> int:
        """The first child that is untried, or else the one whose score may well be highest."""
        spread = self.highest - self.lowest if self.highest > self.lowest else 1.0
        doubt = self.exploration * spread * math.sqrt(math.log(max(self.visits[node], 1)))
        best, best_hope = self.firsts[node], -math.inf
        for child in range(self.firsts[node], self.firsts[node] + self.counts[node]):
            visits = self.visits[child]
            if visits == 0:
                return child
            hope = self.signs[node] * self.totals[child] / visits + doubt / math.sqrt(visits)
            if hope > best_hope:
                best, best_hope = child, hope
        return best

    def back_up(self, value: float) -> None:
        """Credit the nodes of this playout with its score, and begin the next."""
        score = max(-_VAST, min(float(value), _VAST))
        self.lowest, self.highest = min(self.lowest, score), max(self.highest, score)
        while self.branch:
            node = self.branch.pop()
            self.visits[node] += 1
            self.totals[node] += score
        self.branch.append(0)
        self.states[1] = self.states[0]
        self.played = 0

    def favourites(self) -> tuple[list[Any], float]:
        """The line that was tried most, and its first move's mean score. For Python to ask."""
        nodes = [0]
        while self.counts[nodes[-1]]:
            first, sign = self.firsts[nodes[-1]], self.signs[nodes[-1]]
            children = range(first, first + self.counts[nodes[-1]])
            child = max(children, key=lambda each: (self.visits[each], sign * self.totals[each]))
            if not self.visits[child]:
                break
            nodes.append(child)
        mean = self.totals[nodes[1]] / self.visits[nodes[1]] if nodes[1:] else 0.0
        return [self.moves[node - 1] for node in nodes[1:]], mean
