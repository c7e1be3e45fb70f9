"""Graphs as people write them. Every format is tried on all the lines, and the likeliest taken.

The reader of a format gives None for what is plainly another, and raises at a line that misfits.
"""

import ast
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from problems._reading import Span, rows, shown, stated_size, tidy, warn_of_rival
from problems.graph.edge_list import Edge, cost_of, edges_in, filled, is_number, without_header
from problems.graph.edges import Edges, add_edge, edges_of
from searchkit import InputError

Format = Literal["matrix", "named-matrix", "neighbours", "counted-edges", "edges", "lists"]

_USUAL, _UNUSUAL, _FAR_FETCHED = range(3)
_END = re.compile(r"[\s\"]*(start|goal)\s*[:=][\s,;\"']*([^,;\"']+?)[\s,;\"']*", re.I)
_DICTIONARY = re.compile(r"""\{\s*(?:"[^"\n]*"|'[^'\n]*'|\d+)\s*:""")
_WRAPPED_EDGES = re.compile(r"\s*\[\s*\[[^][,]+,[^][,]+,")
_DIMACS = re.compile(r"^p[ \t]+[a-z]+[ \t]+\d+[ \t]+(\d{1,18})[ \t]*$", re.M)
_NEIGHBOURS = re.compile(r"\s*[^\s,;:()]+:?((\s+|(?<=:))[^\s,;:()]+(,[\d.]+|\([\d.]+\),?))*\s*")
_NONE = re.compile(r"[0.,]*|0[0.,]*e[-+]?\d+|-|inf|∞|none|null|nan", re.I)
_MAX_LITERAL = 20_000_000


class Reading(NamedTuple):
    edges: Edges
    note: str
    odds: int = _USUAL
    doubt: str = ""


def read_graph(text: str, directed: bool, format: Format | None) -> tuple[Reading, dict[str, str]]:
    """The graph, and its start and goal where the text names them."""
    text, found, ends = tidy(text), [], {}
    if (brace := _DICTIONARY.search(text)) and not _WRAPPED_EDGES.match(text, brace.end()):
        return _dictionary(Span(text, text).part(brace.start())), {}
    for row in rows(text):
        if len(row.text) < 200 and (end := _END.fullmatch(row.text)):
            ends[end[1].lower()] = end[2]
        elif not row.is_blank and not row.text.lstrip().startswith(("#", "//", "sep=", "```")):
            found.append(row)
    if size := _DIMACS.search(text):
        return _dimacs(found, int(size[1]), directed), ends
    lines_kept, columns = without_header(found)
    if not lines_kept:
        raise InputError("there are no edges in the input")
    reading = _Table(lines_kept, columns, directed, format).likeliest()
    kept = range(lines_kept[0].offset, lines_kept[-1].offset + 1)
    asides = ", ".join(str(row.line) for row in found if row.offset not in kept)
    return reading._replace(note=reading.note + f"; no edge on line {asides}" * bool(asides)), ends


class _Table(NamedTuple):
    rows: list[Span]
    columns: list[int]
    directed: bool
    format: Format | None

    def likeliest(self) -> Reading:
        """Of equally likely formats the first. If none fits, the first that came near says why."""
        readings, errors = dict[str, Reading](), []
        formats = ["edges"] if self.columns else get_args(Format)
        for name in [each for each in formats if self.format in (None, each)]:
            try:
                if reading := getattr(self, name.replace("-", "_"))():
                    readings[name] = reading
            except InputError as error:
                errors.append(error)
        if not readings:
            raise errors[0] if errors else InputError(f"its lines do not fit {shown(self.format)}")
        usual = min(readings, key=lambda name: readings[name].odds)
        for name, rival in readings.items():
            if rival.odds < _FAR_FETCHED and rival.edges != readings[usual].edges:
                warn_of_rival(usual, name)
        return readings[usual]

    def edges(self) -> Reading:
        """Where words name the nodes, a number in the second place may be a cost or a position."""
        found = [edge for row in self.rows for edge in edges_in(row, self.columns)]
        is_worded = not (self.format or any(is_number(edge.ends[0]) for edge in found))
        if odd := [edge for edge in found if is_worded and is_number(edge.ends[1])]:
            named = {end.text for edge in found if not is_number(edge.ends[1]) for end in edge.ends}
            lacks_a_node = not odd[0].costs and any(edge.costs for edge in found)
            if named and (lacks_a_node or named <= {edge.ends[0].text for edge in odd}):
                advice = "list edges alone, each as A B 3; or if it is a node, give --format edges"
                raise odd[0].ends[1].error(f"this looks like a cost or a position: {advice}")
        return _reading(found, self.directed)

    def counted_edges(self) -> Reading | None:
        """The number of nodes and of edges, and then the edges."""
        head, *rest = self.rows
        counts = [int(each) for each in re.findall(r"\d+", head.text)] if stated_size(head) else []
        if len(counts) != 2 or not 0 < counts[1] <= len(rest) <= counts[1] + 1:
            return None
        edges, note, odds, doubt = self._replace(rows=rest[: counts[1]]).edges()
        doubt = f"line {rest[-1].line} is beyond the count" if rest[counts[1] :] else doubt
        spare = counts[0] - len(edges)
        odds = _FAR_FETCHED if spare < 0 else max(odds, _UNUSUAL if spare or doubt else _USUAL)
        return Reading(edges, f"{note}; line {head.line} counts them", odds, doubt)

    def neighbours(self) -> Reading | None:
        """A node a line, and then each neighbour with its cost: `A B,3 C,1` or `A: B(3), C(1)`."""
        if not all(_NEIGHBOURS.fullmatch(row.text) for row in self.rows):
            return None
        lines = (row.find_all(r"[^\s:,()]+") for row in self.rows)
        found = [Edge([a, on[n]], [on[n + 1]]) for a, *on in lines for n in range(0, len(on), 2)]
        odds = _UNUSUAL * all(":" in row.text and row.text.count(",") < 2 for row in self.rows)
        return _reading(found, self.directed)._replace(odds=odds) if found else None

    def lists(self) -> Reading | None:
        """A line for every node, with its neighbours after it: `A B C`."""
        lines = {line[0].text: line for row in self.rows if (line := filled(row))}
        found = [Edge([node, other], []) for node, *rest in lines.values() for other in rest]
        steps = {(a.text, b.text) for (a, b), *_ in found if a.text != b.text and b.text in lines}
        is_whole = len(lines) == len(self.rows) and len(steps) == len(found) > 0
        return _reading(found, self.directed)._replace(odds=_UNUSUAL) if is_whole else None

    def matrix(self) -> Reading | None:
        """The cost from each row to each column, perhaps under its size. Nodes count from 0."""
        is_sized = stated_size(self.rows[0]) == (len(self.rows) - 1,) * 2
        body = self.rows[is_sized and len(self.rows[-1].fields()) < len(self.rows) :]
        grid = [r.fields() or [r] for r in body] if len(body[-1].fields()) >= len(body) else []
        has_names = grid and not grid[0][0].text and grid[-1][len(grid) - 1].text
        return _square([*map(str, range(len(grid)))], grid) if grid[1:] and not has_names else None

    def named_matrix(self) -> Reading | None:
        """The same, with the nodes' names along the top and down the left."""
        top, side = [field.text for field in self.rows[0].fields()], len(self.rows) - 1
        grid = [row.fields() or [row] for row in self.rows[1:]] if len(top) - side in (0, 1) else []
        names = [row[0].text for row in grid]
        if not (grid and names == top[-side:] and len(set(names)) == side):
            return None
        reading = _square(names, [row[1:] for row in grid])
        if reading and top[:-side] == [grid[0][1].text] and all(is_number(row[0]) for row in grid):
            in_order = names in ([*map(str, range(first, first + side))] for first in (0, 1))
            return reading._replace(odds=_UNUSUAL if in_order else _FAR_FETCHED)  # Symmetric.
        return reading


def _square(names: list[str], grid: list[list[Span]]) -> Reading | None:
    if any(len(row) < len(grid) or any(at.text for at in row[len(grid) :]) for row in grid):
        return None
    costs = {
        node: {to: at for to, at in zip(names, row, strict=False) if not _NONE.fullmatch(at.text)}
        for node, row in zip(names, grid, strict=True)
    }
    odds, fields = _USUAL, [field for row in costs.values() for field in row.values()]
    if any(node in costs[node] for node in names):  # Loops are rare, and three columns are not.
        if not all(map(is_number, fields)):
            return None
        odds = _UNUSUAL if {field.text for field in fields} == {"1"} else _FAR_FETCHED
    edges = {node: {to: cost_of(at) for to, at in row.items()} for node, row in costs.items()}
    halves = [[row[:n] for n, row in enumerate(grid)], [row[n:] for n, row in enumerate(grid, 1)]]
    is_half = any(not any(at.text for row in half for at in row) for half in halves)
    doubt = "half of the matrix is empty, so its edges go one way" * is_half
    return Reading(edges, "a matrix of costs, with 0 for no edge", odds, doubt)


def _dimacs(found: list[Span], stated: int, directed: bool) -> Reading:
    """`a 1 2 4` goes one way and `e 1 2` both. Some files count each edge twice."""
    lines = [row.find_all(r"\S+") for row in found if row.text.split()[0] not in ("c", "p")]
    if odd := [w[0] for w in lines if w[0].text not in ("a", "e") or len(w) not in (3, 4)]:
        raise odd[0].error("expected a DIMACS line, such as a 1 2 4")
    edges = _reading((Edge(w[1:3], w[3:], w[0].text == "a") for w in lines), directed).edges
    doubt = f"the file states {stated} edges, and has {len(lines)}"
    return Reading(edges, "DIMACS", doubt=doubt * (len(lines) < stated != 2 * len(lines)))


def _reading(found: Iterable[Edge], directed: bool) -> Reading:
    edges: Edges = {}
    first_with: dict[int, Span] = {}
    for (node, other), costs, one_way in found:
        for end in (node, other):
            if not re.fullmatch(r"[^\0-\x1f\x7f-\x9f]+", end.text):
                fault = f"{end!r} has a control character" if end.text else "is missing"
                raise end.error(f"a node's name {fault}")
        add_edge(edges, node.text, other.text, cost := cost_of(costs[0]) if costs else 1)
        if not (directed or one_way):
            add_edge(edges, other.text, node.text, cost)
        first_with.setdefault(len(costs), node)
    note = "edges go one way" if directed else "edges without an arrow go both ways"
    if len(first_with) < 2:
        return Reading(edges, note)
    doubt = f"line {first_with[0].line} gives no cost, though others do: such an edge costs 1"
    return Reading(edges, note, _FAR_FETCHED, doubt)


def _dictionary(span: Span) -> Reading:
    """In Python or JSON. Nothing in it is run."""
    if len(span.text) > _MAX_LITERAL:
        raise InputError(f"a dictionary is at most {_MAX_LITERAL:,} characters: list the edges")
    try:
        value = ast.literal_eval(span.text[: span.text.rfind("}") + 1] or span.text)
    except SyntaxError as error:
        line = span.split("\n")[: error.lineno or 1][-1]
        raise line.part(max(error.offset or 1, 1) - 1).error(error.msg) from None
    except (ValueError, TypeError, MemoryError, RecursionError):
        raise span.error("this dictionary holds more than names, numbers and lists") from None
    named: Edges = {}
    for node, steps in edges_of(value, "weight").items():
        named.setdefault(str(node), {}).update((str(other), steps[other]) for other in steps)
    return Reading(named, "edges as listed")
