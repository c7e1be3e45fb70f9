"""A square of costs, from each row to each column, with 0 or nothing for no edge."""

import re

from problems._reading import Span
from problems._tables import (
    Square,
    bare_square,
    is_number,
    is_zero,
    lone_number,
    loose_square,
    named_square,
)
from problems.graph.formats.reading import Edge, Reading, cost_of, has_words

_INFINITY = re.compile(r"9{2,}|10{2,}|32767|65535|2147483647|1e\+?\d+", re.I)


def read_matrix(rows: list[Span]) -> Reading | None:
    """The nodes count from 0, unless each row begins with a name. It may be half a square."""
    _check_names(rows)
    square = bare_square(rows) or _of_bits(rows)
    if not square and len(rows) > 3 and (loose := loose_square(rows)):
        square = None if named_square(rows) else loose
    return square and of_square(square, is_plain=len(square.names) > 3)


def read_named_matrix(rows: list[Span]) -> Reading | None:
    """The nodes' names are along the top, and perhaps down the side."""
    _check_names(rows)
    if (square := named_square(rows)) is None:
        _check_cells(rows)
        return None
    top = rows[0].filled_fields()
    has_side = not top[0].text or (not is_number(top[-1]) and len(top) > len(square.names))
    return of_square(square, is_plain=has_side or len(square.names) > 3)


def _of_bits(rows: list[Span]) -> Square | None:
    """Rows such as `0110`, perhaps under their number."""
    body = rows[lone_number(rows[0]) == len(rows) - 1 :]
    size = len(body)
    if size < 4 or not all(re.fullmatch(rf"\s*[01]{{{size}}}\s*", row.text) for row in body):
        return None
    return Square([*map(str, range(size))], [row.find_all("[01]") for row in body])


def _check_names(rows: list[Span]) -> None:
    """Raise if most of the names along the top are those down the side, but not all."""
    if len(rows) < 5 or len(top := rows[0].fields()) != len(rows):
        return
    pairs = [(name, (row.fields() or [row])[0]) for name, row in zip(top, rows, strict=True)][1:]
    if all(name.text == side.text and has_words([name.text]) for name, side in pairs):
        first = {name.text: name for name, _ in reversed(pairs)}
        for name in (name for name, _ in pairs if first[name.text] is not name):
            raise name.error(f"two columns of the matrix are named {name!r}")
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


def of_square(square: Square, is_plain: bool) -> Reading:
    """A table of two or three columns is more likely a list of edges, unless it `is_plain`."""
    is_half = square.mirrored() is not None
    lack = _mark_for_no_edge(square)
    edges = [
        Edge(Span(node), Span(other), cost_of(cell), None if is_half else True)
        for node, row in zip(square.names, square.cells, strict=True)
        for other, cell in zip(square.names, row, strict=True)
        if not is_zero(cell) and cell.text != lack
    ]
    is_marks = all(edge.cost == 1 for edge in edges)
    has_no_loops = all(edge.node.text != edge.other.text for edge in edges)
    is_likely = has_no_loops or is_marks or (is_plain and square.is_symmetric)
    doubt = "" if is_likely else "the diagonal is not 0, as it is in most matrices"
    note = f"a matrix of costs, with {lack or 0} for no edge"
    return Reading(edges, note, square.names, doubt, nodes_first=True)


def _mark_for_no_edge(square: Square) -> str | None:
    """-1, or a number such as 9999 that stands for infinity, where no 0 or blank does that job."""
    cells = [cell for at, row in enumerate(square.cells) for cell in row[:at] + row[at + 1 :]]
    distinct = {cell.text: cell for cell in cells}
    if any(is_zero(cell) or not is_number(cell) for cell in distinct.values()):
        return None
    costs = {float(text.replace(",", ".")): text for text in distinct}
    if -1 in costs:
        return costs[-1]
    *others, most = sorted(costs) or [0]
    is_far = bool(others) and most > 5 * others[-1]
    return costs[most] if is_far and _INFINITY.fullmatch(costs[most]) else None
