"""The rules of a path in a graph. A state is a node, and an action is the neighbour to step to."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Self, TypeVar

from problems._options import with_options, without_options
from problems._reading import shown
from problems.graph.edges import Edges, edges_of
from problems.graph.formats import Format, read_graph
from searchkit import (
    Adjustable,
    InputError,
    Phrased,
    Problem,
    Savable,
    Validated,
    frozen,
    versioned,
)
from searchkit.text import LacksOptions

T = TypeVar("T")

EXAMPLE = "S A 2/S B 5/A B 1/A C 6/B C 2/B D 7/C D 1/C G 6/D G 2"


@versioned("graph", 1, derived=("_numbers", "_sources", "_no_guesses", "_notes", "_stated"))
class Graph(Problem, Adjustable, Phrased, Savable, Validated):
    """Find a path in a graph whose nodes are any hashable values.

    It is a `Problem` whose state is a node, and whose action is the neighbour to step to.

        >>> from problems.graph import Graph
        >>> from searchkit import solve
        >>> roads = Graph({"A": {"B": 1, "C": 9}, "B": {"C": 1}}, start="A", goal="C")
        >>> solve(roads).solution.states
        ('A', 'B', 'C')

    Args:
        graph: A networkx graph, or a mapping from each node to its neighbours: a list of them, a
            list of (neighbour, cost), or a mapping to costs. It is copied.
        start: The node to begin at.
        goal: The node to reach, or a list or set of them.
        heuristic: A guess at the cost from a node, as a mapping or a function; 0 where missing.
        weight: The attribute of a networkx edge that is its cost, which is 1 where it is missing;
            or a function of the two nodes and the attributes, which gives None to hide an edge.

    Raises:
        InputError: If the start or a goal is not a node, or a cost is negative.
    """

    start: Any
    goals: set[Any]

    def __init__(
        self,
        graph: Any,
        start: Hashable,
        goal: Any,
        *,
        heuristic: Mapping[Any, float] | Callable[[Any], float] | None = None,
        weight: Hashable | Callable[[Any, Any, Any], float | None] = "weight",
    ) -> None:
        edges = edges_of(graph, weight)
        sources: dict[Any, list[Any]] = {node: [] for node in edges}
        for node, steps in edges.items():
            for other in steps:
                sources[other].append(node)
        if heuristic is None or isinstance(heuristic, Mapping):
            guesses = [(heuristic or {}).get(node, 0) for node in edges]
        else:
            guesses = [heuristic(node) for node in edges]

        self.edges = _shared(edges)
        self._sources = _shared({node: tuple(others) for node, others in sources.items()})
        self._guesses: Sequence[float] = _shared(guesses)
        self._numbers = _shared({node: number for number, node in enumerate(edges)})
        self._no_guesses = frozen([0] * len(edges))
        self._set_ends(start, goal)
        self._notes: list[str] = []
        self._stated: set[str] = set()

    def between(self, start: Hashable, goal: Any) -> Self:
        """The same graph with other ends. It copies no edges, and compiled code converts none.

        The heuristic is kept only for the same goal, since for another it could be too high.
        """
        other = copy(self)
        other._set_ends(start, goal)
        other._guesses = self._guesses if other.goals == self.goals else self._no_guesses
        return other

    def _set_ends(self, start: Hashable, goal: Any) -> None:
        self.start = self._checked("start", start)
        goals = goal if isinstance(goal, list | set) else [goal]
        self.goals = {self._checked("goal", node) for node in goals}
        if not self.goals:
            raise InputError("give at least one goal")

    def initial(self) -> Any:
        return self.start

    def actions(self, node: Any) -> Iterable[Any]:
        return self.edges[node].keys()

    def result(self, node: Any, neighbour: Any) -> Any:
        return neighbour

    def is_goal(self, node: Any) -> bool:
        return node in self.goals

    def cost(self, node: Any, neighbour: Any) -> float:
        return self.edges[node][neighbour]

    def heuristic(self, node: Any) -> float:
        return self._guesses[self._numbers[node]]

    def is_solvable(self, node: Any) -> bool:
        self._checked("start", node)
        return True

    def why_invalid(self, node: object) -> None:
        self._checked("start", node)

    def state_count(self) -> int:
        return len(self._numbers)

    def state_index(self, node: Any) -> int:
        return self._numbers[node]

    def goal_states(self) -> list[Any]:
        return sorted(self.goals, key=self._numbers.__getitem__)

    def predecessors(self, node: Any) -> Iterator[tuple[Any, Any]]:
        for source in self._sources[node]:
            yield source, node

    def _checked(self, name: str, node: Any) -> Any:
        if not isinstance(node, Hashable) or node not in self.edges:
            raise InputError(f"the {name} {shown(node)} is no node of the graph")
        return node

    def describe(self) -> str:
        ends = f"from {shown(self.start)} to {' or '.join(map(shown, self.goal_states()[:5]))}"
        return "; ".join((f"graph of {len(self.edges):,} nodes", *self._notes, ends))

    def render_path(self, nodes: Sequence[Any]) -> str:
        return " → ".join(map(self.render, nodes))

    def phrase(self, node: Any, neighbour: Any) -> str:
        return f"to {neighbour}"

    def file_text(self, node: Any) -> str:
        """The graph with its own start, wherever the walker is."""
        lines = "".join(f"  {each!r}: {steps!r},\n" for each, steps in self.edges.items())
        return with_options(f"{{\n{lines}}}", start=self.start, goal=self.goal_states()[0])

    def stated_options(self, text: str) -> set[str]:
        return self._stated

    def current_options(self) -> dict[str, str]:
        return {"start": str(self.start), "goal": str(self.goal_states()[0])}

    def adjusted(self, **options: str | None) -> Self:
        ends = {**Graph.current_options(self), **options}
        graph = type(self)(self.edges, *(_named(self.edges, end, ends[end]) for end in ends))
        graph._notes = self._notes
        return graph

    @classmethod
    def example(cls, *, start: str | None = None, goal: str | None = None) -> Self:
        return cls.parse(EXAMPLE, start=start, goal=goal)

    @classmethod
    def parse(
        cls,
        text: str,
        /,
        *,
        start: str | None = None,
        goal: str | None = None,
        directed: bool = False,
        format: Format | None = None,
        cost: str | None = None,
    ) -> Self:
        """Read edges such as `S A 2/A G 3`, lines like `A: B C`, a table, a dict or GraphML.

        Args:
            start: The node to begin at; by default the one named S or start.
            goal: The node to reach; by default the one named G or goal.
            directed: An edge without an arrow goes one way only.
            format: How to read the text, where it could be read in two ways.
            cost: The column or attribute that holds the costs, or `none` for costs of 1.
        """
        text, stated = without_options(text, "start", "goal")
        edges, notes, ends = read_graph(text, bool(directed), format, cost)
        ends |= stated
        first = _named(edges, "start", ends.get("start") if start is None else start)
        last = _named(edges, "goal", ends.get("goal") if goal is None else goal)
        graph = cls(edges, first, last)
        graph._notes, graph._stated = notes, set(ends)
        return graph


def _shared(data: T) -> T:
    """`data` frozen, unless its nodes are objects that can change."""
    try:
        return frozen(data)
    except InputError:
        return data


def _named(edges: Edges, end: str, name: str | None) -> str:
    """The node of that name, in either letter case where that leaves just one."""
    if name is not None and str(name) in edges:
        return str(name)
    wanted = (end, end[0]) if name is None else (str(name).casefold(), str(name).removesuffix(".0"))
    matches: list[str] = [node for node in edges if node.casefold() in wanted]
    if len(matches) == 1:
        return matches[0]
    some = ", ".join(map(shown, list(edges)[:5]))
    lack = f"no node is the {end}" if name is None else f"the {end} {shown(name)} is no node"
    guesses = {end: [*edges][0 if end == "start" else -1]} if name is None and edges else {}
    note = f"{lack}, so one stands in: type another in --{end}"
    raise LacksOptions(f"{lack}: give --{end} with a node such as {some}", guesses, note)
