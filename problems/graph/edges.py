"""The forms in which Python code holds a graph, brought to one."""

import math
from collections.abc import Hashable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any
from warnings import warn

from problems._reading import shown
from searchkit import InputError

Edges = dict[Any, dict[Any, float]]
"""For every node, the cost of the step to each of its neighbours."""

NO_COST = object()
"""Stands for the cost of a neighbour that is listed alone."""


def edges_of(graph: Any, weight: Hashable) -> Edges:
    """Of parallel edges the cheapest is kept. Costs are all ints or all floats."""
    adjacency = getattr(graph, "adj", graph)
    if not isinstance(adjacency, Mapping):
        raise InputError(f"a graph is a mapping or a networkx graph, not {shown(graph)}")
    parallel = hasattr(graph, "is_multigraph") and graph.is_multigraph()
    edges: Edges = {node: {} for node in adjacency}
    every: list[Any] = [(a, b, 1 if c is NO_COST else c) for a, b, c in steps_of(adjacency)]
    if callable(weight):
        priced = ((node, other, weight(node, other, data)) for node, other, data in every)
        every = [step for step in priced if step[2] is not None]
    elif parallel:
        every = [(node, other, each) for node, other, data in every for each in data.values()]
    _check_weight(weight, [data for _, _, data in every if isinstance(data, Mapping)])
    for node, other, data in every:
        cost = data.get(weight, 1) if isinstance(data, Mapping) else data
        edges.setdefault(other, {})
        if cost != math.inf:  # An edge that costs infinity is closed.
            add_edge(edges, node, other, checked_cost(cost, node, other))
    if None in edges:
        raise InputError("None cannot be a node")
    if any(isinstance(cost, float) for steps in edges.values() for cost in steps.values()):
        return {node: {to: float(steps[to]) for to in steps} for node, steps in edges.items()}
    return edges


def add_edge(edges: Edges, node: Any, other: Any, cost: float) -> None:
    steps = edges.setdefault(node, {})
    edges.setdefault(other, {})
    steps[other] = min(cost, steps.get(other, cost))


def _check_weight(weight: Hashable, attributes: list[Mapping[Any, Any]]) -> None:
    """Costs of 1 all round are meant only if no attribute was asked for by name."""
    lacking = sum(weight not in each for each in attributes)
    names = ", ".join(sorted({shown(name) for each in attributes for name in each})[:8])
    if weight is None or not lacking:
        return
    if lacking < len(attributes):
        warn(f"some edges have no {shown(weight)}, though others do: such an edge costs 1")
    elif weight != "weight":
        raise InputError(f"no edge has the attribute {shown(weight)}; they have {names or 'none'}")
    elif any(isinstance(value, Real) for each in attributes for value in each.values()):
        raise InputError(
            f"no edge has a 'weight', but they have {names}: name the cost with weight=, "
            "or give weight=None to count the steps"
        )


def steps_of(graph: Mapping[Any, Any]) -> list[tuple[Any, Any, Any]]:
    """Each node with each of its neighbours, and the cost or the attributes of that edge."""
    return [step for node in graph for step in _checked_steps(node, graph)]


def _checked_steps(node: Any, graph: Mapping[Any, Any]) -> list[tuple[Any, Any, Any]]:
    try:
        steps = [(node, other, data) for other, data in _steps(node, graph[node], graph)]
        hash(tuple(other for _, other, _ in steps))
    except TypeError:
        raise InputError(
            f"the neighbours of {shown(node)} must be a list of nodes, or a mapping from "
            f"nodes to costs, not {shown(graph[node])}"
        ) from None
    return steps


def _steps(node: Any, neighbours: Any, graph: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(neighbours, Mapping):
        yield from neighbours.items()
    elif isinstance(neighbours, str) and neighbours in graph:
        yield neighbours, NO_COST
    else:
        for item in neighbours:
            is_pair = isinstance(item, tuple | list) and len(item) == 2 and tuple(item) not in graph
            if is_pair and type(item[0]) is type(node):
                yield item[0], item[1]
            elif is_pair and type(item[1]) is type(node) and isinstance(item[0], Real):
                yield item[1], item[0]
            else:
                yield item, NO_COST


def checked_cost(cost: Any, node: Any, other: Any) -> float:
    if not isinstance(cost, Real) or not float(cost) >= 0:
        raise InputError(
            f"the edge from {shown(node)} to {shown(other)} costs {shown(cost)}: "
            "a cost must be a number, 0 or more"
        )
    return int(cost) if isinstance(cost, Integral) else float(cost)
