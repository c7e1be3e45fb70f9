"""A puzzle written in any form that we read comes back the same, or with a warning."""

import json
import warnings
from random import Random

import pytest

from problems.graph import Graph
from problems.maze import Maze
from problems.maze.plan import WALL
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from tests.problems.forms import png, table_forms

SEEDS = range(20)
NAMES = [
    list("ABCDEFGH"),
    list("01234567"),
    list("12345678"),
    ["Rome", "Oslo", "Bern", "Riga", "Lyon", "York", "Cork", "Graz"],
    ["u", "v", "w", "a", "c", "e", "p", "Depot"],
]


def check(read, forms, expected):
    """Return the share of `forms` that needed a warning."""
    doubted = 0
    for name, data in forms.items():
        with warnings.catch_warnings(record=True, action="always") as caught:
            same = read(data.encode() if isinstance(data, str) else data) == expected
        assert same or caught, (name, data)
        doubted += bool(caught)
    return doubted / len(forms)


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def graph_forms(nodes, edges):
    listed = [[node, other, str(cost)] for node in nodes for other, cost in edges[node].items()]
    matrix = [[edges[node].get(other, 0) for other in nodes] for node in nodes]
    named = [[node, *row] for node, row in zip(nodes, matrix, strict=True)]
    pairs = [[node, *(f"{to},{cost}" for to, cost in edges[node].items())] for node in nodes]
    forms = table_forms(listed) | {
        "size": f"{len(nodes)} {len(listed)}\n{lines(listed)}",
        "title and size": f"Roads\n{len(nodes)}\n{lines(listed)}",
        "headings": "cost,to,from\n" + lines([row[::-1] for row in listed], ","),
        "arrows": "".join(f"{node} -> {other} {cost}\n" for node, other, cost in listed),
        "decimal commas": lines(listed).replace(".", ","),
        "dimacs": f"p sp {len(nodes)} {len(listed)}\n" + lines([["a", *row] for row in listed]),
        "named matrix": lines([["", *nodes], *named], ","),
        "named matrix with no corner": lines([nodes, *named]),
        "neighbours and costs": lines(pairs, "\t"),
        "dictionary": str(edges),
        "json": json.dumps(edges),
    }
    if nodes[0].isdigit():
        del forms["floats"]  # Names are text.
    del forms["lower case"], forms["cp1252"]  # Its title, two words and a number, is an edge.
    if nodes[0] == "0":
        saved = table_forms([[*map(str, row)] for row in matrix])
        del saved["cp1252"]
        if len(nodes) == 2:
            del saved["json object"]  # It would be a node and its neighbours, with their costs.
        forms |= {f"matrix, {name}": data for name, data in saved.items()}
    if {row[2] for row in listed} == {"1"}:
        bare = [row[:2] for row in listed]
        forms |= {
            "no costs": lines(bare),
            "counted": f"{len(nodes)} {len(bare)}\n{lines(bare)}",
            "neighbours": "".join(f"{node}: {', '.join(edges[node])}\n" for node in nodes),
        }
    return forms


@pytest.mark.parametrize("names", NAMES, ids="".join)
def test_graphs(names):
    doubted = 0
    for random in map(Random, SEEDS):
        nodes = names[: random.randint(2, 6)]
        costs = random.choice([[1], [1, 2, 3], [1, 2.5, 40]])
        edges = {node: {} for node in nodes}
        for node in nodes:
            other = random.choice([each for each in nodes if each != node])
            edges[node][other] = random.choice(costs)
        if random.random() < 0.5:
            for node, other in [(one, other) for one in nodes for other in edges[one]]:
                edges[other][node] = edges[node][other]
        options = {"start": nodes[0], "goal": nodes[1], "directed": True}
        forms = graph_forms(nodes, edges)
        share = check(lambda data, given=options: Graph.load(data, **given).edges, forms, edges)
        doubted += share if len(nodes) > 3 else 0  # A smaller matrix is a list of edges too.
    assert doubted / len(SEEDS) < 0.1


def maze_forms(rows):
    def spelt(symbols):
        return [row.translate(str.maketrans("#.SG", symbols)) for row in rows]

    forms = table_forms([list(row) for row in rows])
    forms |= {f"0/1 {n}": data for n, data in table_forms([*map(list, spelt("10SG"))]).items()}
    forms |= {symbols: "\n".join(spelt(symbols)) for symbols in ("#.SG", "XOAB", "█·SE", "20SF")}
    if all(any(row[side] != "." for row in rows) for side in (0, -1)):  # Or it is an indent.
        forms |= {
            "spaces for floor": "\n".join(spelt("# SG")),
            "indented": "".join(f"    {row}\n" for row in spelt("# SG")),
            "spaced": lines(spelt("# SG")),
            "empty cells": lines(spelt("# SG"), ",").replace(" ", ""),
        }
    return forms | {"picture": png(rows)}


def test_mazes():
    def read(data):
        maze = Maze.load(data)
        return maze.columns, [square == WALL for square in maze.squares], maze.start, maze.goals

    doubted = 0
    for random in map(Random, SEEDS):
        height, width, is_walled = random.randint(3, 7), random.randint(3, 7), random.random() < 0.5
        cells = [*"SG#.", *random.choices("#..", k=height * width - 4)]
        random.shuffle(cells)
        rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        if is_walled:
            width += 2
            rows = ["#" * width, *(f"#{row}#" for row in rows), "#" * width]
        text = "".join(rows)
        start, goal = (divmod(text.index(mark), width) for mark in "SG")
        doubted += check(read, maze_forms(rows), (width, [c == "#" for c in text], start, [goal]))
    assert doubted / len(SEEDS) < 0.1


def test_tile_boards():
    def read(data):
        puzzle = SlidingPuzzle.load(data, heuristic="manhattan")
        return puzzle.tiles, puzzle.columns

    for random in map(Random, SEEDS):
        height, width = random.randint(2, 4), random.randint(2, 4)
        tiles = tuple(random.sample(range(height * width), height * width))
        rows = [[*map(str, tiles[at : at + width])] for at in range(0, len(tiles), width)]
        puzzle = SlidingPuzzle(rows, heuristic="manhattan")
        forms = table_forms(rows) | {
            "framed": puzzle.render(puzzle.initial()),
            "size in the line": lines([[height, width, *tiles]]),
            "tabs and spaces": lines(rows).replace(" ", "\t", 1),
            "underscore": lines([[cell if cell != "0" else "_" for cell in row] for row in rows]),
        }
        assert check(read, forms, (tiles, width)) == 0


@pytest.mark.parametrize("side", [4, 6])
def test_sudokus(side):
    for seed in range(10):
        sudoku = Sudoku.random(seed, side=side)
        line = "".join(map(str, sudoku.givens))
        rows = [line[at : at + side] for at in range(0, len(line), side)]
        forms = table_forms([*map(list, rows)]) | {
            "line": line,
            "dots": "\n".join(rows).replace("0", "."),
            "ruled": sudoku.render(sudoku.givens),
        }
        assert check(lambda data: Sudoku.load(data).givens, forms, sudoku.givens) == 0
