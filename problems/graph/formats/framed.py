"""Edges or a matrix within a `Frame`, each line of which must agree with them."""

import re

from problems._reading import Span, numeral
from problems._tables import NUMBER, is_number
from problems.graph.formats import matrix
from problems.graph.formats.counted import with_nodes
from problems.graph.formats.edge_list import among, listed_edges
from problems.graph.formats.frame import LONGEST_LINE, POINT, Frame, find_frame
from problems.graph.formats.reading import Reading

_PLACED = re.compile(rf"\s*(.*?[^\s,;:])[\s,;:(]+{NUMBER}[\s,;]+{NUMBER}[\s,;)]*")


def read_edges(rows: list[Span]) -> Reading | None:
    """None unless the edges have more around them than their counts."""
    frame = find_frame(rows)
    has_ends = frame.numbers[3:] or (frame.numbers[2:] and frame.body[:1] != rows[1:2])
    has_more = frame.nodes or frame.tail or has_ends or frame.one_way is not None
    if not frame.body or not (has_more or frame.has_end_mark or frame.has_headings):
        return None
    numbers = list(frame.numbers)
    is_counted = _take(numbers, len(frame.body), within=slice(1, None))
    if frame.tail and not (is_counted or frame.has_end_mark):
        return None
    reading: Reading | None = listed_edges(frame.body)
    if reading and frame.nodes:
        reading = _among_the_nodes(reading, frame, numbers)
    elif reading and numbers:
        reading = with_nodes(reading, int(numbers.pop(0).text))
    if not reading or len(reading.edges) != len(frame.body) or (numbers and not is_counted):
        return None
    if frame.one_way is not None:
        edges = [edge._replace(one_way=frame.one_way) for edge in reading.edges]
        reading = reading._replace(edges=edges, note=f"{reading.note}{', one way' * frame.one_way}")
    return _with_ends(reading, numbers + frame.tail)


def read_matrix(rows: list[Span]) -> Reading | None:
    """A matrix under its size, with the nodes' names above it, or with the ends."""
    frame = find_frame(rows)
    numbers, size = list(frame.numbers), len(frame.body)
    if size < 4 or len(frame.body[0].filled_fields()) != size:
        return None
    is_sized = _take(numbers, size, within=slice(1))
    nodes = _node_names(frame.nodes) if frame.nodes[1:] else []
    is_named = len(set(nodes)) == len(frame.nodes) == size
    if not is_sized or not (is_named if frame.nodes else numbers + frame.tail):
        return None
    if (reading := matrix.read_matrix(frame.body)) and is_named:
        reading = reading.renamed(dict(zip(reading.nodes, nodes, strict=True)))
    return reading and _with_ends(reading, numbers + frame.tail)


def _take(numbers: list[Span], count: int, within: slice) -> bool:
    """Whether `count` is among some of the `numbers`. If so, it is taken out."""
    found = [number for number in numbers[within] if int(number.text) == count]
    if found:
        numbers.remove(found[0])
    return bool(found)


def _among_the_nodes(reading: Reading, frame: Frame, numbers: list[Span]) -> Reading | None:
    """`reading` with the nodes that the frame lists. Their count is taken out of `numbers`."""
    lines, nodes = frame.nodes, _node_names(frame.nodes)
    names, are_placed = set(nodes), _are_placed(lines)
    is_priced = reading.edges[0].cost is not None if reading.edges else False
    is_stated = _take(numbers, len(nodes), within=slice(1)) or frame.has_headings
    is_plain = is_priced and names >= reading.names and len({*map(str.isdecimal, nodes)}) == 1
    if len(names) < len(nodes) or not (is_stated or is_plain):
        return None
    for line in lines if lines[1:] and not are_placed else ():
        if (fields := line.filled_fields())[1:] and names >= {field.text for field in fields[:2]}:
            raise line.error(f"{line!r} is among the nodes, but looks like a mistyped edge")
    are_points = all(POINT.fullmatch(line.text) for line in lines)
    if lines[1:] and (are_points or are_placed) and not is_priced:
        raise lines[0].error(
            f"the lines from here to {lines[-1].line} seem to list the nodes with their "
            "coordinates, which are not read: take them out, and give each edge its cost"
        )
    if are_points:
        return with_nodes(reading, len(lines))
    if all(map(str.isdecimal, reading.names)) and not any(is_number(Span(n)) for n in nodes):
        reading = _by_places(reading, nodes, frame.body[0])
    return among(nodes, reading.edges, "a list of nodes, and one of edges")


def _node_names(lines: list[Span]) -> list[str]:
    """Those on one line; or one from each line, less any coordinates."""
    if not lines[1:]:
        return [field.text for field in lines[0].filled_fields()]
    if _are_placed(lines):
        lines = [Span(_PLACED.sub(r"\1", line.text)) for line in lines]
    return [line.stripped().text for line in lines]


def _are_placed(lines: list[Span]) -> bool:
    return all(len(line.text) < LONGEST_LINE and _PLACED.fullmatch(line.text) for line in lines)


def _by_places(reading: Reading, nodes: list[str], first_edge: Span) -> Reading:
    """With the names of the nodes in place of their numbers."""
    places = {numeral(name) for name in reading.names}
    if (0 in places) == (len(nodes) in places):
        raise first_edge.error("it is not clear whether the edges count the nodes from 0 or from 1")
    names = {str(place): node for place, node in enumerate(nodes, int(0 not in places))}
    return reading.renamed(names)


def _with_ends(reading: Reading, fields: list[Span]) -> Reading | None:
    if len(fields) > 2 or not reading.names.issuperset(field.text for field in fields):
        return None
    ends = dict(zip(("start", "goal"), fields, strict=False))
    notes = [f"the {role} is on line {field.line}" for role, field in ends.items()]
    names = [field.text for field in fields]
    return reading._replace(ends=names, note="; ".join([reading.note, *notes]))
