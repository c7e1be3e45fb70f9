"""Selective against plain AlphaBeta, with the same number of expansions for each move.

python -m benchmarks.selective_match connect-four --games 100 --nodes 20000
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from problems.connect_four import ConnectFour
from problems.gomoku import Gomoku
from searchkit import AlphaBeta, Game, TranspositionTable, solve

GAMES: dict[str, type[Game]] = {"connect-four": ConnectFour, "gomoku": Gomoku}


def opening(game: Game, seed: int, moves: int = 4) -> Any:
    """The position after a few random moves."""
    dice, state = Random(seed), game.initial()
    for _ in range(moves):
        state = game.result(state, dice.choice(list(game.candidates(state))))
    return state


def play(
    game: Game, state: Any, selective: Sequence[bool], nodes: int
) -> Iterator[tuple[Any, float]]:
    """Each position of a game from `state` to the end, with its value by the mover's search."""
    players = [AlphaBeta(selective=s, table=TranspositionTable(2**24)) for s in selective]
    while not game.is_over(state):
        player = players[game.player(state)]
        result = solve(game, player, start=state, engine="native", node_limit=nodes)
        yield state, result.value
        state = game.result(state, result.move)
    yield state, game.score(state)


def match(game: Game, games: int, nodes: int) -> tuple[int, int, int]:
    """The selective side's wins, draws and losses. It plays each opening from both sides."""
    scores = []
    for number in range(games):
        seed, side = divmod(number, 2)
        *_, (_, score) = play(game, opening(game, seed), (side == 0, side == 1), nodes)
        scores.append(-score if side else score)
    return sum(s > 0 for s in scores), scores.count(0), sum(s < 0 for s in scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    arguments = parser.parse_args()
    wins, draws, losses = match(GAMES[arguments.game](), arguments.games, arguments.nodes)
    share = (wins + draws / 2) / arguments.games
    print(f"selective: {wins} won, {draws} drawn, {losses} lost, {share:.0%}")


if __name__ == "__main__":
    main()
