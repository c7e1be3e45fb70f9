"""Edges, or lines of neighbours, under a line that counts them or their nodes."""

from itertools import accumulate, pairwise

from problems._reading import Span, numeral
from problems.graph.formats.edge_list import listed_edges
from problems.graph.formats.reading import Edge, Reading

_MANY = 20
"""With so many nodes, a first line that counts them and the edges is no coincidence."""


def read_edges(rows: list[Span]) -> Reading:
    """The first line may give the number of nodes or of edges."""
    if len(count := counts_on(rows[0])) != 1 or len(rows) == 1:
        return listed_edges(rows)
    reading = listed_edges(rows[1:])
    if count[0] == len(reading.edges):
        return reading._replace(note=f"{reading.note}; line {rows[0].line} counts the edges")
    if (numbered := with_nodes(reading, count[0])) is None:
        raise rows[0].error(
            f"{count[0]} is neither the number of nodes, which is {len(reading.names)}, "
            f"nor that of the edges, which is {len(reading.edges)}"
        )
    return numbered._replace(note=f"{reading.note}; line {rows[0].line} counts the nodes")


def read_counted_edges(rows: list[Span]) -> Reading | None:
    """The number of nodes and that of the edges, on one line or two, and then the edges."""
    height = 2 if [len(counts_on(row)) for row in rows[:2]] == [1, 1] else 1
    counts, body = [count for row in rows[:height] for count in counts_on(row)], rows[height:]
    if len(counts) == 3 and counts[0] == counts[1] and counts[2] == len(body):
        del counts[0]  # Matrix Market counts the rows, the columns and the entries.
    if len(counts) > 1 and counts[0] == len(body) > counts[1] + 1:
        counts[:2] = counts[1], counts[0]
    if len(counts) not in (2, 3) or not body:
        return None
    is_unlike_an_edge = height == 2 or len(counts) < len(body[0].filled_fields())
    if counts[1] != len(body) and not is_unlike_an_edge:
        return None
    reading = listed_edges(_without_numbers(body))
    if len(reading.edges) != counts[1]:
        at = body[counts[1]] if counts[1] < len(body) else rows[0]
        raise at.error(f"line {rows[0].line} counts {counts[1]} edges, but {len(body)} follow")
    if (numbered := with_nodes(reading, counts[0])) is None:
        if not is_unlike_an_edge:
            return None
        raise rows[0].error(f"this counts {counts[0]} nodes, but {len(reading.names)} follow")
    if len(counts) == 3 and len(reading.names) != counts[0]:
        return None
    return numbered._replace(note=f"{reading.note}; line {rows[0].line} counts them")


def read_ended_lists(rows: list[Span]) -> Reading | None:
    """The number of nodes, and a line of neighbours for each that ends in what no node is.

    That is 0 where the nodes count from 1, and -1 where they count from 0.
    """
    if counts_on(rows[0]) != [len(rows) - 1]:
        return None
    lines = [row.filled_fields() or [row] for row in rows[1:]]
    marks = {line[-1].text for line in lines}
    if marks not in ({"0"}, {"-1"}) or len(set(map(len, lines))) == 1:
        return None
    first = int(marks.pop()) + 1
    nodes = [*map(str, range(first, first + len(lines)))]
    edges = [Edge(Span(n), to) for n, line in zip(nodes, lines, strict=True) for to in line[:-1]]
    reading = Reading(edges, f"line {rows[0].line} counts the lists of neighbours", nodes)
    is_headed = all(line[0].text == node for node, line in zip(nodes, lines, strict=True))
    return reading if len(reading.names) == len(nodes) and not is_headed else None


def read_lines_by_number(rows: list[Span]) -> Reading | None:
    """The number of nodes, and on line n the neighbours of node n, each of which lists it too.

    In METIS's form the number of edges follows that of the nodes.
    """
    counts = counts_on(rows[0])
    if len(counts) not in (1, 2) or not 4 <= len(rows) - 1 <= counts[0] <= len(rows[0].source):
        return None
    lists = [row.filled_fields() for row in rows[1:]]
    first = 0 if any(field.text == "0" for line in lists for field in line) else 1
    # A node with no edge has a blank line.
    gaps = (one.source.count("\n", one.offset, other.offset) for one, other in pairwise(rows))
    lines = zip(accumulate(gaps), lists, strict=True)
    edges = [Edge(Span(str(at - 1 + first)), to) for at, line in lines for to in line]
    nodes = [*map(str, range(first, first + counts[0]))]
    has_loops = any(edge.node.text == edge.other.text for edge in edges)
    reading = Reading(edges, "a line of neighbours for each node in turn", nodes)
    fits = counts[1:] in ([], [len(edges) // 2]) and len(reading.names) == len(nodes)
    return reading if fits and reading.is_mutual and not has_loops else None


def counts_the_rest(rows: list[Span], reading: Reading) -> bool:
    """Whether the first edge of `reading` is better taken for the numbers of nodes and of edges."""
    counts = counts_on(rows[0])
    if len(counts) not in (2, 3) or not rows[1:]:
        return False
    names = reading._replace(edges=reading.edges[1:]).names
    if (
        _MANY <= len(names) == min(counts[:2]) < max(counts[:2]) - 1
        and str(max(counts)) not in names
    ):
        return True  # One number counts the nodes, and the other is far too high to be one.
    is_unlike = not any(map(str.isdecimal, names)) or rows[0].separator != rows[1].separator
    if len(names) == counts[0] and is_unlike:
        return True
    if len(rows) - 1 not in (*counts, sum(counts)):
        return False
    if reading.edges[0].cost is None and reading.edges[-1].cost is not None:
        return True
    if not all(map(str.isdecimal, names)):
        return not any(map(str.isdecimal, names))
    if len(rows) - 1 not in counts:
        return False
    is_beyond = max(counts[:2]) > max((numeral(name) or 0 for name in names), default=0) + 1
    is_only_loop = [at for at, (a, b, *_) in enumerate(reading.edges) if a.text == b.text] == [0]
    return len(names) in counts[:2] and (is_beyond or is_only_loop or len(names) >= _MANY)


def with_nodes(reading: Reading, count: int) -> Reading | None:
    """`reading` with so many nodes. Those that have no edge are known only if nodes are numbers."""
    names = reading.names
    if len(names) >= count or not all(map(str.isdecimal, names)):
        return reading if len(names) == count else None
    if count > 100 * len(names) + 1000:
        return None
    first = 0 if "0" in names else 1
    nodes = [*map(str, range(first, first + count))]
    return reading._replace(nodes=nodes) if names.issubset(nodes) else None


def _without_numbers(rows: list[Span]) -> list[Span]:
    """Less the first of four columns, if that numbers the lines."""
    if len(rows) < 3 or len(top := rows[0].filled_fields()) != 4 or top[0].text not in ("0", "1"):
        return rows
    table = [row.filled_fields() for row in rows]
    if any(len(row) != 4 or row[0].text != str(n) for n, row in enumerate(table, int(top[0].text))):
        return rows
    return [row.part(cells[1].offset - row.offset) for row, cells in zip(rows, table, strict=True)]


def counts_on(row: Span) -> list[int]:
    """The whole numbers on a line that has nothing else."""
    numbers = [numeral(field.text) for field in row.filled_fields()]
    return [number for number in numbers if number is not None] if None not in numbers else []
