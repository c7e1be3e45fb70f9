"""The whole tree of a round: its top levels with labels while they fit, and the rest as dots."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from searchkit.visual.film.playback import Event, Moment, Node
from searchkit.visual.svg import ACCENT, EXPLORED, FRONTIER, MARK, SOFT, Panel, clipped, label

SKIPPED, GOAL = "#f6c0c2", "#9fd8bf"
_PILL_HEIGHT, _NARROWEST_PILL, _WIDEST_PILL = 32, 30, 76
_LEVEL, _LEAST_LEVEL = 64, 46
_LETTER = 0.56
"""The width of a letter, over its size."""
_FACES = {"goal": GOAL, "prune": SKIPPED, "expand": EXPLORED, "generate": FRONTIER}
_DOTS = {"generate": "#e5a51f", "expand": "#5f8fe8", "prune": MARK, "goal": "#15966b"}


class Tree:
    """Places the nodes below `roots` once, so that none moves while the tree grows.

    A game has a count of the moves that each cut-off `skipped`, and there every move has an equal
    share of its parent's width. Otherwise every leaf has an equal share of the whole. If playouts
    have `visited` any nodes, only those are drawn.
    """

    def __init__(
        self,
        roots: Sequence[Node],
        skipped: dict[Node, int] | None,
        visited: set[Node],
        size: tuple[int, int],
    ) -> None:
        self._width, self._height = size
        self._children: dict[Node, list[Node]] = {}
        self._nodes = list(roots)
        for node in self._nodes:
            self._children[node] = [one for one in node.children if one in visited or not visited]
            self._nodes += self._children[node]
        weights = dict.fromkeys(self._nodes, 1)
        for node in reversed(self._nodes) if skipped is None else ():
            weights[node] = sum(weights[child] for child in self._children[node]) or 1
        share = self._width / len(roots)
        self._spans = {root: (at * share, (at + 1) * share) for at, root in enumerate(roots)}
        self._skipped: dict[Node, tuple[float, float]] = {}
        """Where the moves would have stood that a node's cut-off skipped."""
        for node in self._nodes:
            self._share_out(node, weights, (skipped or {}).get(node, 0))
        self._deepest = max(node.depth + (node in self._skipped) for node in self._nodes)
        cramped = (node.depth for node in self._nodes if self._room(node) < _NARROWEST_PILL)
        self._labelled = min(next(cramped, self._deepest + 1), self._height // _LEAST_LEVEL)
        """How many levels have labels."""

    def _share_out(self, node: Node, weights: dict[Node, int], skipped: int) -> None:
        left, right = self._spans[node]
        total = skipped + sum(weights[child] for child in self._children[node])
        for child in self._children[node]:
            self._spans[child] = left, (left := left + self._room(node) * weights[child] / total)
        if skipped:
            self._skipped[node] = left, right

    def _room(self, node: Node) -> float:
        left, right = self._spans[node]
        return right - left

    def _x(self, node: Node) -> float:
        return round(sum(self._spans[node]) / 2, 1)

    def _y(self, depth: int) -> float:
        top, floor = _PILL_HEIGHT / 2 + 2, self._height - _PILL_HEIGHT
        last = self._labelled - 1
        level = min(_LEVEL, (floor - top) / max(1, min(self._deepest, last + 1)))
        if depth <= last:
            return round(top + depth * level, 1)
        below = max(0, top + last * level + _PILL_HEIGHT / 2)
        return round(
            below + (self._height - 6 - below) * (depth - last) / (self._deepest - last), 1
        )

    def draw(self, moment: Moment) -> Panel:
        facts, line = moment.facts, set(moment.event.node.ancestry())
        paths: dict[str, list[str]] = defaultdict(list)
        pills: list[str] = []
        for node in (node for node in self._nodes if node in facts):
            x, y = self._x(node), self._y(node.depth)
            if "cut" in facts[node]:
                (left, right), level = self._skipped[node], self._y(node.depth + 1)
                corners = f"{left:.1f} {level}V{self._y(self._deepest) + 4}H{right:.1f}V{level}"
                paths["skipped"].append(f"M{x} {y}L{corners}z")
            if parent := node.parent:
                edge = f"M{self._x(parent)} {self._y(parent.depth)}L{x} {y}"
                paths["line" if node in line else "edge"].append(edge)
            if node.depth < self._labelled:
                pills += self._pill(node, facts, node in line)
            else:
                paths[_standing(facts[node])].append(f"M{x} {y}h.01")
        dot = min(5, max(1.5, 2 * self._width / len(self._nodes)))
        styles = {
            "skipped": f'fill="{SKIPPED}"',
            "edge": f'stroke="{SOFT}" stroke-opacity=".45" stroke-width=".7"',
            "line": f'stroke="{ACCENT}" stroke-width="2.5"',
            **{what: f'stroke="{ink}" stroke-width="{dot:g}"' for what, ink in _DOTS.items()},
        }
        layers = "".join(
            f'<path class="{kind}" d="{"".join(paths[kind])}" {style} stroke-linecap="round"/>'
            for kind, style in styles.items()
            if kind in paths
        )
        return Panel(layers + "".join(pills), self._width, self._height)

    def _pill(
        self, node: Node, facts: dict[Node, dict[str, Event]], is_on_line: bool
    ) -> Iterator[str]:
        x, y, known = self._x(node), self._y(node.depth), facts[node]
        width = min(self._room(node) - 3, _WIDEST_PILL)
        face = _FACES[_standing(known)]
        edge = MARK if "cut" in known else ACCENT if is_on_line else SOFT if node.dropped else face
        yield (
            f'<rect x="{x - width / 2:g}" y="{y - _PILL_HEIGHT / 2:g}" width="{width:g}" '
            f'height="{_PILL_HEIGHT}" rx="8" fill="{"#fff" if node.dropped else face}" '
            f'stroke="{edge}" stroke-width="1.5"/>'
        )
        value = "" if node.estimate is None else f"f {_told_apart(node.estimate, ())}"
        if judged := _judgement(known):
            rivals = (_judgement(facts.get(each, {})) for each in (node.parent or node).children)
            value = judged.details.get("relation", "").replace("=", "")
            value += _told_apart(judged.value, [rival.value for rival in rivals if rival])
        most = int(width / _LETTER / 8)
        name = clipped(
            node.label if len(node.label) <= most else node.label.split(" ", 1)[-1], most
        )
        for text, down in ((name, -3), (value, 11)) if value else ((name, 4),):
            size = min(11, width / _LETTER / (len(text) + 1))
            yield label(x, y + down, text, "middle", size=size)
        if sample := known.get("sample"):
            yield label(x + 4, y + 27, f"×{sample.details['visits']:,}", size=10)


def _standing(known: dict[str, Event]) -> str:
    usual = "expand" if "sample" in known else "generate"
    return next((what for what in _FACES if what in known), usual)


def _judgement(known: dict[str, Event]) -> Event | None:
    return known.get("value") or known.get("cut") or known.get("sample")


def _told_apart(value: Any, rivals: Sequence[Any]) -> str:
    """`value`, with as few digits as show that it differs from its `rivals`."""
    if isinstance(value, str):
        return value

    def kinds(digits: int) -> int:
        return len({f"{each:.{digits}g}" for each in rivals if not isinstance(each, str)})

    whole = len(f"{abs(value):.0f}")
    digits = next(digits for digits in range(3, 13) if kinds(digits) == kinds(12))
    return f"{value + 0:.{max(digits, whole) if whole < 10 else digits}g}"
