"""All that the page needs to draw a position and to offer its moves."""

from itertools import islice
from typing import Any

from searchkit import Problem
from searchkit.app.position import Position
from searchkit.app.strategies import on_offer
from searchkit.families import overrides
from searchkit.mixins import Adjustable
from searchkit.planning import pick
from searchkit.support.hooks import hook
from searchkit.visual.families import presenter
from searchkit.visual.snapshots import Picture, Snapshots, picture_of
from searchkit.visual.wording import label_of, number
from searchkit.web.preparing import ready_estimate


def view(position: Position) -> dict[str, Any]:
    problem, state, shown = position.problem, position.state, presenter(position.problem)
    line, moves = list(position.backwards())[::-1], position.history
    states = [each.state for each in line]
    actions = [] if position.is_over else shown.offered_moves(state)
    fitting, options = on_offer(problem), hook(problem, Adjustable.current_options)
    usual = pick(problem, "solve", shortest=False, split=False)
    return {
        **_drawing(line, actions),
        **shown.position_facts(states, moves),
        "description": str(problem.describe()),
        "actions": [label_of(problem, action) for action in actions],
        "phrases": [shown.phrase(state, action) for action in actions],
        "history": [label_of(problem, move) for move in moves],
        "played": list(map(shown.phrase, states, moves)),
        "over": position.is_over,
        "solvable": bool(problem.is_solvable(state)),
        "h": number(ready_estimate(problem, state)),
        "brushes": list(map(str, problem.brushes())),
        "options": {name: str(text) for name, text in options().items()} if options else {},
        "saves": shown.can_save(),
        "strategies": list(fitting),
        "usual": next((name for name, fit in fitting.items() if type(fit) is type(usual)), None),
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
        "clicks": [
            [r, c, actions.index(cell.action)]
            for r, row in enumerate(picture)
            for c, cell in enumerate(row)
            if cell.action is not None and cell.action in actions
        ],
    }
    if diagram := drawing["album"]["diagram"]:  # Its nodes count as one column of cells.

        def place(of: Position) -> list[int]:
            return [diagram["names"].index(str(problem.render(of.state))), 0]

        drawing["route"] = list(map(place, line))
        drawing["clicks"] = [[*place(position.after(each)), n] for n, each in enumerate(actions)]
    return drawing


def _goal(problem: Problem, picture: Picture) -> Any:
    """The one goal of a tray, which unlike a map's is not in its picture."""
    is_tray = any(cell.kind == "tile" for row in picture for cell in row)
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
