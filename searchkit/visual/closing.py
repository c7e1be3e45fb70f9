"""The tree in the last frame of a game search, if the steps of its recording end too soon.

It is the tree that holds the recording's `line`, and `tree_note` says what tree that is.
"""

import math
from typing import Any

from searchkit.results import GameResult
from searchkit.visual.families import Presenter
from searchkit.visual.wording import number


def closing(
    data: dict[str, Any], shown: Presenter, start: Any, result: GameResult, cut: bool
) -> dict[str, Any]:
    """What to change in the recording `data` of a search from `start`."""
    if cut and result.root_moves:
        return _all_playouts(data, shown, start, result)
    return _last_whole_round(data, shown, start, result)


def _last_whole_round(
    data: dict[str, Any], shown: Presenter, start: Any, result: GameResult
) -> dict[str, Any]:
    """In a round that was broken off, most moves have no value yet."""
    rounds = [(root, depth) for what, root, depth, *_ in data["events"] if what == "round"]
    judged = {node for what, node, *_ in data["events"] if what in ("value", "cut")}
    whole = [(root, depth) for root, depth in rounds if root in judged]
    if not whole or whole[-1] == rounds[-1]:
        return {}
    root, depth = whole[-1]
    best = shown.phrase(start, result.line[0]) if result.line and depth == result.depth else None
    moves = [at for at, (up, _, name, *_) in enumerate(data["nodes"]) if (up, name) == (root, best)]
    note = "the last whole round" if depth is None else f"depth {depth}, the last whole round"
    return {"line": [root, *moves[-1:]], "tree_note": note}


def _all_playouts(
    data: dict[str, Any], shown: Presenter, start: Any, result: GameResult
) -> dict[str, Any]:
    """A new root and its moves, with `samples`: each node's visits and mean in the whole search."""
    nodes, player = [*data["nodes"], data["nodes"][0]], max(0, shown.player(start) or 0)
    root, picture = len(nodes) - 1, nodes[0][1]
    line, samples = [root], []
    for move, visits, value in result.root_moves:
        if result.line and move == result.line[0]:
            line.append(len(nodes))
        mean = value[player] if isinstance(value, tuple | list) else value
        samples.append((len(nodes), visits, math.nan if mean is None else mean))
        nodes.append([root, picture, shown.phrase(start, move), 1, None, None, None, False, False])
    visited = [(node, visits, mean) for node, visits, mean in samples if visits]
    playouts = sum(visits for _, visits, _ in visited)
    overall = sum(visits * mean for _, visits, mean in visited) / max(playouts, 1)
    return {
        "nodes": nodes,
        "line": line,
        "samples": [[at, n, number(mean)] for at, n, mean in [(root, playouts, overall), *visited]],
        "tree_note": f"all {playouts:,} playouts",
    }
