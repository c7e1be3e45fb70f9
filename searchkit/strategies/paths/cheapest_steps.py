"""The steps that lie on cheapest paths, once a sweep has settled every node.

They lead from cheaper nodes to dearer ones, except where steps that cost nothing form cycles. Then
a node may lie on a cheapest walk and yet on no path, as at the end of a free dead end.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from searchkit.support.graphs import between, components, reached, reverse

_BEFORE_STARTS = -1


class CheapestSteps:
    """`order` is that of the expansions, and `ties` has a node with a further parent."""

    def __init__(
        self,
        roots: int,
        order: Iterable[int],
        costs: Sequence[float],
        parents: Iterable[int],
        ties: Iterable[tuple[int, int]],
    ) -> None:
        self._costs, self._parents = costs, list(parents)
        self._parents[:roots] = [_BEFORE_STARTS] * roots
        turn = {node: place for place, node in enumerate(order)} | {_BEFORE_STARTS: -1}
        self._others: dict[int, list[int]] = defaultdict(list)
        for node, parent in ties:
            # An earlier one tied with a way that a cheaper has since replaced.
            if turn[parent] > turn[self._parents[node]] and parent != node:
                self._others[node].append(parent)

    def parents(self, node: int) -> list[int]:
        def is_reached_without_node(parent: int) -> bool:
            is_cheaper = self._costs[parent] < self._costs[node]
            return is_cheaper or _BEFORE_STARTS in reached([parent], self._before, {node})

        return list(filter(is_reached_without_node, set(self._before(node)) - {_BEFORE_STARTS}))

    def on_paths_to(self, end: int) -> set[int]:
        nodes = reached([end], self._before)
        after = reverse({node: set(self._before(node)) - {end} for node in nodes}, nodes)
        kept = reached([_BEFORE_STARTS], after.__getitem__)
        after = {node: after[node] for node in kept}
        before, found = reverse(after, kept), set()
        for part in components(after, before):
            entries = {node for node in part if not before[node] <= part}
            exits = {node for node in part if not after[node] <= part}
            inner = {node: after[node] & part for node in part}
            found |= between(inner, entries, exits) if len(part) > 1 else part
        return found - {_BEFORE_STARTS}

    def _before(self, node: int) -> list[int]:
        return [] if node == _BEFORE_STARTS else [self._parents[node], *self._others.get(node, ())]
