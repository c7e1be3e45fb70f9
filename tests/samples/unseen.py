"""Ten more well-known puzzles and games, each in its own style and tuned for no engine.

The cases have the same form as those in `tests.samples.textbook`, but `large` may repeat `small`.
"""

from searchkit import AlphaBeta, AStar, Backtracking, BreadthFirst, IDAStar

from .blocks_world import BlocksWorld
from .bridge import BridgeAndTorch
from .countdown import Countdown
from .futoshiki import Futoshiki
from .kalah import Kalah
from .key_maze import DUNGEON, KeyMaze
from .klotski import CLASSIC, ENDGAME, Klotski
from .othello import Othello
from .pocket_cube import PocketCube
from .textbook import Case
from .vacuum import Vacuum

DIRT = [(3, 0), (1, 1), (4, 2), (0, 3), (2, 3), (4, 3)]
SIGNS = [
    ((0, 1), (0, 2)),
    ((1, 0), (0, 0)),
    ((1, 2), (1, 3)),
    ((1, 3), (1, 4)),
    ((2, 1), (2, 0)),
    ((3, 2), (2, 2)),
    ((3, 3), (3, 4)),
    ((4, 1), (4, 0)),
]

CASES = [
    Case(
        "bridge",
        lambda: BridgeAndTorch(a=1, b=2, c=5, d=8, e=11, f=15),
        lambda: BridgeAndTorch(a=1, b=2, c=5, d=8, e=11, f=15, g=16, h=20, i=23, j=27, k=30),
        AStar(),
        "solve",
        35,
    ),
    Case(
        "blocks_world",
        lambda: BlocksWorld(["CAE", "FBD"], ["ABCDEF"]),
        lambda: BlocksWorld(["CAEH", "FBGD"], ["ABCDEFGH"]),
        AStar(),
        "solve",
        8,
    ),
    Case(
        "vacuum",
        lambda: Vacuum(5, 4, DIRT),
        lambda: Vacuum(8, 8, [*DIRT, (7, 1), (6, 5), (1, 6), (3, 7), (7, 7)]),
        BreadthFirst(),
        "solve",
        19,
    ),
    Case(
        "key_maze", lambda: KeyMaze(DUNGEON), lambda: KeyMaze(DUNGEON), BreadthFirst(), "solve", 49
    ),
    Case(
        "countdown",
        lambda: Countdown(689, 3, 4, 7, 8, 25),
        lambda: Countdown(952, 3, 6, 25, 50, 75, 100),
        BreadthFirst(),
        "solve",
        4,
    ),
    Case(
        "klotski",
        lambda: Klotski(ENDGAME),
        lambda: Klotski(CLASSIC),
        BreadthFirst(),
        "solve",
        40,
    ),
    Case(
        "pocket_cube",
        lambda: PocketCube("R U F' U R' F"),
        lambda: PocketCube("R U F' U R' F U' R F"),
        IDAStar(),
        "solve",
        6,
    ),
    Case(
        "futoshiki",
        lambda: Futoshiki(5, {(0, 0): 3, (2, 2): 4, (4, 4): 1}, SIGNS),
        lambda: Futoshiki(5, {}, SIGNS[:4]),
        Backtracking(),
        "count",
        9,
    ),
    Case("kalah", lambda: Kalah(3, 2), lambda: Kalah(3, 4), AlphaBeta(), "solve", 4),
    Case(
        "othello",
        lambda: Othello("....", ".WB.", ".BW.", "...."),
        lambda: Othello("....", ".WB.", ".BW.", "...."),
        AlphaBeta(),
        "solve",
        -8,
    ),
]
