"""DIMACS: a line such as `p sp 4 2`, and then `a 1 2 4` for one way or `e 1 2` for both.

The `p` line declares the nodes 1 to n. Some files list each edge twice, and count it once or twice.
"""

import re

from problems._reading import Span, filled_lines, numeral
from problems.graph.formats.reading import Edge, Reading, cost_of

_PROBLEM = re.compile(r"^[ \t\"]*p[ \t,;]+[a-z]+[ \t,;]+\d+[ \t,;]+\d+[ \t,;\"]*$", re.I | re.M)
_EDGE = re.compile(r"^[ \t]*e[ \t]+\d+[ \t]+\d+[ \t]*$", re.M)
_KINDS = "sp", "edge", "edges", "col"
_SPARE_NODES = 1_000_000
"""How many more nodes a file may declare than it has characters."""


def is_dimacs(text: str) -> bool:
    if header := _PROBLEM.search(text):  # Unless it is an edge of a node named p.
        has_edges = re.search(r"^[ \t\"]*[ae][ \t,;]+\d+[ \t,;]+\d", text, re.I | re.M)
        return bool(has_edges) or _words(Span(header[0]))[1].text.lower() in _KINDS
    return len(_EDGE.findall(text)) > 1 and not re.search(r"^[ \t]*[^\s\dce#]", text, re.M)


def read_dimacs(text: str) -> Reading:
    edges: list[Edge] = []
    size = stated = 0
    most = 0 if re.search(r"^[^\w\n]*p\b", text, re.I | re.M) else len(text) + _SPARE_NODES
    for line in filled_lines(text):
        first, *rest = _words(line) or [line]
        kind = first.text.lower()
        if kind == "p" and not size and len(rest) == 3:
            if rest[0].text.lower() not in _KINDS:
                raise rest[0].error(f"expected a DIMACS graph, p sp or p edge, not {rest[0]!r}")
            size = _within(rest[1], 1, len(text) + _SPARE_NODES, "the number of nodes")
            stated = _within(rest[2], 0, 10**9, "the number of edges")
        elif kind in ("e", "a") and len(rest) in (2, 3):
            if not (size or most):
                raise line.error("a line such as p edge 23 71 must first count the nodes and edges")
            ends = [
                end._replace(text=str(_within(end, 1, size or most, "a node"))) for end in rest[:2]
            ]
            cost = cost_of(rest[2]) if rest[2:] else None
            edges.append(Edge(ends[0], ends[1], cost, kind == "a" or None))
        elif kind != "n" and kind[0] not in "c#%":  # A node's weight, or a comment.
            raise first.error(f"expected an edge in DIMACS, such as e 1 2 or a 1 2 4, not {line!r}")
    steps = {(edge.node.text, edge.other.text) for edge in edges}
    pairs = {frozenset(step) for step in steps}
    is_halved = stated == 2 * len(edges) and not any(edge.one_way for edge in edges)
    is_whole = stated in (len(edges), len(steps), len(pairs)) or is_halved
    doubt = "" if is_whole or not size else f"the file states {stated} edges, and has {len(edges)}"
    return Reading(edges, "DIMACS", [*map(str, range(1, size + 1))], doubt)


def _words(line: Span) -> list[Span]:
    return line.find_all(r'[^\s,;"]+')


def _within(field: Span, least: int, most: int, what: str) -> int:
    if (number := numeral(field.text)) is None or not least <= number <= most:
        raise field.error(f"{what} must be a number from {least} to {most:,}, not {field!r}")
    return number
