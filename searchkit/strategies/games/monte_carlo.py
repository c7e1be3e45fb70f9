"""Monte Carlo tree search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

from searchkit.errors import InputError, brief
from searchkit.families.family import PerFamily
from searchkit.families.general_game import GeneralGame
from searchkit.problem import Game
from searchkit.results import Reason
from searchkit.run import Run, Stop, require_number, require_whole
from searchkit.strategies.games.playouts import VAST, GeneralPlayouts, Playouts
from searchkit.strategies.games.solver import GameSolver, Line

_FIRST_ROUND = 1000
"""So many playouts come before the first line, and twice as many before each next one."""

_KERNELS = PerFamily({Game: Playouts, GeneralGame: GeneralPlayouts})


@dataclass(frozen=True)
class MonteCarlo(GameSolver):
    """Play random games to their end, more of them after the moves that do well: UCT.

    It takes a `Game` or a `GeneralGame`, needs no `evaluate`, and suits games with many moves. The
    move is the one tried most, and the value is the mean score after it: an estimate, never
    `optimal`. `result.root_moves` has the visits and the value of every move. The same seed gives
    the same result. Each move of a playout counts as an expansion, and each playout adds at most
    one state's moves to the tree. With `workers`, each grows a tree with its share of the playouts,
    and their visits are added up.

    Kocsis and Szepesvári, "Bandit based Monte-Carlo planning", 2006.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import MonteCarlo, solve
        >>> result = solve(TicTacToe(), MonteCarlo(playouts=200, seed=1))
        >>> len(result.root_moves), sum(each.visits for each in result.root_moves)
        (9, 200)

    Attributes:
        playouts: How many games to play. None plays on until a limit stops it, so give one.
        exploration: How much to favour moves that were seldom tried, in units of the spread between
            the lowest and the highest score that was met.
        horizon: After so many moves a playout ends, and `evaluate` stands in for its score. In a
            game with no `evaluate` or `estimates`, the default lets it go on for a million moves.
            One that is cut short there gives no score, and the result is then `STOPPED`.
        seed: Chooses the random moves.
        policy: `policy(game, state, rng)` gives a player's move in a playout, in place of a random
            one. It is compiled with the game. `rng` has `random`, `randrange` and `choice`.
    """

    playouts: int | None = 10_000
    exploration: float = 1.0
    horizon: int = 1000
    seed: int = 0
    policy: Callable[[Any, Any, Any], Any] | None = None

    families = Game, GeneralGame

    def __post_init__(self) -> None:
        if self.playouts is not None:
            require_whole("playouts", self.playouts, least=1)
        require_number("exploration", self.exploration, least=0)
        if self.exploration > VAST:
            raise InputError(f"exploration must be near 1, not {self.exploration!r}")
        require_whole("horizon", self.horizon, least=1)
        require_whole("seed", self.seed, least=0)
        if not (self.policy is None or callable(self.policy)):
            raise InputError(f"policy must be a function, not {brief(self.policy)}")

    def kernel(self, run: Run) -> Playouts:
        return _KERNELS(run.problem)(self, run, self.horizon == MonteCarlo.horizon)

    def run_solutions(self, run: Run) -> Iterator[Line]:
        kernel, goal, reason = None, min(self.playouts or 2**62, 2**62), None
        try:
            kernel = run.begin(self.kernel(run))
            if cast(Game, run.unwatched).is_over(run.start):
                yield self.first_glance(run)
                return
            while kernel.playouts < goal:
                kernel.playouts = min(max(2 * kernel.playouts, _FIRST_ROUND), goal)
                run.advance()
                yield from kernel.favourite(run)
        except Stop as stop:
            if kernel:
                yield from kernel.favourite(run)
            is_planned = self.playouts is None and stop.reason is Reason.TIME_LIMIT
            reason = None if is_planned else stop.reason
        if reason or (kernel and kernel.has_given_up):
            raise Stop(reason or Reason.INCOMPLETE)
