"""A small problem as plain numbers, which can be made smaller until it shows only a fault."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

Edge = tuple[int, int, float]
"""A tail, a head and a cost."""


class Sketch(NamedTuple):
    """A graph whose start is node 0. What the `notes` of a node mean is up to the kind of case."""

    edges: tuple[Edge, ...]
    notes: tuple[tuple[float, ...], ...]

    def mirrored(self) -> "Sketch":
        """The same, with the actions of each node in the other order."""
        return self._replace(edges=self.edges[::-1])


def smallest(sketch: Sketch, fails: Callable[[Sketch], bool]) -> Sketch:
    """One that still `fails`, and of which no part can be taken away or made simpler."""
    while smaller := next(filter(fails, _simpler(sketch)), None):
        sketch = smaller
    return sketch


def _simpler(sketch: Sketch) -> Iterator[Sketch]:
    edges, notes = sketch
    for node in reversed(range(1, len(notes))):
        yield _without(sketch, node)
    for tail, head, _ in edges:
        if tail < head:
            yield _joined(sketch, tail, head)
    for place in range(len(edges)):
        yield Sketch(edges[:place] + edges[place + 1 :], notes)
    for place, (tail, head, cost) in enumerate(edges):
        for plainer in _plainer(cost):
            yield Sketch((*edges[:place], (tail, head, plainer), *edges[place + 1 :]), notes)
    for node, note in enumerate(notes):
        for place, number in enumerate(note):
            for plainer in _plainer(number):
                changed = *note[:place], plainer, *note[place + 1 :]
                yield Sketch(edges, (*notes[:node], changed, *notes[node + 1 :]))


def _without(sketch: Sketch, node: int) -> Sketch:
    edges = tuple(
        (tail - (tail > node), head - (head > node), cost)
        for tail, head, cost in sketch.edges
        if node not in (tail, head)
    )
    return Sketch(edges, sketch.notes[:node] + sketch.notes[node + 1 :])


def _joined(sketch: Sketch, kept: int, node: int) -> Sketch:
    """`node` takes the place of its parent `kept`, and has the edges of both."""
    edges = tuple(
        (kept if tail == node else tail, kept if head == node else head, cost)
        for tail, head, cost in sketch.edges
        if {tail, head} != {kept, node}
    )
    notes = *sketch.notes[:kept], sketch.notes[node], *sketch.notes[kept + 1 :]
    return _without(Sketch(edges, notes), node)


def _plainer(number: float) -> list[float]:
    """Whole numbers nearer to 0, or for a fraction also to 1. So simplifying comes to an end."""
    if number != int(number):
        return [0, 1, int(number)]
    sign = 1 if number > 0 else -1
    smaller = dict.fromkeys([0, sign, 2 * sign, 3 * sign, int(number / 2), int(number * 7 / 8)])
    return [each for each in smaller if abs(each) < abs(number)]
