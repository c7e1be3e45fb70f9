"""Questions about a small graph that is held whole, as the set of each node's successors."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set

Graph = Mapping[int, Set[int]]


def reached(
    starts: Iterable[int], after: Callable[[int], Iterable[int]], closed: Container[int] = ()
) -> dict[int, int | None]:
    """The nodes that are in reach without entering a `closed` one, each with the one before it."""
    previous: dict[int, int | None] = {start: None for start in starts if start not in closed}
    waiting = deque(previous)
    while waiting:
        for following in after(node := waiting.popleft()):
            if following not in previous and following not in closed:
                previous[following] = node
                waiting.append(following)
    return previous


def reverse(graph: Graph, nodes: Iterable[int]) -> dict[int, set[int]]:
    """`graph` with each edge turned round."""
    turned: dict[int, set[int]] = {node: set() for node in nodes}
    for node, successors in graph.items():
        for following in successors:
            turned[following].add(node)
    return turned


def components(after: Graph, before: Graph) -> Iterator[set[int]]:
    """The largest sets of nodes in which each can reach every other: Kosaraju's algorithm."""
    placed: set[int] = set()
    for node, _ in reversed(list(_depth_first(after, after, {}))):
        if part := set(reached([node], before.__getitem__, placed)):
            placed |= part
            yield part


def between(graph: Graph, entries: Set[int], exits: Set[int]) -> set[int]:
    """The nodes of a component that a path from an entry to an exit can pass, repeating none.

    That takes linear time if all edges go both ways. Otherwise it is NP-hard, and so a search.
    """
    before = reverse(graph, graph)
    possible = _in_one_block({node: graph[node] | before[node] for node in graph}, entries, exits)
    if before == graph:
        return possible
    found: set[int] = set()
    blocked = frozenset(graph.keys() - possible)
    for node in possible:
        if node not in found:
            found |= _path_through(node, (before, entries), (graph, exits), blocked)
    return found


def _depth_first(
    graph: Graph, roots: Iterable[int], numbers: dict[int, int]
) -> Iterator[tuple[int, int | None]]:
    """Each node with its parent, as the search leaves it. `numbers` gets the order of arrival."""
    path: list[tuple[int | None, Iterator[int]]] = [(None, iter(roots))]
    while path:
        node, rest = path[-1]
        if (child := next((each for each in rest if each not in numbers), None)) is not None:
            numbers[child] = len(numbers)
            path.append((child, iter(graph[child])))
            continue
        path.pop()
        if node is not None:
            yield node, path[-1][0]


def _in_one_block(neighbours: Graph, entries: Set[int], exits: Set[int]) -> set[int]:
    """`between`, for edges that go both ways: the nodes that no one node cuts off from both ends.

    Hopcroft and Tarjan, "Efficient algorithms for graph manipulation", 1973.
    """
    source, sink = min(neighbours) - 1, min(neighbours) - 2
    graph = {node: set(others) for node, others in neighbours.items()}
    graph |= {source: {sink}, sink: set(exits)}  # The search goes from the one to the other first.
    for end, nodes in (source, entries), (sink, exits):
        for node in nodes:
            graph[node].add(end)
    numbers: dict[int, int] = {}
    lowest: dict[int, int] = {}
    children: dict[int, list[int]] = defaultdict(list)
    for node, parent in _depth_first(graph, [source], numbers):
        lowest[node] = min(lowest.get(node, len(numbers)), *map(numbers.__getitem__, graph[node]))
        if parent is not None and lowest[node] < numbers[parent]:  # Else the parent cuts it off.
            lowest[parent] = min(lowest.get(parent, len(numbers)), lowest[node])
            children[parent].append(node)
    return set(reached([sink], children.__getitem__)) - {sink}


def _path_through(
    node: int, back: tuple[Graph, Set[int]], on: tuple[Graph, Set[int]], blocked: frozenset[int]
) -> set[int]:
    """The nodes of some path through `node`, or none.

    It finds a way back to an entry and a way on to an exit. Where they meet, one must go round.
    """
    waiting, tried = [(blocked, blocked)], set()
    while waiting:
        if (closed := waiting.pop()) in tried:
            continue
        tried.add(closed)
        earlier, later = _way(node, *back, closed[0]), _way(node, *on, closed[1])
        if not (earlier and later):
            continue
        if not (shared := set(earlier) & set(later) - {node}):
            return {*earlier, *later}
        choices = [_ways_round(each, node, back, on, closed) for each in shared]
        waiting.extend(sorted(choices, key=len)[0])
    return set()


def _ways_round(
    shared: int,
    node: int,
    back: tuple[Graph, Set[int]],
    on: tuple[Graph, Set[int]],
    closed: tuple[frozenset[int], frozenset[int]],
) -> list[tuple[frozenset[int], frozenset[int]]]:
    """`closed`, with `shared` closed to the one way or to the other, if that leaves it a way."""
    choices = (closed[0] | {shared}, closed[1]), (closed[0], closed[1] | {shared})
    return [each for each in choices if _way(node, *back, each[0]) and _way(node, *on, each[1])]


def _way(start: int, graph: Graph, ends: Set[int], closed: Container[int]) -> list[int]:
    """The nodes of a shortest path from `start` to one of `ends`, or none."""
    previous = reached([start], graph.__getitem__, closed)
    node, way = next((each for each in previous if each in ends), None), []
    while node is not None:
        way.append(node)
        node = previous[node]
    return way
