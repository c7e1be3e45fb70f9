"""The frames of a recording: a heading, the state, the tree or the plot, and a caption."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from searchkit.visual.film.playback import Event, Moment, Node, Playback
from searchkit.visual.film.plot import PRESENT, plot
from searchkit.visual.film.scene import Scene
from searchkit.visual.film.tree import GOAL, SKIPPED, Tree
from searchkit.visual.recording import evenly_spaced
from searchkit.visual.svg import ACCENT, EXPLORED, FRONTIER, SOFT, Panel, as_svg, clipped, label
from searchkit.visual.wording import written

_WIDTH, _HEIGHT, _MARGIN = 760, 480, 16
_BODY_TOP, _BODY_HEIGHT = 48, 368
_INNER, _SCENE_WIDTH = _WIDTH - 2 * _MARGIN, 280
_ASIDE = _INNER - _SCENE_WIDTH - _MARGIN, _BODY_HEIGHT
_MOST_ZOOM = 1.5
_MOST_FRAMES, _FEWEST_FRAMES = 100, 8
_MOST_CELLS = 4_000_000
"""How many cells an animation may draw in all. A larger picture gets fewer frames."""
_SECONDS, _TIME_TO_READ, _LONGEST_FRAME, _LAST_FRAME = 8, 0.25, 0.6, 3
_NARRATION = {
    "expand": "Expand: {}",
    "generate": "Try: {}",
    "prune": "Rule out: {}",
    "retreat": "Back up to: {}",
    "goal": "A goal",
    "value": "The value of {} is known",
    "cut": "Cut-off after {}",
    "playout": "The playout ends",
}


class Frame(NamedTuple):
    svg: str
    seconds: float


class Film:
    """Draws the recording `data`. A map or a graph has the frame to itself."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data, self._playback = data, Playback(data)
        self._is_local = "local" in data
        start = self._playback.nodes[0].picture
        is_walked = not (self._is_local or data["game"])
        self._is_map = is_walked and self._playback.place(start) is not None
        self._scene = Scene(self._playback, _INNER if self._is_map else _SCENE_WIDTH)
        self._trees: dict[tuple[Node, ...], Tree] = {}
        (self._end,) = self._playback.moments([len(self._playback.events) - 1])

    def last_frame(self) -> str:
        return self._at(self._end, self._verdict())

    def frames(self) -> Iterator[Frame]:
        """The search at even steps; then the solution's states, unless a map shows them at once."""
        playback = self._playback
        cells = sum(map(len, playback.album["first"])) or 1
        most = max(_FEWEST_FRAMES, min(_MOST_FRAMES, _MOST_CELLS // cells))
        steps = evenly_spaced(len(playback.events), most)[:-1]
        seconds = min(_LONGEST_FRAME, _SECONDS / len(steps))
        for moment in playback.moments(steps):
            caption = _narration(moment.event, self._data["game"], seconds >= _TIME_TO_READ)
            yield Frame(self._at(moment, caption), seconds)
        if playback.solution and not self._is_map:
            places = evenly_spaced(len(playback.solution), most // 2)[:-1]
            for step, picture, move, *_ in (playback.solution[place] for place in places):
                caption = f"The solution, step {step:,}: {move}" if step else "The solution: start"
                drawn = self._compose(self._end, self._scene.draw(picture), caption)
                yield Frame(drawn, min(_LONGEST_FRAME, _SECONDS / len(places)))
        yield Frame(self.last_frame(), _LAST_FRAME)

    def _at(self, moment: Moment, caption: str) -> str:
        playback, (what, node, _, _) = self._playback, moment.event
        if what == "end" and not self._is_local:
            line = [picture for _, picture, *_ in playback.solution] or [playback.nodes[0].picture]
        else:
            line = [each.picture for each in node.ancestry()]
        if not self._is_map:
            return self._compose(moment, self._scene.draw(line[-1]), caption)
        route = line[:-1] if what in ("generate", "prune") else line
        scene = self._scene.draw(route[-1], playback.places(route), self._tints(moment))
        return self._compose(moment, scene, caption)

    def _tints(self, moment: Moment) -> dict[tuple[int, int], str]:
        facts, places = moment.facts.items(), self._playback.places
        met = (node.picture for node, known in facts if not (node.dropped or "prune" in known))
        explored = (node.picture for node, known in facts if known.keys() & {"expand", "goal"})
        return dict.fromkeys(places(met), FRONTIER) | dict.fromkeys(places(explored), EXPLORED)

    def _aside(self, moment: Moment) -> Panel:
        if self._is_local:
            return plot(self._playback.events[:-1], moment.step + 1, *_ASIDE)
        if (roots := self._playback.roots_at(moment.step)) not in self._trees:
            skipped = self._playback.skipped if self._data["game"] else None
            self._trees[roots] = Tree(roots, skipped, self._playback.visited, _ASIDE)
        return self._trees[roots].draw(moment)

    def _compose(self, moment: Moment, scene: Panel, caption: str) -> str:
        data, floor = self._data, _BODY_TOP + _BODY_HEIGHT
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", data["title"])
        parts = [
            label(_MARGIN, 30, clipped(f"{name} · {data['result']['title']}", 70), size=18),
            _fitted(scene, _MARGIN, _INNER if self._is_map else _SCENE_WIDTH),
            label(_MARGIN, floor + 28, clipped(caption, 90), size=15),
            label(_MARGIN, floor + 50, self._counts(moment), fill=SOFT),
            *self._legend(floor + 50),
        ]
        if not self._is_map:
            parts.append(_fitted(self._aside(moment), _WIDTH - _MARGIN - _ASIDE[0], _ASIDE[0]))
        return as_svg(Panel("".join(parts), _WIDTH, _HEIGHT))

    def _verdict(self) -> str:
        data, result = self._data, self._data["result"]
        if data["all"] and (found := data["found"]):
            stopped = ", and it stopped early" * (result["status"] == "stopped")
            return f"{found:,} solution{'s' * (found != 1)}{stopped}"
        move = f". Best move: {result['line'][0]}" if result.get("line") else ""
        return f"{result['headline']}{move}"

    def _counts(self, moment: Moment) -> str:
        result, is_end = self._data["result"], moment.event.what == "end"
        if self._is_local:
            return f"{result['expanded'] if is_end else moment.event.details['steps']:,} steps"
        expanded = result["expanded"] if is_end else moment.counts["expand"]
        generated = result["generated"] if is_end else moment.counts["generate"]
        cut = f" · drawn to step {moment.step:,}" * (is_end and self._data["cut"])
        if is_end and "tree_note" in self._data:
            cut = f" · tree of {self._data['tree_note']}"
        return f"{expanded:,} expanded · {generated:,} generated{cut}"

    def _legend(self, y: int) -> Iterator[str]:
        """What the colours mean, set to the right."""
        key = {EXPLORED: "expanded", FRONTIER: "frontier" if self._is_map else "generated"}
        if self._is_local:
            key = {PRESENT: "present value", ACCENT: "best so far"}
        elif not self._is_map:
            kinds = (
                ("goal", GOAL, "goal"),
                ("prune", SKIPPED, "pruned"),
                ("cut", SKIPPED, "skipped"),
            )
            key |= {colour: text for what, colour, text in kinds if self._end.counts[what]}
        x: float = _WIDTH - _MARGIN + 12
        for colour, text in reversed(key.items()):
            x -= 6.2 * len(text) + 28
            yield f'<rect x="{x:g}" y="{y - 10}" width="11" height="11" rx="3" fill="{colour}"/>'
            yield label(x + 16, y, text, fill=SOFT)


def _narration(event: Event, is_game: bool, is_slow: bool) -> str:
    """What happens. Single steps are not told if they pass too quickly to be read."""
    if event.what == "sight":
        return f"Value {written(event.value)}, best so far {written(event.details['best'])}"
    if not is_slow:
        return "Searching…"
    if event.what == "round":
        limit = "to depth" if is_game else "within the bound"
        return "Start" if event.value is None else f"Search {limit} {written(event.value)}"
    return _NARRATION[event.what].format(event.node.label)


def _fitted(panel: Panel, left: int, width: int) -> str:
    """`panel` in the middle of a part of the body, as large as will fit."""
    scale = min(width / panel.width, _BODY_HEIGHT / panel.height, _MOST_ZOOM)
    x = round(left + (width - scale * panel.width) / 2)
    y = round(_BODY_TOP + (_BODY_HEIGHT - scale * panel.height) / 2)
    return f'<g transform="translate({x} {y}) scale({scale:g})">{panel.markup}</g>'
