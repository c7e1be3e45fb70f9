"""Which lines of a text hold its graph, and which are comments, a title, remarks or its ends.

A title or a remark is a sentence above or below the rest that could not be one of their lines.
"""

import re
from collections import Counter
from typing import NamedTuple

from problems._reading import Span, is_prose, rows
from problems._tables import is_number, without_stray_separators
from problems.graph.formats.edge_list import ARROW
from problems.graph.formats.frame import states_a_way
from problems.graph.formats.headings import names_a_measure, names_the_ends
from problems.graph.formats.neighbours import has_colons
from problems.graph.formats.reading import has_words

_END = re.compile(
    r"""(?:^|(?<=/))[ \t"]*(start|goal|source|destination|target)[ \t]*[:=]"""
    r"""[ \t,;"']*([^,;"'\n/]{1,200}?)[ \t,;"']*(?:$|/)""",
    re.I | re.M,
)
_COMMENT = re.compile(r"""[\s"]*(?:#|//|%[-%=\s]|%$|sep=|```)|[\s|:+]*[-=_*]{3}[-=_*\s|:+]*$""")
_COUNTS = re.compile(r"(?:vertices|nodes) *[:=] *\d+\s+edges *[:=] *\d+\s*", re.I)
_NAME = re.compile(r"[^\W\d]\w*")
_FULL_STOP = re.compile(r"(\b\w++(?=\.)|:) *+\.\s*$")
_MAX_ASIDES = 8
_SAMPLE = 25


class Lines(NamedTuple):
    """The lines of a graph, the first of which may be `headed`; and the words around them."""

    rows: list[Span]
    is_headed: bool
    asides: list[Span]


def without_ends(text: str) -> tuple[str, dict[str, str]]:
    """`text` with spaces in place of lines such as `start: A`, and what those lines give."""
    found = list(_END.finditer(text))
    found = [match for match in found if _gives_an_end(match, len(found))]
    if not found:
        return text, {}
    taken = {match.start() for match in found}
    rest = _END.sub(lambda m: " " * len(m[0]) if m.start() in taken else m[0], text)
    words = {match[1] for match in found}
    if ":" in rest and "{" not in rest and words & set(re.findall(r"\w+", _uncommented(rest))):
        return text, {}  # They are nodes, in lines such as `A: B C`.
    return rest, {"start" if match[1][0] in "sS" else "goal": match[2] for match in found}


def _gives_an_end(match: re.Match[str], count: int) -> bool:
    """`Source: a book` does not, nor does one of many records that each have a `source`."""
    return match[1].lower() in ("start", "goal") or (
        count <= 2 and match.string.count(match[2]) > 1
    )


def graph_lines(text: str) -> Lines:
    hashed = set(re.findall(r"(?<=[^\s#][,;\t ])#\w[^\s,;]*", _uncommented(text)))
    found = [_bare(row) for row in rows(text) if not (row.is_blank or _is_comment(row, hashed))]
    found = without_stray_separators([row for row in found if not row.is_blank])
    if _COUNTS.fullmatch("\n".join(row.text for row in found[:2])):
        found[:2] = [number for row in found[:2] for number in row.find_all(r"\d+")]
    if not found:
        return Lines([], False, [])
    table, top, bottom = _Table(found), 0, len(found)
    while top < min(bottom - 1, _MAX_ASIDES) and table.is_aside(found[top]):
        top += 1
    if top + 2 < bottom and table.is_over_headings(found[top], found[top + 1]):
        top += 1
    while bottom > max(top + 1, len(found) - _MAX_ASIDES) and table.is_aside(found[bottom - 1]):
        bottom -= 1
    kept, asides = _without_full_stops(found[top:bottom]), found[:top] + found[bottom:]
    if table.is_heading(kept[0]):
        return Lines(kept, True, asides)
    above = _comment_above(kept[0])
    fits = _shape(above)[:2] == _shape(kept[0])[:2] and not ARROW.search(kept[0].text)
    if fits and names_the_ends(above.filled_fields()) and not table.has_colons:
        return Lines([above, *kept], True, asides)
    return Lines(kept, False, asides)


def _without_full_stops(found: list[Span]) -> list[Span]:
    """Less the full stop that ends a line such as `A: B, C.`, if other lines have a plain `C`.

    It stays after a word that has one in the middle of a line too, as `St.` may.
    """
    stops = {row: stop for row in found if (stop := _FULL_STOP.search(row.text))}
    if not stops:
        return found
    inner = (row.text[: stops[row].start()] if row in stops else row.text for row in found)
    words = {word for text in inner for word in re.findall(r"\w+\.?", text)}
    plain = {":", *(word for word in words if f"{word}." not in words)}
    return [
        row.part(0, stops[row].end(1)) if row in stops and stops[row][1] in plain else row
        for row in found
    ]


def _comment_above(row: Span) -> Span:
    """The words of the line above `row` if that is a comment, as NumPy writes headings."""
    end = max(row.source.rfind("\n", 0, row.offset), 0)
    line = Span(row.source, row.source).part(row.source.rfind("\n", 0, end) + 1, end)
    mark = re.match(r"[#%] *", line.text)
    return line.part(mark.end() if mark else len(line.text))


class _Table:
    """What most of the lines are like, and the words that they hold."""

    def __init__(self, rows: list[Span]) -> None:
        middle = rows[max(len(rows) // 2 - _SAMPLE, 0) :][: 2 * _SAMPLE]
        shapes = Counter(map(_shape, middle))
        self.usual = max(
            reversed(middle),
            key=lambda row: (shapes[_shape(row)], _ends_in_a_number(row), not is_prose(row)),
        )
        self.separator, self.width, ends_in_a_number = _shape(self.usual)
        self.uses = Counter(word for row in rows for word in set(_NAME.findall(row.text)))
        self.has_colons = has_colons(rows)
        self.is_worded = has_words([self.usual.text])
        self.is_priced = ends_in_a_number and (self.width > 2 or self.is_worded)

    def is_heading(self, row: Span) -> bool:
        """Whether it names columns in words that we know, and that are not nodes."""
        fields = row.filled_fields()
        if len(fields) < 2 or any(map(is_number, fields)) or ARROW.search(row.text):
            return False
        if not row.separator and (self.separator or len(fields) > max(self.width, 3)):
            return False
        unused = [field for field in fields if not self._is_used(field)]
        has_cost = self.is_priced and len(fields) > 2 and any(map(names_a_measure, unused))
        if names_the_ends(fields):
            return has_cost or names_the_ends(unused)
        return has_cost and len(unused) == self.width and bool(row.separator)

    def is_over_headings(self, row: Span, below: Span) -> bool:
        """Whether `row` only gives a name to groups of the columns that the next line names."""
        has_data = any(is_number(field) or self._is_used(field) for field in row.filled_fields())
        return not (has_data or names_the_ends(row.filled_fields())) and self.is_heading(below)

    def _is_used(self, field: Span) -> bool:
        """Whether other lines have all the words of `field`."""
        words = _NAME.findall(field.text)
        return bool(words) and all(self.uses[word] > 1 for word in words)

    def is_aside(self, row: Span) -> bool:
        """Whether `row` is a title or a remark."""
        fields, words = row.filled_fields(), _NAME.findall(row.text)
        known = [self.uses[word] > 1 for word in words]
        if row.text.strip() in ("END", "EOF") and not any(known):
            return True
        if states_a_way(row):
            return False
        if row == self.usual or not is_prose(row) or ARROW.search(row.text) or self.is_heading(row):
            return False
        is_phrase = len(words) > 3 and 2 * sum(known) < len(known) and not row.text.istitle()
        if (any(known) and not is_phrase) or known[:2] == [True, True]:
            return False
        if _shape(row) == _shape(self.usual) and not _is_sentence(row):
            return False
        is_below = row.offset > self.usual.offset
        if is_below and self.is_worded and self.is_priced and _is_two_names(row):
            return False
        if self.has_colons and ":" in row.text:
            return not (self.is_worded or any(known[:1]))
        if len(fields) == 1 and (not self.separator or len(words) <= 3):
            return not self._may_stand_alone(row)
        if self.has_colons or bool(row.separator) != bool(self.separator):
            return not (any(known) and _ends_in_a_number(row))
        if row.separator:
            return len(fields) < self.width and not (any(known[:1]) or _has_a_number(fields))
        return not self._may_be_spaced_names(row, any(known))

    def _may_stand_alone(self, row: Span) -> bool:
        """Whether a name alone may be a node with no edge. One that is set apart is a title."""
        is_above = row.offset < self.usual.offset
        is_apart = re.match(r"\n[ \t,;]*\n", row.source[row.offset + len(row.text) :][:200])
        if re.search(r"\w-\w", row.text) and re.search(r"\w-\w", self.usual.text):
            return True
        is_title = is_above and (self.is_priced or is_apart)
        return self.is_worded and not (is_title or _is_sentence(row))

    def _may_be_spaced_names(self, row: Span, has_a_node: bool) -> bool:
        """Whether words with spaces between them may be an edge, or the top of a matrix."""
        count = len(row.filled_fields())
        is_short = count <= 5 and self.width == 3
        if _ends_in_a_number(row) and (self.is_worded or has_a_node or is_short):
            return count > 2 or "-" in row.text or not self.is_priced or self.width == 2
        if self.is_priced:
            is_all_numbers = not _NAME.search(self.usual.text)
            return is_all_numbers and count == self.width and row.text.istitle()
        if _is_sentence(row) and not has_a_node:
            return False
        return count == 2 or (self.is_worded and (count <= 4 or has_a_node))


def _shape(row: Span) -> tuple[str | None, int, bool]:
    return row.separator, len(row.filled_fields()), _ends_in_a_number(row)


def _is_sentence(row: Span) -> bool:
    return row.text.rstrip(" ,;\t").endswith((".", "!", ":"))


def _is_two_names(row: Span) -> bool:
    """Whether it is such as `Riga Cork`, perhaps with something in place of a cost."""
    words = re.findall(r"[^\s,;]+", row.text)
    return len(words) in (2, 3) and " ".join(words[:2]).istitle() and not _is_sentence(row)


def _has_a_number(fields: list[Span]) -> bool:
    return any(map(is_number, fields))


def _ends_in_a_number(row: Span) -> bool:
    return bool(
        re.search(r"""[\s,;:(]["']?[-+]?[\d.]*\d(?:e[-+]?\d+)?[\s,;)"']*$""", row.text[-200:])
    )


def _is_comment(row: Span, hashed: set[str]) -> bool:
    """A line that begins with `#` is none if that is part of a name which other lines have."""
    return bool(_COMMENT.match(row.text)) and re.split(r"[\s,;]", row.text)[0] not in hashed


def _uncommented(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*#\s.*", "", text)


def _bare(row: Span) -> Span:
    """Less a comment at its end, and with commas for the bars of a drawn table."""
    if row.text.count('"') % 2 and (opened := re.search(r'(?:^|(?<=[,;\t]))"[^"]*$', row.text)):
        raise row.part(opened.start()).error("this quote is not closed: a name is on one line")
    if comment := re.search(r"\s(?:#|//)(?:\s|$)", row.text):
        row = row.part(0, comment.start())
    if "|" in row.text and not row.separator:
        row = row.part(len(row.text) - len(row.text.lstrip(" |")), len(row.text.rstrip(" |")))
        return row._replace(text=row.text.replace("|", ","))
    return row
