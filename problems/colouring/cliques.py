"""What can be learnt of a graph with no search. A clique is a set of nodes that are all joined."""

from collections.abc import Iterator
from itertools import count

Neighbours = list[set[int]]
"""For each node by number, those that it is joined to."""


def greedy_colours(neighbours: Neighbours) -> list[int]:
    """Each node gets the first colour that is free, the nodes with most neighbours first."""
    colours = [-1] * len(neighbours)
    for node in busiest_first(neighbours):
        taken = {colours[other] for other in neighbours[node]}
        colours[node] = next(colour for colour in count() if colour not in taken)
    return colours


def busiest_first(neighbours: Neighbours) -> list[int]:
    return sorted(range(len(neighbours)), key=lambda node: -len(neighbours[node]))


def covering_cliques(neighbours: Neighbours) -> Iterator[list[int]]:
    """Cliques that hold every edge between them. Each is grown from an edge that none has yet."""
    joined = [sum(1 << other for other in others) for others in neighbours]
    covered = [0] * len(neighbours)
    for node in busiest_first(neighbours):
        for other in sorted(neighbours[node]):
            if not covered[node] >> other & 1:
                clique, common = [node, other], joined[node] & joined[other]
                while common:
                    best = max(_members(common), key=lambda n: (joined[n] & common).bit_count())
                    clique.append(best)
                    common &= joined[best]
                mask = sum(1 << member for member in clique)
                for member in clique:
                    covered[member] |= mask
                yield clique


def _members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
