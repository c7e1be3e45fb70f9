"""All that the page needs to draw a position and to offer its moves."""

from itertools import islice
from typing import Any

from searchkit import ConstraintProblem, Game, LocalProblem, Problem
from searchkit.app.position import Position
from searchkit.app.records import has_record
from searchkit.app.strategies import levels_of, on_offer
from searchkit.families import overrides
from searchkit.families.rewards import RewardProblem
from searchkit.mixins import Adjustable
from searchkit.planning import pick
from searchkit.strategies.local.solver import LocalSolver
from searchkit.support.hooks import hook
from searchkit.visual.players import AnyGame, players_of
from searchkit.visual.snapshots import Picture, Snapshots, picture_of
from searchkit.visual.wording import label_of, number, phrase_of
from searchkit.web.preparing import ready_estimate

_MOST_NEIGHBOURS = 200


def view(position: Position) -> dict[str, Any]:
    problem, state = position.problem, position.state
    line, actions = list(position.backwards())[::-1], _offered(position)
    steps = [(each.before.state, each.move) for each in line if each.before]
    fitting, options = on_offer(problem), hook(problem, Adjustable.current_options)
    usual = pick(problem, "solve", shortest=False, split=False)
    answer = {
        **_drawing(line, actions),
        "description": str(problem.describe()),
        "actions": [label_of(problem, action) for action in actions],
        "phrases": [phrase_of(problem, state, action) for action in actions],
        "history": [label_of(problem, move) for _, move in steps],
        "played": [phrase_of(problem, *step) for step in steps],
        "cost": number(sum(problem.cost(*step) for step in steps)),
        "reward": _reward(problem, steps),
        "value": number(problem.value(state)) if isinstance(problem, LocalProblem) else None,
        "assigns": isinstance(problem, ConstraintProblem),
        "over": position.is_over,
        "solvable": bool(problem.is_solvable(state)),
        "h": number(ready_estimate(problem, state)),
        "brushes": list(map(str, problem.brushes())),
        "options": {name: str(text) for name, text in options().items()} if options else {},
        "saves": has_record(problem),
        "strategies": list(fitting),
        "usual": next((name for name, fit in fitting.items() if type(fit) is type(usual)), None),
        "steps": usual.steps if isinstance(usual, LocalSolver) else None,
    }
    return answer | _game_view(problem, line) if isinstance(problem, AnyGame) else answer


def _offered(position: Position) -> list[Any]:
    """The legal moves. A local problem may have millions, and then none is made by hand."""
    if position.is_over or not isinstance(position.problem, LocalProblem):
        return position.legal()
    moves = list(islice(position.problem.actions(position.state), _MOST_NEIGHBOURS + 1))
    return moves if len(moves) <= _MOST_NEIGHBOURS else []


def _reward(problem: Problem, steps: list[tuple[Any, Any]]) -> float | str | None:
    if not isinstance(problem, RewardProblem):
        return None
    return number(sum(problem.reward(*step) for step in steps))


def _drawing(line: list[Position], actions: list[Any]) -> dict[str, Any]:
    """The picture of the last position, and the cells that make moves as (row, column, move)."""
    position = line[-1]
    problem, picture = position.problem, picture_of(position.problem, position.state) or ()
    snapshots = Snapshots(problem, position.state)
    snapshots.add(position.state)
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


def _game_view(game: AnyGame, line: list[Position]) -> dict[str, Any]:
    score, scores = 0.0, None
    if line[-1].is_over:
        if isinstance(game, Game):
            score = game.score(line[-1].state)
        else:
            scores = list(map(number, game.scores(line[-1].state)))
    turns = [None if each.is_over else int(game.player(each.state)) for each in line]
    return {
        "players": players_of(game, line[0].state),
        "player": turns[-1],
        "turns": turns,
        "winner": None if score == 0 else int(score < 0),
        "scores": scores,
        "levels": list(levels_of(game)),
    }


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
