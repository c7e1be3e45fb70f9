"""Play out positions that are won by continuous fours, against full strength on the other side.

python -m benchmarks.gomoku_forced_wins DATA/gomoku/forced_wins.jsonl
"""

import argparse
import json
from pathlib import Path

from problems.gomoku import Gomoku
from searchkit import AlphaBeta, TranspositionTable, prepare, solve

OWNERS = {"o": 0, "x": 1}


def wins(board: list[str], attacker: int, seconds: float) -> tuple[bool, int]:
    """Whether the attacker wins, and how many moves the game takes."""
    game = Gomoku(len(board))
    stones = {
        (row, column): OWNERS[symbol]
        for row, symbols in enumerate(board)
        for column, symbol in enumerate(symbols)
        if symbol in OWNERS
    }
    players = [AlphaBeta(selective=True, table=TranspositionTable()) for _ in range(2)]
    prepare(game, players[0])
    position = game.arrange(stones, attacker)
    while not game.is_over(position):
        player = players[game.player(position)]
        result = solve(game, player, start=position, engine="native", time_limit=seconds)
        assert result.move is not None
        position = game.result(position, result.move)
    return game.score(position) * (-1) ** attacker > 0, position.stones - len(stones)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path)
    parser.add_argument("--seconds", type=float, default=5, help="for each move")
    arguments = parser.parse_args()
    failed = False
    for line in arguments.positions.read_text().splitlines():
        puzzle = json.loads(line)
        won, moves = wins(puzzle["board"], int(puzzle["to_move"] == "white"), arguments.seconds)
        print(f"{puzzle['name']}: {'won' if won else 'NOT WON'} in {moves} moves", flush=True)
        failed |= not won
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
