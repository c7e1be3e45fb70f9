"""Choosing among strategies and a game's levels, and compiling them ahead of need."""

from searchkit import Game, InputError, NotCompilable, Problem, Strategy, prepare, registry
from searchkit.app.fields import Field
from searchkit.run import Verb
from searchkit.run.metered import solver_for


def on_offer(problem: Problem, verb: Verb = "solve") -> dict[str, Strategy]:
    """The registered strategies that answer what `verb` asks: of `solve` on a game, a move."""
    wants_move = verb == "solve" and isinstance(problem, Game)
    fitting = registry.fitting(problem, verb).items()
    return {name: each for name, each in fitting if solver_for(each).picks_move == wants_move}


def level(problem: Problem, name: str | None) -> tuple[str, Strategy]:
    """The level of a game that `name` spells, by default the middle one, under its own name."""
    if not isinstance(problem, Game):
        raise InputError("only a game has levels")
    levels = problem.levels()
    names = tuple(levels)
    name = Field("level", "choice", choices=names).read(name or names[len(names) // 2])
    return name, levels[name]


def warm_up(game: Game, strategy: Strategy) -> NotCompilable | None:
    """Compile ahead, as a move leaves no time for that. Return what keeps it in Python, if any."""
    try:
        prepare(game, strategy)
    except NotCompilable as refusal:
        return refusal
    return None
