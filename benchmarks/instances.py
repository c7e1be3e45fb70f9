"""The inputs: from the folder of public data where there is one, and otherwise seeded."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.bench import Skipped
from problems.connect_four import ConnectFour
from problems.maze import Maze
from problems.maze.plan import WALL
from problems.sliding_puzzle import SlidingPuzzle

HARDEST_EIGHT = {"boards": [[8, 6, 7, 2, 5, 4, 3, 0, 1]], "goal": [1, 2, 3, 4, 5, 6, 7, 8, 0]}
FIFTEEN_GOAL = list(range(16))
_STONES = {"L3_R1": 30, "L2_R1": 22, "L2_R2": 18, "L1_R1": 14}


def lines(data: Path | None, name: str) -> list[str]:
    if data is None:
        raise Skipped("needs --data")
    return [line for line in (data / name).read_text().splitlines() if line.strip()]


def fifteens(data: Path | None, numbers: list[int], shuffle: int = 50) -> dict[str, Any]:
    """Korf's instances with these numbers, or boards that are `shuffle` random moves deep."""
    if data is None:
        boards = [_shuffled(number, shuffle) for number in numbers]
    else:
        rows = lines(data, "korf100.tsv")
        boards = [[int(tile) for tile in rows[n].split("\t")[1].split()] for n in numbers]
    return {"boards": boards, "goal": FIFTEEN_GOAL}


def korf_lengths(data: Path) -> list[int]:
    return [int(row.split("\t")[3]) for row in lines(data, "korf100.tsv")[1:]]


def _shuffled(seed: int, moves: int) -> list[int]:
    puzzle, random = SlidingPuzzle(FIFTEEN_GOAL, FIFTEEN_GOAL, heuristic="manhattan"), Random(seed)
    board, last = puzzle.initial(), 0
    for _ in range(moves):
        last = random.choice([move for move in puzzle.actions(board) if move != -last])
        board = puzzle.result(board, last)
    return list(board.tiles)


@cache
def maze(side: int) -> list[str]:
    """Winding corridors with some loops, as rows in which 1 is a wall. The border is all wall."""
    squares = Maze.random(1, rows=side, columns=side).squares
    text = "".join("1" if square == WALL else "0" for square in squares)
    return [text[at : at + side] for at in range(0, len(text), side)]


def connect_four(data: Path | None, name: str) -> tuple[list[str], list[int] | None]:
    """Positions as their columns from 1, and the published scores where there are any."""
    if data is None:
        return [opening(seed, _STONES[name]) for seed in range(200)], None
    rows = [line.split() for line in lines(data, f"connect4/Test_{name}")]
    return [moves for moves, _ in rows], [int(score) for _, score in rows]


def opening(seed: int, stones: int) -> str:
    """Random play that never leaves a win in one."""
    game, random = ConnectFour(), Random(seed)
    position, moves = game.initial(), ""
    while len(moves) < stones:
        children = {move: game.result(position, move) for move in game.actions(position)}
        quiet = [
            move
            for move, child in children.items()
            if not any(game.is_over(game.result(child, reply)) for reply in game.actions(child))
        ]
        if quiet:
            move = random.choice(quiet)
            position, moves = children[move], moves + game.label(move)
        else:
            position, moves = game.initial(), ""
    return moves
