"""The rules of graph colouring.

Each node is a variable, and its values are the colours, from 0. The ends of an edge must differ.
That is said of whole cliques at once, which lets the search see early that colours have run out.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from problems._options import options_in, with_options, without_options
from problems._reading import numeral, shown, whole_number
from problems._sketches import Sketch, circle
from problems.colouring.cliques import Neighbours, busiest_first, covering_cliques, greedy_colours
from problems.colouring.formats import MAX_NODES, read_neighbours, without_colours
from problems.graph.edges import edges_of
from problems.graph.formats import Format
from searchkit import (
    Adjustable,
    AllDifferent,
    Candidates,
    ConstraintProblem,
    Drawn,
    InputError,
    Minimising,
    Playable,
    Savable,
    Stats,
    Status,
    solve,
    versioned,
)

_GREEDY = ", as many as a greedy colouring takes"

AUSTRALIA = {
    "WA": ["NT", "SA"],
    "NT": ["SA", "QLD"],
    "QLD": ["SA", "NSW"],
    "NSW": ["SA", "VIC"],
    "VIC": ["SA"],
    "TAS": [],
    "SA": [],
}


class Fewest(NamedTuple):
    """What `Colouring.fewest_colours` returns: the best colouring that it found.

        >>> from problems.colouring import Colouring
        >>> fewest = Colouring.parse("A B/B C/C A").fewest_colours()
        >>> fewest.colours, fewest.proved
        (3, True)

    Attributes:
        colours: How many colours it uses.
        assignment: The colour of each node.
        proved: Whether it is proved that no colouring has fewer. A limit may prevent that.
    """

    colours: int
    assignment: dict[Any, int]
    proved: bool


@versioned("colouring", 1, derived=("_cliques", "_notes", "_why", "_known"))
class Colouring(ConstraintProblem, Adjustable, Drawn, Minimising, Playable, Savable):
    """Colour the nodes of a graph so that no edge joins two of one colour.

    It is a `ConstraintProblem`, whose variables are the nodes and whose values are colours from 0.

        >>> from problems.colouring import Colouring
        >>> from searchkit import solve
        >>> path = Colouring({"A": ["B"], "B": ["C"]}, colours=2)
        >>> solve(path).solution.states[-1].assignment
        {'A': 1, 'B': 0, 'C': 1}

    Args:
        graph: A networkx graph, or a mapping from each node to its neighbours. It is copied.
            Directions and costs are ignored.
        colours: How many there are. By default, as many as a greedy colouring takes.
        break_symmetry: Leave out most colourings that only swap the colours of another. That
            shortens a proof that there is none, but `count` no longer counts them all.

    Raises:
        InputError: If a node is joined to itself, or `colours` is below 1.
    """

    def __init__(
        self, graph: Any, colours: int | None = None, *, break_symmetry: bool = False
    ) -> None:
        edges = edges_of(graph, None)
        self.nodes, self.neighbours = list(edges), _undirected(edges)
        self.break_symmetry = break_symmetry
        self._cliques = sorted(covering_cliques(self.neighbours), key=len, reverse=True)
        self._notes: list[str] = []
        self._why = _GREEDY if colours is None else ""
        self._known: dict[Any, int] = {}
        """A colouring that a search is to try first."""
        wanted = max(greedy_colours(self.neighbours)) + 1 if colours is None else colours
        self.colours = whole_number("colours", wanted, 1, MAX_NODES)

    def domains(self) -> dict[Any, Sequence[int]]:
        if self._known:
            every = range(self.colours)
            return {node: [*every[first:], *every[:first]] for node, first in self._known.items()}
        if not self.break_symmetry:
            return dict.fromkeys(self.nodes, range(self.colours))
        # Number the colours as they first appear in some order: the nth node needs only n of them.
        largest = self._cliques[0] if self._cliques else []
        order = dict.fromkeys([*largest, *busiest_first(self.neighbours)])
        needs = {node: min(place, self.colours) for place, node in enumerate(order, 1)}
        return {name: range(needs[node]) for node, name in enumerate(self.nodes)}

    def constraints(self) -> Iterator[AllDifferent]:
        for clique in self._cliques:
            yield AllDifferent([self.nodes[node] for node in clique])

    def fewest_colours(self, **options: Any) -> Fewest:
        """Go down from a greedy colouring until there is none, or a limit stops the search.

        The options are those of `solve`. Its limits are for all the searches together, and each
        search has a checkpoint of its own, whose name ends in its number of colours.
        """
        return self._descend(options)[0]

    def _descend(self, options: dict[str, Any]) -> tuple[Fewest, list[Stats]]:
        """What `fewest_colours` gives, and the work of each of its searches."""
        checkpoint, work = options.get("checkpoint"), []
        best = dict(zip(self.nodes, greedy_colours(self.neighbours), strict=True))
        while (colours := len(set(best.values()))) > 1:
            fewer = copy(self)
            fewer.colours, fewer.break_symmetry = colours - 1, True
            if checkpoint is not None:
                options["checkpoint"] = f"{checkpoint}.{fewer.colours}"
            result = solve(fewer, **options)
            work.append(result.stats)
            if result.solution is None:
                return Fewest(colours, _renumbered(best), result.status is Status.NO_SOLUTION), work
            best = result.solution.states[-1].assignment
            spent = {"time_limit": result.stats.seconds, "node_limit": result.stats.expanded}
            for limit in spent:
                if options.get(limit) is not None:
                    options[limit] = max(options[limit] - spent[limit], 0)
        return Fewest(colours, _renumbered(best), True), work

    def seeks_least(self) -> bool:
        return self._colours_given is None

    def find_least(self, **options: Any) -> tuple[Self, str, bool, list[Stats]]:
        (colours, assignment, proved), work = self._descend(options)
        least = copy(self)
        least.colours, least._known = colours, assignment
        least._why = ", proved the fewest" if proved else ", the fewest found, but not proved so"
        return least, _some(colours, "colour") + least._why, proved, work

    def describe(self) -> str:
        edges = sum(map(len, self.neighbours)) // 2
        size = f"graph of {_some(len(self.nodes), 'node')} and {_some(edges, 'edge')}"
        notes = self._notes + ["symmetry is broken"] * self.break_symmetry
        return "; ".join((size, *notes, _some(self.colours, "colour") + self._why))

    def render(self, state: Candidates) -> str:
        classes: dict[int, list[str]] = {}
        for node, colour in state.assignment.items():
            classes.setdefault(colour, []).append(str(node))
        lines = [f"colour {colour}: {', '.join(classes[colour])}" for colour in sorted(classes)]
        return "\n".join(lines) or "no node has a colour yet"

    def sketch(self, state: Candidates) -> Sketch:
        colours, places = state.assignment, zip(self.nodes, circle(len(self.nodes)), strict=True)
        edges = [
            (a, b) for a, others in enumerate(self.neighbours) for b in sorted(others) if a < b
        ]
        return [(x, y, str(node), colours.get(node)) for node, (x, y) in places], edges

    def entries(self) -> list[str]:
        return [str(colour) for colour in range(self.colours)]

    def enter(self, state: Candidates, place: int, entry: str) -> tuple[Candidates, str]:
        if not list(self.actions(state)):
            raise InputError("no colouring is left from here: undo, or allow more colours")
        node, colours = self.nodes[place], state.assignment
        if not entry:
            if colours.pop(node, None) is None:
                raise InputError(f"{node} has no colour to clear")
            return state.reassigned(colours), f"clear {node}"
        colours[node] = int(entry)
        for other in sorted(self.neighbours[place]):
            if colours.get(self.nodes[other]) == colours[node]:
                raise InputError(f"{node} is next to {self.nodes[other]}, which has colour {entry}")
        if node not in (after := state.reassigned(colours)).assignment:
            raise InputError(f"with symmetry broken, {node} cannot have colour {entry}")
        return after, f"{node} = {entry}"

    def stated_options(self, text: str) -> set[str]:
        return options_in(text)

    def file_text(self, state: Candidates) -> str:
        """The graph and the number of colours, but not the colours that were given so far."""
        graph = self._graph()
        lines = "".join(f"  {str(node)!r}: {[*map(str, graph[node])]},\n" for node in graph)
        return with_options(f"{{\n{lines}}}", colours=self._colours_given)

    def current_options(self) -> dict[str, str]:
        return {"colours": str(self._colours_given or "")}

    def adjusted(self, **options: Any) -> Self:
        other = type(self)(self._graph(), **({"break_symmetry": self.break_symmetry} | options))
        other._notes = self._notes
        return other

    @property
    def _colours_given(self) -> int | None:
        return None if self._why == _GREEDY else self.colours

    def _graph(self) -> dict[Any, list[Any]]:
        joined = ([self.nodes[other] for other in sorted(others)] for others in self.neighbours)
        return dict(zip(self.nodes, joined, strict=True))

    @classmethod
    def example(cls, *, colours: int | None = None, break_symmetry: bool = False) -> Self:
        return cls(AUSTRALIA, colours, break_symmetry=break_symmetry)

    @classmethod
    def parse(
        cls,
        text: str,
        /,
        *,
        colours: int | None = None,
        break_symmetry: bool = False,
        format: Format | None = None,
    ) -> Self:
        """Read edges such as `A B/B C/C A`, lines such as `A: B C`, DIMACS, a matrix or a dict.

        Args:
            colours: How many there are. Without it, the command line and the page seek the fewest.
            break_symmetry: Shorten a hard search, at the price of a count that is too low.
            format: How to read the text, where it could be read in two ways.
        """
        text, stated = without_options(text, "colours", "start", "goal")
        text, in_a_line = without_colours(text)
        if colours is None and (given := stated.get("colours", in_a_line)) is not None:
            colours = whole_number("colours", numeral(given) or given, 1, MAX_NODES)
        graph, notes = read_neighbours(text, format)
        colouring = cls(graph, colours, break_symmetry=break_symmetry)
        colouring._notes = notes
        return colouring


def _undirected(edges: dict[Any, Any]) -> Neighbours:
    if not 1 <= len(edges) <= MAX_NODES:
        raise InputError(f"a graph to colour has from 1 to {MAX_NODES:,} nodes, not {len(edges):,}")
    numbers = {node: number for number, node in enumerate(edges)}
    neighbours: Neighbours = [set() for _ in edges]
    for node, others in edges.items():
        if node in others:
            raise InputError(f"the node {shown(node)} is joined to itself, so no colour fits it")
        for other in others:
            neighbours[numbers[node]].add(numbers[other])
            neighbours[numbers[other]].add(numbers[node])
    return neighbours


def _renumbered(assignment: dict[Any, int]) -> dict[Any, int]:
    """With no colour left out between 0 and the last."""
    used = sorted(set(assignment.values()))
    return {node: used.index(colour) for node, colour in assignment.items()}


def _some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
