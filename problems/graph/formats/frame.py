"""Which lines stand above the edges or below them, and what each of those gives.

4 3 directed     the numbers of nodes and of edges, and perhaps the start and the goal
Nodes:           a heading
A B C D          the nodes; or a line for each, perhaps with its coordinates
A B 3            the edges, which may also give the nodes by their places in that list
...
-1               an end mark
A D              the start, and perhaps the goal
"""

import re
from typing import NamedTuple

from problems._reading import Span
from problems._tables import NUMBER, lone_number
from problems.graph.formats.reading import has_words

_WAY = r"(?:un)?directed|[DU]"
_COUNTS = re.compile(rf"\s*+(?:({_WAY})[\s,;]+)?(?:\d{{1,9}}\b[\s,;]*+){{1,4}}({_WAY})?\s*", re.I)
_OF_NODES, _OF_EDGES = "nodes|vertices|vertexes|cities", "edges|arcs|links|roads"
_HEADING = re.compile(rf"[\s\[]*+(?:({_OF_NODES})|{_OF_EDGES})\b(?:\s*+[:=]|[\]\s]*+$)", re.I)
_EDGES = re.compile(rf"[\s\[]*+(?:{_OF_EDGES})[\]\s:]*+", re.I)
_END_MARK = re.compile(r"[\s,;]*(?:(?:-1\b[\s,;]*)+|(?:0\b[\s,;]*){2,3})")
_TWO = re.compile(r"[^\s,;][\s,;]++[^\s,;]")
_PRICED = re.compile(rf"[\s,;]*+[^\s,;]++[\s,;]++[^\s,;].*[\s,;]{NUMBER}(?: [^\W\d]+)?[\s,;]*")
_PRICED_AFTER_A_MARK = re.compile(rf"[^,;]*+[,;].*[,;]\s*{NUMBER}(?: [^\W\d]+)?[\s,;]*")
POINT = re.compile(rf"[\s(]*{NUMBER}[\s,;]+{NUMBER}[\s,;)]*")
_LONGEST_TAIL = 3
LONGEST_LINE = 200
"""Only so many characters of a line are matched against a pattern."""


class Frame(NamedTuple):
    numbers: list[Span]
    """Those above the body: counts, and then ends."""
    nodes: list[Span]
    """The lines that list them."""
    body: list[Span]
    tail: list[Span]
    """The fields below the body, other than an end mark."""
    one_way: bool | None
    has_headings: bool
    has_end_mark: bool
    """Whether one comes right after the body, and is not the last row of a small matrix."""


def states_a_way(row: Span) -> bool:
    """Whether it has counts, and a word or a letter for directed or undirected."""
    return bool((match := _COUNTS.fullmatch(row.text)) and (match[1] or match[2]))


def has_sections(rows: list[Span]) -> bool:
    """Whether a line below the first is no more than a heading, such as `Edges:`."""
    return any(_HEADING.fullmatch(row.text.rstrip()) for row in rows[1:])


def find_frame(rows: list[Span]) -> Frame:
    counts = _COUNTS.fullmatch(rows[0].text)
    sizes = [int(each) for each in re.findall(r"\d+", rows[0].text)] if counts else []
    block = rows[1 : 1 + sizes[0]] if sizes and _counts_a_block(rows, sizes) else []
    top, end = _body(rows, 1 + len(block) if block else 0)
    if sizes[1:] and top == 0 and end - 1 == sizes[1]:
        top = 1
    elif sizes[1:] and top == 0 and _ends_in_a_query(rows, sizes):
        top, end = 1, end - 1
    numbers: list[Span] = []
    nodes, has_headings = list(block), False
    for row in rows[:1] + rows[1 + len(block) : top] if top else []:
        if heading := _HEADING.match(row.text):
            if heading[1] and nodes:
                raise nodes[0].error(f"{nodes[0]!r} stands above the nodes: begin a title with #")
            row, has_headings = row.part(heading.end()), True
        are_ends = top == 2 and sizes[1:] and sizes[0] > 2 and POINT.fullmatch(row.text)
        if (counts and row is rows[0]) or are_ends or lone_number(row) is not None:
            numbers += row.find_all(r"\d{1,9}")[:4]
        elif not row.is_blank:
            nodes.append(row)
    if has_headings and not nodes and len(numbers) > 2:  # Too many for counts.
        numbers, nodes = [], numbers
    below = (row for row in rows[end:] if not _END_MARK.fullmatch(row.text))
    tail = [field for row in below for field in _fields(row, rows[end - 1])]
    way = (counts[1] or counts[2]) if counts and top else None
    one_way = way[0] in "dD" if way else None
    has_end_mark = end - top > 2 and any(
        _END_MARK.fullmatch(row.text) for row in rows[end : end + 1]
    )
    return Frame(numbers, nodes, rows[top:end], tail, one_way, has_headings, has_end_mark)


def _counts_a_block(rows: list[Span], sizes: list[int]) -> bool:
    """Whether the first of the `sizes` counts lines that list the nodes, whatever those hold."""
    block, rest = rows[1 : 1 + sizes[0]], rows[1 + sizes[0] :]
    if len(block) < 2 or not rest:
        return False
    if sizes[1:]:
        return sizes[1:] == [len(rest)]
    has_a_matrix = len(rest) == len(block) == len(rest[0].filled_fields()) > 3
    if has_a_matrix or lone_number(rest[0]) == len(rest) - 1 > 0:
        return True
    are_words = (has_words([row.text]) and not _is_priced(row) for row in block)
    if _COUNTS.fullmatch(rest[0].text) and all(are_words):
        return True
    return all(len(row.filled_fields()) == 1 for row in block)


def _ends_in_a_query(rows: list[Span], sizes: list[int]) -> bool:
    """Whether the counts fit all but the last line, which is like an edge with no cost."""
    if len(rows) != sizes[1] + 2 or len(rows[-1].filled_fields()) != 2:
        return False
    return len({field.text for row in rows[1:] for field in row.filled_fields()}) == sizes[0]


def _body(rows: list[Span], least: int) -> tuple[int, int]:
    """Where the last run of lines that are like edges begins and ends, from line `least` on."""
    is_priced = any(map(_is_priced, rows[least:][-4:]))
    is_parted = any(row.separator for row in rows[least:][-2:])

    def is_edge(row: Span) -> bool:
        if _HEADING.match(row.text) or (is_parted and not row.separator):
            return False
        if is_priced:
            return _is_priced(row)
        return len(row.filled_fields()) == 2 if is_parted else bool(_TWO.search(row.text))

    end = len(rows) - bool(rows[1:] and _END_MARK.fullmatch(rows[-1].text))
    while end > max(len(rows) - _LONGEST_TAIL, 1) and not is_edge(rows[end - 1]):
        end -= 1
    for at in (at for at in range(least, end - 1) if _EDGES.fullmatch(rows[at].text)):
        return at + 1 + (lone_number(rows[at + 1]) is not None), end
    others = (at + 1 for at in reversed(range(least, end)) if not is_edge(rows[at]))
    return next(others, least), end


def _fields(row: Span, edge: Span) -> list[Span]:
    """Where an `edge` has separators, a space may be part of a name."""
    is_one = edge.separator and not row.separator and has_words([row.text])
    return [row.stripped()] if is_one else row.filled_fields()


def _is_priced(row: Span) -> bool:
    """Whether it has three or more fields, and ends in a number or in one and a word."""
    pattern = _PRICED_AFTER_A_MARK if row.separator in (",", ";") else _PRICED
    return bool(pattern.fullmatch(row.text[-LONGEST_LINE:]))
