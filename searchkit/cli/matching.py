"""`searchkit match`: two strategies play many games against each other."""

import json
from typing import Any

from rich.console import Console
from rich.progress import track

from searchkit import MatchResult
from searchkit.cli import reports
from searchkit.cli.arguments import Request
from searchkit.cli.families import handler_for
from searchkit.cli.playing import player
from searchkit.cli.terminal import say
from searchkit.json_data import title
from searchkit.matches import Contest

_USUAL_SECONDS = 0.1
"""For each move, where a search has nothing else to end it."""


def run(request: Request, names: tuple[str, str], settings: dict[str, Any], as_json: bool) -> None:
    game = handler_for(request.problem).for_playing(request).problem
    first, second = (player(request, name) for name in names)
    ends = [getattr(each, name, 0) for each in (first, second) for name in ("depth", "playouts")]
    if settings["time_limit"] is None and None in ends:
        settings = settings | {"time_limit": _USUAL_SECONDS}
    contest, errors = Contest(game, first, second, **settings), Console(stderr=True)
    if not as_json:
        reports.introduce(game)
        seconds = settings["time_limit"]
        clock = "" if seconds is None else f", with {reports.number(seconds)} s for each move"
        say(f"{title(first)} against {title(second)}{clock}.", "dim")
    bar = {"console": errors, "transient": True, "disable": not errors.is_terminal}
    result = contest.result(dict(track(contest.play_all(), "", settings["games"], **bar)))  # type: ignore[arg-type]
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        _show(result)


def _show(result: MatchResult) -> None:
    first, second, (low, high) = title(result.first), title(result.second), result.interval
    say(f"{first} won {result.wins}, drew {result.draws} and lost {result.losses}.")
    say(f"Its score is {result.score:.0%}, and with 95% confidence from {low:.0%} to {high:.0%}.")
    if low <= 0.5 <= high:
        say("That does not show which is the stronger.", "yellow")
    else:
        say(f"{first if low > 0.5 else second} is the stronger.", "bold green")
