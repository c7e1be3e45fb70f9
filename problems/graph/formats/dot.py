"""Graphviz's DOT, as far as it lists nodes and edges: `digraph { A -> B [weight=3] }`."""

import re
from itertools import pairwise
from typing import Any

from problems._reading import Span, shown
from problems._tables import is_number
from problems.graph.formats.reading import NO_COSTS, Reading
from problems.graph.formats.values import check_size, read_values
from searchkit import InputError

_TOP = re.compile(r"^[ \t]*(?:strict +)?(di)?graph\b[^\n=:{]*\s?\{", re.M)
_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_QUOTED})|//.*|^[ \t]*#.*|/\*(?s:.*?)(?:\*/|\Z)", re.M)
_STATEMENT = rf'(?:{_QUOTED}|\[(?:{_QUOTED}|[^\]\["])*+\]|[^;\n])+'
_NAME = rf"(?:{_QUOTED}|[\w.]++(?: [\w.]++)*+)"
_NODES = re.compile(rf"\s*({_NAME}(?:\s*-[->]\s*{_NAME})*+)\s*(?:\[([^\0]*)\])?\s*")
_SETTING = re.compile(rf"""\b(\w++)\s*=\s*({_QUOTED}|[^\s,;]+)""")
_MEASURES = "weight", "cost", "distance", "length"
_LOOKS = re.compile(r"\w*(?:width|size|color)|minlen|label\w+")
"""Attributes whose numbers are for drawing."""


def read_dot(text: str, cost: str | None) -> Reading | None:
    if not _TOP.search(text):
        return None
    check_size(text, "DOT")
    plain = _COMMENT.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)
    if not (top := _TOP.search(plain)):
        return None
    whole, end = Span(plain, text), plain.rfind("}")
    if end < top.end():
        raise whole.part(top.end() - 1).error("this bracket is never closed")
    for outside in whole.part(0, top.start()).stripped(), whole.part(end + 1).stripped():
        if outside.text.strip(";"):
            raise outside.error(f"{outside!r} is outside the graph")
    nodes: list[str] = []
    steps: list[tuple[Any, Any, Any]] = []
    usual: dict[str, str] = {}
    for statement in whole.part(top.end(), end).find_all(_STATEMENT):
        if statement.is_blank or _SETTING.fullmatch(statement.text.strip()):
            continue
        if not (match := _NODES.fullmatch(statement.text)):
            odd = statement.stripped()
            raise odd.error(
                f"expected a node or an edge, such as A -> B [weight=3], not {odd!r}: "
                "DOT's groups and subgraphs are not read"
            )
        names = [name.stripped().text for name in Span(match[1]).find_all(_NAME)]
        attributes = _attributes(match[2] or "")
        if match[1] == "edge":
            usual |= attributes
        elif len(names) > 1:
            if ("--" if top[1] else "->") in re.sub(_QUOTED, "", match[1]):
                raise statement.stripped().error("a digraph's edges are ->, and a graph's are --")
            way = (usual | attributes).get("dir", "forward" if top[1] else "none")
            pairs = [*pairwise(names)] * (way != "back")
            pairs += [*pairwise(reversed(names))] * (way != "forward")
            steps += [(*pair, usual | attributes) for pair in pairs]
        elif match[1] not in ("node", "graph"):
            nodes += names
    reading = read_values(dict.fromkeys(nodes), steps, True, cost or _label_as_cost(steps))
    return reading._replace(note=f"DOT{reading.note}")


def _label_as_cost(steps: list[tuple[Any, Any, Any]]) -> str | None:
    """`label`, if labels have numbers and no other attribute is for the cost."""
    labels = [each.get("label", "") for *_, each in steps if not each.keys() & _MEASURES]
    numbered = [label for label in labels if re.search(r"\d", label)]
    for label in (label for label in numbered if not is_number(Span(label))):
        advice = f"write it as a plain number, or give --cost {NO_COSTS}"
        raise InputError(f"the label {shown(label)} may hold a cost: {advice}")
    return "label" if numbered else None


def _attributes(text: str) -> dict[str, str]:
    found = {name: value.strip('" ') for name, value in _SETTING.findall(text)}
    return {name: value for name, value in found.items() if not _LOOKS.fullmatch(name)}
