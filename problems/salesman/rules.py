"""The rules of the travelling salesman.

A tour lists the cities by number, from city 0, and returns there. A move reverses a stretch of it.
That replaces just two legs, so what it changes in the length takes four look-ups.

Croes, "A method for solving traveling-salesman problems", 1958.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self, cast

from problems._options import options_in, with_options, without_options
from problems._reading import numeral, whole_number
from problems._sketches import Sketch
from problems.salesman.cities import MAX_CITIES, checked_points, distance_table
from problems.salesman.formats import Format, read_cities
from searchkit import (
    Annealing,
    Drawn,
    InputError,
    LocalProblem,
    Playable,
    Savable,
    Strategy,
    Validated,
    versioned,
)

Tour = tuple[int, ...]
Stretch = tuple[int, int]
"""The first and the last place in the tour to be reversed."""


@versioned("salesman", 1, derived=("_note", "_input"))
class Salesman(LocalProblem[Tour, Stretch], Drawn, Playable, Savable, Validated):
    """Find a short round trip that visits each city once.

    It is a `LocalProblem`, so the trip is not proved the shortest. A state lists the cities by
    number, from city 0, and its value is the length of the trip.

        >>> from problems.salesman import Salesman
        >>> from searchkit import Annealing, solve
        >>> cities = Salesman({"A": (0, 0), "B": (4, 3), "C": (4, 0), "D": (0, 3)})
        >>> solve(cities, Annealing(steps=100)).value
        14.0

    Args:
        points: The (x, y) of each city, in a list or in a mapping from their names.
        distances: A row for each city, with its distance to each; the same in both directions.
            Without them, legs are straight lines.

    Raises:
        InputError: If a point is not two numbers, or a distance differs from that of the way back.
    """

    maximize = False
    _first_tour: Tour | None = None
    """The tour to start from, where the input gave one."""

    def __init__(
        self,
        points: Iterable[Sequence[float]] | Mapping[Any, Sequence[float]],
        distances: Iterable[Iterable[float]] | None = None,
    ) -> None:
        self.points = checked_points(points.values() if isinstance(points, Mapping) else points)
        self.size = len(self.points)
        self.names = [*map(str, points if isinstance(points, Mapping) else range(self.size))]
        self.distances = distance_table(self.points, distances)
        self._note = "straight lines" if distances is None else "distances as given"
        self._input: tuple[str, Format | None] | None = None
        """The text that it was read from, and how."""

    def distance(self, city: int, other: int) -> float:
        return self.distances[city * self.size + other]

    def initial(self) -> Tour:
        return self._first_tour or tuple(range(self.size))

    def why_invalid(self, tour: object) -> str | None:
        cities = list(tour) if isinstance(tour, Sequence) else []
        are_numbers = all(hasattr(city, "__index__") for city in cities)
        if are_numbers and sorted(cities) == list(range(self.size)):
            return None
        return f"a tour is a tuple that has each of the cities 0 to {self.size - 1} once"

    def actions(self, tour: Tour) -> Iterator[Stretch]:
        if self.size < 3:
            yield self.size - 1, self.size - 1  # There is one tour, and this move keeps it.
        for first in range(1, self.size):
            for last in range(first + 1, self.size):
                yield first, last

    def random_action(self, tour: Tour, rng: Any) -> Stretch:
        if self.size < 3:
            return self.size - 1, self.size - 1
        one, other = rng.randrange(1, self.size), rng.randrange(1, self.size - 1)
        return min(one, other), max(one, other + 1)

    def result(self, tour: Tour, stretch: Stretch) -> Tour:
        first, last = stretch
        return tour[:first] + tour[first : last + 1][::-1] + tour[last + 1 :]

    def value(self, tour: Tour) -> float:
        return sum(self.distance(tour[place - 1], tour[place]) for place in range(self.size))

    def change(self, tour: Tour, stretch: Stretch) -> float:
        first, last = stretch
        before, head, tail = tour[first - 1], tour[first], tour[last]
        after = tour[last + 1] if last + 1 < self.size else tour[0]
        added = self.distance(before, tail) + self.distance(head, after)
        return added - (self.distance(before, head) + self.distance(tail, after))

    def default_strategy(self) -> Strategy:
        return Annealing(steps=min(200 * self.size**2, 10**9))

    def describe(self) -> str:
        return f"{self.size:,} {'city' if self.size == 1 else 'cities'}; {self._note}"

    def render(self, tour: Tour) -> str:
        return " → ".join(self.names[city] for city in (*tour, tour[0]))

    def label(self, stretch: Stretch) -> str:
        return "reverse {} to {}".format(*stretch)

    def sketch(self, tour: Tour) -> Sketch:
        legs = [(tour[place - 1], tour[place]) for place in range(self.size) if self.size > 1]
        return [(x, -y, self.names[city], None) for city, (x, y) in enumerate(self.points)], legs

    def join(self, tour: Tour, city: int, other: int) -> tuple[Tour, str]:
        """Make a leg of two cities, by reversing the stretch between them."""
        first, last = sorted((tour.index(city), tour.index(other)))
        names = f"{self.names[city]} and {self.names[other]}"
        if last - first in (0, 1, self.size - 1):
            raise InputError(f"{names} are joined already")
        return self.result(tour, (first + 1, last)), f"join {names}"

    def file_text(self, tour: Tour) -> str:
        """The cities as they were read, or else as a table; and then the tour, by their numbers."""
        text, format = self._input or (self._table(), None)
        return with_options(text.rstrip(), format=format, tour=" ".join(map(str, tour)))

    def stated_options(self, text: str) -> set[str]:
        return options_in(text)

    def _table(self) -> str:
        names = ['"{}"'.format(name.replace('"', '""')) for name in self.names]
        if self._note == "straight lines":
            rows = [("name", "x", "y"), *zip(names, *zip(*self.points, strict=True), strict=True)]
        else:
            starts = range(0, self.size**2, self.size)
            legs = (self.distances[at : at + self.size] for at in starts)
            rows = [("", *names), *((name, *row) for name, row in zip(names, legs, strict=True))]
        return "\n".join(",".join(map(str, row)) for row in rows)

    @classmethod
    def example(cls) -> Self:
        return cls.random(1)

    @classmethod
    def parse(cls, text: str, /, *, format: Format | None = None) -> Self:
        """Read cities with x and y, as `A 0 0/B 4 3/C 4 0`, TSPLIB, or a table of distances.

        Args:
            format: How to read the text, where it could be read in two ways.
        """
        text, stated = without_options(text, "format", "tour")
        format = format or cast(Format | None, stated.get("format"))
        points, distances, note = read_cities(text, format)
        salesman = cls(points, distances)
        salesman._note, salesman._input = note, (text, format)
        if "tour" in stated:
            tour = tuple(map(numeral, stated["tour"].split()))
            if salesman.why_invalid(tour):
                cities = f"each of the numbers 0 to {salesman.size - 1} once"
                raise InputError(f"the file's tour must have {cities}")
            salesman._first_tour = cast(Tour, tour)
        return salesman

    @classmethod
    def random(cls, seed: int, /, *, cities: int = 30) -> Self:
        """So many `cities`, scattered over a square of side 1,000."""
        random, count = Random(seed), whole_number("cities", cities, 1, MAX_CITIES)
        return cls([(random.randrange(1000), random.randrange(1000)) for _ in range(count)])
