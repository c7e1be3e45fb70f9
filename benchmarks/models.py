"""Plain constraints, which searchkit and its peer are both given."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any, NamedTuple


class Model(NamedTuple):
    domains: dict[Any, list[int]]
    rules: list[tuple[Any, Callable[..., bool]]]
    all_different: list[list[Any]]


def queens(n: int) -> Model:
    def peace(apart: int) -> Callable[..., bool]:
        return lambda a, b: a != b and abs(a - b) != apart

    rules = [((upper, lower), peace(lower - upper)) for upper, lower in combinations(range(n), 2)]
    return Model({row: list(range(n)) for row in range(n)}, rules, [])


def sudoku(grid: str) -> Model:
    cells = list(product(range(9), repeat=2))
    domains = {
        cell: [*range(1, 10)] if given in ".0" else [int(given)]
        for cell, given in zip(cells, grid, strict=True)
    }
    units: dict[Any, list[Any]] = {}
    for row, column in cells:
        for unit in (("row", row), ("column", column), (row // 3, column // 3)):
            units.setdefault(unit, []).append((row, column))
    return Model(domains, [], list(units.values()))
