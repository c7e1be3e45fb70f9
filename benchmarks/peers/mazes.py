"""From walls, or a grid's edges, to the shortest paths between its corners."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from itertools import islice

import numpy as np

from benchmarks.stopwatch import Work

Place = tuple[int, int]


def pyastar2d(rows: list[str]) -> Work:
    from pyastar2d import astar_path

    walls = np.array([list(map(int, row)) for row in rows], dtype=np.uint8)
    last = len(rows) - 2

    def work() -> tuple[int, None]:
        weights = np.where(walls, np.float32(np.inf), np.float32(1))
        return len(astar_path(weights, (1, 1), (last, last), allow_diagonal=False)) - 1, None

    return work


def networkx(rows: list[str]) -> Work:
    """The graph is built from its edges alone, which is quicker than cutting walls from a grid."""
    import networkx as nx

    walls = np.array([list(map(int, row)) for row in rows], dtype=np.uint8)
    last = len(rows) - 2

    def distance(place: Place, goal: Place) -> int:
        return abs(place[0] - goal[0]) + abs(place[1] - goal[1])

    def work() -> tuple[int, None]:
        floor, graph = walls == 0, nx.Graph()
        down = np.argwhere(floor[:-1] & floor[1:]).tolist()
        across = np.argwhere(floor[:, :-1] & floor[:, 1:]).tolist()
        graph.add_edges_from(((row, column), (row + 1, column)) for row, column in down)
        graph.add_edges_from(((row, column), (row, column + 1)) for row, column in across)
        return len(nx.astar_path(graph, (1, 1), (last, last), heuristic=distance)) - 1, None

    return work


def scipy(rows: list[str]) -> Work:
    """The distance to every cell: their number and their sum. Only floor cells are nodes."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    walls = np.array([list(map(int, row)) for row in rows], dtype=np.uint8)

    def work() -> tuple[list[int], None]:
        floor = walls == 0
        nodes, size = (np.cumsum(floor, dtype=np.int32) - 1).reshape(floor.shape), int(floor.sum())
        down, across = floor[:-1] & floor[1:], floor[:, :-1] & floor[:, 1:]
        tails = np.concatenate([nodes[:-1][down], nodes[:, :-1][across]])
        heads = np.concatenate([nodes[1:][down], nodes[:, 1:][across]])
        matrix = csr_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
        found = dijkstra(matrix, directed=False, indices=nodes[1, 1])
        found = found[np.isfinite(found)]
        return [len(found), int(found.sum())], None

    return work


def ten_shortest(edges: list[tuple[int, int, int]]) -> Work:
    import networkx as nx

    def work() -> tuple[list[float], None]:
        graph = nx.Graph()
        graph.add_weighted_edges_from(edges)
        paths = islice(nx.shortest_simple_paths(graph, 0, max(graph), "weight"), 10)
        return [nx.path_weight(graph, path, "weight") for path in paths], None

    return work
