"""What the kernels that pick a move report.

A value comes with its `relation` to the true one, and with its `source` if it needed no search.
In a `Game` it is from player 0's side. In a `GeneralGame` it is that of the player whose move is
sought, or of the first if chance is to move, and comes with the `values` of all players.
"""

import math
from typing import Any

from searchkit.engines import FOUND
from searchkit.families.losses import CLOSED
from searchkit.problem import Game, Problem
from searchkit.strategies.games import negamax
from searchkit.strategies.games.expectimax import Expectation
from searchkit.strategies.games.game_tree import ENDLESS, GameTree
from searchkit.strategies.games.minimax import EveryMove
from searchkit.strategies.games.negamax import Answer, Negamax, Tally
from searchkit.strategies.games.playouts import Playouts
from searchkit.strategies.games.transpositions import AT_LEAST, AT_MOST, MISSING, Entry
from searchkit.strategies.games.values import Value, signed
from searchkit.visual.reporters.reporter import Reporter
from searchkit.visual.wording import number

_EXACT = AT_LEAST | AT_MOST


class ReportingGameTree(Reporter, GameTree):
    def begin(self, problem: Game, start: Any) -> None:
        self.recorder.stop_listening()
        super().begin(problem, start)

    def list_moves(self, game: Game, state: Any) -> None:
        if len(self.states) == 1:
            self.recorder.new_round(None if self.depth == ENDLESS else self.depth)
        self.recorder.expand(self.recorder.here)
        super().list_moves(game, state)

    def play(self, game: Game, move: Any) -> Any:
        child = super().play(game, move)
        self.recorder.generate(self.recorder.here, move, child)
        return child


class ReportingMinimax(ReportingGameTree, EveryMove):
    def step(self, problem: Game) -> int:
        if (outcome := super().step(problem)) == FOUND:
            self.recorder.leave("value", self.score, relation="=")
        return outcome

    def absorb(self, value: Value) -> None:
        self.recorder.leave("value", value[0], relation="=")
        super().absorb(value)


class ReportingNegamax(ReportingGameTree, Negamax):
    def enter(self, node: negamax.Node, best: Value, hint: int, doubt: int) -> None:
        self.show_window(node.side, node.alpha, node.beta)
        super().enter(node, best, hint, doubt)

    def try_move(self, game: Game, node: negamax.Node, tally: Tally) -> Answer:
        self.show_window(node.side, max(node.alpha, tally.best), node.beta)
        self.grounds = {"relation": "=", "source": "end"}
        known, value, doubt = super().try_move(game, node, tally)
        if known:
            self.recorder.leave("value", value[0], **self.grounds)
        return known, value, doubt

    def visit(self, game: Game, state: Any, node: negamax.Node) -> Answer:
        self.source, self.flags = "bounds", 0
        known, value, doubt = super().visit(game, state, node)
        flags = self.flags or _flags(node, value)
        self.grounds = {"relation": _relation(flags, node.side), "source": self.source}
        return known, value, doubt

    def at_horizon(
        self, game: Game, state: Any, node: negamax.Node, least: float, most: float
    ) -> Answer:
        self.source, self.flags = "horizon", _EXACT
        return super().at_horizon(game, state, node, least, most)

    def is_deep_enough(self, entry: Entry, depth: int) -> bool:
        self.source, self.flags = "table", entry.flags
        return super().is_deep_enough(entry, depth)

    def close(self, game: Game) -> tuple[Value, int]:
        node, tally, state = self.nodes[-1], self.tallies[-1], self.states[-1]
        skipped = [self.moves[node.first + position] for position in self.order[tally.cursor :]]
        value, doubt = super().close(game)
        relation = _relation(self.table.get(game.key(state), MISSING).flags, node.side)
        self.show_window(node.side, node.alpha, node.beta)
        self.recorder.leave(
            "cut" if skipped else "value", value[0], relation=relation, skipped=skipped
        )
        return value, doubt

    def show_window(self, side: int, alpha: Value, beta: Value) -> None:
        self.recorder.details = {"window": sorted(signed(end, side)[0] for end in (alpha, beta))}


class ReportingExpectation(Reporter, Expectation):
    def begin(self, problem: Problem, start: Any) -> None:
        self.recorder.stop_listening()
        self.recorder.new_round(self.depth if self.is_bounded else None)
        self.seeker = 0
        super().begin(problem, start)

    def open(self, problem: Any, state: Any, first: int) -> None:
        self.recorder.expand(self.recorder.here)
        super().open(problem, state, first)
        self.seeker = max(0, self.movers[0])

    def price(self, problem: Any, state: Any, action: Any) -> float:
        self.recorder.generate(self.recorder.here, action, problem.result(state, action))
        if (price := super().price(problem, state, action)) == CLOSED:
            self.recorder.leave("prune")
        return price

    def number(self, problem: Any, state: Any) -> int:
        known, node = len(self.marks), super().number(problem, state)
        if problem.is_over(state):
            self.leave(node, source="end")
        elif self.is_bounded and len(self.frames) == self.depth:
            self.leave(node, source="horizon")
        elif node < known and node not in self.path():
            self.leave(node, source="table")
        return node

    def close(self, node: int, steps: int) -> None:
        super().close(node, steps)
        self.leave(node)

    def leave(self, node: int, **details: Any) -> None:
        """Give the present node its values, and go back to its parent."""
        values = [self.values[node * self.players + player] for player in range(self.players)]
        self.recorder.leave("value", values[self.seeker], relation="=", values=values, **details)


class ReportingPlayouts(Reporter, Playouts):
    """Each call of `result` is one move of a playout. Those that begin alike share their nodes.

    A playout comes with its `branch`: the visits and the mean score of each node of the kernel's
    tree that it passed, from the root down.
    """

    def begin(self, problem: Game, start: Any) -> None:
        def make(state: Any, move: Any) -> Any:
            recorder = self.recorder
            parent, after = recorder.expand(recorder.here), result(state, move)
            if child := parent.child(move):
                recorder.note("generate", child)
                recorder.here = child
            elif after is not None:
                recorder.generate(parent, move, after)
            return after

        self.recorder.stop_listening()
        self.scores: dict[int, float] = {}
        result = self.unreported = problem.result
        vars(problem)["result"] = make
        super().begin(problem, start)

    def advised(self, problem: Any, state: Any) -> Any:
        """What a policy tries out is no part of the playout."""
        make, vars(problem)["result"] = problem.result, self.unreported
        move = super().advised(problem, state)
        vars(problem)["result"] = make
        return move

    def add_score(self, player: int, score: float) -> None:
        self.scores[player] = score
        super().add_score(player, score)

    def back_up(self, value: float) -> None:
        passed = [self.branch[depth] for depth in range(len(self.branch))]
        super().back_up(value)
        branch = [[self.visits[node], number(self.known_mean(node))] for node in passed]
        details = {"values": list(self.scores.values())} if len(self.scores) > 1 else {}
        self.recorder.note("playout", self.recorder.here, value, branch=branch, **details)
        self.recorder.here = self.recorder.root
        self.scores = {}

    def known_mean(self, node: int) -> float:
        is_scored = self.visits[node] > self.unscored[node]
        seeker = max(0, self.movers[0]) if self.width > 1 else 0
        return self.mean(node, seeker) if is_scored else math.nan


def _flags(node: negamax.Node, value: Value) -> int:
    """What a value that was sought in the window of `node` says of the true one."""
    return AT_MOST if value <= node.alpha else AT_LEAST if value >= node.beta else _EXACT


def _relation(flags: int, side: int) -> str:
    at_least, at_most = "≥≤" if side > 0 else "≤≥"
    return {_EXACT: "=", AT_LEAST: at_least, AT_MOST: at_most}.get(flags & _EXACT, "≈")


REPORTERS = {
    EveryMove: ReportingMinimax,
    Negamax: ReportingNegamax,
    Expectation: ReportingExpectation,
    Playouts: ReportingPlayouts,
}
