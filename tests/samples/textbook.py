"""Twenty well-known puzzles, written the way a textbook would write them.

Each case builds a small instance, whose answer is known, and a large one. Most large instances
take 100,000 to 500,000 expansions. Those with many actions a state take fewer, and so do those
with no bigger natural instance (wolf-goat-cabbage, Rush Hour, the cryptarithm).
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from searchkit import (
    AlphaBeta,
    AStar,
    Backtracking,
    BreadthFirst,
    IDAStar,
    Minimax,
    Permutations,
    Problem,
    Strategy,
)

from .colouring import AUSTRALIA, BORDERS, Colouring, random_colouring
from .fifteen import Fifteen
from .hanoi import Hanoi
from .jugs import WaterJugs
from .knapsack import Knapsack, random_knapsack
from .knights_tour import KnightsTour
from .lights_out import LightsOut
from .missionaries import Missionaries
from .nim import Nim
from .pancakes import Pancakes
from .peg_solitaire import PegSolitaire
from .queens import Queens
from .route_map import RouteMap, cross_country
from .rush_hour import RushHour
from .salesman import Salesman, random_salesman
from .send_more_money import Cryptarithm
from .sokoban import CLOSET, WAREHOUSE, Sokoban
from .tic_tac_toe import TicTacToe
from .wolf_goat_cabbage import WolfGoatCabbage
from .word_ladder import WordLadder, made_up_ladder


class Case(NamedTuple):
    name: str
    small: Callable[[], Problem]
    large: Callable[[], Problem]
    strategy: Strategy
    verb: str  # "solve" or "count"
    answer: int  # the small instance's least cost, number of solutions or game value


CASES = [
    Case(
        "jugs",
        lambda: WaterJugs((3, 5), 4),
        lambda: WaterJugs((101, 201, 302), 151),
        BreadthFirst(),
        "solve",
        6,
    ),
    Case(
        "missionaries",
        lambda: Missionaries(),
        lambda: Missionaries(600, 500, seats=3),
        BreadthFirst(),
        "solve",
        11,
    ),
    Case(
        "wolf_goat_cabbage",
        lambda: WolfGoatCabbage(),
        lambda: WolfGoatCabbage(),
        Backtracking(),
        "count",
        2,
    ),
    Case("hanoi", lambda: Hanoi(4), lambda: Hanoi(11), BreadthFirst(), "solve", 15),
    Case(
        "knights_tour",
        lambda: KnightsTour(3, 4),
        lambda: KnightsTour(3, 9),
        Backtracking(),
        "count",
        2,
    ),
    Case(
        "peg_solitaire",
        lambda: PegSolitaire(4, (1, 0)),
        lambda: PegSolitaire(5, (2, 1)),
        Backtracking(),
        "count",
        14,
    ),
    Case(
        "lights_out",
        lambda: LightsOut(["###", "###", "###"]),
        lambda: LightsOut(["..#..", "#...#", "#####", ".##.#", "#####"]),
        AStar(),
        "solve",
        5,
    ),
    Case(
        "word_ladder",
        lambda: WordLadder("cold", "warm"),
        lambda: made_up_ladder(200_000, length=8, letters=5, seed=1),
        BreadthFirst(),
        "solve",
        4,
    ),
    Case(
        "route_map",
        lambda: RouteMap("London", "Manchester"),
        lambda: cross_country(330, seed=1),
        AStar(),
        "solve",
        354,
    ),
    Case(
        "knapsack",
        lambda: Knapsack([(5, 10), (4, 40), (6, 30), (3, 50), (2, 15), (7, 45)], 13),
        lambda: random_knapsack(160, seed=1),
        AStar(),
        "solve",
        70,
    ),
    Case(
        "salesman",
        lambda: Salesman([(0, 0), (60, 10), (25, 70), (90, 55), (10, 40), (45, 35), (70, 90)]),
        lambda: random_salesman(15, seed=1),
        AStar(),
        "solve",
        303,
    ),
    Case("sokoban", lambda: Sokoban(CLOSET), lambda: Sokoban(WAREHOUSE), AStar(), "solve", 12),
    Case(
        "rush_hour",
        lambda: RushHour(["..C.HA", "GGC.HA", "XXBD..", "FFBD..", ".JJDII", "..KKEE"]),
        lambda: RushHour(["E.IKK.", "E.ICG.", "XX.CGH", "..BB.H", "DD.FFJ", "..AA.J"]),
        BreadthFirst(),
        "solve",
        8,
    ),
    Case("nim", lambda: Nim(1, 2, 3), lambda: Nim(2, 4, 7), AlphaBeta(), "solve", -1),
    Case("tic_tac_toe", lambda: TicTacToe("XO......."), lambda: TicTacToe(), Minimax(), "solve", 1),
    Case(
        "fifteen",
        lambda: Fifteen((4, 1, 2, 3, 8, 5, 6, 7, 12, 14, 13, 11, 10, 9, 15, 0)),
        lambda: Fifteen((8, 3, 5, 2, 4, 1, 6, 7, 9, 13, 15, 10, 12, 14, 11, 0)),
        IDAStar(),
        "solve",
        14,
    ),
    Case("queens", lambda: Queens(6), lambda: Queens(11), Permutations(), "count", 4),
    Case(
        "colouring",
        lambda: Colouring(AUSTRALIA, BORDERS),
        lambda: random_colouring(20, edges=50, seed=1),
        Backtracking(),
        "count",
        18,
    ),
    Case(
        "pancakes",
        lambda: Pancakes((3, 6, 1, 7, 4, 2, 5)),
        lambda: Pancakes(random.Random(8).sample(range(1, 31), 30)),
        IDAStar(),
        "solve",
        7,
    ),
    Case(
        "send_more_money",
        lambda: Cryptarithm(),
        lambda: Cryptarithm(("SATURN", "URANUS", "NEPTUNE", "PLUTO"), "PLANETS"),
        Permutations(),
        "count",
        1,
    ),
]
