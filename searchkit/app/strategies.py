"""Choosing among strategies and a game's levels, and compiling them ahead of need."""

from searchkit import InputError, NotCompilable, Problem, Strategy, prepare, registry
from searchkit.app.fields import Field
from searchkit.run import Verb
from searchkit.strategies.own import solver_for
from searchkit.visual.families import presenter


def on_offer(problem: Problem, verb: Verb = "solve") -> dict[str, Strategy]:
    """The registered strategies that answer what `verb` asks: of `solve` on a game, a move."""
    wants_move = presenter(problem).wants_move(verb)
    fitting = registry.fitting(problem, verb).items()
    return {
        name: each for name, each in fitting if (solver_for(each).answer == "move") == wants_move
    }


def level(problem: Problem, name: str | None) -> tuple[str, Strategy]:
    """The level of a game that `name` spells, by default the middle one, under its own name."""
    if not (levels := presenter(problem).levels()):
        raise InputError("only a game has levels")
    names = tuple(levels)
    name = Field("level", "choice", choices=names).read(name or names[len(names) // 2])
    return name, levels[name]


def warm_up(problem: Problem, strategy: Strategy) -> NotCompilable | None:
    """Compile before a search with a time limit. Return what keeps it in Python, if anything."""
    try:
        prepare(problem, strategy)
    except NotCompilable as refusal:
        return refusal
    return None
