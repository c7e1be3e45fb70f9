"""Distances between places that are given by longitude and latitude."""

import math

from problems._reading import shown
from problems.salesman.cities import Cities, Point
from searchkit import InputError

EARTH_RADIUS = 6371.0088
"""The mean, in kilometres."""


def is_place(point: Point) -> bool:
    """Whether `point` can be degrees east and north."""
    return abs(point[0]) <= 360 and abs(point[1]) <= 90


def on_the_globe(places: dict[str, Point]) -> Cities:
    """Each place is degrees east and north. A leg follows a great circle."""
    for name, (east, north) in places.items():
        if not is_place((east, north)):
            raise InputError(
                f"{shown(name)} has the latitude {north:g} and the longitude {east:g}, which are "
                "not on the globe: give --format points for a flat map"
            )
    ends = [_unit_vector(*place) for place in places.values()]
    rows = ([_arc(math.dist(one, other)) for other in ends] for one in ends)
    return Cities(places, rows, "kilometres on the globe")


def _unit_vector(east: float, north: float) -> tuple[float, float, float]:
    east, north = math.radians(east), math.radians(north)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


def _arc(chord: float) -> float:
    return 2 * EARTH_RADIUS * math.asin(min(chord / 2, 1))
