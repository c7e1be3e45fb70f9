"""A list of edges: lines such as `A B 3`, `A -> B 3` or `A: B C`, and the words around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from warnings import warn

from problems._reading import Span, is_prose

_NUMBER = re.compile(r"[-+]?(?:\d{1,18}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?")
_ARROW = re.compile(r"<->|(-->|->|→)|--|(?<=\s)-(?=\s)")
_HEADINGS = (
    "from|source|src|origin|start|node[ _]?1|u",
    "to|target|dst|dest|destination|end|node[ _]?2|v",
    "cost|weight|distance|length|w",
)
_MEASURE = re.compile(r"cost|weight|dist|length|mile|km|met[er]{2}|minute|hour|^time$|price|fare")
_MAX_ASIDES = 5


class Edge(NamedTuple):
    ends: list[Span]
    costs: list[Span]
    """One, or none."""
    one_way: bool = False


def filled(row: Span, names: int = 2) -> list[Span]:
    """Its fields, up to the last that is not empty. After its `names`, `2,5` is one number."""
    is_spaced = re.fullmatch(rf"\s*(?:[^\s,;]+\s+){{{names}}}\d+,\d+\s*", row.text)
    fields = row.find_all(r"\S+") if is_spaced else row.fields()
    return fields[: max((n for n, field in enumerate(fields, 1) if field.text), default=0)]


def is_number(field: Span) -> bool:
    return bool(_NUMBER.fullmatch(field.text))


def cost_of(field: Span) -> float:
    if not is_number(field) or float(text := field.text.replace(",", ".")) < 0:
        raise field.error(f"a cost must be a number, 0 or more, not {field!r}")
    grouped = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", field.text)
    if grouped and (grouped[1] == "," or field.source[field.offset - 1] == ";"):
        raise field.error(f"{field!r} has two readings: use a form such as 1500 or 1.5000")
    return int(text) if text.lstrip("+").isdigit() else float(text)


def edges_in(row: Span, columns: list[int]) -> Iterator[Edge]:
    """The edges of one line, whose fields are in `columns` if headings have said so."""
    head, colon, _ = row.text.partition(":")
    fields, arrow = filled(row), None
    if columns:
        fields = [fields[at] if at < len(fields) else row.part(len(row.text)) for at in columns]
    elif arrow := _ARROW.search(row.text):
        after = row._replace(text=re.sub(r"[:()]", " ", row.text)).part(arrow.end())
        fields = [row.part(0, arrow.start()).stripped(), *filled(after, names=1)]
    elif colon:
        node = row.part(0, len(head)).stripped()
        for other in filled(row.part(len(head) + 1)):
            if (is_number(other) and not is_number(node)) or re.search(r"\([\d.]+\)$", other.text):
                raise other.error("expected a neighbour: write a cost after a comma, as in B,3")
            yield Edge([node, other], [])
        return
    if len(fields) not in (2, 3):
        at = fields[3] if len(fields) > 3 else row
        raise at.error(f"expected two nodes and perhaps a cost, such as A B 3, not {row!r}")
    yield Edge(fields[:2], fields[2:], bool(arrow and arrow[1]))


def without_header(found: list[Span]) -> tuple[list[Span], list[int]]:
    """The table; and if it has headings, the columns of the two nodes and perhaps the cost."""
    for at, row in enumerate(found[:_MAX_ASIDES]):
        names = [field.text.lower() for field in filled(row)]
        node, other, cost = (
            [n for n, name in enumerate(names) if re.fullmatch(one, name)][:1] for one in _HEADINGS
        )
        are_nodes = {"u", "v"} & set(names) and _words([row]) & _words(found[:at] + found[at + 1 :])
        if node and other and not (are_nodes or any(map(is_number, filled(row)))):
            unnamed = [n for n, name in enumerate(names) if name and n not in node + other]
            if not cost and len(unnamed) > 1:
                raise row.error("it is not clear which column is the cost: name it `cost`")
            if not cost and unnamed and not _MEASURE.search(names[unnamed[0]]):
                warn(f"the column {filled(row)[unnamed[0]]!r} is taken for the cost")
            return found[at + 1 :], node + other + (cost or unnamed)
    for end, rest in [(0, slice(1, None))] * _MAX_ASIDES + [(-1, slice(-1))] * _MAX_ASIDES:
        is_count = found and not end and re.fullmatch(r"[\s\"]*\d+[\s,;\"]*", found[0].text)
        if found[rest] and (is_count or _is_remark(found[end], found[rest])):
            found = found[rest]
    return found, []


def _is_remark(row: Span, rest: list[Span]) -> bool:
    """Whether `row` is words that make no edge like the rest, and name none of their nodes."""
    fields, last = filled(row), filled(rest[-1])
    is_edge = len(fields) == 3 and is_number(fields[2]) and len(last) >= 3
    is_pair = len(fields) == len(last) == 2
    if is_edge or not is_prose(row) or _ARROW.search(row.text):
        return False
    is_alike = is_prose(rest[-1]) and (is_pair or ":" in row.text)
    if is_alike or _words(rest) & set(re.findall(r"[^\W\d]\w*", row.text)[:2]):
        return False
    if is_pair or (row.separator and len(fields) == len(last)):
        warn(f"line {row.line} is taken for a remark, and the columns for from, to and cost")
    return True


def _words(rows: list[Span]) -> set[str]:
    return set(re.findall(r"\w+", "\n".join(row.text for row in rows)))
