"""What fits a format, and yet is seldom meant. Naming the format says that it is meant."""

import re

from problems._reading import shown
from problems.graph.formats.reading import Reading
from searchkit.text import Ambiguous, Choice

_DIRECTED = re.compile(
    r"^\W*(?:directed(?: graph\b.*)?|asym\b.*|MatrixMarket .* general)\W*$", re.I | re.M
)
_SPEAKS_OF_DIRECTION = re.compile(r"\b(?:directed|one.?way|digraph)\b", re.I)
_NAME_AND_NUMBER = re.compile(
    r"(?P<before>\D*[^\W\d_])[-_/]?[\d.]+|[\d.]+[-_/]?(?P<after>[^\W\d_]+)"
)
_MANY_PAIRS = 5


def states_direction(text: str) -> bool:
    """Whether a comment says, as those of the public collections do, that the graph is directed."""
    comments = re.findall(r"^[ \t]*[#%].*", text, re.M)
    return any(_DIRECTED.match(comment) for comment in comments)


def is_plainly_directed(reading: Reading) -> bool:
    """Whether edges differ in cost from their way back so often that it can be no slip.

    Nor can it be that two roads join the same nodes, as some would be listed the same way round.
    """
    costs = {(edge.node.text, edge.other.text): edge.cost for edge in reading.edges}
    if len(costs) < len(reading.edges) or any(edge.one_way is not None for edge in reading.edges):
        return False
    unequal = sum(costs.get((b, a), cost) != cost for (a, b), cost in costs.items()) // 2
    has_all_both_ways = all((b, a) in costs for a, b in costs)
    return unequal >= _MANY_PAIRS or (unequal > 0 and has_all_both_ways and len(costs) > 8)


def check_direction(text: str, reading: Reading, format: str) -> None:
    """Raise if there are signs that edges which would go both ways are meant to go one way."""
    plain = [edge for edge in reading.edges if edge.one_way is None]
    costs: dict[tuple[str, str], float] = {}
    for node, other, cost, _ in plain:
        step = node.text, other.text
        costs[step] = min(cost or 0, costs.get(step, cost or 0))
    choices = [
        Choice("directed", "yes", "edges that go one way"),
        Choice("format", format, "edges that go both ways"),
    ]
    for node, other, *_ in plain:
        there = costs[node.text, other.text]
        if costs.get((other.text, node.text), there) != there:
            cause = node.error(
                f"the way from {node!r} to {other!r} and the way back differ in cost"
            )
            raise Ambiguous(cause, choices)
    single = [edge for edge in plain if (edge.other.text, edge.node.text) not in costs]
    if single and len(plain) - len(single) >= max(len(plain) / 3, 4):
        node, other, *_ = single[0]
        cause = node.error(f"other edges are listed both ways, but not {node!r} to {other!r}")
        raise Ambiguous(cause, choices)
    starts = {node for node, _ in costs}
    if format == "neighbours" and (sinks := [e for e in single if e.other.text not in starts]):
        listed = set(reading.nodes)
        for node, other, *_ in (edge for edge in sinks if edge.other.text in listed):
            cause = other.error(f"{node!r} leads to {other!r}, whose own line lists no way back")
            raise Ambiguous(cause, choices)
    is_said = any(
        _SPEAKS_OF_DIRECTION.search(line) and not re.search(r"[<\[{\"]|^[^#%].*\d\W*$", line)
        for line in text.split("\n")
    )
    if is_said and single and not any(map(_SPEAKS_OF_DIRECTION.search, reading.names)):
        raise Ambiguous("the input speaks of direction, but its edges show none", choices)


def check_letter_case(reading: Reading, format: str) -> None:
    """Raise if two names differ only in letter case, unless the file declares both as nodes."""
    declared = set(reading.nodes)
    spellings: dict[str, str] = {}
    for edge in reading.edges:
        for end in edge.node, edge.other:
            first = spellings.setdefault(end.text.casefold(), end.text)
            if first != end.text and not {first, end.text} <= declared:
                cause = f"{shown(first)} and {end!r} differ only in letter case: spell them alike"
                raise Ambiguous(end.error(cause), [Choice("format", format, "two nodes")])


def check_joined_costs(reading: Reading, format: str) -> None:
    """Raise if neighbours such as `B5` or `B-5` lead nowhere, though a `B` does."""
    starts = {*reading.nodes, *(edge.node.text for edge in reading.edges)}
    suspects = []
    for node, other, cost, _ in reading.edges:
        joined = _NAME_AND_NUMBER.fullmatch(other.text)
        if not joined or cost is not None or other.text in starts:
            return
        name = joined["before"] or joined["after"]
        suspects += [(other, name)] if name in starts and name != node.text else []
    for other, name in suspects:
        cause = f"{other!r} may be {shown(name)} and a cost: put the cost after a space"
        raise Ambiguous(other.error(cause), [Choice("format", format, "a node of that name")])


def check_estimates(reading: Reading, format: str) -> None:
    """Raise if lines such as `h A 7` give a heuristic, and not the edges of a node `h`."""
    edges = [edge for edge in reading.edges if edge.node.text.lower() in ("h", "heuristic")]
    is_reached = any(edge.other.text.lower() in ("h", "heuristic") for edge in reading.edges)
    if len(edges) > 2 and not is_reached and any(edge.cost == 0 for edge in edges):
        cause = edges[0].node.error("this may be a heuristic, which is not read: take it out")
        raise Ambiguous(cause, [Choice("format", format, "a node of that name")])
