"""A list of edges: lines such as `A B 3`, `A -> B 3` or `A-B 3`."""

import re
from collections import Counter
from collections.abc import Iterator

from problems._reading import Span
from problems._tables import NUMBER, is_number
from problems.graph.formats.names import split_pairs
from problems.graph.formats.reading import Edge, Reading, cost_of, has_words
from problems.graph.formats.spellings import COST_IN_ARROW, spelt_edges

ARROW = re.compile(r"<-{1,2}>|↔|(-->|->|=>|→)|--")
_TO = re.compile(r"(?<=\s)to(?=\s+\S*[^\d\s.])")
_SPACED_DASH = re.compile(r"(?<=\s)[-–](?=\s)")
_DASH = r"\s*[-–]\s*"
_LAST_NUMBER = re.compile(rf"[\s:=(]({NUMBER})\)?[\s,;]*$")
_DECIMAL_COMMA = re.compile(r"[^,;\t]*[^\s,;] +\d+,\d+\s*")
_TAG = re.compile(r"\s*(vertex|node|edge)[\s,;]", re.I)


def among(nodes: list[str], edges: list[Edge], note: str) -> Reading:
    """Raises if an edge names any but the `nodes`."""
    known = set(nodes)
    for end in (end for edge in edges for end in edge[:2] if end.text not in known):
        raise end.error(f"{end!r} is not among the nodes that the file lists")
    return Reading(edges, note, nodes)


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
    return among(list(nodes), edges, "a list of nodes and edges")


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
    edges = listed_edges(rows).edges
    return [
        [node, other, *[Span(str(cost))] * (cost is not None)] for node, other, cost, _ in edges
    ]


def listed_edges(rows: list[Span]) -> Reading:
    """From lines that are all edges, or names of nodes that have none."""
    if spelt := spelt_edges(rows):
        return Reading(spelt, "a list of edges")
    lines = [each for row in rows for each in _arrowed_items(row)]
    edges: dict[Span, Edge] = {}
    nodes: list[Span] = []
    unparted: dict[Span, tuple[Span, float | None]] = {}
    starts = {line.text[: at.start()].strip() for line in lines if (at := _link(line))}
    whole = _parted_names(lines)
    for line in lines:
        if line.text.strip() in whole:
            nodes.append(line.stripped())
        elif link := _link(line):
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


def _parted_names(lines: list[Span]) -> set[str]:
    """The fields between separators, if some lines have none and so may be one of those."""
    parted = [line for line in lines if line.separator]
    fields = (line.filled_fields() for line in parted if len(parted) < len(lines))
    return {field.text for each in fields if each[1:] for field in each[:2] if " " in field.text}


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
    if COST_IN_ARROW.search(node.text):
        raise node.error(f"{node!r} seems to end in a cost: write every edge as A -> B 3")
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
    are_numbered = all(map(str.isdecimal, names))
    for node in nodes:
        words = node.text.split()
        is_an_edge = len(words) > 1 and names.issuperset(words[:2])
        is_unlike = are_numbered or node.text.endswith(":") or not re.search(r"[^\W\d]", node.text)
        if is_an_edge or is_unlike or (is_priced and node.text in names):
            raise node.error(f"expected two nodes and perhaps a cost, such as A B 3, not {node!r}")


def _number_for_a_node(edges: list[Edge]) -> str:
    """Where words name the nodes, a number in the second place may be a cost or a position."""
    if all(re.search(r"[:=(]\s*[\d.]+\)?$", edge.other.text) for edge in edges[:50]) and edges:
        return "each line seems to end in a cost" * (":" not in edges[0].node.text)
    odd = [edge for edge in edges if is_number(edge.other)]
    has_counts = len(edges) > 2 and all(edges[0].node.text != e.other.text for e in edges[1:])
    below_counts = edges[1:] if has_counts else edges
    if not odd or any(is_number(edge.node) for edge in below_counts):
        return ""
    named = {end.text for edge in edges if not is_number(edge.other) for end in edge[:2]}
    is_a_title = odd == edges[:1] and len(edges) > 1 and odd[0].node.text not in named
    if is_a_title or named <= {edge.node.text for edge in odd} or len(odd) >= len(edges) - 1 > 1:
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
