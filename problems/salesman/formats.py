"""Cities as people list them: x and y on each line, perhaps after a name and under headings."""

import re
from warnings import warn

from problems._reading import Span, rows, shown, tidy
from problems.salesman.cities import NUMBER, Cities, Point, check_count, number
from problems.salesman.tsplib import read_tsplib
from searchkit import InputError

_TSPLIB = re.compile(r"^[ \t]*(?:DIMENSION\s*:|EDGE_WEIGHT_|NODE_COORD_SECTION)", re.I | re.M)
_AXES = r"x([ _-]?(coord|pos)\w*)?|lon|lng|long(itude)?", r"y([ _-]?(coord|pos)\w*)?|lat(itude)?"
_NAME = r"name|city|town|place|label"
_POINT = r"[(\[]\s*([^\s,;()\[\]]+)\s*[,;]\s*([^\s,;()\[\]]+)\s*[)\]]"
_NAMED_POINT = re.compile(rf"""("[^"\n]*"|'[^'\n]*'|\b\w[\w .-]{{0,60}})[ \t:,=]*{_POINT}""")

_City = tuple[list[Span], Span, Span]
"""The words of its name, x and y."""


def read_cities(text: str) -> Cities:
    if _TSPLIB.search(text := tidy(text)):
        return read_tsplib(text)
    table = _named_points(text) or [fields for row in rows(text) if (fields := _fields(row))]
    if not (numbered := [at for at, fields in enumerate(table) if _has_point(fields)]):
        raise InputError("expected a TSPLIB file, or a city a line, such as 3 4 or Oslo 3 4")
    above, body = table[: numbered[0]], table[numbered[0] : numbered[-1] + 1]
    for fields in above + table[numbered[-1] + 1 :]:
        _check_aside(fields, body)
    check_count(len(body))
    headings = [field.text.lower() for field in above[-1]] if above else []
    points: dict[str, Point] = {}
    for city, fields in enumerate(body):
        words, x, y = _headed(fields, headings) or _unheaded(fields, body[0])
        name = " ".join(word.text for word in words).strip() or str(city)
        if name in points:
            raise fields[0].error(f"the city {shown(name)} comes twice")
        if name.lower() in ("total", "sum"):
            raise fields[0].error("this looks like a total, and no city: leave it out")
        points[name] = _coordinate(x), _coordinate(y)
    if any(heading in ("lat", "latitude") for heading in headings):
        warn("latitude and longitude are taken as flat: a TSPLIB file of type GEO has the globe")
    return Cities(points, None, "straight lines" + "; the cities are named" * bool(words))


def _named_points(text: str) -> list[list[Span]]:
    """`Oslo (3, 4)` or `'Oslo': [3, 4]`, if nothing else in the text has a number."""
    whole, matches = Span(text, text), list(_NAMED_POINT.finditer(text))
    rest = _NAMED_POINT.sub("", text)
    if (len(matches) < 2 and "{" not in text) or re.search(r"(?<![\w.])\d", rest):
        return []
    return [[whole.part(*match.span(n)).stripped() for n in (1, 2, 3)] for match in matches]


def _fields(row: Span) -> list[Span]:
    """Up to the last that is not empty; and none in a comment. `1,5 2,5` has decimal commas."""
    if row.is_blank or row.text.lstrip().startswith(("#", "//")):
        return []
    if re.fullmatch(r"(?:[^,;\t]* )?-?\d+(?:,\d+)? +-?\d+(?:,\d+)?\s*", row.text):
        return [field.stripped() for field in row.find_all(r'"[^"]*"|\S+')]
    fields = row.fields()
    if len(fields) == 2 and not _has_point(fields):
        loose = row.find_all(r"[^\s,;]+")  # Oslo 3, 4
        fields = loose if _has_point(loose[-2:]) else fields
    return fields[: max((n for n, field in enumerate(fields, 1) if field.text), default=0)]


def _has_point(fields: list[Span]) -> bool:
    return sum(bool(NUMBER.fullmatch(field.text)) for field in fields) >= 2


def _check_aside(fields: list[Span], body: list[list[Span]]) -> None:
    """A line before the cities or after them may count them, or be words, but not half a point."""
    numbers = [field for field in fields if NUMBER.fullmatch(field.text)]
    if len(fields) == 1 and numbers:
        if fields[0].text != str(len(body)):
            raise fields[0].error(
                f"this is no point, nor the number of cities, which is {len(body)}"
            )
    elif numbers and len(fields) == len(body[0]):
        odd = next(field for field in reversed(fields) if field not in numbers)
        raise odd.error(f"expected a number, not {odd!r}: if this is a remark, begin it with #")
    elif numbers:
        warn(f"line {numbers[0].line} has just one number, so it is taken for a remark")


def _headed(fields: list[Span], headings: list[str]) -> _City | None:
    """By the headings, if they name x and y."""
    x, y, name = (
        next((at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)), None)
        for pattern in (*_AXES, _NAME)
    )
    if x is None or y is None:
        return None
    if "z" in headings:
        raise fields[-1].error("a point has x and y alone, and no z")
    if len(fields) > len(headings) == max(x, y) + 1 == min(x, y) + 2:  # A name of several words.
        words, one, other = _unheaded(fields, fields)
        return (words, one, other) if x < y else (words, other, one)
    if not max(x, y) < len(fields) <= len(headings):
        raise fields[0].error(f"this line has {len(fields)} fields, under {len(headings)} headings")
    words = fields[: min(x, y)][:1] if name is None else fields[name : name + 1]
    return words, fields[x], fields[y]


def _unheaded(fields: list[Span], first: list[Span]) -> _City:
    """The last two fields are the point if what comes before is a name, as on the `first` line."""
    words = fields[:-2]
    if len(fields) < 2 or _has_point(words) or bool(words) != (len(first) > 2):
        wanted = "a name or number, x and y" if len(first) > 2 else "x and y alone"
        raise fields[0].error(f"expected {wanted}, but this line has {len(fields)} fields")
    if len(words) == 1 and NUMBER.fullmatch(words[0].text) and not words[0].text.isdigit():
        raise words[0].error(f"expected a city's name or number before x and y, not {words[0]!r}")
    return words, fields[-2], fields[-1]


def _coordinate(field: Span) -> float:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", field.text):
        raise field.error(f"{field!r} has two readings: use a form such as 1500 or 1.5")
    return number(field)
