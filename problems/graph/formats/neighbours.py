"""A line for each node, with its neighbours: `A B C`, `A: B, C`, or with costs `A: B(3), C(1)`."""

import re
from collections.abc import Callable
from itertools import pairwise

from problems._reading import Span
from problems._tables import bare_square, is_number, lone_number
from problems.graph.formats.counted import counts_on
from problems.graph.formats.names import MOST_WORDS, joined, split_names
from problems.graph.formats.reading import Edge, Reading, cost_of, has_words
from problems.graph.formats.spellings import COST_IN_ARROW

Lines = list[tuple[Span, Span]]
"""Each node, and the rest of its line."""

_COLON = re.compile(r"""\s*+(?:(?i:vertex|node) (?=\d+ *:.*[\[(,]))?("[^"]*"|[^:,;\t]++)[ \t]*:""")
_ARROW = re.compile(r"([^:,;\t]+?)(?:<->|-?->|→)")
_FIRST_FIELD = re.compile(r"([^:,;\t]+)(?:[,;\t]|$)")
_FIRST_WORD = re.compile(r"\s*([^\s:,;]+)(?:\s|$)")
_COUNT = re.compile(r'[\s"]*(\d{1,9})(?: +([^\W\d]+))?[\s,;"]*')
_NUMBER_PAIRS = re.compile(r"\s*\d+ [\d.]+(?:, *\d+ [\d.]+)+\s*")
_COST_AND_NAME = re.compile(r"\s*(\d+(?:\.\d+)?) +([^\W\d_][^\d:()]*)")
_NOBODY = re.compile(r"\s*(?:none|null|nil|-)\s*", re.I)
_PIECE = r"""(?:"[^"]*"|[^,;:=()\[\]{}\t])+"""


def has_colons(rows: list[Span]) -> bool:
    """Whether the lines are like `A: B C`. A node with no neighbours may lack its colon."""
    lacking = [row for row in rows if not _COLON.match(row.text) or "->" in row.text]
    return 2 * len(lacking) < len(rows)


def read_lists(rows: list[Span]) -> Reading | None:
    """Neighbours with no costs."""
    return _under_a_count(rows, _lists)


def read_neighbours(rows: list[Span]) -> Reading | None:
    """Each neighbour with its cost: `A B,3 C,1`, `A: B(3), C(1)`, `A,B:3,C:1` or `A B 3 C 1`."""
    return _under_a_count(rows, _priced_lists)


def _under_a_count(
    rows: list[Span], read: Callable[[list[Span]], Reading | None]
) -> Reading | None:
    """A number on the first line, perhaps before a word, may count the nodes or be one of them."""
    if counted := _under_two_counts(rows, read):
        return counted
    top = _COUNT.fullmatch(rows[0].text) if rows[1:] else None
    if not top or _COUNT.fullmatch(rows[1].text) or not (below := read(rows[1:])):
        return read(rows)
    count, names, is_marked = top[1], below.names, has_colons(rows[1:])
    if top[2] and (top[2] in names or not is_marked):
        return read(rows)
    if int(count) == len(names) and (count not in names or count in below.nodes):
        return below._replace(note=f"{below.note}; line {rows[0].line} counts the nodes")
    reading = read(rows)
    if reading and count not in names and (is_marked or not any(map(str.isdecimal, names))):
        cause = rows[0].error(f"this may count {count} nodes, but {len(names)} follow")
        return reading._replace(doubt=str(cause))
    return reading


def _under_two_counts(
    rows: list[Span], read: Callable[[list[Span]], Reading | None]
) -> Reading | None:
    """The numbers of nodes and of edges, on one line or two. An edge may be listed twice."""
    height = 2 if all(lone_number(row) is not None for row in rows[:2]) else 1
    counts = [count for row in rows[:height] for count in counts_on(row)]
    if len(counts) != 2 or not counts[0] == len(rows) - height > 2:
        return None
    below = read(rows[height:])
    if not below or len(below.names) != counts[0] or str(counts[1]) in below.names:
        return None
    if counts[1] in (len(below.edges), len(below.edges) / 2):
        return below._replace(note=f"{below.note}; line {rows[0].line} counts them")
    cause = rows[height - 1].error(f"this may count the edges, but {len(below.edges)} follow")
    return (reading := read(rows)) and reading._replace(doubt=str(cause))


def _lists(rows: list[Span]) -> Reading | None:
    if has_colons(rows):
        lines = _lines(rows, _COLON, strict=True) or []
        lists = _marked_lists(lines, None)
        if any(_NUMBER_PAIRS.fullmatch(rest.text) for _, rest in lines):
            return lists._replace(doubt="the numbers come in pairs, as neighbours and costs do")
        return lists
    if all(_ARROW.match(row.text) for row in rows) and (arrows := _lines(rows, _ARROW)):
        if any("->" in rest.text or COST_IN_ARROW.search(node.text) for node, rest in arrows):
            return None
        reading = _marked_lists(arrows, "<->" not in rows[0].text)
        is_listed = len(set(reading.nodes)) == len(rows) and any(", " in row.text for row in rows)
        return reading if is_listed or _is_closed(reading) else _if_words(reading)
    return _bare_lists(rows)


def _priced_lists(rows: list[Span]) -> Reading | None:
    for head in (_COLON, _ARROW, _FIRST_FIELD, _FIRST_WORD):
        if head is _FIRST_WORD and not any(row.separator or row.text.split()[3:] for row in rows):
            break  # No line has more than one edge.
        if not (lines := _lines(rows, head)):
            continue
        nodes = [node.text for node, _ in lines]
        known, edges = set(nodes), []
        turned = (pair for _, rest in lines for pair in _cost_first(rest, known) or ())
        is_turned = head is _COLON and any(name.text in known for name, _ in turned)
        read = _cost_first if is_turned else _priced
        for node, rest in lines:
            if (pairs := read(rest, known)) is None:
                break
            one_way = "<->" not in rows[0].text if head is _ARROW else None
            edges += [Edge(node, other, cost_of(cost), one_way) for other, cost in pairs]
        else:
            if not edges:
                continue
            reading = Reading(edges, "each node's neighbours, with their costs", nodes)
            has_one_each = [edge.node.text for edge in edges] == nodes
            if head is _FIRST_WORD and not has_one_each and len(known) < len(nodes):
                return None
            if head is _FIRST_WORD and has_one_each and any(" " in e.other.text for e in edges):
                return None  # In a list of edges, the first name may have several words too.
            return _judged(reading, rows, is_marked=head is _COLON)
    return None


def _judged(reading: Reading, rows: list[Span], is_marked: bool) -> Reading | None:
    """With no punctuation to show the pairs, a table with further columns looks the same."""
    if not any(is_number(Span(node)) for node in reading.nodes):
        for odd in filter(is_number, (edge.other for edge in reading.edges)):
            doubt = odd.error(f"{odd!r} stands where a neighbour should, and may be a position")
            return reading._replace(doubt=str(doubt)) if len(reading.edges) > len(rows) else None
    is_paired = any(re.search(r"[:(=]|^\s*[^\s,]+\s+[^\s,]+,\d", row.text) for row in rows)
    sorts = {is_number(Span(node)) for node in reading.nodes}
    if rows[2:] and sorts.isdisjoint(is_number(edge.other) for edge in reading.edges):
        return None  # Numbers for the nodes, and words for their neighbours.
    if is_marked or is_paired:
        lists = _marked_lists(_lines(rows, _COLON) or [], None, check=False) if is_marked else None
        if lists and lists.is_mutual and not reading.is_mutual:
            return reading._replace(doubt="the numbers are nodes that name one another")
        return reading
    if (
        len(rows) == 1
        or len(set(reading.nodes)) < len(rows)
        or len(reading.edges) == len({edge.node.text for edge in reading.edges})
    ):
        return None
    is_ragged = len({len(row.filled_fields()) for row in rows}) > 1
    is_numeric = all(is_number(edge.other) for edge in reading.edges)
    if (_is_closed(reading) or not is_numeric) and (is_ragged or not is_numeric):
        return reading
    return reading._replace(doubt="nothing shows which of the numbers are costs")


def _lines(rows: list[Span], head: re.Pattern[str], strict: bool = False) -> Lines | None:
    """None, or if `strict` an error, where a line has no `head`. A name alone needs none."""
    lines = []
    for row in rows:
        if match := head.match(row.text):
            lines.append((row.part(*match.span(1)).stripped(), row.part(match.end())))
        elif len(fields := row.filled_fields()) == 1 and not fields[0].text.endswith(":"):
            lines.append((fields[0], row.part(0, 0)))
        elif strict:
            raise row.error(f"expected a node and its neighbours, such as A: B C, not {row!r}")
        else:
            return None
    return lines


def _priced(rest: Span, known: set[str]) -> list[tuple[Span, Span]] | None:
    """The names and costs that take turns in `rest`; None if they do not."""
    pairs: list[tuple[Span, Span]] = []
    name: Span | None = None
    for piece in rest.find_all(_PIECE):
        words = piece.fields()
        if name is None and " " in (whole := piece.stripped()).text and whole.text in known:
            words = [whole]
        for at, word in enumerate(words):
            longer = joined([name, word]) if name and at else None
            if name is None:
                name = word
            elif is_number(word) and not (longer and longer.text in known):
                pairs.append((name, word))
                name = None
            elif longer and has_words([longer.text]) and longer.text.count(" ") < MOST_WORDS:
                name = longer
            else:
                return None
    is_several = (n.text not in known and known.issuperset(n.text.split()) for n, _ in pairs)
    return None if name or any(is_several) else pairs


def _cost_first(rest: Span, known: set[str]) -> list[tuple[Span, Span]] | None:
    """As `_priced`, for `12 Ash, 5 Bay`. Each name begins with a letter, and has no number."""
    pairs = []
    for piece in rest.find_all(r"[^,;\t]*[^,;\s]"):
        match = _COST_AND_NAME.fullmatch(piece.text)
        if not match or piece.text.strip() in known:
            return None
        pairs.append((piece.part(*match.span(2)), piece.part(*match.span(1))))
    return pairs


def _marked_lists(lines: Lines, one_way: bool | None, check: bool = True) -> Reading:
    """Commas part the neighbours if the file has any, and else spaces do."""
    nodes = [node.text for node, _ in lines]
    known, edges = set(nodes), []
    has_commas = any(re.search(r"[^\s,;]\s*[,;\t]\s*[^\s,;]", rest.text) for _, rest in lines)
    for node, rest in lines:
        if _NOBODY.fullmatch(rest.text) and rest.text.strip() not in known:
            continue
        if bracketed := re.fullmatch(r"\s*[\[{(](.*)[\]})][\s,;]*", rest.text):
            rest = rest.part(*bracketed.span(1))
        for piece in rest.find_all(r"""(?:"[^"]*"|[^,;\t])+"""):
            names = split_names(piece, known)
            is_one = (
                has_commas
                and has_words([piece.text])
                and any(name.text not in known for name in names)
            )
            edges += [
                Edge(node, o, None, one_way) for o in ([piece.stripped()] if is_one else names)
            ]
    reading = Reading(edges, "each node's neighbours", nodes)
    if not check:
        return reading
    unknown = [edge.other for edge in edges if edge.other.text not in known]
    if odd := next(
        (name for name in unknown if re.search(r"[:=]|\([\d.]+\)|^\([^)]*$", name.text)), None
    ):
        raise odd.error(f"expected a neighbour, not {odd!r}: give every neighbour a cost, or none")
    return reading._replace(doubt=_doubt_of_names(reading, unknown, has_commas))


def _doubt_of_names(reading: Reading, unknown: list[Span], has_commas: bool) -> str:
    """`unknown` are the neighbours that have no line of their own."""
    if not any(is_number(Span(node)) for node in reading.nodes):
        for name in filter(is_number, unknown):
            return str(
                name.error(f"{name!r} looks like a cost, though not every neighbour has one")
            )
    if len(unknown) == len(reading.edges) > 0 and all(
        re.search(r"\s[\d.]+$", n.text) for n in unknown
    ):
        return "every neighbour ends in a number, which may be a cost"
    priced = [_COST_AND_NAME.fullmatch(name.text) for name in unknown]
    if len(unknown) == len(reading.edges) and {one[2] for one in priced if one} & {*reading.nodes}:
        return "a neighbour is a node after a number, which may be a cost"
    for one, other in pairwise([] if has_commas else unknown):
        is_next = other.offset == one.offset + len(one.text) + 1
        if is_next and has_words([one.text, other.text]):
            both = joined([one, other])
            return str(both.error(f"{both!r} may be one name: put commas between the neighbours"))
    if not _is_closed(reading) and _has_repeats(reading):
        return "a node has the same neighbour twice, so some of the numbers may be costs"
    return ""


def _bare_lists(rows: list[Span]) -> Reading | None:
    are_parted = 2 * sum(bool(row.separator) for row in rows) > len(rows)
    whole = ([row.stripped()] if are_parted and not row.separator else None for row in rows)
    lines = [one or row.filled_fields() or [row] for one, row in zip(whole, rows, strict=True)]
    nodes = [line[0].text for line in lines]
    if len(set(nodes)) < len(rows):
        return None
    edges = [Edge(node, other) for node, *others in lines for other in others if other.text]
    reading = Reading(edges, "each node's neighbours", nodes)
    if not edges or any(re.search(r"[:(=]|\d,\d", edge.other.text) for edge in edges):
        return None
    is_ragged = len(set(map(len, lines))) > 1
    if not _is_closed(reading):
        if any(is_number(edge.other) for edge in edges) and not is_number(edges[0].node):
            return None
        is_worded = has_words(reading.names) and not all(row.separator for row in rows[:1])
        if is_ragged and max(map(len, lines)) > 2 and not is_worded:
            return _if_words(reading)
        return _if_words(reading._replace(doubt="not every neighbour has a line of its own"))
    if len(rows) > 3 and (square := bare_square(rows)) and square.has_empty_diagonal:
        return reading._replace(doubt="the lines look like a matrix")
    has_loops = any(edge.node.text == edge.other.text for edge in edges)
    if not is_ragged and (has_loops or _has_repeats(reading)):
        return reading._replace(doubt="a line names a node twice")
    return reading


def _if_words(reading: Reading) -> Reading:
    """Where not every node has a line, a number on one may be a cost."""
    if any(is_number(edge.other) for edge in reading.edges):
        return reading._replace(doubt="nothing shows which of the numbers are costs")
    return reading


def _is_closed(reading: Reading) -> bool:
    """Whether every neighbour has a line of its own."""
    return reading.names == set(reading.nodes)


def _has_repeats(reading: Reading) -> bool:
    steps = [(edge.node.text, edge.other.text) for edge in reading.edges if is_number(edge.other)]
    return len(set(steps)) < len(steps)
