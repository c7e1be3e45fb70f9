"""A graph to colour: DIMACS, whose nodes are numbers, or anything that the graph puzzle reads."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from problems.graph.formats import Format, read_graph
from problems.graph.formats.reading import NO_COSTS
from searchkit import InputError

MAX_NODES = 5_000
"""Each state on the way to a colouring has an entry for every node."""

_COLOURS = re.compile(
    r"^[ \t]*+(?:(?:number of|num_?|n_?) ?)?colou?rs[ \t]*+[=:]?[ \t]*+(\d+)[ \t\r,;]*+$",
    re.I | re.M,
)


def without_colours(text: str) -> tuple[str, str | None]:
    """`text` with a line such as `colors = 4` left blank, and the number that it gives."""
    numbers = list(dict.fromkeys(_COLOURS.findall(text)))
    if len(numbers) > 1:
        raise InputError(f"the input gives {numbers[0]} colours, and then {numbers[1]}")
    return _COLOURS.sub("", text), next(iter(numbers), None)


def read_neighbours(
    text: str, format: Format | None
) -> tuple[Mapping[Any, Iterable[Any]], list[str]]:
    """Each node's neighbours, and notes on how they were read."""
    edges, notes, _ = read_graph(text, None, format, NO_COSTS)
    if notes[0] != "DIMACS":
        parts = "; ".join(notes).split("; ")
        return edges, [part for part in parts if "line" in part or "matrix" in part]
    # Some of the standard benchmarks join a node to itself, and their published numbers ignore it.
    loops = [node for node in edges if node in edges[node]]
    graph = {
        int(node): [int(other) for other in edges[node] if other != node]
        for node in sorted(edges, key=int)
    }
    return graph, notes + [f"left out the edge from {node} to itself" for node in loops[:5]]
