"""What the strategies that pick a move have in common."""

from typing import Any

from searchkit.driver import Verb
from searchkit.problem import Game, Problem
from searchkit.strategy import Strategy


class GameStrategy(Strategy):
    """A strategy whose `_solve` returns a `GameResult`."""

    _plays = True

    def _misfit(self, problem: Problem[Any, Any], verb: Verb) -> str | None:
        if not isinstance(problem, Game):
            return "needs a Game"
        return None if verb == "solve" else f"picks a move, so it cannot do {verb}()"
