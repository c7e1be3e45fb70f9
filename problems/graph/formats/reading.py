"""What the reader of every format gives: the edges as the file has them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from problems._reading import Span, numeral
from problems._tables import check_thousands, is_number
from problems.graph.edges import Edges, add_edge

NO_COSTS = "none"
"""The value of the option `cost` that makes every edge cost 1."""


class Edge(NamedTuple):
    node: Span
    other: Span
    cost: float | None = None
    one_way: bool | None = None
    """None where the file does not say."""


class Reading(NamedTuple):
    """A file as one format reads it.

    Attributes:
        nodes: Those that the file declares, whether or not they have an edge.
        doubt: Why the file is unlikely to be meant so. Such a reading is taken only on request.
        nodes_first: Whether the graph has its nodes in the order of `nodes`, or of `edges`.
        ends: The start, and perhaps the goal, if lines of bare names give them.
    """

    edges: list[Edge]
    note: str
    nodes: Sequence[str] = ()
    doubt: str = ""
    nodes_first: bool = False
    ends: Sequence[str] = ()

    @property
    def names(self) -> set[str]:
        return {*self.nodes, *(end.text for edge in self.edges for end in edge[:2])}

    @property
    def is_mutual(self) -> bool:
        """Whether each edge is listed once from each of its ends."""
        steps = {(edge.node.text, edge.other.text, edge.cost) for edge in self.edges}
        return len(steps) == len(self.edges) and all((b, a, cost) in steps for a, b, cost in steps)

    def with_whole_numbers(self) -> "Reading":
        """With the name `12` for `12.0`, as spreadsheets and NumPy write a node's number."""
        floats = (name for name in self.names if re.fullmatch(r"\d+\.\d+(?:e\+\d+)?", name))
        whole = {name: numeral(name) for name in floats}
        if not whole or None in whole.values():
            return self
        return self.renamed({name: str(number) for name, number in whole.items()})

    def renamed(self, names: Mapping[str, str]) -> "Reading":
        def renamed(end: Span) -> Span:
            return end._replace(text=names.get(end.text, end.text))

        edges = [Edge(renamed(e.node), renamed(e.other), e.cost, e.one_way) for e in self.edges]
        return self._replace(edges=edges, nodes=[names.get(node, node) for node in self.nodes])

    def with_lists_split(self) -> "Reading":
        """With an edge for each name in a cell such as `"B, C"`, if that lists other nodes."""
        starts = dict.fromkeys(edge.node.text for edge in self.edges)

        def parts(cell: Span) -> list[Span]:
            is_list = re.search("[,;]", cell.text) and cell.text not in starts
            return [each.stripped() for each in cell.find_all(r"[^,;\[\]]+")] if is_list else []

        lists = (parts(edge.other) for edge in self.edges if edge.cost is None)
        if not any(sum(name.text in starts for name in names) > 1 for names in lists):
            return self
        edges = [e._replace(other=to) for e in self.edges for to in parts(e.other) or [e.other]]
        return self._replace(
            edges=[edge for edge in edges if edge.other.text], nodes=[*self.nodes, *starts]
        )

    def graph(self, directed: bool, has_costs: bool = True) -> Edges:
        """Raises if a name is unfit, or if only some edges have a cost."""
        graph: Edges = {node: {} for node in self.nodes if self.nodes_first}
        is_priced = has_costs and any(edge.cost is not None for edge in self.edges)
        for node, other, cost, one_way in self.edges:
            _check_names(node, other)
            if is_priced and cost is None:
                raise node.error(
                    f"the edge from {node!r} to {other!r} has no cost, though others do: "
                    f"mend the line, or give --cost {NO_COSTS} to count the steps"
                )
            cost = cost if is_priced and cost is not None else 1
            add_edge(graph, node.text, other.text, cost)
            if not (directed if one_way is None else one_way):
                add_edge(graph, other.text, node.text, cost)
        return graph | {node: {} for node in self.nodes if node not in graph}


def cost_of(field: Span) -> float:
    if not is_number(field) or not 0 <= float(text := field.text.replace(",", ".")) < float("inf"):
        raise field.error(f"a cost must be a number, 0 or more, not {field!r}")
    check_thousands(field)
    return int(text) if text.lstrip("+").isdigit() else float(text)


def has_words(names: Iterable[str]) -> bool:
    """Whether any name has a word in it, unlike `A`, `7` or `n12`."""
    return any(re.search(r"[^\W\d_]{3}", name) for name in names)


def _check_names(*ends: Span) -> None:
    for end in ends:
        if not end.text:
            raise end.error("a node's name is missing")
        if not end.text.isprintable() and re.search(r"[\0-\x1f\x7f-\x9f]", end.text):
            raise end.error(f"a node's name {end!r} has a control character")
