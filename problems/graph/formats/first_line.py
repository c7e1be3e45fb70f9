"""The first line of a list of edges, which may be an edge, a count, or headings unknown to us."""

import re

from problems._reading import Span
from problems._tables import bare_square, is_number, named_square
from problems.graph.formats import counted, edge_list, frame, neighbours
from problems.graph.formats.headings import read_table
from problems.graph.formats.reading import Reading, has_words


def read_with_first_line(rows: list[Span]) -> Reading | None:
    """Every line is an edge, or a node with a colon and its neighbours."""
    if neighbours.has_colons(rows) and not _has_costs_after_colons(rows):
        return neighbours.read_lists(rows)
    reading = counted.read_edges(rows)
    has_counts = frame.states_a_way(rows[0]) and not _recurs(rows[0].text.split()[0], rows[1:])
    if has_counts or counted.counts_the_rest(rows, reading):
        return reading._replace(doubt="the first line looks like the numbers of nodes and of edges")
    square = bare_square(rows[-3:]) if len(rows) in (3, 4) else None
    has_loop = any(edge.node.text == edge.other.text for edge in reading.edges)
    if (
        square
        and square.has_empty_diagonal
        and (square.is_symmetric or (has_loop and len(rows) == 3))
    ):
        return reading._replace(doubt="the lines look like a matrix")
    if _may_be_headings(rows) and not _may_be_an_edge(rows):
        return reading._replace(doubt="the first line looks like headings")
    return reading


def read_under_headings(rows: list[Span], cost: str | None, is_sure: bool) -> Reading | None:
    """The first line is headings or a title. Unless that `is_sure`, it must look like one."""
    if not (is_sure or _may_be_headings(rows)):
        return None
    headings = rows[0].filled_fields()
    if len(headings) == 1 and rows[1:]:
        reading = read_with_first_line(rows[1:])
        return reading and reading._replace(note=f"{reading.note}; line {rows[0].line} is a title")
    if rows[0].separator or len(headings) > 3 or any(map(is_number, headings)):
        return read_table(headings, [row.filled_fields() or [row] for row in rows[1:]], cost)
    return read_table(headings, edge_list.spaced_cells(rows[1:], len(headings)), cost)


def tops_a_matrix(rows: list[Span]) -> bool:
    """Whether the first line names the columns of a square that has nothing on its diagonal."""
    square = named_square(rows) if len(rows) > 3 else None
    return square is not None and square.has_empty_diagonal


def _may_be_headings(rows: list[Span]) -> bool:
    """Whether the first line names none of the other lines' nodes, and is not just like those."""
    if len(rows) < 2 or edge_list.ARROW.search(rows[0].text) or tops_a_matrix(rows):
        return False
    top, second = rows[0].filled_fields(), rows[1].filled_fields()
    if neighbours.has_colons(rows):
        is_alone = re.fullmatch(r"[^:]*:?[\s,;]*", rows[0].text) and has_words([rows[0].text])
        return bool(is_alone) and not _recurs(rows[0].text.partition(":")[0].strip(), rows[1:])
    if _is_numbering(rows[0]):
        is_new = not any(_recurs(field.text, rows[1:]) for field in top[-2:])
        return len(top) > 2 or is_new or rows[0].source.startswith("0,1\n")
    if any(map(is_number, top)) or any(_recurs(field.text, rows[1:]) for field in top):
        return False
    if len(top) == 1:
        return has_words([top[0].text]) and not re.search(r"\w[-/]\w", rows[1].text)
    if len(top) != len(second) and not (rows[0].separator and rows[1].separator):
        return False
    styles = {_style(field) for row in rows[1:100] for field in row.filled_fields()}
    return has_words(field.text for field in top) or not styles.issuperset(map(_style, top))


def _may_be_an_edge(rows: list[Span]) -> bool:
    """Whether a first line that may be headings is of the same sort as the rest."""
    top = rows[0].filled_fields()
    ends = [field for row in rows[1:] for field in row.filled_fields()[:2]]
    if _is_numbering(rows[0]):
        return bool(top[0].text) and any(map(is_number, ends))
    return not all(map(is_number, ends)) and (len(top) > 1 or has_words(end.text for end in ends))


def _has_costs_after_colons(rows: list[Span]) -> bool:
    """Whether the lines are like `A B: 3`."""
    parts = (row.part(0, 200).text.partition(":") for row in rows)
    return all(re.search(r"\w[\s-]+\w", a) and is_number(Span(b.strip())) for a, _, b in parts)


def _is_numbering(row: Span) -> bool:
    """Whether it is what pandas writes for columns that have no names."""
    return bool(re.fullmatch(r",?0,1(?:,2)?", row.text))


def _recurs(name: str, rows: list[Span]) -> bool:
    whole = re.compile(rf"(?<![\w.]){re.escape(name)}(?![\w.])")
    return bool(name) and any(whole.search(row.text) for row in rows)


def _style(field: Span) -> str:
    """What names such as `n1` and `n25`, or `A` and `B`, have in common."""
    return re.sub(r"\d+", "0", re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", field.text)))
