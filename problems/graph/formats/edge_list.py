"""A list of edges: lines such as `A B 3`, `A -> B 3` or `A-B 3`, perhaps under their number."""

import re
from collections import Counter
from collections.abc import Iterator

from problems._reading import Span, numeral
from problems._tables import NUMBER, is_number
from problems.graph.formats.names import split_pairs
from problems.graph.formats.reading import Edge, Reading, cost_of, has_words

ARROW = re.compile(r"<-{1,2}>|↔|(-->|->|=>|→)|--")
_TO = re.compile(r"(?<=\s)to(?=\s+\S*[^\d\s.])")
_SPACED_DASH = re.compile(r"(?<=\s)[-–](?=\s)")
_DASH = r"\s*[-–]\s*"
_LAST_NUMBER = re.compile(rf"[\s:=(]({NUMBER})\)?[\s,;]*$")
_DECIMAL_COMMA = re.compile(r"[^,;\t]*[^\s,;] +\d+,\d+\s*")
_TAG = re.compile(r"\s*(vertex|node|edge)[\s,;]", re.I)
_MANY = 20
"""With so many nodes, a first line that counts them and the edges is no coincidence."""


def read_edges(rows: list[Span]) -> Reading:
    """The first line may give the number of nodes or of edges."""
    if len(count := _counts(rows[0])) != 1 or len(rows) == 1:
        return _listed(rows)
    reading = _listed(rows[1:])
    if count[0] == len(reading.edges):
        return reading._replace(note=f"{reading.note}; line {rows[0].line} counts the edges")
    if (numbered := _with_nodes(reading, count[0])) is None:
        raise rows[0].error(
            f"{count[0]} is neither the number of nodes, which is {len(reading.names)}, "
            f"nor that of the edges, which is {len(reading.edges)}"
        )
    return numbered._replace(note=f"{reading.note}; line {rows[0].line} counts the nodes")


def _read_under_nodes(rows: list[Span]) -> Reading | None:
    """A line for each node and then the edges. Their numbers come first, or one above each list.

    The edges need no number where each node's line has one field, and no edge's line has.
    """
    if not 0 < len(counts := _counts(rows[0])) < 3:
        return None
    block, body = rows[1 : counts[0] + 1], rows[counts[0] + 1 :]
    alone = [len(row.filled_fields()) == 1 for row in rows[1:]] if len(counts) == 1 else []
    if body and alone == [True] * len(block) + [False] * len(body):
        counts.append(len(body))
    elif body and len(counts) == 1:
        counts, body = counts + _counts(body[0]), body[1:]
    if counts[1:] != [len(body)] or len(block) < 2 or not body:
        return None
    fields = [row.filled_fields() for row in block]
    nodes = [row.stripped().text for row in block]
    if len(set(nodes)) < len(nodes):
        return None
    if any(len(line) > 1 and is_number(line[-1]) for line in fields):
        raise block[0].error(
            f"the lines from here to {block[-1].line} seem to list the nodes with their "
            "coordinates, which are not read: take them out, and give each edge its cost"
        )
    return _among(nodes, _listed(body).edges, "a list of nodes, and one of edges")


def _among(nodes: list[str], edges: list[Edge], note: str) -> Reading:
    """Raises if an edge names any but the `nodes`."""
    known = set(nodes)
    for end in (end for edge in edges for end in edge[:2] if end.text not in known):
        raise end.error(f"{end!r} is not among the nodes that the file lists")
    return Reading(edges, note, nodes)


def read_ended_lists(rows: list[Span]) -> Reading | None:
    """The number of nodes, and a line of neighbours for each that ends in what no node is.

    That is 0 where the nodes count from 1, and -1 where they count from 0.
    """
    if _counts(rows[0]) != [len(rows) - 1]:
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


def is_tagged(rows: list[Span]) -> bool:
    """Whether lines such as `node A` list the nodes, among lines `edge A B` or above `A B`."""
    tags = [match[1].lower() if (match := _TAG.match(row.text)) else "" for row in rows]
    if "" not in tags:
        return len(set(tags)) == 2 and "edge" in tags
    count = tags.index("")
    is_listed = count > 2 and "edge" not in tags and not any(tags[count:])
    return is_listed and len(rows[0].filled_fields()) == 2 < len(rows[-1].filled_fields())


def read_tagged(rows: list[Span]) -> Reading:
    """Lines such as `vertex A` and `edge A B 3`."""
    nodes: dict[str, None] = {}
    edges: list[Edge] = []
    for row in rows:
        tag, *fields = [Span("edge")] * (not _TAG.match(row.text)) + row.filled_fields()
        is_edge = tag.text.lower() == "edge"
        if len(fields) not in ((2, 3) if is_edge else (1,)):
            wanted = "two nodes and perhaps a cost" if is_edge else "one name"
            raise row.error(f"expected {wanted} after {tag!r}")
        if is_edge:
            edges.append(_of_fields(row, fields))
        else:
            nodes[fields[0].text] = None
    return _among(list(nodes), edges, "a list of nodes and edges")


def read_counted_edges(rows: list[Span]) -> Reading | None:
    """The number of nodes and that of the edges, on one line or two, and then the edges."""
    if listed := _read_under_nodes(rows):
        return listed
    height = 2 if [len(_counts(row)) for row in rows[:2]] == [1, 1] else 1
    counts, body = [count for row in rows[:height] for count in _counts(row)], rows[height:]
    if len(counts) == 3 and counts[0] == counts[1] and counts[2] == len(body):
        del counts[0]  # Matrix Market counts the rows, the columns and the entries.
    if len(counts) > 1 and counts[0] == len(body) > counts[1] + 1:
        counts[:2] = counts[1], counts[0]
    if len(counts) not in (2, 3) or not body:
        return None
    is_unlike_an_edge = height == 2 or len(counts) < len(body[0].filled_fields())
    if counts[1] != len(body) and not is_unlike_an_edge:
        return None
    reading = _listed(body)
    if len(reading.edges) != counts[1]:
        at = body[counts[1]] if counts[1] < len(body) else rows[0]
        raise at.error(f"line {rows[0].line} counts {counts[1]} edges, but {len(body)} follow")
    if (numbered := _with_nodes(reading, counts[0])) is None:
        if not is_unlike_an_edge:
            return None
        raise rows[0].error(f"this counts {counts[0]} nodes, but {len(reading.names)} follow")
    if len(counts) == 3 and len(reading.names) != counts[0]:
        return None
    return numbered._replace(note=f"{reading.note}; line {rows[0].line} counts them")


def counts_the_rest(rows: list[Span], reading: Reading) -> bool:
    """Whether the first edge of `reading` is better taken for the numbers of nodes and of edges."""
    counts = _counts(rows[0])
    if len(counts) not in (2, 3) or len(rows) - 1 not in (*counts, sum(counts)):
        return False
    if reading.edges[0].cost is None and reading.edges[-1].cost is not None:
        return True
    names = reading._replace(edges=reading.edges[1:]).names
    if not all(map(str.isdecimal, names)):
        return not any(map(str.isdecimal, names))
    if len(rows) - 1 not in counts:
        return False
    is_beyond = max(counts[:2]) > max((numeral(name) or 0 for name in names), default=0) + 1
    is_only_loop = [at for at, (a, b, *_) in enumerate(reading.edges) if a.text == b.text] == [0]
    return len(names) in counts[:2] and (is_beyond or is_only_loop or len(names) >= _MANY)


def read_dashed_edges(rows: list[Span]) -> Reading | None:
    """`A-B 3`, and several on a line as `A-B, B-C`. A dash may as well be part of a name."""
    if not all(re.search(r"\S\s*[-–]\s*\S", row.text) for row in rows):
        return None
    items = [item for row in rows for item in _items(row)]
    if len(items) == len(rows) and all(_SPACED_DASH.search(row.text) for row in rows):
        return None
    if any(re.search(r"[<>]|--|^[^-–]*$", item.text) for item in items):
        return None
    lines, costs = zip(*map(_without_cost, items), strict=True)
    if any(line.separator for line in lines):
        return None
    gap = r"\s+[-–]\s+" if all(_SPACED_DASH.search(line.text) for line in lines) else _DASH
    pairs = split_pairs(list(lines), gap)
    edges = [Edge(*pair, cost) for pair, cost in zip(pairs, costs, strict=True)]
    reading = Reading(edges, "a dash joins two nodes")
    has_repeats = len({line.text for line in lines}) < len(lines)
    is_chained = len(reading.names) < 2 * len(edges) or len(edges) == 1
    if gap == _DASH and (has_repeats or not is_chained):
        return reading._replace(doubt="the dashes may be parts of names")
    return reading


def spaced_cells(rows: list[Span], width: int) -> list[list[Span]]:
    """The two or three cells of each row, where spaces part them and names may have spaces too."""
    table = [row.filled_fields() for row in rows]
    if all(len(cells) <= width for cells in table):
        return table
    edges = _listed(rows).edges
    return [
        [node, other, *[Span(str(cost))] * (cost is not None)] for node, other, cost, _ in edges
    ]


def _listed(rows: list[Span]) -> Reading:
    lines = [each for row in rows for each in _arrowed_items(row)]
    edges: dict[Span, Edge] = {}
    nodes: list[Span] = []
    unparted: dict[Span, tuple[Span, float | None]] = {}
    starts = {line.text[: at.start()].strip() for line in lines if (at := _link(line))}
    for line in lines:
        if link := _link(line):
            edges[line] = _linked(line, link, starts)
        elif len(fields := _fields(line)) == 1:
            nodes += fields
        elif len(fields) == 2 or _is_parted(line) or all(map(is_number, fields)):
            edges[line] = _of_fields(line, fields)
        else:
            unparted[line] = _without_cost(line)
    known = {end.text for edge in edges.values() for end in edge[:2]} | {n.text for n in nodes}
    pairs = split_pairs([names for names, _ in unparted.values()], r"\s+", known)
    for (line, (_, cost)), pair in zip(unparted.items(), pairs, strict=True):
        edges[line] = Edge(*pair, cost)
    reading = Reading([edges[line] for line in lines if line in edges], "a list of edges")
    _check_lone_nodes(nodes, reading)
    doubt = _number_for_a_node(reading.edges) or _unsure_name(reading.edges, pairs)
    if 2 * sum(edge.node.text == edge.other.text for edge in reading.edges) > max(len(lines), 4):
        doubt = "most lines join a node to itself, so they may be no edges"
    is_loose = len(reading.names) == 2 * len(edges) and not starts
    if is_loose and all(re.search(r"\w-\w", line.text) for line in lines):
        doubt = doubt or "no name comes twice, so the dashes may be what joins the nodes"
    return reading._replace(nodes=[node.text for node in nodes], doubt=doubt)


def _fields(line: Span) -> list[Span]:
    """After names that spaces part, `2,5` is one number."""
    if _DECIMAL_COMMA.fullmatch(line.text) and len(line.text.split()) > 2:
        return line.find_all(r"\S+")
    return line.filled_fields()


def _is_parted(line: Span) -> bool:
    """Whether separators or quotes show where its names end."""
    has_separator = line.separator and not _DECIMAL_COMMA.fullmatch(line.text)
    return bool(has_separator or re.search(r"""(?:^|\s)["']""", line.text))


def _of_fields(line: Span, fields: list[Span]) -> Edge:
    if not fields:
        raise line.error("a node's name is missing")
    if len(fields) > 3:
        raise fields[3].error(
            f"expected two nodes and perhaps a cost, not {line!r}: further columns need "
            "headings, such as from,to,cost,name"
        )
    return Edge(fields[0], fields[1], cost_of(fields[2]) if fields[2:] else None)


def _without_cost(line: Span) -> tuple[Span, float | None]:
    """The names on a line, and the cost after them if there is one."""
    if line.separator and not _DECIMAL_COMMA.fullmatch(line.text):
        if len(fields := line.filled_fields()) == 2 and is_number(fields[1]):
            return fields[0], cost_of(fields[1])
        line = fields[0] if len(fields) == 1 else line
    if not (match := _LAST_NUMBER.search(line.text)) or not re.search(
        r"[^-–\s]$", names := line.text[: match.start()].rstrip(" \t:=(")
    ):
        return line.stripped(), None
    return line.part(0, len(names)).stripped(), cost_of(line.part(*match.span(1)))


def _link(line: Span) -> re.Match[str] | None:
    """The arrow, lone dash or `to` between two nodes, unless it lies in a field of a table."""
    link = ARROW.search(line.text) or _SPACED_DASH.search(line.text) or _TO.search(line.text)
    if link is None or not line.separator or link[0] in [f.text for f in line.filled_fields()]:
        return link
    first, *rest = line.filled_fields()
    is_table = len(rest) > 1 or not all(map(is_number, rest))
    is_arrow = ">" in link[0] or link[0] in "→↔"
    return link if link[0] in first.text and (is_arrow or not is_table) else None


def _linked(line: Span, link: re.Match[str], starts: set[str]) -> Edge:
    """`starts` are the names that any line has before its link."""
    node, rest = line.part(0, link.start()).stripped(), line.part(link.end()).stripped()
    priced = rest._replace(text=re.sub(rf"(?<=\s)[-–](?=\s+{NUMBER}$)", ":", rest.text))
    other, cost = (rest, None) if rest.text in starts else _without_cost(priced)
    words = other.text.split()
    is_several = len(words) > 1 and (not has_words(words) or starts.issuperset(words))
    if other.text not in starts and (
        is_several or re.search(r"[,;\[\]]|->|--|\s[-–]\s", other.text)
    ):
        raise other.error(f"expected one node and perhaps a cost after the arrow, not {rest!r}")
    is_arrow = link.re is ARROW and link[0] != "--"
    return Edge(node, other, cost, bool(link[1]) if is_arrow else None)


def _items(row: Span) -> Iterator[Span]:
    """The edges of a line that lists several, with commas between; or else the line."""
    fields = row.filled_fields()
    is_list = (
        len(fields) > 1 and row.separator and all(re.search(r".[-–→]", f.text) for f in fields)
    )
    yield from fields if is_list else [row]


def _arrowed_items(row: Span) -> Iterator[Span]:
    yield from _items(row) if len(ARROW.findall(row.text)) > 1 else [row]


def _check_lone_nodes(nodes: list[Span], reading: Reading) -> None:
    """A name alone is a node with no edge. One that has edges is more likely half a line."""
    names = reading.names
    is_priced = any(edge.cost is not None for edge in reading.edges)
    for node in nodes:
        if (is_priced and node.text in names) or not re.search(r"[^\W\d]", node.text) or not names:
            raise node.error(f"expected two nodes and perhaps a cost, such as A B 3, not {node!r}")


def _number_for_a_node(edges: list[Edge]) -> str:
    """Where words name the nodes, a number in the second place may be a cost or a position."""
    if all(re.search(r"[:=(]\s*[\d.]+\)?$", edge.other.text) for edge in edges[:50]) and edges:
        return "each line seems to end in a cost" * (":" not in edges[0].node.text)
    odd = [edge for edge in edges if is_number(edge.other)]
    if not odd or any(is_number(edge.node) for edge in edges):
        return ""
    named = {end.text for edge in edges if not is_number(edge.other) for end in edge[:2]}
    if named <= {edge.node.text for edge in odd} or len(odd) >= len(edges) - 1 > 1:
        return str(odd[0].other.error(f"{odd[0].other!r} looks like a cost or a position"))
    return ""


def _unsure_name(edges: list[Edge], pairs: list[tuple[Span, Span]]) -> str:
    """A name of several words that comes just once may be a name and something else."""
    uses = Counter(end.text for edge in edges for end in edge[:2])
    is_priced = any(edge.cost is not None for edge in edges)
    for name in (name for pair in pairs for name in pair if uses[name.text] == 1):
        *rest, last = name.text.split()
        has_a_node = bool(rest) and (" ".join(rest) in uses or name.text.split(None, 1)[1] in uses)
        if rest and (not is_priced or has_a_node or is_number(Span(last))):
            return str(name.error(f"it is not clear whether {name!r} is one name"))
    return ""


def _counts(row: Span) -> list[int]:
    """The whole numbers on a line that has nothing else."""
    numbers = [numeral(field.text) for field in row.filled_fields()]
    return [number for number in numbers if number is not None] if None not in numbers else []


def _with_nodes(reading: Reading, count: int) -> Reading | None:
    """`reading` with so many nodes. Those that have no edge are known only if nodes are numbers."""
    names = reading.names
    if len(names) >= count or not all(map(str.isdecimal, names)):
        return reading if len(names) == count else None
    if count > 100 * len(names) + 1000:
        return None
    first = 0 if "0" in names else 1
    nodes = [*map(str, range(first, first + count))]
    return reading._replace(nodes=nodes) if names.issubset(nodes) else None
