"""A square of costs, from each row to each column, with 0 or nothing for no edge."""

from problems._reading import Span
from problems._tables import Square, bare_square, is_number, is_zero, loose_square, named_square
from problems.graph.formats.reading import Edge, Reading, cost_of


def read_matrix(rows: list[Span]) -> Reading | None:
    """The nodes count from 0, unless each row begins with a name. It may be half a square."""
    _check_names(rows)
    square = bare_square(rows)
    if not square and len(rows) > 3 and (loose := loose_square(rows)):
        square = None if named_square(rows) else loose
    return square and _reading(square, is_plain=len(square.names) > 3)


def read_named_matrix(rows: list[Span]) -> Reading | None:
    """The nodes' names are along the top, and perhaps down the side."""
    _check_names(rows)
    if (square := named_square(rows)) is None:
        _check_cells(rows)
        return None
    top = rows[0].filled_fields()
    has_side = not top[0].text or (not is_number(top[-1]) and len(top) > len(square.names))
    return _reading(square, is_plain=has_side or len(square.names) > 3)


def _check_names(rows: list[Span]) -> None:
    """Raise if most of the names along the top are those down the side, but not all."""
    if len(rows) < 5 or len(top := rows[0].fields()) != len(rows):
        return
    pairs = [(name, (row.fields() or [row])[0]) for name, row in zip(top, rows, strict=True)][1:]
    odd = [(name, side) for name, side in pairs if name.text != side.text]
    has_names = not any(is_number(side) or is_zero(side) for _, side in pairs)
    if has_names and 0 < 2 * len(odd) < len(pairs):
        name, side = odd[0]
        raise name.error(f"this column of the matrix is named {name!r}, but its row {side!r}")


def _check_cells(rows: list[Span]) -> None:
    """Raise at a cell that is no cost, if the names along the top are those down the side."""
    if len(rows) < 4 or len(top := rows[0].fields()) != len(rows):
        return
    grid = [row.fields() or [row] for row in rows[1:]]
    if [name.text for name in top[1:]] == [row[0].text for row in grid]:
        for cell in (cell for row in grid for cell in row[1:] if not is_zero(cell)):
            cost_of(cell)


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
