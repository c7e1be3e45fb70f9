"""All that the page needs to draw a position and to offer its moves."""

from collections.abc import Callable
from itertools import islice
from operator import attrgetter
from random import Random
from typing import Any

from searchkit import Problem
from searchkit.app.fields import fields
from searchkit.app.position import Position
from searchkit.app.strategies import on_offer
from searchkit.families import overrides
from searchkit.families.family import objective_of
from searchkit.families.losses import has_prices
from searchkit.mixins import Adjustable, Playable
from searchkit.planning import pick
from searchkit.support.hooks import hook
from searchkit.visual.families import presenter
from searchkit.visual.sketch import paint
from searchkit.visual.snapshots import Picture, Snapshots, compacted, picture_of
from searchkit.visual.wording import label_of, number, title_with_settings
from searchkit.web.instances import Instance
from searchkit.web.keeping import carried_over
from searchkit.web.moves import entries_of
from searchkit.web.preparing import ready_estimate
from searchkit.web.query import Query, Source


def look(query: Query, make: Callable[[Source], Instance]) -> dict[str, Any]:
    """The view of the position that `query` leads to, once chance has made its moves there."""
    query, kept = carried_over(query, make) if query.kept else (query, None)
    instance = make(query.source)
    position, refusal = instance.play(query)
    rolls = list(position.rolls(Random()))
    return view(rolls[-1][1] if rolls else position) | {
        "rolled": [place for place, _ in rolls],
        "record": instance.record,
        "warnings": instance.warnings_for(query),
        "refusal": refusal,
        "kept": kept,
    }


def view(position: Position) -> dict[str, Any]:
    problem, state, shown = position.problem, position.state, presenter(position.problem)
    line = list(position.backwards())[::-1]
    actions = [] if position.is_over else shown.offered_moves(state)
    options = hook(problem, Adjustable.current_options)
    return {
        **_drawing(line, actions),
        **_history(line),
        **_strategies(problem),
        **shown.position_facts(state),
        "description": str(problem.describe()),
        "actions": [label_of(problem, action) for action in actions],
        "phrases": [shown.phrase(state, action) for action in actions],
        "entries": entries_of(position),
        "joins": bool(hook(problem, Playable.join)),
        "explains": bool(hook(problem, Playable.why_no_move)),
        "over": position.is_over,
        "solvable": bool(problem.is_solvable(state)),
        "h": number(ready_estimate(problem, state)),
        "brushes": list(map(str, problem.brushes())),
        "options": {name: str(text) for name, text in options().items()} if options else {},
        "saves": shown.can_save(),
    }


def _history(line: list[Position]) -> dict[str, Any]:
    problem, steps = line[0].problem, [each.step for each in line[1:]]
    price, points = sum(step.price for step in steps), sum(step.points for step in steps)
    return {
        "history": [step.label for step in steps],
        "played": [step.phrase for step in steps],
        "turns": [step.player for step in steps],
        objective_of(problem).name: number(price) if has_prices(problem) else None,
        "score": number(points) if hook(problem, Playable.points_scored) else None,
    }


def _strategies(problem: Problem) -> dict[str, Any]:
    """Those that fit, and the library's default with the settings that it was given."""
    fitting, usual = on_offer(problem), pick(problem, "solve", shortest=False, split=False)
    settings = {
        name: field.write(value)
        for name, field in fields(type(usual)).items()
        if (value := getattr(usual, name, field.default)) != field.default
    }
    return {
        "strategies": list(fitting),
        "usual": next((name for name, fit in fitting.items() if type(fit) is type(usual)), None),
        "usualTitle": title_with_settings(usual),
        "usualSettings": settings,
    }


def _drawing(line: list[Position], actions: list[Any]) -> dict[str, Any]:
    """The picture of the last position, and the cells that make moves as (row, column, move)."""
    position = line[-1]
    problem = position.problem
    snapshots = Snapshots(problem, position.state)
    snapshots.add(position.state)
    picture = () if snapshots.is_sketched else picture_of(problem, position.state) or ()
    goal = _goal(problem, picture)
    drawing: dict[str, Any] = {
        "goal": None if goal is None else snapshots.add(goal),
        "album": snapshots.data(),
        "last": _last_move(position, picture),
        "route": [],
        "text": presenter(problem).text(position.state) if snapshots.is_sketched else None,
        "paints": _paints(position) if snapshots.is_sketched else {},
        "clicks": [
            [r, c, actions.index(cell.action)]
            for r, row in enumerate(picture)
            if list(map(attrgetter("action"), row)).count(None) < len(row)
            for c, cell in enumerate(row)
            if cell.action is not None and cell.action in actions
        ],
    }
    if diagram := drawing["album"]["diagram"]:  # Its nodes count as one column of cells.

        def place(of: Position) -> list[int]:
            return [diagram["names"].index(str(problem.render(of.state))), 0]

        drawing["route"] = list(map(place, line))
        drawing["clicks"] = [[*place(position.after(each)), n] for n, each in enumerate(actions)]
    return compacted(drawing)


def _paints(position: Position) -> dict[str, str]:
    """On a sketch, an entry that is a number stands for the colour of that number."""
    return {entry: paint(int(entry)) for entry in entries_of(position) if entry.isdecimal()}


def _goal(problem: Problem, picture: Picture) -> Any:
    """The one goal of a tray, which unlike a map's is not in its picture."""
    is_tray = any("tile" in map(attrgetter("kind"), row) for row in picture)
    goals = (
        list(islice(problem.goal_states(), 2))
        if is_tray and overrides(problem, "goal_states")
        else []
    )
    return goals[0] if len(goals) == 1 else None


def _last_move(position: Position, picture: Picture) -> tuple[int, int] | None:
    """The cell that the last move filled, if it changed no other."""
    before = picture_of(position.problem, position.before.state) if position.before else None
    changed = [
        (r, c)
        for r, (old, new) in enumerate(zip(before or (), picture, strict=False))
        for c, (was, now) in enumerate(zip(old, new, strict=False) if old != new else ())
        if (was.text, was.kind) != (now.text, now.kind)
    ]
    return changed[0] if len(changed) == 1 else None
