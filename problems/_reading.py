"""What the readers share: text as people save it, cut into rows and fields that know their place.

>>> [[field.text for field in row.fields()] for row in rows("board = [[1, 2], [3, None]]")]
[['1', '2'], ['3', 'None']]
"""

import operator
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from searchkit import InputError

_LOOKALIKES = {"\r\n": "\n", "\r": "\n", "\xa0": " ", "\u2212": "-", "\ufeff": "", "\u200b": ""}
_LOOKALIKES |= dict.fromkeys("\u2018\u2019", "'") | dict.fromkeys("\u201c\u201d", '"')
_IN_QUOTES = r'"(?:[^"\n]|"")*"'
_QUOTED = rf"{_IN_QUOTES}|'[^'\n]*'"
_ARRAY_PARTS = re.compile(rf"{_QUOTED}|(?://|#)[^\n]*|[\[\](){{}}]")
_ARRAY_START = re.compile(
    r"""(?:^[ \t]*|[=:\]][ \t]*|array\()(?=[\[{(]\s*(?:[\[{("'\d#/_.-]|None|null|\w\s*,))""", re.M
)
_CODE_BETWEEN_ROWS = re.compile(r"(?://|#).*|/\*.*?\*/|\bnew \w+|\b[A-Za-z][\w.]*\(|dtype=\w+")
_CODE = re.compile(r"""\W*$|\s*(?:#|//|/\*|"\w+"\s*:|import |from \S+ import )|.*=""")
_SIZE = re.compile(r"(?:size\W*)?(\d{1,9})(?:(?:\s*[x×,;]\s*|\s+)(\d{1,9}))?[\s,;]*", re.I)
_BLANK = re.compile(r'[\s,;"\x1a]*')
_WORD = re.compile(r"[^\W\d_]{3,}")
_UNREAD = {
    "this kind of XML": re.compile(r"\A\s*<(?:\?xml|[A-Za-z]\w{2,}(?: [^<>\n]*)?>[ \t]*\n\s*<)"),
    "a script for a database": re.compile(r"^(?:CREATE (?:TABLE|\()|INSERT INTO)", re.M),
}
_SAMPLE = 4096


class Span(NamedTuple):
    """A piece of the input, which begins at `offset` in `source`."""

    text: str
    source: str = ""
    offset: int = 0

    def __repr__(self) -> str:
        return shown(self.text)

    @property
    def line(self) -> int:
        return self.source.count("\n", 0, self.offset) + 1

    def error(self, message: str) -> InputError:
        """An error that points here, by line and column from 1 as an editor counts them."""
        column = self.offset - self.source.rfind("\n", 0, self.offset)
        return InputError(f"line {self.line}, column {column}: " * bool(self.source) + message)

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.text[start:end], self.source, self.offset + start)

    def stripped(self) -> "Span":
        """Without the spaces, and then the quotes, around it."""
        if self.text.strip().strip("'\"") == self.text:
            return self
        bare = self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))
        is_quoted = bare.text[:1] in "'\"" and re.fullmatch(_QUOTED, bare.text)
        if not is_quoted:
            return bare
        return Span(bare.text[1:-1].replace('""', '"'), self.source, bare.offset + 1)

    def split(self, separator: str) -> list["Span"]:
        return self.find_all(rf"(?:^|(?<={separator}))[^{separator}]*")

    def find_all(self, pattern: str) -> list["Span"]:
        return [self.part(*match.span()) for match in re.finditer(pattern, self.text)]

    @property
    def separator(self) -> str | None:
        """The tab, semicolon or comma between its fields; None where spaces or nothing are."""
        if len(present := [each for each in ";,\t" if each in self.text]) < 2:
            return present[0] if present else None
        return max(present, key=re.sub(_QUOTED, "", self.text).strip("\t ;").count)

    def fields(self) -> list["Span"]:
        """Its cells, unquoted. Only between separators can one be empty."""
        if not (separator := self.separator):
            return [part.stripped() for part in self.find_all(rf"{_QUOTED}|\S+")]
        field = rf"(?:^|(?<={separator}))(?: *{_IN_QUOTES})?[^{separator}]*"
        return [part.stripped() for part in self.find_all(field)]

    def filled_fields(self) -> list["Span"]:
        """Its fields, up to the last that is not empty."""
        fields = self.fields()
        while fields and not fields[-1].text:
            fields.pop()
        return fields

    def cells(self) -> list["Span"]:
        """Its fields, where none can hold a space, so that tabs and spaces may be mixed."""
        is_mixed = self.separator == "\t" and re.search(r"\S +\S", self.text)
        return self.find_all(r"\S+") if is_mixed else self.fields()

    @property
    def is_blank(self) -> bool:
        """Whether it is an empty line, or a spreadsheet's empty row."""
        return bool(_BLANK.fullmatch(self.text))


def tidy(text: str) -> str:
    """`text` with plain line ends, spaces, quotes and minus signs, and no byte-order mark."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}: load reads a path or bytes")
    for odd, plain in _LOOKALIKES.items():
        text = text.replace(odd, plain) if odd[0] in text else text
    return text


def filled_lines(text: str) -> list[Span]:
    text = tidy(text)
    return [line for line in Span(text, text).split("\n") if not line.is_blank]


def rows(text: str) -> list[Span]:
    """The rows of a grid: those of a pasted array, the parts of `a/b/c`, or else the lines."""
    whole = Span(text := tidy(text), text)
    for form, start in _UNREAD.items():
        if match := start.search(text, 0, _SAMPLE):
            raise whole.part(match.start()).error(f"{form} is not read: save it as a plain table")
    if found := array_rows(whole):
        before = whole.part(0, text.rfind("\n", 0, found[0].offset) + 1)
        after = whole.part(f"{text}\n".index("\n", found[-1].offset + len(found[-1].text)))
        return [*_other_than_code(before), *found, *_other_than_code(after)]
    if "/" in text and "\n" not in text.strip():
        return whole.part(text.find(text.strip("\n")), len(text.rstrip("\n"))).split("/")
    return whole.split("\n")


def array_rows(whole: Span) -> list[Span]:
    """The rows of a Python, JSON, Java or NumPy array: the brackets that hold no others."""
    start = any(bracket in whole.text for bracket in "[{(") and _ARRAY_START.search(whole.text)
    found: list[Span] = []
    opened: list[int] = []
    depths, latest = set(), -1
    for match in _ARRAY_PARTS.finditer(whole.text, start.end()) if start else ():
        if match[0] in "[({":
            opened.append(latest := match.end())
        elif match[0] in "])}" and opened and opened.pop() == latest:
            if inside := whole.text[latest : match.start()].rstrip().removesuffix(","):
                found.append(whole.part(latest, latest + len(inside)))
                depths.add(len(opened) or whole.text[latest - 1])
            if len(depths) > 1:
                raise found[-1].error("a second array begins here: give one array alone")
    if opened:
        raise whole.part(opened[-1] - 1).error("this bracket is never closed")
    for one, other in pairwise(found):
        between = whole.text[one.offset + len(one.text) : other.offset]
        if re.search(r"\w", _CODE_BETWEEN_ROWS.sub("", between)):
            return []  # The brackets hold only a part of each line, as in `A: [B, C]`.
    strings = [each.part(1, -1) for each in found[0].find_all(_QUOTED)] if len(found) == 1 else []
    return strings if strings and all(len(each.text) > 1 for each in strings) else found


def _other_than_code(text: Span) -> list[Span]:
    """Of the lines round an array, those that may be data."""
    return [line for line in text.split("\n") if not _CODE.match(line.text)]


def without_labels(found: list[Span], may_be_cells: bool = False) -> list[Span]:
    """The rows of a grid, less the numbers that pandas writes along its top and down its side.

    A first row of 0, 1, 2 and so on stays if it `may_be_cells`, unless the side is numbered too.
    """
    filled = [row for row in found if not row.is_blank]
    if len(filled) < 2 or not re.match(r"[,;\t]?0[,;\t]1\b", filled[0].text):
        return found
    top = [field.text for field in filled[0].fields()]
    body = [row for row in found if row.offset > filled[0].offset]
    if top == [*map(str, range(len(top)))] and not may_be_cells:
        return body
    labels = [f"{number}{filled[0].separator}" for number in range(len(filled) - 1)]
    numbered = list(zip(labels, filled[1:], strict=True))
    if top == ["", *map(str, range(len(top) - 1))] and all(
        row.text.startswith(label) for label, row in numbered
    ):
        return [row.part(len(label)) for label, row in numbered]
    return found


def is_prose(row: Span, symbols: str = "") -> bool:
    """Whether `row` is a title or a remark, and no row of a grid that is written in `symbols`."""
    sample = row.text[:200].lower()
    sayable = (w for w in _WORD.findall(sample) if re.search(r"[aeiouy\x80-\U0010ffff]", w))
    varied = (word for word in sayable if len(set(word)) > 2 and set(word) - set(symbols.lower()))
    words = [word for word in varied if word not in ("none", "null", "true", "false")]
    cells = sum(len(part) == 1 or part.isdigit() for part in re.split(r"[\s,;]+", sample))
    if cells >= len(words) * (2 if row.separator else 4):
        return False  # A row with a word in one cell is a fault, not a title.
    return 4 * sum(map(len, words)) >= sum(map(str.isalnum, sample))


def without_prose(found: Sequence[Span], symbols: str = "") -> tuple[list[Span], list[str]]:
    """The rows between a title and closing remarks, and a note of what was left out."""

    def is_aside(row: Span) -> bool:
        return row.is_blank or is_prose(row, symbols) or row.text.startswith(("sep=", "```"))

    if (words := next((row for row in found if not row.is_blank), None)) is None:
        raise InputError("the input is empty")
    if (first := next((n for n, row in enumerate(found) if not is_aside(row)), None)) is None:
        raise words.error(f"expected a grid, but found only words: {words!r}")
    last = next(n for n in reversed(range(len(found))) if not is_aside(found[n]))
    skipped = [row for row in (*found[:first], *found[last + 1 :]) if not row.is_blank]
    more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
    notes = [f"skipped the words on line {skipped[0].line}{more}"] if skipped else []
    return list(found[first : last + 1]), notes


def stated_size(row: Span) -> tuple[int, int] | None:
    """The two sides that a line such as `10 20`, `10x20` or `4` may state, the lesser first."""
    match = _SIZE.fullmatch(row.text.replace('"', "").strip()) if len(row.text) < 4096 else None
    sides = [int(side) for side in match.groups(match[1])] if match else []
    return (min(sides), max(sides)) if sides else None


def numeral(text: str) -> int | None:
    """The whole number that `text` is, also as a spreadsheet or NumPy writes it: `7.0e+00`."""
    is_number = re.fullmatch(r"\d{1,9}(?:\.\d{0,20})?(?:[eE]\+?0?\d)?", text)
    return int(float(text)) if is_number and float(text).is_integer() else None


def shown(value: object) -> str:
    """`value` for a message: short, and with no control characters."""
    text = repr(value[:40] if isinstance(value, str) else value)
    return text if len(text) <= 40 else text[:37] + "..."


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int, if it is one in this range."""
    if not hasattr(value, "__index__") or not least <= value <= most:
        wanted = f"a whole number from {least:,} to {most:,}"
        raise InputError(f"{name} must be {wanted}, not {shown(value)}")
    return operator.index(value)


def chosen_number(number: int | None, total: int, default: int = 1) -> int:
    """Which of the `total` puzzles in a file `--number` picks, from 1."""
    return whole_number("--number", default if number is None else number, 1, total)
