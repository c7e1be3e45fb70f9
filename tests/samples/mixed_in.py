"""Classes that get all that the shipped puzzles do, by public names alone."""

import math

from problems.maze import Maze
from searchkit import (
    Adjustable,
    Cell,
    Drawn,
    Game,
    InputError,
    Minimising,
    Phrased,
    Problem,
    Savable,
    Validated,
    solve,
)
from searchkit.text import Ambiguous, Choice, LacksOptions


class Lamps(Problem, Phrased, Drawn, Savable, Adjustable, Validated):
    """Put out a row of lamps. A switch flips its own lamp and the next few."""

    def __init__(self, lamps: str = "110110", reach: int = 2):
        self.lamps, self.reach = lamps, reach

    def initial(self):
        return self.lamps

    def actions(self, lamps):
        return range(len(lamps))

    def result(self, lamps, switch):
        flipped = {(switch + step) % len(lamps) for step in range(self.reach)}
        return "".join("10"[int(lamp)] if at in flipped else lamp for at, lamp in enumerate(lamps))

    def is_goal(self, lamps):
        return "1" not in lamps

    def picture(self, lamps):
        return [[Cell(lamp, action=at, marked=lamp == "1") for at, lamp in enumerate(lamps)]]

    def phrase(self, lamps, switch):
        return f"turn {'off' if lamps[switch] == '1' else 'on'} {'abcdefgh'[switch]}"

    def axes(self):
        return (), "abcdefgh"[: len(self.lamps)]

    def file_text(self, lamps):
        return f"{lamps} {self.reach}\n"

    def current_options(self):
        return {"reach": str(self.reach)}

    def adjusted(self, **options):
        return type(self)(self.lamps, **options)

    def why_invalid(self, lamps):
        return None if len(lamps) == len(self.lamps) else f"it needs {len(self.lamps)} lamps"

    @classmethod
    def parse(cls, text, *, reach: int | None = None):
        lamps, *rest = text.split()
        if set(lamps) - set("01"):
            raise InputError("a lamp is 0 or 1")
        if reach is None and not rest:
            raise LacksOptions("give --reach", {"reach": "1"}, "each switch flips one lamp")
        if reach is None and rest[1:]:
            raise Ambiguous("two reaches", [Choice("reach", each, "that one") for each in rest])
        return cls(lamps, reach or int(rest[0]))


class Ring(Lamps):
    """The same lamps, round a circle."""

    def sketch(self, lamps):
        size, turn = len(lamps), math.tau / len(lamps)
        points = [
            (math.sin(turn * at), -math.cos(turn * at), "abcdefgh"[at], 2 if lamp == "1" else None)
            for at, lamp in enumerate(lamps)
        ]
        return points, [(at, (at + 1) % size) for at in range(size)]


class Weakest(Lamps, Minimising):
    """With a reach of 0, the least reach that puts the lamps out in one move."""

    def __init__(self, lamps: str = "011100", reach: int = 0):
        super().__init__(lamps, reach)

    def actions(self, lamps):
        return range(len(lamps)) if lamps == self.lamps else ()

    def seeks_least(self):
        return self.reach == 0

    def find_least(self, **options):
        work = []
        for reach in range(1, len(self.lamps) + 1):
            result = solve(puzzle := Weakest(self.lamps, reach), **options)
            work.append(result.stats)
            if result.solution:
                return puzzle, f"a reach of {reach}", True, work
        raise InputError("no reach will do")


class Nim(Game, Savable):
    """Take one or two. Whoever takes the last wins."""

    def __init__(self, pile: int = 7, taken=()):
        self.pile, self.taken = pile, taken

    def initial(self):
        return self.pile - sum(self.taken), len(self.taken) % 2

    def actions(self, state):
        return [take for take in (1, 2) if take <= state[0]]

    def result(self, state, take):
        return state[0] - take, 1 - state[1]

    def player(self, state):
        return state[1]

    def is_over(self, state):
        return state[0] == 0

    def score(self, state):
        return 1 if state[1] else -1

    def moves_played(self):
        return {"pile": str(self.pile)}, self.taken

    @classmethod
    def parse(cls, text):
        pile, *taken = map(int, text.split())
        return cls(pile, taken)


class Uphill(Maze):
    def cost(self, place, step):
        return 3 if step[0] < 0 else 1


class Namesakes(Maze):
    """It uses the names of the hooks for things of its own."""

    sketch = "a string"

    def axes(self, figure):
        raise AssertionError

    phrase = agent_cells = file_text = current_options = adjusted = why_invalid = axes


class Counted(Maze):
    """Its states also count the steps, up to three."""

    def initial(self):
        return self.start, 0

    def actions(self, state):
        return super().actions(state[0]) if state[1] < 3 else ()

    def result(self, state, step):
        if isinstance(state[0], int):  # `Maze.actions` looks ahead from a place.
            return super().result(state, step)
        return super().result(state[0], step), state[1] + 1

    def is_goal(self, state):
        return state[0] in self.goals

    def is_solvable(self, state):
        return True

    def cost(self, state, step):
        return 1

    def heuristic(self, state):
        return 0

    def picture(self, state):
        return [[Cell(kind="agent" if at == state[1] else "floor") for at in range(4)]]
