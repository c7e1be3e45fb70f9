"""Cities as people list them: x and y on each line, perhaps after a name and under headings."""

import re
from warnings import warn

from problems._reading import Span, rows, tidy
from problems.salesman.cities import NUMBER, Cities, Point, check_count, number
from problems.salesman.tsplib import read_tsplib
from searchkit import InputError

_TSPLIB = re.compile(r"^\s*(?:DIMENSION\s*:|EDGE_WEIGHT_|NODE_COORD_SECTION)", re.I | re.M)
_AXES = r"x([ _-]?(coord|pos)\w*)?|lon|lng|long(itude)?", r"y([ _-]?(coord|pos)\w*)?|lat(itude)?"
_NAME = r"name|city|town|place|label"
_PAIR = re.compile(r"[(\[]\s*([^\s,;()\[\]]+)\s*[,;]\s*([^\s,;()\[\]]+)\s*[)\]]")


def read_cities(text: str) -> Cities:
    if _TSPLIB.search(text := tidy(text)):
        return read_tsplib(text)
    found = [row for row in _rows(text) if not row.is_blank]
    table = [_fields(row) for row in found if not row.text.lstrip().startswith(("#", "//"))]
    numbered = [at for at, fields in enumerate(table) if _has_point(fields)]
    if not numbered:
        raise InputError("expected a TSPLIB file, or a city a line, such as 3 4 or Oslo 3 4")
    above, body = table[: numbered[0]], table[numbered[0] : numbered[-1] + 1]
    for fields in above + table[numbered[-1] + 1 :]:
        _check_aside(fields, len(body))
    check_count(len(body))
    headings = [field.text.lower() for field in above[-1]] if above else []
    points: dict[str, Point] = {}
    for name, x, y in _columns(body, headings):
        if name.text in points:
            raise name.error(f"the city {name!r} comes twice")
        points[name.text] = _coordinate(x), _coordinate(y)
    if any(heading.startswith("lat") for heading in headings):
        warn("latitude and longitude are taken as flat: a TSPLIB file of type GEO has the globe")
    return Cities(points, None, "straight lines")


def _rows(text: str) -> list[Span]:
    """Lines, or the entries of a pasted list or dictionary, with no brackets round a point."""
    entries = Span(text, text).find_all(rf"""(?:"[^"\n]*"|'[^'\n]*'|\w+)\s*:\s*{_PAIR.pattern}""")
    if entries and len(entries) == len(_PAIR.findall(text)):
        return [each._replace(text=re.sub(r"[:()\[\],]", "\t", each.text)) for each in entries]
    return rows(text)


def _fields(row: Span) -> list[Span]:
    """Those that are not empty at its end. In `1,5 2,5` the commas are decimal."""
    is_spaced = re.fullmatch(r"[^,;\t]*(\s*(?<!\S)-?\d+(,\d+)?){2}\s*", row.text)
    row = row._replace(text=re.sub(r"[()]|:(?=\s)", " ", row.text))
    fields = row.find_all(r'"[^"]*"|\S+') if is_spaced else row.fields()
    fields = [field.stripped() for field in fields]
    if len(fields) == 2 and re.search(r"\s", fields[0].text) and not is_spaced:  # Oslo 3, 4
        fields = row.find_all(r"[^\s,;]+") if _has_point(row.find_all(r"[^\s,;]+")) else fields
    return fields[: max((n for n, field in enumerate(fields, 1) if field.text), default=0)]


def _has_point(fields: list[Span]) -> bool:
    return sum(bool(NUMBER.fullmatch(field.text)) for field in fields) >= 2


def _check_aside(fields: list[Span], count: int) -> None:
    """A line before the cities or after them may count them, or be words, but not half a point."""
    if len(fields) == 1 and fields[0].text.isdigit():
        if fields[0].text != str(count):
            raise fields[0].error(f"this is no point, nor the number of cities, which is {count}")
    elif numbers := [field for field in fields if NUMBER.fullmatch(field.text)]:
        if len(fields) <= 3 and fields[0].text and NUMBER.fullmatch(fields[0].text):
            raise numbers[0].error("expected both x and y")
        warn(f"line {numbers[0].line} has just one number, so it is taken for a remark")


def _columns(body: list[list[Span]], headings: list[str]) -> list[tuple[Span, Span, Span]]:
    """Each city's name, x and y. A city with no name gets its number, from 0."""
    x, y, name = (
        next((at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)), None)
        for pattern in (*_AXES, _NAME)
    )
    if "z" in headings:
        raise body[0][-1].error("a point has x and y alone, and no z")
    cities = []
    for city, fields in enumerate(body):
        if x is not None and y is not None and len(fields) == len(headings):
            others = [field for at, field in enumerate(fields) if at not in (x, y)]
            words, point = others[:1] if name is None else [fields[name]], [fields[x], fields[y]]
        else:
            words, point = fields[:-2], fields[-2:]
            _check_shape(fields, body[0])
        label = " ".join(word.text for word in words).strip() or str(city)
        cities.append((fields[0]._replace(text=label), point[0], point[1]))
    return cities


def _check_shape(fields: list[Span], first: list[Span]) -> None:
    """The last two fields are the point if what comes before is a name, as on the first line."""
    names = fields[:-2]
    if len(fields) < 2 or _has_point(names) or (len(names) > 0) != (len(first) > 2):
        wanted = "a name or number, x and y" if len(first) > 2 else "x and y alone"
        raise fields[0].error(f"expected {wanted}, but this line has {len(fields)} fields")
    if len(names) == 1 and NUMBER.fullmatch(names[0].text) and not names[0].text.isdigit():
        raise names[0].error(f"expected a city's name or number before x and y, not {names[0]!r}")


def _coordinate(field: Span) -> float:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", field.text):
        raise field.error(f"{field!r} has two readings: use a form such as 1500 or 1.5")
    return number(field)
