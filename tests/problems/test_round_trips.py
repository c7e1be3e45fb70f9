"""A puzzle written in any form that we read comes back the same, or is refused."""

import csv
from io import StringIO
from random import Random

import pandas as pd
import pytest

from problems.connect_four import ConnectFour
from problems.maze import Maze
from problems.maze.plan import WALL
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from searchkit import InputError
from tests.problems.forms import lines, png, table_forms

pytestmark = pytest.mark.filterwarnings("error")

SEEDS = range(20)


def check(read, forms, expected):
    """Return the share of `forms` that have two readings. Any other refusal is a failure."""
    doubted = 0
    for name, data in forms.items():
        try:
            assert read(data.encode() if isinstance(data, str) else data) == expected, (name, data)
        except InputError as error:
            assert hasattr(error, "choices"), (name, data, error)
            doubted += 1
    return doubted / len(forms)


def library_forms(rows):
    """As pandas and the csv module write a grid."""
    csv.writer(file := StringIO()).writerows(rows)
    frame = pd.DataFrame(rows)
    return {"csv": file.getvalue(), "pandas": frame.to_csv(), "no index": frame.to_csv(index=False)}


def maze_forms(rows):
    def spelt(symbols):
        return [row.translate(str.maketrans("#.SG", symbols)) for row in rows]

    forms = table_forms([list(row) for row in rows]) | library_forms([list(row) for row in rows])
    forms |= {f"0/1 {n}": data for n, data in table_forms([*map(list, spelt("10SG"))]).items()}
    forms |= {symbols: "\n".join(spelt(symbols)) for symbols in ("#.SG", "XOAB", "█·SE", "20SF")}
    if min(map("".join(rows).count, "#.")) > 1:
        forms |= {symbols: "\n".join(spelt(symbols)) for symbols in ("#.RC", "#.o*", "#.P$")}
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
        forms = (
            table_forms(rows)
            | library_forms(rows)
            | {
                "framed": puzzle.render(puzzle.initial()),
                "size in the line": lines([[height, width, *tiles]]),
                "tabs and spaces": lines(rows).replace(" ", "\t", 1),
                "underscore": lines(
                    [[cell if cell != "0" else "_" for cell in row] for row in rows]
                ),
            }
        )
        assert check(read, forms, (tiles, width)) == 0


@pytest.mark.parametrize("side", [4, 6])
def test_sudokus(side):
    for seed in range(10):
        sudoku = Sudoku.random(seed, side=side)
        line = "".join(map(str, sudoku.givens))
        rows = [line[at : at + side] for at in range(0, len(line), side)]
        forms = (
            table_forms([*map(list, rows)])
            | library_forms([*map(list, rows)])
            | {
                "line": line,
                "dots": "\n".join(rows).replace("0", "."),
                "ruled": sudoku.render(sudoku.givens),
            }
        )
        assert check(lambda data: Sudoku.load(data).givens, forms, sudoku.givens) == 0


def test_collections_of_sudokus():
    grids = [Sudoku.random(seed, side=6).givens for seed in range(3)]
    puzzles = ["".join(map(str, grid)) for grid in grids]
    frame = pd.DataFrame({"solution": "123456" * 6, "puzzle": puzzles, "rating": [1.5, 2, 30]})
    forms = library_forms(frame.to_numpy().tolist())
    forms = {"csv": forms["csv"], "pandas": frame.to_csv(), "spaces": frame.to_csv(sep=" ")}
    assert check(lambda data: Sudoku.load(data, number=2).givens, forms, grids[1]) == 0


def test_connect_four_boards():
    for random in map(Random, SEEDS):
        game = ConnectFour()
        position = game.initial()
        for _ in range(random.randint(1, 42)):
            if not game.is_over(position):
                position = game.result(position, random.choice(list(game.actions(position))))
        drawn = game.render(position)
        rows = [line.split() for line in drawn.splitlines()[:-1]]
        digits = [[str(".XO".index(cell)) for cell in row] for row in rows]
        forms = table_forms(digits) | library_forms(rows)
        forms |= {"drawn": drawn, "tight": lines(digits, ""), "letters": lines(rows, "")}
        forms["framed"] = "".join(f"|{'|'.join(row)}|\n" for row in rows).replace(".", " ")
        assert check(lambda data: ConnectFour.load(data).initial(), forms, position) == 0


def test_tables_of_distances():
    for random in map(Random, SEEDS):
        names = ["Oslo", "St Malo", "Gate 9", "Ross-on-Wye", "B", "7"][: random.randint(4, 6)]
        table = [[0] * len(names) for _ in names]
        for one in range(len(names)):
            for other in range(one):
                table[one][other] = table[other][one] = random.randint(1, 99)
        frame = pd.DataFrame(table, names, names)
        forms = table_forms([[*map(str, row)] for row in table]) | library_forms(table)
        forms |= {"named": frame.to_csv(), "top": frame.to_csv(index=False)}
        forms["half"] = lines(
            [row[: n + 1] + [""] * (len(row) - n - 1) for n, row in enumerate(table)], ","
        )
        expected = [distance for row in table for distance in row]
        assert check(lambda data: list(Salesman.load(data).distances), forms, expected) == 0
