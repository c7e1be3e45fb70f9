"""TSPLIB files: lines such as `DIMENSION: 52`, and then sections of numbers.

Reinelt, "TSPLIB: a traveling salesman problem library", 1991.
"""

import math
import re
from collections.abc import Callable

from problems._reading import Span, filled_lines, numeral
from problems._sketches import circle
from problems.salesman.cities import Cities, Point, check_count, number
from searchkit import InputError

_KEYWORD = re.compile(r"\s*([A-Za-z][A-Za-z_]+)\s*:?\s*")
_WORD = r'[^\s,;"]+'
_SECTIONS = "NODE_COORD_SECTION", "DISPLAY_DATA_SECTION", "EDGE_WEIGHT_SECTION", "TOUR_SECTION"
_UNSUPPORTED = {
    "FIXED_EDGES_SECTION": "fixed edges",
    "FIXED_EDGES": "fixed edges",
    "EDGE_DATA_SECTION": "graphs that lack some edges",
    "DEMAND_SECTION": "demands",
    "DEPOT_SECTION": "depots",
}


def _squared(one: Point, other: Point) -> float:
    """By the library's own arithmetic. `math.dist` rounds some legs the other way."""
    across, up = _sides(one, other)
    return across * across + up * up


def _sides(one: Point, other: Point) -> tuple[float, float]:
    return abs(one[0] - other[0]), abs(one[1] - other[1])


def _geographical(one: Point, other: Point) -> int:
    """Kilometres between places in degrees.minutes, with the library's own π and radius."""
    north, east, other_north, other_east = (
        3.141592 * (int(angle) + 5 * (angle - int(angle)) / 3) / 180 for angle in (*one, *other)
    )
    across = math.cos(east - other_east)
    near, far = math.cos(north - other_north), math.cos(north + other_north)
    return int(6378.388 * math.acos(min(((1 + across) * near - (1 - across) * far) / 2, 1)) + 1)


_METRICS: dict[str, Callable[[Point, Point], int]] = {
    "EUC_2D": lambda one, other: int(math.sqrt(_squared(one, other)) + 0.5),
    "CEIL_2D": lambda one, other: math.ceil(math.sqrt(_squared(one, other))),
    "MAN_2D": lambda one, other: int(sum(_sides(one, other)) + 0.5),
    "MAX_2D": lambda one, other: int(max(_sides(one, other)) + 0.5),
    "ATT": lambda one, other: math.ceil(math.sqrt(_squared(one, other) / 10)),
    "GEO": _geographical,
}
_LAYOUTS: dict[str, Callable[[int, int], range]] = {
    "FULL_MATRIX": lambda row, size: range(size),
    "UPPER_ROW": lambda row, size: range(row + 1, size),
    "LOWER_ROW": lambda row, size: range(row),
    "UPPER_DIAG_ROW": lambda row, size: range(row, size),
    "LOWER_DIAG_ROW": lambda row, size: range(row + 1),
    "UPPER_COL": lambda row, size: range(row),
    "LOWER_COL": lambda row, size: range(row + 1, size),
    "UPPER_DIAG_COL": lambda row, size: range(row + 1),
    "LOWER_DIAG_COL": lambda row, size: range(row, size),
}
"""For each row of the table, the columns that the file lists."""


def read_tsplib(text: str) -> Cities:
    file = _File(text)
    if "TYPE" in file.values:
        file.choice("TYPE", ["TSP"], "a tour must be as long in one direction as in the other")
    for keyword, lines in file.sections.items():
        if keyword in _UNSUPPORTED:
            raise file.values[keyword].error(f"{_UNSUPPORTED[keyword]} are not supported")
        if lines and keyword not in _SECTIONS:
            raise lines[0].error(f"expected a keyword: {keyword} has no lines of numbers under it")
    if (size := numeral(file.value("DIMENSION").text)) is None:
        raise file.value("DIMENSION").error("DIMENSION must be the number of cities")
    check_count(size)
    kind = file.choice("EDGE_WEIGHT_TYPE", [*_METRICS, "EXPLICIT"])
    if kind == "EXPLICIT":
        drawn = [
            name for name in ("DISPLAY_DATA", "NODE_COORD") if f"{name}_SECTION" in file.values
        ]
        ring = {str(city): point for city, point in enumerate(circle(size), 1)}
        points = _by_number(file.points(f"{drawn[0]}_SECTION", size)) if drawn else ring
        return Cities(points, file.table(size), "TSPLIB, with a table of distances")
    points = file.points("NODE_COORD_SECTION", size)
    places, metric = list(points.values()), _METRICS[kind]
    if kind == "GEO":  # The latitude comes first.
        points = {name: (east, north) for name, (north, east) in points.items()}
    rows = ([metric(one, other) for other in places] for one in places)
    return Cities(points, rows, f"TSPLIB, with {kind} distances")


def _by_number(points: dict[str, Point]) -> dict[str, Point]:
    """In the order of the rows of a table, whatever that of the lines."""
    if not all(name.isdecimal() and len(name) < 10 for name in points):
        raise InputError("the cities of a table of distances must be numbered")
    return {name: points[name] for name in sorted(points, key=int)}


class _File:
    def __init__(self, text: str) -> None:
        self.values: dict[str, Span] = {}
        """What follows each keyword on its line."""
        self.sections: dict[str, list[Span]] = {}
        """The lines of numbers under each."""
        lines: list[Span] = []
        for line in filled_lines(text):
            if not (match := _KEYWORD.match(line.text)):
                lines += [] if line.text.lstrip().startswith("#") else [line]
            elif (keyword := match[1].upper()) == "EOF":
                break
            elif keyword in self.values and keyword.endswith(("_SECTION", "DIMENSION")):
                raise line.error(f"{keyword} comes twice: give one instance alone")
            else:
                self.values[keyword] = line.part(match.end())
                lines = self.sections[keyword] = []

    def value(self, keyword: str) -> Span:
        if keyword not in self.values:
            raise InputError(f"this TSPLIB file needs a line that begins with {keyword}")
        return next(iter(self.values[keyword].find_all(_WORD)), self.values[keyword])

    def choice(self, keyword: str, known: list[str], why: str = "") -> str:
        if (value := self.value(keyword)).text.upper() not in known:
            reason = f": {why}" if value.text.upper() == "ATSP" else ""
            raise value.error(f"{keyword} must be {' or '.join(known)}, not {value!r}{reason}")
        return value.text.upper()

    def points(self, section: str, size: int) -> dict[str, Point]:
        heading, points = self.value(section), {}
        for line in self.sections[section]:
            if len(fields := line.find_all(_WORD)) != 3:
                raise line.error(f"expected a city's number, x and y, not {line!r}")
            if fields[0].text in points:
                raise fields[0].error(f"city {fields[0]!r} comes twice")
            points[fields[0].text] = number(fields[1]), number(fields[2])
        if len(points) != size:
            raise heading.error(f"DIMENSION is {size}, but {section} has {len(points)} cities")
        return points

    def table(self, size: int) -> list[list[float]]:
        layout = self.choice("EDGE_WEIGHT_FORMAT", list(_LAYOUTS))
        heading, lines = self.value("EDGE_WEIGHT_SECTION"), self.sections["EDGE_WEIGHT_SECTION"]
        numbers = [number(field) for line in lines for field in line.find_all(_WORD)]
        listed = [_LAYOUTS[layout](row, size) for row in range(size)]
        if len(numbers) != (needed := sum(map(len, listed))):
            raise heading.error(
                f"DIMENSION is {size}, so {layout} needs {needed:,} distances, not {len(numbers):,}"
            )
        table, distances = [[0.0] * size for _ in range(size)], iter(numbers)
        for row, columns in enumerate(listed):
            for column in columns:
                table[row][column] = next(distances)
                if layout != "FULL_MATRIX":
                    table[column][row] = table[row][column]
        return table
