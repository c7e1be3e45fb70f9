"""A square of costs, from each row to each column, with 0 or nothing for no edge."""

from problems._reading import Span
from problems._tables import Square, bare_square, is_number, is_zero, named_square
from problems.graph.formats.reading import Edge, Reading, cost_of


def read_matrix(rows: list[Span]) -> Reading | None:
    """The nodes count from 0."""
    square = bare_square(rows)
    return square and _reading(square, is_plain=len(square.names) > 3)


def read_named_matrix(rows: list[Span]) -> Reading | None:
    """The nodes' names are along the top, and perhaps down the side."""
    if (square := named_square(rows)) is None:
        return None
    top = rows[0].filled_fields()
    has_side = not top[0].text or (not is_number(top[-1]) and len(top) > len(square.names))
    return _reading(square, is_plain=has_side or len(square.names) > 3)


def _reading(square: Square, is_plain: bool) -> Reading:
    """A table of two or three columns is more likely a list of edges, unless it `is_plain`."""
    is_half = square.mirrored() is not None
    edges = [
        Edge(Span(node), Span(other), cost_of(cell), None if is_half else True)
        for node, row in zip(square.names, square.cells, strict=True)
        for other, cell in zip(square.names, row, strict=True)
        if not is_zero(cell)
    ]
    is_marks = all(edge.cost == 1 for edge in edges)
    is_likely = square.has_empty_diagonal or is_marks or (is_plain and square.is_symmetric)
    doubt = "" if is_likely else "the diagonal is not 0, as it is in most matrices"
    note = "a matrix of costs, with 0 for no edge"
    return Reading(edges, note, square.names, doubt, nodes_first=True)
