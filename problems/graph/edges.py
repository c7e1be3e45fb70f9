"""The forms in which Python code holds a graph, brought to one."""

import math
from collections.abc import Hashable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any

from problems._reading import shown
from searchkit import InputError

Edges = dict[Any, dict[Any, float]]
"""For every node, the cost of the step to each of its neighbours."""


def edges_of(graph: Any, weight: Hashable) -> Edges:
    """Of parallel edges the cheapest is kept. Costs are all ints or all floats."""
    adjacency = getattr(graph, "adj", graph)
    if not isinstance(adjacency, Mapping):
        raise InputError(f"a graph is a mapping or a networkx graph, not {shown(graph)}")
    parallel = hasattr(graph, "is_multigraph") and graph.is_multigraph()
    edges: Edges = {node: {} for node in adjacency}
    for node, neighbours in adjacency.items():
        try:
            for other, data in _steps(node, neighbours, adjacency):
                for each in data.values() if parallel else [data]:
                    cost = each.get(weight, 1) if isinstance(each, Mapping) else each
                    add_edge(edges, node, other, _checked(cost, node, other))
        except TypeError:
            raise InputError(
                f"the neighbours of {shown(node)} must be a list of nodes, or a mapping from "
                f"nodes to costs, not {shown(neighbours)}"
            ) from None
    if None in edges:
        raise InputError("None cannot be a node")
    if any(isinstance(cost, float) for steps in edges.values() for cost in steps.values()):
        return {node: {to: float(steps[to]) for to in steps} for node, steps in edges.items()}
    return edges


def add_edge(edges: Edges, node: Any, other: Any, cost: float) -> None:
    steps = edges.setdefault(node, {})
    edges.setdefault(other, {})
    steps[other] = min(cost, steps.get(other, cost))


def _steps(node: Any, neighbours: Any, graph: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(neighbours, Mapping):
        yield from neighbours.items()
    elif isinstance(neighbours, str) and neighbours in graph:
        yield neighbours, 1
    else:
        for item in neighbours:
            pair = isinstance(item, tuple | list) and len(item) == 2 and type(item[0]) is type(node)
            yield tuple(item) if pair and tuple(item) not in graph else (item, 1)


def _checked(cost: Any, node: Any, other: Any) -> float:
    if not isinstance(cost, Real) or cost < 0 or not cost < math.inf:
        raise InputError(
            f"the edge from {shown(node)} to {shown(other)} costs {shown(cost)}: "
            "a cost must be a finite number, 0 or more"
        )
    return int(cost) if isinstance(cost, Integral) else float(cost)
