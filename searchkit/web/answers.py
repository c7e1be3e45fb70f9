"""What the server says of a position: how it looks, a search from it, or the move to make."""

from typing import Any

from searchkit import Game, InputError, Strategy, record, solve
from searchkit.app import catalog
from searchkit.app.position import Position
from searchkit.app.strategies import level, on_offer
from searchkit.planning import pick
from searchkit.run.options import Keywords
from searchkit.visual.recording import estimate_of, label_of, summary
from searchkit.visual.snapshots import Snapshots, picture_of
from searchkit.visual.trace import data_of
from searchkit.web.query import Query


def view(position: Position) -> dict[str, Any]:
    """All that the page needs to draw `position` and to offer its moves."""
    problem, state = position.problem, position.state
    actions = position.legal()
    snapshots = Snapshots(problem, state)
    snapshots.add(state)
    fitting = on_offer(problem)
    usual = type(pick(problem, "solve", shortest=False, split=False))
    answer = {
        "description": str(problem.describe()),
        "album": snapshots.data(),
        "actions": [label_of(problem, action) for action in actions],
        "clicks": [
            [r, c, actions.index(cell.action)]
            for r, row in enumerate(picture_of(problem, state) or ())
            for c, cell in enumerate(row)
            if cell.action is not None and cell.action in actions
        ],
        "history": [label_of(problem, action) for action in position.history],
        "over": position.is_over,
        "solvable": bool(problem.is_solvable(state)),
        "h": estimate_of(problem, state),
        "brushes": list(map(str, problem.brushes())),
        "strategies": list(fitting),
        "usual": next((name for name, fit in fitting.items() if type(fit) is usual), None),
    }
    return answer | _game_view(problem, position) if isinstance(problem, Game) else answer


def search(position: Position, query: Query, limits: Keywords) -> dict[str, Any]:
    """The recording of a search from `position`."""
    strategy = _strategy(position, query)
    options = _options(position, query, limits)
    return data_of(record(position.problem, strategy, all=query.all, **options))


def advice(position: Position, query: Query, limits: Keywords) -> dict[str, Any]:
    """The move to make at `position`, as its place among the actions, if a search finds one."""
    strategy = _strategy(position, query)
    result = solve(position.problem, strategy, **_options(position, query, limits))
    path = result.solution or (result.closest if result.reason else None)
    move = position.legal().index(path.actions[0]) if path and path.actions else None
    return summary(position.problem, result) | {"move": move}


def _game_view(game: Game, position: Position) -> dict[str, Any]:
    state, over = position.state, position.is_over
    score = game.score(state) if over else 0
    return {
        "players": list(map(str, game.players())),
        "player": None if over else int(game.player(state)),
        "winner": None if score == 0 else int(score < 0),
        "levels": list(game.levels()),
    }


def _strategy(position: Position, query: Query) -> Strategy | None:
    if query.level:
        return level(position.problem, query.level)[1]
    if not query.strategy:
        return None
    return catalog.make_strategy(catalog.registered_strategy(query.strategy), query.settings)


def _options(position: Position, query: Query, limits: Keywords) -> Keywords:
    most = limits["time_limit"]
    assert most is not None
    if (query.seconds or most) > most:
        raise InputError(f"the time limit may be {most:g} seconds at most")
    return {**limits, "start": position.state, "time_limit": query.seconds or most}
