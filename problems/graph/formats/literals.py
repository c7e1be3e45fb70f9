"""A graph as a dictionary or a list of records, in Python or JSON. Nothing in it is run."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from problems._options import two_readings
from problems._reading import Span, is_prose, shown
from problems._tables import Square
from problems.graph.edges import NO_COST, steps_of
from problems.graph.formats.headings import names_the_ends, read_table
from problems.graph.formats.matrix import of_square
from problems.graph.formats.networks import read_node_link
from problems.graph.formats.node_records import (
    COSTS,
    by_neighbour,
    by_node,
    check_keys,
    matching_key,
)
from problems.graph.formats.reading import NO_COSTS, Reading
from problems.graph.formats.values import check_size, read_values
from searchkit import InputError

_START = re.compile(r"""(?:\[\s*)?\{\s*(?:#.*\s*)*(?:"[^"\n]*"|'[^'\n]*'|\d+|\([\d, -]+\))\s*:""")
_DIRECTED = re.compile(
    r"(?:is_?)?(?:(?:directed|one_?way) (?:true|1|yes)|(?:undirected|bidirectional) (?:false|0|no))"
    r"|(?:type|kind) directed",
    re.I,
)
_MATRIX = re.compile(r"\w*matrix", re.I)


def read_literal(text: str, format: str | None, cost: str | None) -> Reading | None:
    """The graph, if `text` holds a dictionary."""
    if not (start := _START.search(text)):
        return None
    check_size(text, "a dictionary")
    end = text.rfind("]" if start[0][0] == "[" else "}") + 1 or len(text)
    whole = Span(text, text)
    for line in [*whole.part(0, start.start()).split("\n")[:-1], *whole.part(end).split("\n")]:
        is_code = re.match(r"\W*$|\s*(?:#|//|```|import |from |print\(|\w+ *= *\\?$)", line.text)
        if not is_code and (not is_prose(line) or re.search(r"\d\W*$", line.text)):
            raise line.error(f"{line!r} is outside the dictionary: put it in, or begin it with #")
    value = _value(whole.part(start.start(), end))
    return None if _is_named_array(value) else _reading(value, format, cost)


def _reading(value: Any, format: str | None, cost: str | None) -> Reading:
    if graph := by_node(value):
        return _dictionary(graph, format, cost)
    if isinstance(value, list):
        return _records(value, cost)
    if not isinstance(value, dict):
        raise InputError("expected one dictionary, but there are several")
    if list(value) == ["graph"] and isinstance(value["graph"], dict):
        return _reading(value["graph"], format, cost)
    if isinstance(value.get("graph"), dict) and isinstance(value.get("start"), str | int):
        raise InputError('give the dictionary under "graph" alone, and the ends as options')
    if value.keys() & {"nodes", "vertices"} and isinstance(keyed := value.get("edges"), dict):
        if not _are_records(keyed):
            return _with_nodes(_dictionary(keyed, format, cost), value)
        value = value | {"edges": list(keyed.values())}
    square = value.get(matching_key(value, _MATRIX))
    if value.keys() & {"nodes", "vertices"} and isinstance(square, list):
        return _matrix(value, square)
    lists = (value.get(key) for key in ("links", "edges", "adjacency"))
    listed = next((each for each in lists if isinstance(each, list)), None)
    if listed is not None and (_is_table(listed) or isinstance(value.get("directed"), bool)):
        return _listed(value, listed, cost)
    if _is_data_frame(value):
        rows = zip(*(column.values() for column in value.values()), strict=True)
        return _records([dict(zip(value, row, strict=True)) for row in rows], cost)
    return _dictionary(value, format, cost)


def _dictionary(graph: dict[Any, Any], format: str | None, cost: str | None) -> Reading:
    """From each node to its neighbours. Where nodes are numbers, a pair may begin with its cost."""
    graph = {node: by_neighbour(neighbours) for node, neighbours in graph.items()}
    steps = steps_of(graph)
    is_paired = steps and not any(isinstance(each, Mapping) for each in graph.values())
    if is_paired and all(type(a) is type(b) is type(c) is int for a, b, c in steps):
        others, costs = ({step[at] for step in steps} for at in (1, 2))
        if format == "cost-first":
            steps = [(node, other, price) for node, price, other in steps]
        elif not format and costs <= graph.keys() and not others <= graph.keys():
            raise two_readings(
                {"dictionary": "pairs of neighbour and cost", "cost-first": "the other way round"}
            )
    has_pairs = any(isinstance(node, tuple) for node in graph)
    for node, other, _ in steps:
        if isinstance(other, tuple) and not has_pairs:
            raise InputError(
                f"{shown(node)} has the neighbour {shown(other)}: expected a node and its cost"
            )
    reading = read_values(graph, steps, True, cost)
    return reading._replace(note=f"edges as listed{reading.note}")


def _listed(value: dict[Any, Any], listed: list[Any], cost: str | None) -> Reading:
    """From a list of edges, and perhaps one of nodes, under their keys."""
    if cost != NO_COSTS and (key := matching_key(value, COSTS)):
        raise InputError(f"the costs in {shown(key)} are not read: put each one in its edge")
    value = value | {"directed": True} if _says_directed(value) else value
    nodes = _nodes(value)
    has_ids = "nodes" in value and all(isinstance(node, dict) and "id" in node for node in nodes)
    is_linked = all(isinstance(edge, dict) and "source" in edge for edge in listed)
    if "adjacency" in value or (has_ids and is_linked):
        return read_node_link(value, cost)
    reading = _records(listed, cost)
    if isinstance(directed := value.get("directed"), bool) and directed:
        reading = reading._replace(edges=[edge._replace(one_way=True) for edge in reading.edges])
    return _with_nodes(reading, value)


def _says_directed(value: dict[Any, Any]) -> bool:
    settings = (f"{key} {each}" for key, each in value.items() if isinstance(each, str | int))
    return any(map(_DIRECTED.fullmatch, settings))


def _matrix(value: dict[Any, Any], rows: list[Any]) -> Reading:
    """From a square of costs, whose rows are those of the nodes that are listed beside it."""
    names = [str(name) for name in _names(value) if name is not None]
    sides = {len(row) if isinstance(row, list) else -1 for row in [rows, *rows]}
    if sides != {len(set(names))} or len(names) != len(rows):
        raise InputError("the matrix must have a row and a column for each node, and each a name")
    cells = [[Span(str(cell)) for cell in row] for row in rows]
    return of_square(Square(names, cells), is_plain=True)


def _names(value: dict[Any, Any]) -> list[Any]:
    return [
        one.get("id", one.get("name")) if isinstance(one, dict) else one for one in _nodes(value)
    ]


def _nodes(value: dict[Any, Any]) -> list[Any]:
    """Those that are listed beside the edges, or are the keys of a dictionary there."""
    nodes = value.get("nodes", value.get("vertices", []))
    if not isinstance(nodes, list | dict):
        raise InputError(f"the nodes must be a list, not {shown(nodes)}")
    return list(nodes)


def _with_nodes(reading: Reading, value: dict[Any, Any]) -> Reading:
    names = _names(value)
    if None not in names and names and not reading.names <= {*map(str, names)}:
        raise InputError("an edge names a node that is not in the list of nodes")
    return reading._replace(nodes=[str(name) for name in names if name is not None])


def _are_records(edges: dict[Any, Any]) -> bool:
    """Whether each value is one edge, under a name of its own, and not a node's neighbours."""
    fields = {frozenset(edge) if isinstance(edge, dict) else frozenset() for edge in edges.values()}
    return len(fields) == 1 and len(fields.pop() - edges.keys()) > 1


def _records(listed: list[Any], cost: str | None) -> Reading:
    """From a dictionary or a list for each edge."""
    if all(isinstance(edge, dict) for edge in listed):
        keys = list(dict.fromkeys(key for edge in listed for key in edge))
        rows = [[edge.get(key) for key in keys] for edge in listed]
        table = [[Span("" if cell is None else str(cell)) for cell in row] for row in rows]
        return read_table([Span(str(key)) for key in keys], table if keys else [], cost)
    for edge in listed:
        if not (isinstance(edge, list | tuple) and len(edge) in (2, 3)):
            raise InputError(f"an edge is two nodes and perhaps a cost, not {shown(edge)}")
    steps = [(edge[0], edge[1], edge[2] if edge[2:] else NO_COST) for edge in listed]
    reading = read_values([], steps, None, cost)
    return reading._replace(note=f"a list of edges{reading.note}")


def _is_table(listed: list[Any]) -> bool:
    """Whether it lists edges, and not the neighbours of a node that is named `edges`."""
    return bool(listed) and all(isinstance(edge, list | tuple | dict) for edge in listed)


def _is_named_array(value: Any) -> bool:
    """Whether it is no more than a name for a matrix or for rows of edges with their costs."""
    if not isinstance(value, dict) or len(value) != 1:
        return False
    [rows] = value.values()
    return isinstance(rows, list) and any(isinstance(row, list) and row[2:] for row in rows)


def _is_data_frame(value: dict[Any, Any]) -> bool:
    """Whether it is a table as pandas writes it: for each heading, the cells by their numbers."""
    if not all(isinstance(column, dict) for column in value.values()):
        return False
    labels, *others = {tuple(map(str, column)) for column in value.values()} or [()]
    is_numbered = labels and not others and labels == tuple(map(str, range(len(labels))))
    return bool(is_numbered) and names_the_ends([Span(str(key)) for key in value])


def _value(span: Span) -> Any:
    try:
        with suppress(json.JSONDecodeError):
            return json.loads(span.text, object_pairs_hook=_json_object)
        tree = ast.parse(span.text, mode="eval")
        for node in ast.walk(tree):
            if isinstance(node, ast.Dict):
                check_keys(ast.literal_eval(key) for key in node.keys if key)
        return ast.literal_eval(tree)
    except SyntaxError as error:
        line = span.split("\n")[: error.lineno or 1][-1]
        fault = f"expected one dictionary, in Python or JSON: {error.msg}"
        raise line.part(max(error.offset or 1, 1) - 1).error(fault) from None
    except InputError:
        raise
    except (ValueError, TypeError, MemoryError, RecursionError):
        raise span.error("this dictionary holds more than names, numbers and lists") from None


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    check_keys(key for key, _ in pairs)
    return dict(pairs)
