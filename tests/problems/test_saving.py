"""What the page saves of a puzzle loads again as the same puzzle."""

import warnings
from random import Random

import pytest

from problems.graph import Graph
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from searchkit import InputError
from searchkit.app.position import Position

DRAWING = "+--+--+--+\n|S    |  |\n+--+  +  +\n|G       |\n+--+--+--+"
WATER = "type octile\nheight 3\nwidth 4\nmap\n.WW.\n.@W.\n....\n"
MAZES = [
    Maze.example(),
    Maze.random(3, rows=7, columns=12, neighbours=8),
    Maze.parse("S.G"),
    Maze.parse("S/./G"),
    Maze.parse("S.rG/.mmG/....", terrain="r=0.00001,m=3"),
    Maze.parse("A.#./.ss./...B", terrain="s=2,#=4"),
    Maze.parse(DRAWING),
    Maze.parse(WATER, start=(0, 1), goal=(2, 3), neighbours=4),
]


def reloaded(problem, dice):
    """The state after a few moves, and what loads from its record."""
    position = Position.first(problem)
    for _ in range(dice.randrange(4)):
        position = position.after(dice.choice(legal)) if (legal := position.legal()) else position
    with warnings.catch_warnings(action="error"):
        return position.state, type(problem).load(position.file_text().encode())


@pytest.mark.parametrize("maze", MAZES, ids=range(len(MAZES)))
def test_a_painted_maze(maze):
    dice = Random(0)
    for _ in range(60):
        _, again = reloaded(maze, dice)
        assert (again.start, sorted(again.goals)) == (maze.start, sorted(maze.goals))
        assert (again.squares, again.width) == (maze.squares, maze.width)
        assert (again.neighbours, again.tolls) == (maze.neighbours, maze.tolls)
        cell = dice.randrange(maze.plan.height), dice.randrange(maze.plan.width)
        maze = maze.paint(dice.choice(["wall", *maze.brushes()]), *cell)


@pytest.mark.parametrize("shape", [(3, 3), (1, 4), (4, 1), (2, 2), (2, 5), (4, 4), (5, 5)])
def test_a_tray_with_its_goal_and_its_heuristic(shape):
    for seed in range(10):
        dice, size = Random(seed), shape[0] * shape[1]
        goal = dice.sample(range(size), size) if seed % 2 else None
        heuristic = dice.choice(["auto", "misplaced", "manhattan"])
        tray = SlidingPuzzle(
            dice.sample(range(size), size), goal, columns=shape[1], heuristic=heuristic
        )
        board, again = reloaded(tray, dice)
        assert (again.tray, again.tiles, again.goal) == (tray.tray, board.tiles, tray.goal)
        assert heuristic == "auto" or again.describe().endswith(heuristic)


@pytest.mark.parametrize("side", [4, 6])
def test_a_sudoku(side):
    for sudoku in (Sudoku.example(), Sudoku.random(1, side=side)):
        grid, again = reloaded(sudoku, Random(0))
        assert again.givens == grid


@pytest.mark.parametrize(
    "text",
    [
        "S A 2/A G 1.5/S G 9",
        "start: New York\ngoal: St Malo\nNew York,Boston,3\nBoston,St Malo,2",
        "{'S': ['G'], 'G': [], 'alone': []}",
        "start: 1\ngoal: 3\n1 -> 2\n2 -> 3",
    ],
)
def test_a_graph(text):
    graph = Graph.parse(text)
    _, again = reloaded(graph, Random(1))
    assert (again.edges, again.start, again.goals) == (graph.edges, graph.start, graph.goals)


def test_an_option_that_is_given_wins_over_the_files():
    text = "S../..G\n--neighbours 8\n--goal 0,2\n"
    assert (Maze.parse(text).neighbours, Maze.parse(text).goals) == (8, [(0, 2)])
    maze = Maze.parse(text, neighbours=4, goal=(1, 0))
    assert (maze.neighbours, maze.goals) == (4, [(1, 0)])


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Maze, "S.G\n--neighbours 5", "neighbours must be 4 or 8"),
        (Maze, "S.G\n--start here", "start must be written like 0,3"),
        (Maze, "S.G\n--format odd", "format is one of"),
        (SlidingPuzzle, "12/30\n--heuristic luck", "heuristic is auto"),
        (SlidingPuzzle, "1 2 0\n--columns many", "columns must be"),
        (Graph, "S G\n--goal X", "the goal 'X' is no node"),
    ],
)
def test_a_bad_option_in_a_file_is_named(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        kind.parse(text)
