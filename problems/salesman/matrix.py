"""Distances in a square, perhaps with the cities' names along its sides; or listed one by one."""

from problems._reading import Span, is_prose, shown
from problems._sketches import circle
from problems._tables import (
    Square,
    bare_square,
    is_nothing,
    is_number,
    is_zero,
    lone_number,
    loose_square,
    named_square,
)
from problems.graph.edges import Edges
from problems.graph.formats import read_graph
from problems.salesman.cities import Cities, check_count, coordinate, number
from searchkit import InputError


def find_squares(rows: list[Span]) -> dict[str, Square]:
    """By format, the squares that the rows may make, under any title and above any remarks."""
    while rows and _is_words(rows[-1]) and not is_number(rows[-1].filled_fields()[-1]):
        rows = rows[:-1]
    while rows:
        both = {"matrix": bare_square(rows), "named-matrix": named_square(rows)}
        both = both if any(both.values()) else {"matrix": loose_square(rows) or _wrapped(rows)}
        if found := {name: each for name, each in both.items() if each and _holds_distances(each)}:
            return found
        rows = rows[1:] if _is_words(rows[0]) else []
    return {}


def read_square(square: Square) -> Cities:
    """The cities have no places, and so are drawn round a circle."""
    check_count(len(square.names))
    cells = (square.mirrored() or square).cells
    table = [[_distance(cell, a == b) for b, cell in enumerate(row)] for a, row in enumerate(cells)]
    points = dict(zip(square.names, circle(len(table)), strict=True))
    return Cities(points, _completed(table, cells), "a table of distances")


def read_legs(text: str) -> Cities:
    """From a line for each two cities, with their distance; or two lines, one for each way."""
    return _of_legs(read_graph(text, True, None, None).edges)


def read_xml(text: str) -> Cities:
    """From TSPLIB's XML, which has a `vertex` for each city, with an `edge` to each other."""
    from xml.etree import ElementTree

    if "<!ENTITY" in text or "<travellingSalesmanProblemInstance" not in text:
        raise InputError("the only XML that is read is TSPLIB's: list a city a line, as Oslo 3 4")
    try:
        cities = list(ElementTree.fromstring(text.strip()).iter("vertex"))
    except ElementTree.ParseError as error:
        raise InputError(f"the input cannot be read as XML: {error}") from None
    legs: Edges = {str(city): {} for city in range(len(cities))}
    for city, edges in zip(legs, cities, strict=True):
        for edge in edges:
            if (other := (edge.text or "").strip()) not in legs:
                raise InputError(f"city {city} has an edge to {shown(other)}, which is no city")
            legs[city][other] = number(Span(edge.get("cost", "")))
    return _of_legs(legs)


def _of_legs(legs: Edges) -> Cities:
    check_count(len(legs))

    def distance(city: str, other: str) -> float:
        if (found := legs[city].get(other, legs[other].get(city))) is None:
            raise InputError(f"no line gives the distance from {shown(city)} to {shown(other)}")
        return found

    table = [[0 if city == other else distance(city, other) for other in legs] for city in legs]
    return Cities(dict(zip(legs, circle(len(legs)), strict=True)), table, "a list of distances")


def _wrapped(rows: list[Span]) -> Square | None:
    """A size, and then a square or half of it with its diagonal, in lines of any length."""
    if (size := lone_number(rows[0]) or 0) < 4:
        return None
    cells = [cell for row in rows[1:] for cell in row.filled_fields()]
    if len(cells) not in (size * size, size * (size + 1) // 2) or not all(map(is_number, cells)):
        return None
    is_whole = len(cells) == size * size
    lower, upper = [range(n + 1) for n in range(size)], [range(n, size) for n in range(size)]
    for layout in [[range(size)] * size] if is_whole else [lower, upper]:
        rest, blank = iter(cells), Span("")
        grid = [[next(rest) if at in row else blank for at in range(size)] for row in layout]
        if (square := Square([*map(str, range(size))], grid)).has_empty_diagonal:
            return square
    return None


def _holds_distances(square: Square) -> bool:
    """A table of up to three columns, or one with x and y, is more likely to hold points."""
    if {"x", "y"} <= {name.lower() for name in square.names} and not square.has_empty_diagonal:
        return False
    signs = square.has_empty_diagonal, square.is_symmetric or square.mirrored() is not None
    return any(signs) if len(square.names) > 3 else all(signs) and square.names != ["x", "y"]


def _distance(cell: Span, is_diagonal: bool) -> float:
    if is_diagonal:
        return 0
    if is_nothing(cell):
        raise cell.error("a distance is missing: a tour needs one between every two cities")
    return coordinate(cell)


def _completed(table: list[list[float]], cells: list[list[Span]]) -> list[list[float]]:
    """Where one side of the diagonal is all 0, it is a copy of the other."""
    below = [(a, b) for a in range(len(table)) for b in range(a)]
    for half in (below, [(b, a) for a, b in below]):
        if all(is_zero(cells[a][b]) for a, b in half):
            for a, b in half:
                table[a][b] = table[b][a]
    return table


def _is_words(row: Span) -> bool:
    return is_prose(row) and sum(map(is_number, row.fields())) < 2
