"""Cities as people list them: x and y on each line, perhaps after a name and under headings."""

import re
from typing import Literal, get_args

from problems._options import two_readings
from problems._reading import Span, rows, shown, tidy
from problems._tables import Square, is_number, without_stray_separators
from problems.graph.formats.headings import names_the_ends
from problems.graph.formats.reading import has_words
from problems.salesman.cities import NUMBER, Cities, Point, check_count, coordinate
from problems.salesman.globe import is_place, on_the_globe
from problems.salesman.matrix import find_squares, read_legs, read_square, read_xml
from problems.salesman.tsplib import read_tsplib
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

Format = Literal["points", "headed-points", "globe", "matrix", "named-matrix"]

_COMMENT = re.compile(r"\s*(?:#|//|sep=|```)")
_COUNTS = re.compile(r"cit[iy]|town|point|node|size|dimension|count|number|\bn\b", re.I)
"""The words of a line that gives the number of cities."""
_LATITUDE = re.compile(r"lat(itude)?")
_TSPLIB = re.compile(r"^[ \t]*(?:DIMENSION\s*:|EDGE_WEIGHT_|NODE_COORD_SECTION)", re.I | re.M)
_AXES = r"x([ _-]?(coord|pos)\w*)?|lon|lng|long(itude)?", r"y([ _-]?(coord|pos)\w*)?|lat(itude)?"
_NAME = r"name|city|town|place|label"
_POINT = r"[(\[]\s*([^\s,;()\[\]]+)\s*[,;]\s*([^\s,;()\[\]]+)\s*[)\]]"
_NAMED_POINT = re.compile(rf"""("[^"\n]*"|'[^'\n]*'|\b\w[\w .-]{{0,60}})[ \t:,=]*{_POINT}""")

_GRAPH = re.compile(r"""["'](?:edges|links)["']\s*:|:\s*\{\s*["'\d]""")
"""A dictionary that lists edges, or has a dictionary for each city."""
_RECORD = r"\{[^{}]*\}"
_ENTRY = re.compile(r"""["'](\w+)["']\s*:\s*("[^"\n]*"|'[^'\n]*'|[^\s,}]+)""")

_City = tuple[list[Span], Span, Span]
"""The words of its name, x and y."""


def read_cities(text: str, format: Format | None) -> Cities:
    if format not in (None, *get_args(Format)):
        raise InputError(f"format is one of {', '.join(get_args(Format))}, not {shown(format)}")
    if _TSPLIB.search(text := tidy(text)):
        return read_tsplib(text)
    if text.lstrip().startswith("<?xml"):
        return read_xml(text)
    if table := _records(text) or _named_points(text):
        return _listed(table, format)
    if _GRAPH.search(text):
        return read_legs(text)
    found = [row for row in rows(text) if not (row.is_blank or _COMMENT.match(row.text))]
    found = without_stray_separators(found)
    squares = find_squares(found) if format is None or "matrix" in format else {}
    if format and "matrix" in format:
        if not squares:
            raise InputError("a table of distances has as many rows as columns, and this has not")
        return read_square(squares.get(format) or squares.popitem()[1])
    if not squares:
        table = [fields for row in found if (fields := _fields(row))]
        return read_legs(text) if _lists_legs(table) else _listed(table, format)
    meanings = {name: f"a table of {len(each.names)} cities" for name, each in squares.items()}
    if any(map(_may_be_points, squares.values())):
        meanings["points"] = "a city on each line"
    if len(meanings) > 1:
        raise two_readings(meanings)
    return read_square(squares.popitem()[1])


def _lists_legs(table: list[list[Span]]) -> bool:
    """Whether the lines are such as `Oslo,Bern,12`, perhaps under headings or their counts."""
    below = table[1:]
    if _joins_all_numbers(table) or (below and names_the_ends(table[0])):
        return True
    legs = sum(len(fields) > 1 and any(map(is_number, fields)) for fields in below)
    has_two_names = any(fields[2:] or "-" in fields[0].text for fields in below)
    return legs > 0 and has_two_names and not any(map(_has_point, below if legs > 1 else table))


def _joins_all_numbers(table: list[list[Span]]) -> bool:
    """Whether there is a line such as `1 2 12` for every two of four or more numbers."""
    pairs = {frozenset(field.text for field in fields[:2]) for fields in table if len(fields) == 3}
    legs = [pair for pair in pairs if len(pair) == 2 and all(map(str.isdecimal, pair))]
    count = len({city for leg in legs for city in leg})
    return count > 3 and len(legs) == count * (count - 1) // 2


def _may_be_points(square: Square) -> bool:
    """Whether a table of two or three columns is also a list of points, perhaps numbered."""
    if square.names not in (["0", "1"], ["0", "1", "2"]):
        return False
    is_numbered = [row[0].text for row in square.cells] == square.names
    is_numeric = all(is_number(cell) for row in square.cells for cell in row)
    return is_numeric and (len(square.names) == 2 or is_numbered)


def _listed(table: list[list[Span]], format: Format | None) -> Cities:
    if not (numbered := [at for at, fields in enumerate(table) if _has_point(fields)]):
        raise InputError(
            "expected a TSPLIB file, or a city a line, such as 3 4 or Oslo 3 4, "
            "or a table of distances"
        )
    first = numbered[0] + _is_numbering(table[numbered[0]], table[-1], format)
    above, body = table[: numbered[0]], table[first : numbered[-1] + 1]
    check_count(len(body))
    for fields in above + table[numbered[-1] + 1 :]:
        _check_aside(fields, body)
    headings = [field.text.lower() for field in above[-1]] if above else []
    if first > numbered[0] and len(body[0]) > 3:
        body = [fields[1:] for fields in body]  # The numbers of the rows, and then names.
    points: dict[str, Point] = {}
    for city, fields in enumerate(body):
        words, x, y = _headed(fields, headings) or _unheaded(fields, body[0])
        name = " ".join(word.text for word in words).strip() or str(city)
        if points.get(name, point := (coordinate(x), coordinate(y))) != point and has_words([name]):
            name = f"{name} ({city})"  # Towns may share a name.
        if name in points:
            hint = "; if the lines give distances, every two cities need one" * name.isdecimal()
            raise fields[0].error(f"the city {shown(name)} comes twice{hint}")
        if name.lower() in ("total", "sum"):
            raise fields[0].error("this looks like a total, and no city: leave it out")
        points[name] = point
    has_axes = _headed(body[0], headings) is not None
    if not (format or has_axes):
        _check_numbers(list(points), body[0][0])
        _check_degrees(points)
    has_degrees = has_axes and any(map(_LATITUDE.fullmatch, headings))
    if format == "globe" or (not format and has_degrees and all(map(is_place, points.values()))):
        if not has_axes and _has_latitudes_first(points):
            points = {name: (east, north) for name, (north, east) in points.items()}
        return on_the_globe(points)
    return Cities(points, None, "straight lines" + "; the cities are named" * bool(words))


def _is_numbering(fields: list[Span], last: list[Span], format: Format | None) -> bool:
    """Whether it is what pandas writes above columns that have no names."""
    texts = [field.text for field in fields]
    numbers = [*map(str, range(len(texts)))]
    if format == "headed-points" or texts == ["", *numbers[:-1]]:
        return True
    if texts != numbers or len(last) != len(texts) or fields is last:
        return False
    if not format and is_number(last[0]) and fields[0].source.startswith(",".join(texts) + "\n"):
        raise two_readings({"points": "a city on line 1", "headed-points": "headings on line 1"})
    return not is_number(last[0])


def _check_numbers(names: list[str], first: Span) -> None:
    """Numbers before x and y count the cities. Any others may be a third coordinate."""
    if all(map(str.isdecimal, names)):
        numbers = [int(name[:18]) for name in names]
        if numbers != sorted(numbers) and max(numbers) - min(numbers) >= len(numbers):
            cause = first.error("the first of the three numbers does not count the cities")
            raise Ambiguous(cause, [Choice("format", "points", "a name, x and y")])


def _has_latitudes_first(points: dict[str, Point]) -> bool:
    """As is usual, unless only the other order fits on the globe."""
    pairs = points.values()
    return all(is_place((east, north)) for north, east in pairs) or not all(map(is_place, pairs))


def _check_degrees(points: dict[str, Point]) -> None:
    """Decimals that fit on the globe may be degrees, unless they fill a square at the origin."""
    pairs = list(points.values())
    if 2 * sum(bool(a % 1 and b % 1) for a, b in pairs) <= len(pairs):
        return
    are_towns = has_words(points) and not any(re.search(r"\d|^\w+ \w$", name) for name in points)
    lows, highs = ([pick(axis) for axis in zip(*pairs, strict=True)] for pick in (min, max))
    is_square = 2 * (min(highs) - max(lows)) > max(highs) - min(*lows, 0)
    fits = all(map(is_place, pairs)) or all(is_place((b, a)) for a, b in pairs)
    if len(pairs) > 2 and fits and (are_towns or not is_square):
        choices = [
            Choice("format", "points", "x and y, with straight lines"),
            Choice("format", "globe", "latitude and longitude, with great circles"),
        ]
        raise Ambiguous("the numbers may be degrees, but no headings say lat and lon", choices)


def _records(text: str) -> list[list[Span]]:
    """From `{"x": 3, "y": 4}` for each city, a table under its headings."""
    records = [
        {m[1].lower(): record.part(*m.span(2)).stripped() for m in _ENTRY.finditer(record.text)}
        for record in Span(text, text).find_all(_RECORD)
    ]
    keys = list(records[0]) if records else []
    if not all(any(re.fullmatch(axis, key) for key in keys) for axis in _AXES):
        return []
    has_more = re.search(r"[\[,]\s*-?\d|:\s*[,}]", re.sub(_RECORD, "", text))
    if has_more or any(record.keys() != set(keys) for record in records):
        raise InputError("expected a list of cities that have the same keys, and no other data")
    return [[*map(Span, keys)], *([record[key] for key in keys] for record in records)]


def _named_points(text: str) -> list[list[Span]]:
    """`Oslo (3, 4)` or `'Oslo': [3, 4]`, if nothing else in the text has a number."""
    whole, matches = Span(text, text), list(_NAMED_POINT.finditer(text))
    rest = _NAMED_POINT.sub("", text)
    if (len(matches) < 2 and "{" not in text) or re.search(r"(?<![\w.])\d", rest):
        return []
    return [[whole.part(*match.span(n)).stripped() for n in (1, 2, 3)] for match in matches]


def _fields(row: Span) -> list[Span]:
    """Up to the last that is not empty. `1,5 2,5` has decimal commas."""
    if re.fullmatch(r"(?:[^,;\t]* )?-?\d+(?:,\d+)? +-?\d+(?:,\d+)?\s*", row.text):
        return [field.stripped() for field in row.find_all(r'"[^"]*"|\S+')]
    fields = row.filled_fields()
    if len(fields) == 2 and not _has_point(fields):
        loose = row.find_all(r"[^\s,;]+")  # Oslo 3, 4
        fields = loose if _has_point(loose[-2:]) else fields
    return fields


def _has_point(fields: list[Span]) -> bool:
    return sum(bool(NUMBER.fullmatch(field.text)) for field in fields) >= 2


def _check_aside(fields: list[Span], body: list[list[Span]]) -> None:
    """A line before the cities or after them may count them, or be words, but not half a city."""
    numbers = [field for field in fields if NUMBER.fullmatch(field.text)]
    has_names = not NUMBER.fullmatch(body[0][0].text)
    is_below, words = fields[0].offset > body[0][0].offset, " ".join(f.text for f in fields)
    if len(fields) == 1 and numbers:
        if fields[0].text != str(len(body)) and not (is_below and fields[0].text == "-1"):
            raise fields[0].error(
                f"this is no point, nor the number of cities, which is {len(body)}"
            )
    elif numbers and len(fields) == len(body[0]) and (has_names or fields[0] in numbers):
        odd = next(field for field in reversed(fields) if field not in numbers)
        raise odd.error(f"expected a number, not {odd!r}: if this is a remark, begin it with #")
    elif has_names and len(words.split()) <= 3 and words.upper() not in ("END", "EOF"):
        is_count = [number.text for number in numbers] == [str(len(body))] and _COUNTS.search(words)
        if (fields[-1] in numbers and not is_count) or (is_below and words[-1:] not in ".!"):
            raise fields[0].error(
                f"{shown(words)} lacks its x or y: if this is a remark, begin it with #"
            )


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
        hint = ", and the lines are no square of distances" * (len(fields) > 3)
        hint += "; if it is a city, add headings such as name,x,y,size" * (len(fields) > 3)
        raise fields[0].error(f"expected {wanted}, but this line has {len(fields)} fields{hint}")
    if len(words) == 1 and NUMBER.fullmatch(words[0].text) and not words[0].text.isdigit():
        raise words[0].error(f"expected a city's name or number before x and y, not {words[0]!r}")
    return words, fields[-2], fields[-1]
