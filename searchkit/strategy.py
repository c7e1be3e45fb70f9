"""What a strategy is: a generator of solutions, or of moves, that is kept within the limits."""

from collections.abc import Iterator
from typing import Any, ClassVar

from searchkit.errors import StrategyError
from searchkit.problem import Problem


class Strategy:
    """A way to search. For one of your own, subclass this and write `search`.

    Pass an instance to `solve`, `solutions` or `count`, which apply the limits and check each path.
    They raise `StrategyError` for a path that does not end at a goal. `check_strategy` tests the
    promises `complete` and `optimal`.

        >>> from problems.maze import Maze
        >>> from searchkit import Strategy, solve
        >>> class FirstAction(Strategy):
        ...     def search(self, problem, state):
        ...         path = []
        ...         while not problem.is_goal(state):
        ...             path.append(next(iter(problem.actions(state))))
        ...             state = problem.result(state, path[-1])
        ...         yield path
        >>> solve(Maze.parse("S..G"), FirstAction()).cost
        3
    """

    complete: ClassVar[bool] = False
    """A promise that `search` yields every solution before it ends.

    Without it, an end with nothing found is `STOPPED`, and `solutions` raises `LimitReached`.
    """

    optimal: ClassVar[bool] = False
    """A promise that the first solution is a cheapest one."""

    def search(self, problem: Problem, start: Any) -> Iterator[Any]:
        """Yield solutions, each as its actions from `start`. For a `LocalProblem`, yield states.

        Calls to `problem.actions` and `problem.result` are counted, traced and held to the limits.
        A built-in strategy yields the answer of `solve`, and then any other solutions.
        """
        raise StrategyError(f"{type(self).__name__} has no search(problem, start): define it")

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class GameStrategy(Strategy):
    """A `Strategy` for a `Game` or a `GeneralGame`. Subclass it, and pick a move in `choose`.

    Pass an instance to `solve` or `match`. They raise `StrategyError` if it picks an illegal move.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import GameStrategy, solve
        >>> class FirstMove(GameStrategy):
        ...     def choose(self, game, state):
        ...         yield next(iter(game.actions(state))), None
        >>> solve(TicTacToe(), FirstMove()).move
        (0, 0)
    """

    optimal: ClassVar[bool] = False
    """A promise that the last move is a best one, and that its value is the game's true one."""

    def choose(self, game: Any, state: Any) -> Iterator[tuple[Any, Any]]:
        """Yield `(move, value)`, each better founded than the last. A limit keeps the latest.

        The value is what `score` would give, from player 0's side, or in a `GeneralGame` what
        `scores` would; or None. It is called only where a player is to move. Calls to
        `game.actions` and `game.result` are counted, traced and held to the limits.
        """
        raise StrategyError(f"{type(self).__name__} has no choose(game, state): define it")
