"""Graphs as people write them: a list of edges, a table of neighbours, a matrix or a dictionary."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from problems._reading import Span, rows, tidy
from problems.graph.edges import Edges, add_edge, edges_of
from problems.graph.header import ARROW, NUMBER, filled_fields, without_header
from searchkit import InputError

_END = re.compile(r"[\s\"]*(start|goal)\s*[:=][\s,;\"']*([^,;\"']+?)[\s,;\"']*", re.I)
_DICTIONARY = re.compile(r"""\{\s*(?:"[^"\n]*"|'[^'\n]*'|\d+)\s*:""")
_WRAPPED_EDGES = re.compile(r"\s*\[\s*\[[^][,]+,[^][,]+,[^][,]+\]")
_NO_EDGE = ("", "-", "inf", "∞", "none", "null")
_MAX_LITERAL = 20_000_000

_Step = tuple[str, str, float]


class Reading(NamedTuple):
    edges: Edges
    ends: dict[str, str]
    """The start and the goal, where the text names them."""
    notes: list[str]


def read_graph(text: str, directed: bool) -> Reading:
    """An edge without an arrow goes both ways, unless `directed`."""
    text = tidy(text)
    if (brace := _DICTIONARY.search(text)) and not _WRAPPED_EDGES.match(text, brace.end()):
        return Reading(_literal(Span(text, text).part(brace.start())), {}, ["edges as listed"])
    found, ends = [], {}
    for row in rows(text):
        if len(row.text) < 200 and (end := _END.fullmatch(row.text)):
            ends[end[1].lower()] = end[2]
        elif not row.is_blank and not row.text.lstrip().startswith(("#", "//", "sep=", "```")):
            found.append(row)
    if not found:
        raise InputError("the input holds no edges")
    found, columns, notes = without_header(found)
    edges: Edges = {}
    if matrix := _matrix(found):
        notes.insert(0, "a matrix of costs, with 0 for no edge")
        edges = {name: {} for name in matrix[0]}
        steps = _matrix_steps(*matrix)
    else:
        notes.insert(0, "edges go one way" if directed else "edges without an arrow go both ways")
        columns = columns or _plain_columns(found)
        steps = (step for row in found for step in _row_steps(row, columns, directed))
    for node, other, cost in steps:
        add_edge(edges, node, other, cost)
    return Reading(edges, ends, notes)


def _literal(span: Span) -> Edges:
    """A Python or JSON dictionary. Nothing in it is run."""
    if len(span.text) > _MAX_LITERAL:
        raise InputError(f"a dictionary is at most {_MAX_LITERAL:,} characters: list the edges")
    try:
        value: Any = ast.literal_eval(span.text[: span.text.rfind("}") + 1] or span.text)
    except SyntaxError as error:
        lines = span.split("\n")
        line = lines[min(error.lineno or 1, len(lines)) - 1]
        raise line.part(max(error.offset or 1, 1) - 1).error(error.msg) from None
    except (ValueError, TypeError, MemoryError, RecursionError):
        raise span.error("this dictionary holds more than names, numbers and lists") from None
    named: Edges = {}
    for node, steps in edges_of(value, "weight").items():
        named.setdefault(str(node), {})
        for other, cost in steps.items():
            add_edge(named, str(node), str(other), cost)
    return named


def _plain_columns(found: list[Span]) -> list[int]:
    """The three columns of a table without headings, so that an empty cost is not taken for 1."""
    if all(len(row.fields()) == 3 and row.separator and ":" not in row.text for row in found):
        return [0, 1, 2] if any(NUMBER.fullmatch(row.fields()[2].text) for row in found) else []
    return []


def _row_steps(row: Span, columns: list[int], directed: bool) -> Iterator[_Step]:
    """From `A B 3`, `A -> B 3` or `A: B C`."""
    head, colon, _ = row.text.partition(":")
    if columns:
        cells = row.fields()
        fields = [cells[at] if at < len(cells) else row.part(len(row.text)) for at in columns]
    elif arrow := ARROW.search(row.text):
        after = row.part(arrow.end())
        after = after._replace(text=re.sub(r"[:()]", " ", after.text))
        fields = [row.part(0, arrow.start()).stripped(), *filled_fields(after)]
        directed = arrow[1] in ("->", "-->", "→")
    elif colon:
        node = row.part(0, len(head)).stripped()
        for other in filled_fields(row.part(len(head) + 1)):
            if NUMBER.fullmatch(other.text) and not NUMBER.fullmatch(node.text):
                raise other.error("expected a neighbour: for costs, write one edge a line")
            yield from _both_ways(node, other, 1, directed)
        return
    else:
        fields = filled_fields(row)
    if len(fields) not in (2, 3):
        at = fields[3] if len(fields) > 3 else row
        raise at.error(f"expected two nodes and perhaps a cost, such as A B 3, not {row!r}")
    yield from _both_ways(fields[0], fields[1], _cost(fields[2]) if fields[2:] else 1, directed)


def _both_ways(node: Span, other: Span, cost: float, directed: bool) -> Iterator[_Step]:
    for end in (node, other):
        if not end.text:
            raise end.error("a node's name is missing")
        if re.search(r"[\0-\x1f\x7f-\x9f]", end.text):
            raise end.error(f"the name {end!r} has a control character")
    yield node.text, other.text, cost
    if not directed:
        yield other.text, node.text, cost


def _cost(field: Span) -> float:
    if not NUMBER.fullmatch(field.text) or float(field.text.replace(",", ".")) < 0:
        raise field.error(f"a cost must be a number, 0 or more, not {field!r}")
    grouped = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", field.text)
    if grouped and (grouped[1] == "," or field.source[field.offset - 1] == ";"):
        raise field.error(f"{field!r} has two readings: use a form such as 1500 or 1.5000")
    text = field.text.replace(",", ".")
    return int(text) if text.lstrip("+").isdigit() else float(text)


def _matrix(found: list[Span]) -> tuple[list[str], list[list[Span]]] | None:
    """The names and the costs, if the rows make a square with nothing on its diagonal."""
    corner = found[0].fields()
    if not corner or len(corner) not in (len(found), len(found) - 1):
        return None
    grid = [row.fields() or [row] for row in found]
    names = [row[0].text for row in grid[1:]]
    if names and [field.text for field in corner[-len(names) :]] == names:
        grid = [row[1:] for row in grid[1:]]
    else:
        names = [str(number) for number in range(len(grid))]
    square = all(len(row) == len(grid) for row in grid)
    if square and all(_is_no_edge(row[at]) for at, row in enumerate(grid)):
        return names, grid
    return None


def _matrix_steps(names: list[str], grid: list[list[Span]]) -> Iterator[_Step]:
    for node, row in zip(names, grid, strict=True):
        for other, field in zip(names, row, strict=True):
            if not _is_no_edge(field):
                yield node, other, _cost(field)


def _is_no_edge(field: Span) -> bool:
    return field.text.lower() in _NO_EDGE or not field.text.strip("0.")
