"""The parts of a search's report, in words and as data, that are the same for every family."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from searchkit import Problem, Reason, Solution, Stats, Status
from searchkit.cli.terminal import Exit, Gallery, say
from searchkit.visual.families import presenter

EXITS = {Status.SOLVED: Exit.OK, Status.NO_SOLUTION: Exit.NO, Status.STOPPED: Exit.STOPPED}
STYLES = {Status.SOLVED: "bold green", Status.NO_SOLUTION: "bold red", Status.STOPPED: "yellow"}

_MOST_LABELS = 1000


def introduce(problem: Problem) -> None:
    """Print what the puzzle says about the instance, such as how its file was read."""
    if description := problem.describe():
        say(description, "dim")


def show_work(worker: str, stats: Stats) -> None:
    say(
        f"{worker} on the {stats.engine} engine: {stats.expanded:,} expanded, "
        f"{stats.generated:,} generated, {stats.seconds:.3f} s",
        "dim",
    )
    if stats.engine_note:
        say(f"Engine note: {stats.engine_note}", "dim")


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{float(value):,.10g}"


def stopped(reason: Reason | None) -> str:
    if reason is Reason.INCOMPLETE:
        return "Stopped with part of the space unsearched"
    if reason is Reason.CANCELLED:
        return "Cancelled"
    return f"Stopped at the {str(reason).replace('_', ' ')}"


def game_over(players: Sequence[str], scores: Iterable[float]) -> str:
    noun = "scores" if len(players) > 1 else "score"
    return f"The game is over. Final {noun}: {per_player(players, scores)}"


def per_player(players: Sequence[str], values: Iterable[float]) -> str:
    """Each player's name and number; where there is only one player, the number alone."""
    if len(players) == 1:
        return ", ".join(map(number, values))
    pairs = zip(players, values, strict=True)
    return ", ".join(f"{player.lower()} {number(value)}" for player, value in pairs)


def show_steps(problem: Problem, solution: Solution) -> None:
    """Draw each state of `solution`, under the action that led to it."""
    moves = (f"{place}. {problem.label(each)}" for place, each in enumerate(solution.actions, 1))
    with Gallery() as gallery:
        for caption, state in zip(["start", *moves], solution.states, strict=True):
            gallery.add(caption, presenter(problem).text(state))


def labels(problem: Problem, actions: Iterable[Any]) -> str:
    """The actions' labels, with long runs of one label counted."""
    parts: list[str] = []
    for label, run in groupby(map(problem.label, actions)):
        times = len(list(run))
        parts += [f"{label} ×{times}"] if times > 3 else [label] * times
    more = ", ... (--json lists them all)" if len(parts) > _MOST_LABELS else ""
    return ", ".join(parts[:_MOST_LABELS]) + more
