"""A DIMACS file, `p edge 3 2` and then lines such as `e 1 2`; or what the graph puzzle reads."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from warnings import warn

from problems._reading import Span, filled_lines, is_prose, numeral, tidy
from problems.graph.formats import Format, read_graph

MAX_NODES = 5_000
"""Each state on the way to a colouring has an entry for every node."""

_HEADER = re.compile(r"^[ \t]*p[ \t]+(?:edges?|col|sp)[ \t]+\d+[ \t]+\d", re.I | re.M)
_EDGE = re.compile(r"^[ \t]*e[ \t]+\d+[ \t]+\d+[ \t]*$", re.M)


def read_neighbours(
    text: str, format: Format | None
) -> tuple[Mapping[Any, Iterable[Any]], list[str]]:
    """Each node's neighbours, and notes on how they were read."""
    text = tidy(text)
    if _HEADER.search(text) or (format is None and len(_EDGE.findall(text)) > 1):
        return _dimacs(filled_lines(text)), ["DIMACS"]
    loners = _loners(text)
    for loner in loners:  # They are no remarks. Spaces keep the other lines in their places.
        text = text[: loner.offset] + " " * len(loner.text) + text[loner.offset + len(loner.text) :]
    (edges, note, _, doubt), _ = read_graph(text, False, format)
    for loner in loners:
        edges.setdefault(loner.part(0, loner.text.index(":")).stripped().text, {})
    if doubt and "cost" not in doubt and "one way" not in doubt:
        warn(doubt)
    return edges, [part for part in note.split("; ") if "line" in part or "matrix" in part]


def _loners(text: str) -> list[Span]:
    """Among lines such as `A: B C`, those with no neighbours. A long first one is a title."""
    lines = [line for line in filled_lines(text) if not line.text.lstrip().startswith(("#", "//"))]
    loners = [line for line in lines if re.fullmatch(r"[^:]*\w[^:]*:[\s,;]*", line.text)]
    if "{" in text or len(loners) == len(lines) or not all(":" in line.text for line in lines[1:]):
        return []
    if loners[:1] == lines[:1] and is_prose(lines[0]):
        warn(f"line {lines[0].line} is taken for a title: if it is a node, move it down")
        return loners[1:]
    return loners


def _dimacs(lines: list[Span]) -> dict[int, list[int]]:
    """The nodes count from 1. An edge may be listed both ways, and counted once or twice."""
    graph: dict[int, list[int]] = {}
    stated = listed = 0
    for line in lines:
        first, *rest = line.find_all(r"\S+")
        kind = first.text.lower()
        if kind == "p" and not graph and len(rest) == 3:
            size = _within(rest[1], 1, MAX_NODES, "the number of nodes")
            stated = _within(rest[2], 0, MAX_NODES**2, "the number of edges")
            graph = {node: [] for node in range(1, size + 1)}
        elif kind in ("e", "a") and len(rest) in (2, 3):
            if not graph:
                raise line.error("a line such as p edge 23 71 must first count the nodes and edges")
            node, other = (_within(end, 1, len(graph), "a node") for end in rest[:2])
            if node == other:
                raise line.error(f"the node {node} is joined to itself, so no colour fits it")
            graph[node].append(other)
            listed += 1
        elif kind != "n" and kind[0] not in "c#%":  # A node's weight, or a comment.
            raise first.error(f"expected an edge, such as e 1 2, not {line!r}")
    if stated not in (listed, 2 * listed, listed / 2):
        warn(f"the file states {stated} edges, and has {listed}")
    return graph


def _within(field: Span, least: int, most: int, what: str) -> int:
    if (number := numeral(field.text)) is None or not least <= number <= most:
        raise field.error(f"{what} must be a number from {least} to {most:,}, not {field!r}")
    return number
