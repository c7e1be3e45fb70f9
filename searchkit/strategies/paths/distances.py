"""`distances`: the table that a sweep forwards from the starts leaves."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from copy import copy
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple

from searchkit.engines.containers import detached
from searchkit.errors import SearchError, brief
from searchkit.families import overrides
from searchkit.json_data import json_number
from searchkit.problem import A, Problem, S
from searchkit.results import Solution, Stats
from searchkit.run import Run, Stop
from searchkit.run.execution import within_running
from searchkit.strategies.paths.cheapest_steps import CheapestSteps
from searchkit.strategies.paths.forwards import Forwards
from searchkit.support.introspection import compares_by_value, is_frozen
from searchkit.support.states import Copier


class Table(NamedTuple):
    """The stacks of the tree. From compiled code they are bytes, decoded as they are read."""

    order: Sequence[int]
    states: Sequence[Any]
    spent: Sequence[float]
    parents: Sequence[int]
    arrivals: Sequence[Any]


class Distances(Mapping[S, float], Generic[S, A]):
    """What `distances` returns: a read-only mapping from state to least cost, cheapest first.

    Looking up a state that was not reached raises `KeyError`. The length, the values and `stats`
    cost nothing to read, while the first look-up or listing of states converts them all to Python
    objects. A problem's compiled methods can use `[]`, `in`, `get` and `len` on it.

        >>> from problems.maze import Maze
        >>> from searchkit import distances
        >>> costs = distances(Maze.parse("S#.G/...."))
        >>> costs[1, 1], (0, 1) in costs
        (2, False)
        >>> costs.path((1, 1)).states
        ((0, 0), (1, 0), (1, 1))

    Attributes:
        stats (Stats): The work done.
    """

    def __init__(
        self, _problem: Problem[S, A], _starts: Sequence[S], _table: Table, _stats: Stats
    ) -> None:
        self._problem, self._starts, self._table = _problem, _starts, _table
        self._length = len(_table.order)
        self.stats = _stats

    def path(self, state: S) -> Solution[S, A]:
        """A cheapest way to `state`.

        Raises:
            KeyError: If it was not reached.
        """
        cost, node = self[state], self._nodes[self._as_it_was.key(state)]
        table, roots, nodes = self._table, len(self._starts), [node]
        while nodes[-1] >= roots:
            nodes.append(table.parents[nodes[-1]])
        nodes.reverse()
        states = [self._states[each] for each in nodes]
        actions = [table.arrivals[each - roots] for each in nodes[1:]]
        are_whole = compares_by_value(states[0])  # Else compiled code has only copies of them.
        start = self._starts[nodes[0]]
        return Solution(self._as_it_was, start, actions, cost, None, states if are_whole else None)

    def parents(self, state: S) -> Set[S]:
        """The states that come just before `state` on its cheapest paths.

        Raises:
            KeyError: If it was not reached.
        """
        return _Some(self, self._cheapest.parents(self._nodes[self._as_it_was.key(state)]))

    def on_paths_to(self, state: S) -> Set[S]:
        """The states on any cheapest path to `state`, with its ends; the nearest is listed first.

        As everywhere, a path repeats no state, even by steps that cost nothing.

            >>> from problems.maze import Maze
            >>> from searchkit import distances
            >>> sorted(distances(Maze.parse("S../..G")).on_paths_to((1, 1)))
            [(0, 0), (0, 1), (1, 0), (1, 1)]

        Raises:
            KeyError: If it was not reached.
        """
        return _Some(self, self._cheapest.on_paths_to(self._nodes[self._as_it_was.key(state)]))

    def to_dict(self) -> dict[str, Any]:
        """What `searchkit distances --json` prints: plain data, with each state as text."""
        from searchkit.visual.heat import heat_of

        name = str if heat_of(self._problem, self) else self._problem.render  # Not a whole map.
        costs = [
            [name(state), json_number(cost)]
            for state, cost in zip(self, self.values(), strict=True)
        ]
        return distances_data(self._problem, len(self), self.stats) | {"distances": costs}

    def svg(self) -> str:
        """A heat map, if the problem's `picture` is a map with an agent; else a bar chart."""
        from searchkit.visual.heat import distances_svg

        return distances_svg(self._problem, self)

    _repr_svg_ = svg

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, state: S) -> float:
        return self._costs[self._nodes[self._as_it_was.key(state)]]

    def __contains__(self, state: Any) -> bool:
        return self._as_it_was.key(state) in self._nodes

    def get(self, state: S, default: Any = None) -> Any:
        node = self._nodes.get(self._as_it_was.key(state), -1)
        return default if node < 0 else self._costs[node]

    def __iter__(self) -> Iterator[S]:
        return map(self._states.__getitem__, self._table.order)

    def values(self) -> ValuesView[float]:
        return _Values(self)

    def __repr__(self) -> str:
        farthest = self._table.spent[self._table.order[len(self) - 1]]
        return f"<Distances of {len(self):,} states, from 0 to {brief(farthest)}>"

    def __getstate__(self) -> dict[str, Any]:
        """The same whichever engine made it, and however long that took: a checkpoint sees this."""
        table = Table(*map(list, self._table))
        state = vars(Distances(self._problem, self._starts, table, Stats()))
        return state | {"_ties": list(self._ties)}

    @cached_property
    def _ties(self) -> Sequence[tuple[int, int]]:
        """`measure` sets them. As a cached property, they are no part of what a checkpoint sees."""
        raise SearchError("these distances were saved with one path to each state: measure again")

    @cached_property
    def _cheapest(self) -> CheapestSteps:
        table = self._table
        return CheapestSteps(len(self._starts), table.order, self._costs, table.parents, self._ties)

    @cached_property
    def _as_it_was(self) -> Problem[S, A]:
        """For the keys and rewards that are asked for later. A pickle or a checkpoint omits it."""
        return self._problem

    @cached_property
    def _states(self) -> list[S]:
        return list(self._table.states)

    @cached_property
    def _costs(self) -> list[float]:
        return list(self._table.spent)

    @cached_property
    def _nodes(self) -> dict[Hashable, int]:
        problem = self._as_it_was
        keys = map(problem.key, self._states) if overrides(problem, "key") else self._states
        return dict(zip(keys, range(len(self)), strict=True))


class _Values(ValuesView[float]):
    _mapping: Distances

    def __iter__(self) -> Iterator[float]:
        return iter(sorted(self._mapping._table.spent))


class _Some(Set[S]):
    """Some of the states of `distances`. They go by their keys, and so need not be hashable."""

    def __init__(self, distances: Distances[S, Any], nodes: Iterable[int]) -> None:
        self._distances = distances
        self._nodes = dict.fromkeys(sorted(nodes, key=lambda node: (distances._costs[node], node)))

    @classmethod
    def _from_iterable(cls, states: Iterable[Any]) -> set[Any]:
        return set(states)

    def __contains__(self, state: Any) -> bool:
        return self._distances._nodes.get(self._distances._as_it_was.key(state)) in self._nodes

    def __iter__(self) -> Iterator[S]:
        return map(self._distances._states.__getitem__, self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"


def distances_data(problem: Problem, count: int, stats: Stats) -> dict[str, Any]:
    """`Distances.to_dict`, less the distances."""
    facts = {"description": problem.describe(), "stats": stats.to_dict()}
    return {"count": count, "distances": None, "reason": None, **facts}


def measure(run: Run, max_cost: float | None) -> Distances:
    """Sweep from the starts of `run`, and close it."""
    table, ties = within_running(run, partial(_sweep, max_cost))
    for stack in (table.states, table.arrivals):
        if isinstance(stack, list) and stack and not is_frozen((stack[0], stack[-1])):
            copier = Copier()
            stack[:] = map(copier, stack)  # They may hold a list or an array of the problem's.
    distances: Distances = Distances(run.problem, list(run.starts), table, run.stats())
    distances._as_it_was, distances._ties = _with_present_fields(run.problem), ties
    return distances


def _sweep(max_cost: float | None, run: Run) -> tuple[Table, Sequence[tuple[int, int]]]:
    kernel = run.begin(Forwards(run, max_cost))
    try:
        run.advance()
    except Stop:
        run.count_solutions(kernel.expanded)
        raise
    tree = kernel.tree
    stacks: Any = kernel.order, tree.nodes.states, tree.spent, tree.parents, tree.arrivals
    return Table(*map(detached, stacks)), detached(tree.ties)


def _with_present_fields(problem: Problem) -> Problem:
    """A copy whose `key` and `reward` see no later change to the problem, if it has either."""
    names = ["key"] * overrides(problem, "key") + ["reward"] * hasattr(problem, "reward")
    if not names:
        return problem
    twin, copier = copy(problem), Copier()
    for code in (getattr(getattr(problem, name), "__code__", None) for name in names):
        for field in vars(twin).keys() & (code.co_names if code else ()):
            vars(twin)[field] = copier(vars(twin)[field])
    return twin
