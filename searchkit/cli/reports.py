"""The outcome of a search, in words and as data."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import MISSING, fields, is_dataclass
from itertools import groupby
from numbers import Integral
from typing import Any

from searchkit.app.least import Least
from searchkit.cli.terminal import Exit, Gallery, plural, say
from searchkit.cli.words import Request
from searchkit.families.constraints import ConstraintProblem
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Game, PermutationProblem, Problem
from searchkit.results import (
    GameResult,
    LocalResult,
    Reason,
    Result,
    Solution,
    Stats,
    Status,
    worth,
)
from searchkit.strategy import Strategy
from searchkit.visual.players import players_of
from searchkit.visual.wording import is_assignment, stats_data, text_of

EXITS = {Status.SOLVED: Exit.OK, Status.NO_SOLUTION: Exit.NO, Status.STOPPED: Exit.STOPPED}
STYLES = {Status.SOLVED: "bold green", Status.NO_SOLUTION: "bold red", Status.STOPPED: "yellow"}

_MOST_LABELS = 1000


def introduce(request: Request) -> None:
    """Print what the puzzle says about the instance, such as how its file was read."""
    if description := request.problem.describe():
        say(description, "dim")


def show_result(problem: Problem, result: Result, steps: bool) -> None:
    if isinstance(problem, Game) and isinstance(result, GameResult):
        _show_move(problem, result)
    elif isinstance(problem, GeneralGame) and isinstance(result, GameResult):
        _show_prospects(problem, result)
    elif isinstance(problem, LocalProblem) and isinstance(result, LocalResult):
        _show_state(problem, result)
    elif result.solution is not None:
        _show_path(problem, result.solution, steps)
        found = "Solved" if result.status is Status.SOLVED else f"{stopped(result.reason)}; best"
        claim = "optimal" if result.optimal else "not proved optimal"
        if is_ordering(problem):
            say(f"{found}.", STYLES[result.status])
        else:
            say(f"{found}: {length(result.solution)}, {claim}.", STYLES[result.status])
    else:
        if result.closest is not None and result.closest.actions:
            say(f"The closest path takes {length(result.closest)}:")
            say(problem.render_path(result.closest.states))
        doubt = f"{stopped(result.reason)}; there may be a solution."
        say(doubt if result.reason else "No solution.", STYLES[result.status])
    if result.bound is not None and not (result.optimal or is_assignment(problem)):
        better = "has more reward than" if isinstance(problem, RewardProblem) else "costs less than"
        say(f"No solution {better} {number(result.bound)}.")
    show_work(title(result.strategy), result.stats)


def show_least(least: Least, result: Result, steps: bool) -> None:
    assert result.solution is not None
    say(least.problem.describe(), "dim")
    _show_path(least.problem, result.solution, steps)
    say(f"Solved: {least.verdict}.", STYLES[Status.SOLVED if least.proved else Status.STOPPED])
    show_work(title(result.strategy), result.stats)


def show_work(worker: str, stats: Stats) -> None:
    say(
        f"{worker} on the {stats.engine} engine: {stats.expanded:,} expanded, "
        f"{stats.generated:,} generated, {stats.seconds:.3f} s",
        "dim",
    )
    if stats.engine_note:
        say(f"Engine note: {stats.engine_note}", "dim")


def caption(problem: Problem, place: int, solution: Solution) -> str:
    """What stands over one solution of many."""
    return f"#{place:,}" if is_ordering(problem) else f"#{place:,}: {length(solution)}"


def length(solution: Solution) -> str:
    steps, (name, value) = len(solution.actions), worth(solution)
    if isinstance(solution._problem, ConstraintProblem):
        return f"{name} {number(value)}"
    price = "" if (name, value) == ("cost", steps) else f", {name} {number(value)}"
    return plural(steps, "move") + price


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{float(value):,.10g}"


def stopped(reason: Reason | None) -> str:
    if reason is Reason.INCOMPLETE:
        return "Stopped with part of the space unsearched"
    if reason is Reason.CANCELLED:
        return "Cancelled"
    return f"Stopped at the {str(reason).replace('_', ' ')}"


def title(strategy: Strategy) -> str:
    """The strategy's name, with those of its settings that are not the default."""
    settings: Any = fields(strategy) if is_dataclass(strategy) else ()
    changed = [
        f"{field.name}={getattr(strategy, field.name)!r}"
        for field in settings
        if field.repr and field.default is not MISSING
        if getattr(strategy, field.name) != field.default
    ]
    return type(strategy).__name__ + (f"({', '.join(changed)})" if changed else "")


def outcome(game: Game, value: float, verb: str = "wins") -> str:
    """Who has won a game that ends with the score `value`."""
    return f"{game.players()[0 if value > 0 else 1]} {verb}" if value else "A draw"


def per_player(players: Sequence[str], values: Iterable[float]) -> str:
    """A number for each player; for the only one, no more than that."""
    if len(players) == 1:
        return ", ".join(map(number, values))
    pairs = zip(players, values, strict=True)
    return ", ".join(f"{player.lower()} {number(value)}" for player, value in pairs)


def result_data(problem: Problem, result: Result) -> dict[str, Any]:
    data = {
        "status": result.status,
        **solution_data(problem, result.solution),
        "optimal": result.optimal,
        "bound": None if result.bound is None else json_number(result.bound),
        "reason": result.reason,
        "strategy": title(result.strategy),
        "description": problem.describe(),
        "stats": stats_data(result.stats),
    }
    if isinstance(result, GameResult):
        data["move"] = problem.label(result.move) if result.line else None
        data |= {"value": json_number(result.value), "depth": result.depth}
        data["values"] = list(map(json_number, result.values))
    if isinstance(result, LocalResult):
        data |= {"value": json_number(result.value), "state": _plain(result.state)}
        data["end"] = problem.render(result.state)
    return data


def solution_data(problem: Problem, found: Solution | None) -> dict[str, Any]:
    more: dict[str, Any] = {}
    if isinstance(problem, RewardProblem):
        more["reward"] = found and json_number(found.reward)
    if isinstance(problem, ConstraintProblem):
        more["assignment"] = found and _plain(found.states[-1].assignment)
    if found is None:
        return {"cost": None, "actions": None, "end": None} | more
    return more | {
        "cost": json_number(found.cost),
        "actions": [problem.label(action) for action in found.actions],
        "end": problem.render(found.states[-1]),
    }


def json_number(value: float) -> float | str:
    """JSON has no infinity, so that becomes text."""
    if isinstance(value, int):
        return value
    return float(value) if math.isfinite(value) else str(value)


def _plain(value: object) -> object:
    """A state or a part of one for JSON. What that has no form for becomes text."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    if isinstance(value, Integral | float):
        return json_number(value if isinstance(value, int | float) else int(value))
    return None if value is None else str(value)


def is_ordering(problem: Problem) -> bool:
    """Whether only the end of a solution is of interest, not its swaps or its choices."""
    is_priced = type(problem).cost is not Problem.cost or isinstance(problem, RewardProblem)
    return isinstance(problem, PermutationProblem | ConstraintProblem) and not is_priced


def _show_path(problem: Problem, solution: Solution, steps: bool) -> None:
    if steps:
        gallery = Gallery()
        gallery.add("start", text_of(problem, solution.states[0]))
        for place, action in enumerate(solution.actions, 1):
            gallery.add(
                f"{place}. {problem.label(action)}", text_of(problem, solution.states[place])
            )
        gallery.flush()
        return
    say(problem.render_path(solution.states))
    if solution.actions and not isinstance(problem, PermutationProblem | ConstraintProblem):
        say(f"Moves: {_labels(problem, solution.actions)}")


def _labels(problem: Problem, actions: Iterable[Any]) -> str:
    """The actions' labels, with long runs of one label counted."""
    parts: list[str] = []
    for label, run in groupby(map(problem.label, actions)):
        times = len(list(run))
        parts += [f"{label} ×{times}"] if times > 3 else [label] * times
    more = ", ... (--json lists them all)" if len(parts) > _MOST_LABELS else ""
    return ", ".join(parts[:_MOST_LABELS]) + more


def _show_state(problem: LocalProblem, result: LocalResult) -> None:
    say(problem.render(result.state))
    value = number(result.value)
    if problem.is_goal(result.state):
        say(f"Solved: a goal, with the value {value}.", STYLES[result.status])
        return
    best = (
        f"{'highest' if problem.maximize else 'lowest'} value found: {value}, not proved optimal."
    )
    end = "No goal was met" if result.reason is Reason.INCOMPLETE else stopped(result.reason)
    say(f"{end}; {best}" if result.reason else best.capitalize(), STYLES[result.status])


def _show_prospects(game: GeneralGame, result: GameResult) -> None:
    start, style = game.initial(), STYLES[result.status]
    players = players_of(game, start)
    gallery = Gallery()
    gallery.add("The position:", game.render(start))
    gallery.flush()
    noun, values = "score" + "s" * (len(players) > 1), per_player(players, result.values)
    if game.is_over(start):
        say(f"The game is over. Final {noun}: {values}.", style)
        return
    if result.status is Status.STOPPED:
        say(f"{stopped(result.reason)}.", style)
    if len(result.line) > 1:
        say(f"Expected play: {', '.join(map(game.label, result.line))}")
    if result.line:
        whose = f" for the {players[game.player(start)].lower()}" if len(players) > 1 else ""
        say(f"Best move{whose}: {game.label(result.move)}.", style)
    else:
        say("Chance is to move.", style)
    if result.optimal:
        say(f"Expected {noun} with best play: {values}.", style)
    else:
        depth = f" at depth {result.depth}" if result.depth else ""
        say(f"Value{'s' * (len(players) > 1)}{depth}: {values}. Not proved.", style)


def _show_move(game: Game, result: GameResult) -> None:
    start = game.initial()
    gallery = Gallery()
    gallery.add("The position:", game.render(start))
    if result.line and result.solution and game.is_over(end := result.solution.states[-1]):
        gallery.add("After the expected play:", game.render(end))
    gallery.flush()
    if not result.line:
        say(f"The game is over. {outcome(game, result.value, 'has won')}.", STYLES[result.status])
        return
    if result.status is Status.STOPPED:
        say(f"{stopped(result.reason)}.", STYLES[result.status])
    say(f"Expected play: {', '.join(map(game.label, result.line))}")
    mover = game.players()[game.player(start)]
    claim = f"{outcome(game, result.value)} with best play" if result.optimal else "Not proved"
    say(
        f"Best move for {mover}: {game.label(result.move)}. Value {number(result.value)} "
        f"for {game.players()[0]} at depth {result.depth}. {claim}.",
        STYLES[result.status],
    )
