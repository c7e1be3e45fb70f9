"""What surrounds a list of edges: a title, counts, the names of the columns, and remarks."""

import re

from problems._reading import Span, is_prose, stated_size

NUMBER = re.compile(r"[-+]?(?:\d{1,18}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?")
ARROW = re.compile(r"(<->|-->|->|→|--|(?<=\s)-(?=\s))")

_HEADINGS = (
    "from|source|src|origin|start|node ?1|u",
    "to|target|dst|dest|destination|end|node ?2|v",
    "cost|weight|distance|length|w",
)
_MAX_LINES = 5


def filled_fields(row: Span) -> list[Span]:
    """Its fields, up to the last that is not empty."""
    fields = row.fields()
    while fields and not fields[-1].text:
        fields.pop()
    return fields


def named_columns(row: Span) -> list[int]:
    """If `row` names the columns: those of the two nodes, and that of the cost if there is one."""
    names = [field.text.lower().replace("_", " ") for field in filled_fields(row)]
    node, other, cost = (
        [at for at, name in enumerate(names) if re.fullmatch(heading, name)][:1]
        for heading in _HEADINGS
    )
    if not (node and other) or any(map(NUMBER.fullmatch, names)):
        return []
    rest = [at for at, name in enumerate(names) if name and at not in node + other]
    if not cost and len(rest) > 1:
        raise row.error("it is not clear which column is the cost: name it `cost`")
    return node + other + (cost or rest)


def without_header(found: list[Span]) -> tuple[list[Span], list[int], list[str]]:
    """The rows of edges, their `named_columns`, and a note of what was left out."""
    skipped: list[Span] = []
    columns: list[int] = []
    for at, row in enumerate(found[:-1][:_MAX_LINES]):
        if columns := named_columns(row):
            skipped, found = found[: at + 1], found[at + 1 :]
            break
    else:
        while len(found) > 1 and len(skipped) < _MAX_LINES and _is_header(found[0], found[1:]):
            skipped, found = [*skipped, found[0]], found[1:]
        while (
            len(found) > 1 and len(skipped) < 2 * _MAX_LINES and _is_remark(found[-1], found[:-1])
        ):
            skipped, found = [*skipped, found[-1]], found[:-1]
    lines = ", ".join(str(row.line) for row in sorted(skipped, key=lambda row: row.offset))
    return found, columns, [f"no edge on line {lines}"] if skipped else []


def _is_header(row: Span, rest: list[Span]) -> bool:
    """Whether `row` counts what follows, or is a title."""
    fields, last = filled_fields(row), filled_fields(rest[-1])
    if stated_size(row) and len(fields) <= 2:
        nodes = {field.text for other in rest for field in filled_fields(other)[:2]}
        counts = [str(len(nodes)), str(len(rest))]
        said = [field.text for field in fields]
        return len(said) == 1 or said == counts or (said[1] == counts[1] and len(last) == 3)
    return _is_remark(row, rest)


def _is_remark(row: Span, rest: list[Span]) -> bool:
    """Whether `row` is words that make no edge like the rest, and name none of their nodes."""
    fields, last = filled_fields(row), filled_fields(rest[-1])
    if not is_prose(row) or ARROW.search(row.text):
        return False
    words = set(re.findall(r"\w+", "\n".join(other.text for other in rest)))
    if any(word in words for word in re.findall(r"[^\W\d]\w*", row.text)[:2]):
        return False
    is_edge = len(fields) == 3 and NUMBER.fullmatch(fields[2].text) and len(last) >= 3
    alike = len(fields) == len(last) == 2 and is_prose(rest[-1])
    return not (is_edge or alike or (":" in row.text and is_prose(rest[-1])))
