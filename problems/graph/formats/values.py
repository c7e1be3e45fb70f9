"""From nodes and edges that are Python values, as a dictionary or networkx has them."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from problems._reading import Span, shown
from problems.graph.edges import NO_COST, checked_cost
from problems.graph.formats.headings import cost_heading, names_a_measure
from problems.graph.formats.reading import Edge, Reading, cost_of
from searchkit import InputError

MAX_CHARACTERS = 20_000_000
"""These forms are parsed whole, into many times as much memory."""


def check_size(text: str, form: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{form} is at most {MAX_CHARACTERS:,} characters: list the edges")


def read_values(
    nodes: Iterable[Any], steps: list[tuple[Any, Any, Any]], one_way: bool | None, cost: str | None
) -> Reading:
    """Each of `steps` is two nodes, and a cost or a mapping of attributes."""
    numeric = {
        str(name): None
        for *_, data in steps
        for name, value in (data.items() if isinstance(data, Mapping) else ())
        if _is_numeric(value) or names_a_measure(Span(str(name)))
    }
    has_attributes = any(isinstance(data, Mapping) for *_, data in steps)
    chosen = cost_heading(list(numeric), cost) if has_attributes else None
    edges, names = [], [*map(str, nodes)]
    for node, other, data in steps:
        if isinstance(data, Mapping):
            data = data.get(chosen, NO_COST)
        if isinstance(data, str) and _is_numeric(data):
            data = cost_of(Span(data))
        if data == float("inf"):  # The edge is closed.
            names.append(str(other))
        else:
            price = None if data is NO_COST else checked_cost(data, node, other)
            edges.append(Edge(Span(str(node)), Span(str(other)), price, one_way))
    note = "" if chosen is None else f", with the cost in {shown(chosen)}"
    return Reading(edges, note, names, nodes_first=True)


def _is_numeric(value: object) -> bool:
    """Some programs write every attribute as text."""
    if isinstance(value, str):
        return value.replace(".", "", 1).isdecimal()
    return isinstance(value, Real) and not isinstance(value, bool)
