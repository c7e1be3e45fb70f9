"""Choosing among strategies and a game's levels, and compiling them ahead of need."""

from collections.abc import Mapping

from searchkit import (
    Game,
    InputError,
    MonteCarlo,
    NotCompilable,
    Problem,
    Strategy,
    prepare,
    registry,
)
from searchkit.app.fields import Field
from searchkit.families import overrides
from searchkit.planning import pick
from searchkit.run import Verb
from searchkit.run.metered import solver_for
from searchkit.visual.players import AnyGame


def on_offer(problem: Problem, verb: Verb = "solve") -> dict[str, Strategy]:
    """The registered strategies that answer what `verb` asks: of `solve` on a game, a move."""
    wants_move = verb == "solve" and isinstance(problem, AnyGame)
    fitting = registry.fitting(problem, verb).items()
    return {name: each for name, each in fitting if solver_for(each).picks_move == wants_move}


def levels_of(game: AnyGame) -> Mapping[str, Strategy]:
    """The computer players, weakest first.

    A `GeneralGame` names none. With no `estimates`, a search that the clock cuts short knows
    nothing, so random playouts do better.
    """
    if isinstance(game, Game):
        return game.levels()
    is_guided = game.default_strategy() is not None or overrides(game, "estimates")
    full = pick(game, "solve", shortest=False, split=False) if is_guided else MonteCarlo()
    return {"easy": MonteCarlo(playouts=20), "full": full}


def level(problem: Problem, name: str | None) -> tuple[str, Strategy]:
    """The level of a game that `name` spells, by default the middle one, under its own name."""
    if not isinstance(problem, AnyGame):
        raise InputError("only a game has levels")
    levels = levels_of(problem)
    names = tuple(levels)
    name = Field("level", "choice", choices=names).read(name or names[len(names) // 2])
    return name, levels[name]


def warm_up(problem: Problem, strategy: Strategy) -> NotCompilable | None:
    """Compile ahead, for a search by the clock. Return what keeps it in Python, if any."""
    try:
        prepare(problem, strategy)
    except NotCompilable as refusal:
        return refusal
    return None
