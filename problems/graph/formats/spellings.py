"""Rarer ways to write an edge with its cost. One is used only if every line has it."""

import re

from problems._reading import Span
from problems._tables import NUMBER, is_number
from problems.graph.formats.reading import Edge, cost_of

COST_IN_ARROW = re.compile(r"\s-+[(\[]?[\d.]+[)\]]?$")
"""The end of what comes before the arrow in `A -3-> B`."""

_COST = rf"(?P<cost>{NUMBER})"
_WORD = r"[^\s,;:=()<>\"']+"
_WORDS = r"[^\W\d][^\d,;\t:=()<>\"'/-]*?"
_PLAIN = r"\w[\w ]*"
_WAY = r"true|false|yes|both|\w*(?:way|direct|ward|revers|clos|block)"
"""A word after an edge that may say how it can be used."""
_GAP = r"[\s,;]+"
_SPELLINGS = {
    "A/B/3": rf"(?P<node>[^/,;\t]+?) */ *(?P<other>[^/,;\t]+?) */ *{_COST}",
    "A-B-3": rf"(?P<node>{_PLAIN}?) *- *(?P<other>{_PLAIN}?) *- *{_COST}",
    "A -3-> B": rf"(?P<node>{_PLAIN}?) *-+ *\(?{_COST}\)? *-+(?P<tip>>?) *(?P<other>{_PLAIN})",
    "A 3 B": rf"(?P<node>{_WORDS}){_GAP}{_COST}{_GAP}(?P<other>{_WORDS})",
    "A B 3 km": rf"(?P<node>{_WORD}){_GAP}(?P<other>{_WORD}){_GAP}{_COST} ?(?P<unit>km|mi|miles)",
    "1 2 3 bus": rf"(?P<node>\d+) +(?P<other>\d+) +{_COST} +(?!{_WAY})[^\W\d]{{3,}}",
    "A B;3": rf"(?P<node>{_WORD}) +(?P<other>{_WORD}) *[;\t]\s*{_COST}",
}
_PATTERNS = [re.compile(rf"\s*{each}[\s,;]*", re.I) for each in _SPELLINGS.values()]
_LONGEST_LINE = 200


def spelt_edges(lines: list[Span]) -> list[Edge]:
    """None of them, unless all are spelt alike and some node is on more than one line."""
    for pattern in _PATTERNS:
        edges, units = [], set()
        for line in lines:
            if len(line.text) > _LONGEST_LINE or not (match := pattern.fullmatch(line.text)):
                break
            node, other, cost = (line.part(*match.span(n)) for n in ("node", "other", "cost"))
            one_way = True if match.groupdict().get("tip") else None
            edges.append(Edge(node.stripped(), other.stripped(), cost_of(cost), one_way))
            units.add(match.groupdict().get("unit", "").lower())
        else:
            starts = {edge.node.text for edge in edges}
            if len(units) == 1 and any(edge.other.text in starts for edge in edges):
                return edges
    return _in_threes(lines)


def _in_threes(rows: list[Span]) -> list[Edge]:
    """From a line for each node of an edge, and then one for its cost."""
    costs = (is_number(row.stripped()) == (at % 3 == 2) for at, row in enumerate(rows))
    if len(rows) % 3 or len(rows) < 6 or not all(costs) or any(row.separator for row in rows):
        return []
    cells = [row.stripped() for row in rows]
    return [
        Edge(*each) for each in zip(cells[::3], cells[1::3], map(cost_of, cells[2::3]), strict=True)
    ]
