"""Sokoban: push every box onto a target in the fewest steps."""

from dataclasses import dataclass

from searchkit import Problem

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

CLOSET = """
######
#    #
# $$ #
#@ ..#
######
"""

WAREHOUSE = """
#########
#   #  .#
# $   $ #
#  ## # #
# $@   .#
#   #  .#
#########
"""


@dataclass(frozen=True)
class Position:
    player: tuple
    boxes: frozenset


def step(square, direction):
    dr, dc = STEPS[direction]
    return square[0] + dr, square[1] + dc


class Sokoban(Problem):
    def __init__(self, level):
        squares = {
            (r, c): char
            for r, line in enumerate(level.strip().splitlines())
            for c, char in enumerate(line)
        }
        self.walls = {square for square, char in squares.items() if char == "#"}
        self.targets = {square for square, char in squares.items() if char == "."}
        self.boxes = {square for square, char in squares.items() if char == "$"}
        self.player = next(square for square, char in squares.items() if char == "@")

    def initial(self):
        return Position(self.player, frozenset(self.boxes))

    def actions(self, state):
        for direction in STEPS:
            ahead = step(state.player, direction)
            if ahead in self.walls:
                continue
            if ahead in state.boxes:
                beyond = step(ahead, direction)
                if beyond in self.walls or beyond in state.boxes:
                    continue
            yield direction

    def result(self, state, direction):
        ahead = step(state.player, direction)
        boxes = state.boxes
        if ahead in boxes:
            boxes = boxes - {ahead} | {step(ahead, direction)}
        return Position(ahead, boxes)

    def is_goal(self, state):
        return state.boxes == self.targets

    def heuristic(self, state):
        return sum(
            min(abs(r - tr) + abs(c - tc) for tr, tc in self.targets) for r, c in state.boxes
        )
