"""Graphs as people write them. A text is read by the one format that accounts for all its lines.

The reader of a format gives None for what is plainly another, and raises at a line that misfits.
A reading that fits, but is seldom meant, has a `doubt`, and is taken only if its format is named.
"""

import math
import re
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from problems._options import two_readings
from problems._reading import Span, shown, tidy
from problems.graph.edges import Edges
from problems.graph.formats import counted, edge_list, framed, matrix, neighbours
from problems.graph.formats.dimacs import is_dimacs, read_dimacs
from problems.graph.formats.dot import read_dot
from problems.graph.formats.first_line import (
    read_under_headings,
    read_with_first_line,
    tops_a_matrix,
)
from problems.graph.formats.frame import has_sections, states_a_way
from problems.graph.formats.headings import read_unheaded_table
from problems.graph.formats.lines import Lines, graph_lines, without_ends
from problems.graph.formats.literals import read_literal
from problems.graph.formats.networks import read_network
from problems.graph.formats.reading import NO_COSTS, Reading
from problems.graph.formats.slips import (
    check_direction,
    check_estimates,
    check_joined_costs,
    check_letter_case,
    is_plainly_directed,
    states_direction,
)
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

Format = Literal[
    "matrix",
    "named-matrix",
    "counted-edges",
    "edges",
    "headed-edges",
    "dashed-edges",
    "neighbours",
    "lists",
    "dimacs",
    "dictionary",
    "cost-first",
]


class Found(NamedTuple):
    """A graph, how it was read, and its start and goal where the text names them."""

    edges: Edges
    notes: list[str]
    ends: dict[str, str]


def read_graph(text: str, directed: bool | None, format: Format | None, cost: str | None) -> Found:
    """`directed` is None where directions do not matter."""
    if format not in (None, *get_args(Format)):
        raise InputError(f"format is one of {', '.join(get_args(Format))}, not {shown(format)}")
    text, ends = without_ends(tidy(text))
    is_directed = bool(directed) or (directed is False and states_direction(text))
    chooser = _Chooser(is_directed, format, cost)
    name, reading, asides = chooser.read(text)
    if directed is False and not (is_directed or format) and is_plainly_directed(reading):
        note = f"{reading.note}; the costs differ between the two ways"
        reading, is_directed = reading._replace(note=note), True
    edges = chooser._replace(directed=is_directed).graph(reading)
    if not edges:
        raise InputError("there are no edges in the input")
    if directed is None and reading.ends:
        stray = shown(reading.ends[0])
        raise InputError(f"{stray} is neither an edge nor a count of them: take it out")
    notes = [reading.note]
    if directed is not None and any(edge.one_way is None for edge in reading.edges):
        if not (is_directed or format):
            check_direction(text, reading, name)
        notes.append("edges go one way" if is_directed else "edges without an arrow go both ways")
    if not format:
        check_letter_case(reading, name)
        check_joined_costs(reading, name)
        check_estimates(reading, name)
    if asides:
        notes.append(f"no edge on line {', '.join(str(row.line) for row in asides)}")
    return Found(edges, notes, dict(zip(("start", "goal"), reading.ends, strict=False)) | ends)


class _Chooser(NamedTuple):
    directed: bool
    format: Format | None
    cost: str | None

    def graph(self, reading: Reading) -> Edges:
        return reading.graph(self.directed, has_costs=self.cost != NO_COSTS)

    def read(self, text: str) -> tuple[str, Reading, list[Span]]:
        """The format, its reading, and the lines that are a title or a remark."""
        if self.format == "dimacs" or (not self.format and is_dimacs(text)):
            return *self._choose({"dimacs": lambda: read_dimacs(text)}), []
        if self.format != "lists" and (
            network := read_dot(text, self.cost) or read_network(text, self.cost)
        ):
            return "edges", network, []
        if literal := read_literal(text, self.format, self.cost):
            return "dictionary", literal, []
        lines = graph_lines(text)
        if not lines.rows:
            raise InputError("there are no edges in the input")
        try:
            name, reading = self._choose(self._readers(lines))
        except InputError as fault:
            if isinstance(fault, Ambiguous) or not self._fits_below_its_top(lines):
                raise
            advice = f"if line {lines.rows[0].line} is a title or headings, take it out"
            raise InputError(f"{fault}; {advice}, as the rest can be read") from None
        return name, reading.with_whole_numbers(), lines.asides

    def _fits_below_its_top(self, lines: Lines) -> bool:
        """Whether the first line has only words, and a format reads the lines below it."""
        if lines.is_headed or len(lines.rows) < 3 or any(map(str.isdigit, lines.rows[0].text)):
            return False
        try:
            self._choose(self._readers(lines._replace(rows=lines.rows[1:])))
        except InputError:
            return False
        return True

    def _readers(self, lines: Lines) -> dict[str, Callable[[], Reading | None]]:
        rows = lines.rows
        if self.format in (None, "edges") and edge_list.is_tagged(rows):
            return {"edges": lambda: edge_list.read_tagged(rows)}
        if self.format in (None, "lists") and (ended := counted.read_ended_lists(rows)):
            return {"lists": lambda: ended}
        is_framed = not self.format and (has_sections(rows) or states_a_way(rows[0]))
        if is_framed and (listed := framed.read_edges(rows)):
            return {"counted-edges": lambda: listed}
        is_table = lines.is_headed and not (self.format is None and tops_a_matrix(rows))
        if is_table and self.format in (None, "edges", "headed-edges"):
            return {self.format or "edges": lambda: read_under_headings(rows, self.cost, True)}
        readers: dict[str, Callable[[], Reading | None]] = {
            "matrix": lambda: matrix.read_matrix(rows) or framed.read_matrix(rows),
            "named-matrix": lambda: matrix.read_named_matrix(rows),
            "counted-edges": lambda: framed.read_edges(rows) or counted.read_counted_edges(rows),
            "headed-edges": lambda: read_under_headings(rows, self.cost, bool(self.format)),
            "edges": lambda: read_unheaded_table(rows, self.cost) or read_with_first_line(rows),
            "dashed-edges": lambda: edge_list.read_dashed_edges(rows),
            "neighbours": lambda: neighbours.read_neighbours(rows),
            "lists": lambda: counted.read_lines_by_number(rows) or neighbours.read_lists(rows),
        }
        return {name: read for name, read in readers.items() if self.format in (None, name)}

    def _choose(self, readers: dict[str, Callable[[], Reading | None]]) -> tuple[str, Reading]:
        """The one reading without a doubt. If there is none, the first that came near says why."""
        likely: dict[str, tuple[Reading, Edges]] = {}
        unlikely: dict[str, tuple[Reading, Edges]] = {}
        faults: list[InputError] = []
        for name, read in readers.items():
            try:
                if reading := read():
                    reading = reading.with_lists_split()
                    group = unlikely if reading.doubt and not self.format else likely
                    graph = self.graph(reading)
                    if all(graph != other for _, other in group.values()):
                        group[name] = reading, graph
            except InputError as fault:
                faults.append(fault)
        if len(likely) == 1:
            return next((name, reading) for name, (reading, _) in likely.items())
        meanings = {name: _meaning(*each) for name, each in (likely or unlikely).items()}
        if likely:
            raise two_readings(meanings)
        if faults and (isinstance(faults[0], Ambiguous) or not unlikely):
            raise faults[0]
        if not unlikely:
            raise InputError(f"its lines do not fit {shown(self.format)}")
        causes: list[InputError | str] = [*faults[:1], next(iter(unlikely.values()))[0].doubt]
        cause = min(causes, key=_line_of)
        raise Ambiguous(cause, [Choice("format", *each) for each in meanings.items()])


def _line_of(cause: InputError | str) -> float:
    """The line that `cause` points at. Of two causes, the earlier may explain the later."""
    match = re.match(r"line (\d+)", str(cause))
    return int(match[1]) if match else math.inf


def _meaning(reading: Reading, graph: Edges) -> str:
    return f"{reading.note.replace('; ', ', where ')} ({len(graph):,} nodes)"
