"""The problems that `check_strategy` sets: easy ones, traps for usual slips, and random ones."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Any, NamedTuple

from searchkit.families.general_game import CHANCE
from searchkit.testing import samples
from searchkit.testing.sketches import Edge, Sketch

_DEEPEST, _WIDEST = 120, 40
"""A recursion with three frames for each step still fits into Python's stack."""
_COSTS = (1,), (1, 2, 3), (0, 0, 1, 2), (0, 0.25, 0.5, 1, 2, 3), range(1, 10), range(20, 40)
_SCORES = (-1, 0, 1), range(-3, 4), range(-3, 4), range(-50, 51), (-0.75, -0.25, 0, 0.25, 0.5)
_VAST = 2**21


class Series(NamedTuple):
    """Cases of every size from 1 to `largest`."""

    of_size: Callable[[int], Sketch]
    largest: int


@dataclass(frozen=True)
class Cases:
    """Those of one kind of problem, within what a strategy is said to be right for."""

    kind: Any
    is_consistent: bool = False
    has_equal_costs: bool = False

    def problem(self, sketch: Sketch) -> Any:
        """None, if `sketch` is no problem of this kind."""
        raise NotImplementedError

    def random(self, dice: Random, size: int) -> Sketch:
        raise NotImplementedError

    def easy(self) -> list[Series]:
        """Those that any strategy must answer."""
        return []

    def large(self) -> list[Series]:
        """Those that go beyond a hidden limit, for a strategy that has made a promise."""
        return []

    def traps(self) -> Iterator[Sketch]:
        return iter(())


class Paths(Cases):
    """A node's notes say whether it is a goal, and what its heuristic is at most."""

    def problem(self, sketch: Sketch) -> Any:
        goals = [node for node, (is_goal, _) in enumerate(sketch.notes) if is_goal]
        edges = [(a, b, 1 if self.has_equal_costs else cost) for a, b, cost in sketch.edges]
        if self.kind.acyclic:
            edges = [(min(a, b), max(a, b), cost) for a, b, cost in edges if a != b]
        if self.kind is samples.Network:
            return samples.Network([edge[:2] for edge in edges], goals)
        estimates = [0 if is_goal else estimate for is_goal, estimate in sketch.notes]
        if self.is_consistent:
            return self.kind(edges, goals, _relaxed(estimates, edges))
        truths = _relaxed([0 if is_goal else math.inf for is_goal, _ in sketch.notes], edges)
        return self.kind(edges, goals, map(min, estimates, truths))

    def random(self, dice: Random, size: int) -> Sketch:
        """With loops, parallel edges, several goals or none in reach, and an erratic heuristic."""
        costs, edges = dice.choice(_COSTS), []
        for tail in range(size):
            for _ in range(dice.randint(1, 3)):
                ahead = tail + dice.choice((1, 1, 2, 3))
                head = ahead if ahead < size and dice.random() < 0.7 else dice.randrange(size)
                edges.append((tail, head, dice.choice(costs)))
        goals = {size - 1, size - 1 - dice.choice((0, 0, 0, 1))}
        estimates = 0, 0, max(costs), 2 * max(costs), 99 * max(costs), 99 * max(costs)
        notes = [(node in goals, dice.choice(estimates)) for node in range(size)]
        return Sketch(tuple(edges), tuple(notes))

    def easy(self) -> list[Series]:
        """The heuristic is exact, and each wrong turn ends at once."""
        places = (lambda size: size - 1), (lambda size: 0), (lambda size: size // 2)
        forks = [partial(_fork, lead, place) for lead in (0, 1) for place in places]
        corridors = Series(_corridor, _DEEPEST), Series(_two_way_corridor, 4)
        return [*corridors, *(Series(fork, _WIDEST) for fork in forks)]

    def traps(self) -> Iterator[Sketch]:
        # The goal is first seen by a dear way; by so little that any weight or rounding will tell.
        for direct, first, second in (3, 1, 1), (1025, 0, 1024), (0.5, 0.125, 0.25), (3, 2, 0):
            yield _roads([(0, 2, direct), (0, 1, first), (1, 2, second)], [0, second, 0])
        yield _roads([(0, 1, 2), (0, 2, 1), (1, 3, 2), (2, 3, 2)], [0, 0, 2, 0])
        # A cheaper way to node 2 turns up after it has been seen, or after it has been expanded.
        late = [(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 4)]
        for estimate in 0, 5:
            yield _roads(late, [0, estimate, 0, 0])
            yield _roads([*late, (0, 3, 7)], [0, estimate, 0, 0])
        # A cycle that costs nothing, and costs above a number that stands in for infinity.
        yield _roads([(0, 1, 0), (1, 0, 0), (1, 1, 0), (1, 2, 1)], [0, 0, 0])
        yield _roads([(0, 1, _VAST), (1, 2, _VAST)], [0, 0, 0])


def _relaxed(numbers: list[float], edges: Sequence[Edge]) -> list[float]:
    """`numbers`, lowered until none exceeds the cost of an edge plus the number at its head."""
    while too_high := [(a, b, cost) for a, b, cost in edges if numbers[a] > cost + numbers[b]]:
        for tail, head, cost in too_high:
            numbers[tail] = min(numbers[tail], cost + numbers[head])
    return numbers


def _roads(edges: Sequence[Edge], estimates: Sequence[float], goal: int = -1) -> Sketch:
    goal %= len(estimates)
    return Sketch(tuple(edges), tuple((node == goal, h) for node, h in enumerate(estimates)))


def _line(steps: int) -> list[Edge]:
    return [(node, node + 1, 1) for node in range(steps)]


def _corridor(steps: int) -> Sketch:
    return _roads(_line(steps), range(steps, -1, -1))


def _two_way_corridor(steps: int) -> Sketch:
    back = [(head, tail, cost) for tail, head, cost in _line(steps)]
    return _roads(back + _line(steps), range(steps, -1, -1))


def _fork(lead: int, place: Callable[[int], int], ways: int) -> Sketch:
    """After `lead` steps there are so many `ways`, of which the one at `place` is the goal."""
    edges = _line(lead) + [(lead, lead + 1 + way, 1) for way in range(ways)]
    return _roads(edges, [*range(lead + 1, 0, -1), *[9] * ways], lead + 1 + place(ways))


class Duels(Cases):
    """A node's notes are the player to move, and the score if the game ends there."""

    def problem(self, sketch: Sketch) -> Any:
        if (moves := _moves(sketch)) is None:
            return None
        movers, scores = zip(*sketch.notes, strict=True)
        return samples.Duel(list(dict.fromkeys(moves)), map(int, movers), scores)

    def random(self, dice: Random, size: int) -> Sketch:
        """Layers of positions, in which lines meet again and a player may move twice."""
        scores, twice = dice.choice(_SCORES), dice.choice((0, 0, 0.3))
        depths, edges = _layers(dice, size)
        first = dice.randrange(2)
        movers = [(first + depth + (dice.random() < twice)) % 2 for depth in depths]
        return Sketch(edges, tuple((mover, dice.choice(scores)) for mover in movers))

    def easy(self) -> list[Series]:
        return [Series(partial(_forced, mover, 3), 1) for mover in (0, 1)]

    def large(self) -> list[Series]:
        lines = [Series(partial(_forced, mover, 3), _DEEPEST) for mover in (0, 1)]
        return [*lines, *(Series(partial(_choice, mover), _WIDEST) for mover in (0, 1))]

    def traps(self) -> Iterator[Sketch]:
        for mover in 0, 1:
            # Every move loses, by more than a number that stands in for infinity.
            for score in -_VAST, _VAST:
                yield _forced(mover, score, 2)
            # The same player moves again.
            edges = (0, 1, 1), (0, 2, 1), (1, 3, 1), (1, 4, 1)
            yield Sketch(edges, ((mover, 0), (mover, 0), (0, 0), (0, 1), (0, -1)))


def _forced(mover: int, score: float, moves: int) -> Sketch:
    notes = [((mover + depth) % 2, score * (depth == moves)) for depth in range(moves + 1)]
    return Sketch(tuple(_line(moves)), tuple(notes))


def _choice(mover: int, ways: int) -> Sketch:
    """The last move is the best."""
    ends = [(1 - mover, way * (1 - 2 * mover)) for way in range(1, ways + 1)]
    return Sketch(tuple((0, way, 1) for way in range(1, ways + 1)), ((mover, 0), *ends))


def _layers(dice: Random, size: int) -> tuple[list[int], tuple[Edge, ...]]:
    """The depth of each node, and edges that lead deeper."""
    depths, edges, layer = [0], [], [0]
    for depth in range(1, dice.randint(2, size - 1) + 1):
        below = range(len(depths), len(depths) + min(3 * len(layer), dice.randint(2, size)))
        depths += [depth] * len(below)
        for tail in layer:
            ways = dice.choice((2, 2, 3) if tail == 0 else (0, 1, 2, 2, 2, 3))
            edges += [(tail, head, 1) for head in dice.sample(below, min(ways, len(below)))]
        layer = list(below)
    if dice.random() < 0.3:
        edges.append((0, len(depths) - dice.randint(1, len(depths) - 1), 1))
    return depths, tuple(edges)


def _moves(sketch: Sketch) -> list[tuple[int, int]] | None:
    """None if they go round in a cycle."""
    order: TopologicalSorter[int] = TopologicalSorter()
    for tail, head, _ in sketch.edges:
        order.add(head, tail)
    try:
        order.prepare()
    except CycleError:
        return None
    return [edge[:2] for edge in sketch.edges]


class Gambles(Cases):
    """A node's notes are the player to move, or chance, and then a score for each player."""

    def problem(self, sketch: Sketch) -> Any:
        if (moves := _moves(sketch)) is None:
            return None
        worths = [worth for note in sketch.notes for worth in note[1:]]
        game = samples.Gamble(moves, [int(note[0]) for note in sketch.notes], worths)
        return None if samples.rests_on_a_tie(game) else game

    def random(self, dice: Random, size: int) -> Sketch:
        players, (depths, edges) = dice.randint(1, 3), _layers(dice, min(size, 5))
        notes = [
            (dice.randrange(CHANCE if depth else 0, players), *dice.sample(range(-40, 40), players))
            for depth in depths
        ]
        return Sketch(edges, tuple(notes))

    def easy(self) -> list[Series]:
        return [Series(partial(_forced, 0, 3), 1)]


class Landscapes(Cases):
    """A node's notes are its value and, for the start, whether more is better."""

    def problem(self, sketch: Sketch) -> Any:
        board = samples.Network([edge[:2] for edge in sketch.edges], ())
        return samples.Landscape(board, [n[0] for n in sketch.notes], bool(sketch.notes[0][1]))

    def random(self, dice: Random, size: int) -> Sketch:
        """With plateaus, dead ends and steps that cannot be taken back."""
        edges = [(dice.randrange(size), dice.randrange(size), 1) for _ in range(2 * size)]
        notes = [(dice.randint(-4, 4) / 2, dice.randrange(2)) for _ in range(size)]
        return Sketch(tuple(edges), tuple(notes))


class Lineups(Cases):
    """The note of node 0 is the gap, and those of the others are the items."""

    def problem(self, sketch: Sketch) -> Any:
        gap, *things = (int(note[0]) for note in sketch.notes)
        return samples.Lineup(things, gap) if things else None

    def random(self, dice: Random, size: int) -> Sketch:
        return Sketch((), tuple((dice.randrange(4),) for _ in range(min(size, 6))))


KINDS: list[tuple[type[Cases], type]] = [
    (Paths, samples.Roads),
    (Paths, samples.Network),
    (Paths, samples.OneWayRoads),
    (Lineups, samples.Lineup),
    (Duels, samples.Duel),
    (Gambles, samples.Gamble),
    (Landscapes, samples.Landscape),
]
"""The most telling come first."""
