"""The rules of the travelling salesman.

A tour lists the cities by number, from city 0, and returns there. A move reverses a stretch of it.
That replaces just two legs, so what it changes in the length takes four look-ups.

Croes, "A method for solving traveling-salesman problems", 1958.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self

from problems._reading import whole_number
from problems._sketches import Sketch
from problems.salesman.cities import MAX_CITIES, checked_points, distance_table
from problems.salesman.formats import Format, read_cities
from searchkit import Annealing, Drawn, LocalProblem, Strategy, Validated, versioned

Tour = tuple[int, ...]
Stretch = tuple[int, int]
"""The first and the last place in the tour to be reversed."""


@versioned("salesman", 1, derived=("_note",))
class Salesman(LocalProblem[Tour, Stretch], Drawn, Validated):
    """Find a short round trip that visits each city once.

    Args:
        points: The (x, y) of each city, in a list or in a mapping from their names.
        distances: A row for each city, with its distance to each; the same in both directions.
            Without them, legs are straight lines.
    """

    maximize = False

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

    def distance(self, city: int, other: int) -> float:
        return self.distances[city * self.size + other]

    def initial(self) -> Tour:
        return tuple(range(self.size))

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

    @classmethod
    def example(cls) -> Self:
        return cls.random(1)

    @classmethod
    def parse(cls, text: str, /, *, format: Format | None = None) -> Self:
        """Read a TSPLIB file, a table of distances, or a city a line: x and y, after any name.

        Args:
            format: How to read the text, where it could be read in two ways.
        """
        points, distances, note = read_cities(text, format)
        salesman = cls(points, distances)
        salesman._note = note
        return salesman

    @classmethod
    def random(cls, seed: int, /, *, cities: int = 30) -> Self:
        """So many `cities`, scattered over a square of side 1,000."""
        random, count = Random(seed), whole_number("cities", cities, 1, MAX_CITIES)
        return cls([(random.randrange(1000), random.randrange(1000)) for _ in range(count)])
