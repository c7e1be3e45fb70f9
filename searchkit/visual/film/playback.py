"""The plain data of a recording, read back as nodes, events and pictures."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from searchkit.visual.cells import Cell
from searchkit.visual.sketch import Sketch
from searchkit.visual.snapshots import Picture
from searchkit.visual.svg import Square


@dataclass(eq=False)
class Node:
    """A node of the search tree."""

    parent: "Node | None"
    picture: int
    label: str
    estimate: float | str | None
    """The f that the search went by, if any."""
    dropped: bool
    depth: int
    children: "list[Node]" = field(default_factory=list)

    def ancestry(self) -> "list[Node]":
        """The nodes from the root down to this one."""
        line = [self]
        while parent := line[-1].parent:
            line.append(parent)
        return line[::-1]


class Event(NamedTuple):
    what: str
    node: Node
    value: Any
    details: dict[str, Any]


class Moment(NamedTuple):
    """How things stand after `event`. Its `facts` and `counts` change as the playback goes on."""

    step: int
    event: Event
    facts: dict[Node, dict[str, Event]]
    """For each node of this round, the latest event of each kind."""
    counts: Counter[str]


class Playback:
    """Its last event is the "end", which stands for the outcome of the whole search."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data, self.album = data, data["album"]
        self.nodes: list[Node] = []
        for above, picture, label, _, _, _, f, backward, dropped in data["nodes"]:
            parent = self.nodes[above] if above >= 0 else None
            name = label if parent else "goal" if backward else "start"
            node = Node(parent, picture, name, f, dropped, parent.depth + 1 if parent else 0)
            self.nodes.append(node)
            if parent:
                parent.children.append(node)
        self.events = [
            Event(what, self.nodes[number], value, dict(*details))
            for what, number, value, *details in data["events"]
        ]
        last = self.nodes[data["line"][-1]] if data["line"] else self.events[-1].node
        self.events.append(Event("end", last, None, {}))
        self.skipped = {e.node: len(e.details["skipped"]) for e in self.events if e.what == "cut"}
        """How many moves each cut-off spared."""
        self.visited = {self.nodes[at] for at, *_ in data.get("samples", ())}
        """The nodes of the tree that playouts have grown."""
        for event in self.events:
            if branch := event.details.get("branch"):
                self.visited.update(event.node.ancestry()[: len(branch)])
        self.solution: list[list[Any]] = (
            data["paths"][-1]["frames"] if data["found"] and not data["game"] else []
        )
        """The step, picture and label of each state on the way. A game ends where it began."""
        self._rounds = [at for at, event in enumerate(self.events) if event.what == "round"]
        self._palette = [
            Cell(text, kind, None, *rest) for text, kind, *rest in self.album["palette"]
        ]
        self._first = self._rows(self.album["first"])
        self._first_agent = _agent_in(self._first)

    def moments(self, steps: Iterable[int]) -> Iterator[Moment]:
        """Those at `steps`, in order."""
        wanted = set(steps)
        facts: dict[Node, dict[str, Event]] = {}
        rounds: dict[Node, dict[Node, dict[str, Event]]] = {}
        counts: Counter[str] = Counter()
        for step, event in enumerate(self.events):
            counts[event.what] += 1
            if event.what == "round":
                facts = rounds[event.node] = {}
            elif event.what == "end" and "tree_note" in self.data:
                facts = rounds.get(event.node.ancestry()[0]) or self._final_samples()
            facts.setdefault(event.node, {})[event.what] = event
            if branch := event.details.get("branch"):
                for node, (visits, mean) in zip(event.node.ancestry(), branch, strict=False):
                    facts[node]["sample"] = Event("sample", node, mean, {"visits": visits})
            if step in wanted:
                yield Moment(step, event, facts, counts)

    def _final_samples(self) -> dict[Node, dict[str, Event]]:
        return {
            self.nodes[at]: {"sample": Event("sample", self.nodes[at], mean, {"visits": visits})}
            for at, visits, mean in self.data["samples"]
        }

    def roots_at(self, step: int) -> tuple[Node, ...]:
        """Those of the whole round that holds `step`. A search from both ends has several."""
        if self.data["game"]:
            return (self.events[step].node.ancestry()[0],)
        first = max((at for at in self._rounds if at <= step), default=0)
        last = min((at for at in self._rounds if at > step), default=len(self.events))
        nodes = (event.node.parent or event.node for event in self.events[first:last])
        return tuple(dict.fromkeys(node for node in nodes if not node.parent))

    def picture(self, number: int) -> Picture | Sketch | str:
        """What `Snapshots` packed."""
        packed = self.album["pictures"][number]
        if isinstance(packed, str):
            return packed
        if sketch := self.album["sketch"]:
            return Sketch(*((sketch | packed)[part] for part in Sketch._fields))
        if isinstance(packed, dict):
            return self._rows(packed["rows"])
        rows = list(self._first)
        for row, column, cell in self._changes(packed):
            if rows[row] is self._first[row]:
                rows[row] = list(rows[row])
            rows[row][column] = cell
        return rows

    def place(self, number: int) -> Square | None:
        """Where the agent stands in a picture. A graph counts as a map of one column."""
        packed, diagram = self.album["pictures"][number], self.album["diagram"]
        if isinstance(packed, str):
            is_drawn = diagram and packed in diagram["names"]
            return (diagram["names"].index(packed), 0) if is_drawn else None
        if isinstance(packed, dict):
            return _agent_in(self._rows(packed.get("rows", [])))
        changes = {(row, column): cell for row, column, cell in self._changes(packed)}
        unmoved = None if self._first_agent in changes else self._first_agent
        return next((at for at, cell in changes.items() if cell.kind == "agent"), unmoved)

    def places(self, pictures: Iterable[int]) -> list[Square]:
        return [place for place in map(self.place, pictures) if place]

    def _rows(self, numbers: list[list[int]]) -> list[list[Cell]]:
        return [[self._palette[number] for number in row] for row in numbers]

    def _changes(self, packed: list[int]) -> Iterator[tuple[int, int, Cell]]:
        for at in range(0, len(packed), 3):
            yield packed[at], packed[at + 1], self._palette[packed[at + 2]]


def _agent_in(picture: Picture) -> Square | None:
    cells = ((r, c, cell) for r, row in enumerate(picture) for c, cell in enumerate(row))
    return next(((r, c) for r, c, cell in cells if cell.kind == "agent"), None)
