"""Fit gomoku's weights to games of self-play, and print them for problems/gomoku/weights.py.

    python -m benchmarks.gomoku_tuning --games 1000 --nodes 2000

The evaluation is linear in the numbers of shapes and threats, so this is a logistic regression.
Its target is a blend of how the game ended and what the search made of the position.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from benchmarks.selective_match import opening, play
from problems.gomoku import Gomoku
from problems.gomoku.rules import WIN, Position
from problems.gomoku.weights import MOVING, WAITING, Weights

Numbers = NDArray[np.float64]

KINDS = len(MOVING.shapes)
SCALE = 2000
"""The lead in points at which the odds of winning are e to 1."""
CAUTION = 10
"""How firmly a weight that the games say little about stays where it is."""


def features(position: Position) -> Numbers:
    """What each weight is multiplied by in the evaluation, from the mover's side."""

    def counts(player: int) -> Numbers:
        parts = position.survey.shapes, position.survey.threats
        kinds = (np.frombuffer(part, np.uint8) >> 4 * player & 15 for part in parts)
        found = np.array([np.bincount(kind, minlength=KINDS) for kind in kinds], float)
        found[:, 0] = 0  # An occupied cell counts as the lowest kind, which must be worth nothing.
        return found.ravel()

    return np.concatenate([counts(position.player), -counts(1 - position.player), [1]])


def chance(points: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(points / SCALE / 2)) / 2)


def samples(games: range, nodes: int) -> tuple[Numbers, Numbers]:
    """The quiet positions with no forced win in sight, and the mover's chances in each."""
    game = Gomoku()
    rows, targets = [], []
    for seed in games:
        *played, (_, score) = play(game, opening(game, seed, 4 + seed % 4), (True, True), nodes)
        for position, value in played:
            if abs(value) < WIN / 2 and not game.is_threatened(position):
                black = 0.3 * (1 + np.sign(score)) / 2 + 0.7 * chance(np.array(value))
                rows.append(features(position))
                targets.append(1 - black if position.player else black)
    return np.array(rows), np.array(targets)


def fit(rows: Numbers, targets: Numbers, prior: Numbers) -> Numbers:
    """Newton's method, in steps short enough for a poor start."""
    weights, pull = prior.copy(), CAUTION / SCALE**2 * np.eye(len(prior))
    for _ in range(60):
        guesses = chance(rows @ weights)
        slope = rows.T @ (guesses - targets) / SCALE + pull @ (weights - prior)
        curve = rows.T * (guesses * (1 - guesses)) @ rows / SCALE**2 + pull
        weights -= 0.3 * np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=2000, help="for each move")
    parser.add_argument("--seed", type=int, default=0, help="of the first game's opening")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    rows, targets = samples(seeds, arguments.nodes)
    prior = [*MOVING.shapes, *MOVING.threats, *WAITING.shapes, *WAITING.threats, MOVING.turn]
    *fitted, turn = (round(weight) for weight in fit(rows, targets, np.array(prior, float)))
    parts = [tuple(fitted[start : start + KINDS]) for start in range(0, len(fitted), KINDS)]
    for name, weights in (("before", prior), ("after", [*fitted, turn])):
        error = np.mean((chance(rows @ np.array(weights)) - targets) ** 2)
        print(f"# mean squared error {name}, on {len(rows):,} positions: {error:.4f}")
    print("MOVING =", Weights(parts[0], parts[1], turn))
    print("WAITING =", Weights(parts[2], parts[3]))


if __name__ == "__main__":
    main()
