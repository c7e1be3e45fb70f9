"""Annealing, constraints and 2048."""

from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks import models
from benchmarks.stopwatch import Work
from problems.colouring import Colouring
from problems.salesman import Salesman
from problems.twenty48 import Twenty48
from searchkit import (
    CHANCE,
    AllDifferent,
    Annealing,
    ConstraintProblem,
    Expectimax,
    count,
    prepare,
    solve,
)


class Modelled(ConstraintProblem):
    def __init__(self, model: models.Model) -> None:
        self.model = model

    def domains(self) -> dict[Any, list[int]]:
        return self.model.domains

    def constraints(self) -> Iterator[Any]:
        yield from self.model.rules
        yield from map(AllDifferent, self.model.all_different)


def anneal(path: str, steps: int, seeds: int) -> Work:
    """The answer is the mean length of the tours."""
    salesman = Salesman.load(path)
    prepare(salesman, Annealing())

    def work() -> tuple[float, int]:
        results = [
            solve(salesman, Annealing(steps, seed), engine="native") for seed in range(seeds)
        ]
        assert all(sorted(result.state) == [*salesman.initial()] for result in results)
        return sum(result.value for result in results) / seeds, steps * seeds

    return work


def queens(n: int) -> Work:
    prepare(Modelled(models.queens(n)))
    return lambda: (count(Modelled(models.queens(n)), engine="native"), None)


def sudokus(grids: list[str]) -> Work:
    prepare(Modelled(models.sudoku(grids[0])))

    def work() -> tuple[list[list[int]], int]:
        results = [solve(Modelled(models.sudoku(grid)), engine="native") for grid in grids]
        ends = [result.solution.states[-1] for result in results if result.solution]
        return [[*end.assignment.values()] for end in ends], sum(r.stats.generated for r in results)

    return work


def colouring(path: str, colours: int) -> Work:
    """The answer is whether there is a colouring."""
    graph = Colouring.load(path, colours=colours, break_symmetry=True)
    prepare(graph)

    def work() -> tuple[bool, int]:
        result = solve(graph, engine="native")
        if result.solution:
            given = [*result.solution.states[-1].assignment.values()]
            assert len(given) == len(graph.nodes) and len(set(given)) <= colours
            assert all(given[a] != given[b] for a, row in enumerate(graph.neighbours) for b in row)
        assert result.reason is None
        return result.solution is not None, result.stats.generated

    return work


def twenty48(games: int, depth: int) -> Work:
    """Each game ends at the 2048 tile, or when it is lost. The answer is the wins and the moves."""
    game, player = Twenty48(), Expectimax(depth)
    prepare(game, player)

    def work() -> tuple[list[int], int]:
        wins = moves = nodes = 0
        for seed in range(games):
            dice, board = Random(seed), game.initial()
            while not game.is_over(board) and game.largest_tile(board) < 2048:
                if game.player(board) == CHANCE:
                    drops = list(game.actions(board))
                    (move,) = dice.choices(drops, [game.probability(board, one) for one in drops])
                else:
                    result = solve(game, player, start=board, engine="native")
                    move, moves, nodes = result.line[0], moves + 1, nodes + result.stats.generated
                board = game.result(board, move)
            wins += game.largest_tile(board) >= 2048
        return [wins, moves], nodes

    return work
