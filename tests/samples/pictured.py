"""Small problems for the tests of traces, pictures and the server."""

from searchkit import Cell, Game, Problem, RewardProblem

MARKUP = '<script>window.broken = true</script><img src=x onerror="window.broken = true">'


class Jugs(Problem):
    """Measure 4 litres with jugs of 3 and 5. It has no picture."""

    def initial(self):
        return (0, 0)

    def actions(self, state):
        return ["fill", "pour", "empty"]

    def result(self, state, action):
        small, big = state
        poured = min(big, 3 - small)
        return {"fill": (small, 5), "pour": (small + poured, big - poured), "empty": (0, big)}[
            action
        ]

    def is_goal(self, state):
        return state[1] == 4


class Endless(Problem):
    """From 0 to 1 in steps of 2."""

    def initial(self):
        return 0

    def actions(self, state):
        return (2, -2)

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return state == 1


class Markup(Problem):
    """<script>window.broken = true</script> is in every text of this one."""

    def initial(self):
        return 0

    def actions(self, state):
        return [MARKUP] if state < 2 else []

    def result(self, state, action):
        return state + 1

    def is_goal(self, state):
        return state == 2

    def render(self, state):
        return MARKUP

    def describe(self):
        return MARKUP


class MarkupTiles(Markup):
    def picture(self, state):
        return [[Cell(MARKUP, "tile"), Cell("<!--\0\ud800", "floor")]]


class Tree(Game):
    """max(40, min(30, x, y)). A state is the letters of the moves that led to it."""

    def initial(self):
        return ""

    def actions(self, state):
        return {"": "ab", "b": "cxy"}.get(state, "")

    def result(self, state, action):
        return state + action

    def player(self, state):
        return len(state) % 2

    def is_over(self, state):
        return state not in ("", "b")

    def score(self, state):
        return {"a": 40, "bc": 30, "bx": 99, "by": -99}[state]


class Berries(RewardProblem):
    """Walk down or right, and pick what grows."""

    acyclic = True
    field = ((0, 1, 4), (3, -2, 1), (5, 1, 2))

    def initial(self):
        return 0, 0

    def actions(self, state):
        return [way for way, at in zip(("down", "right"), state) if at < 2]

    def result(self, state, way):
        return state[0] + (way == "down"), state[1] + (way == "right")

    def reward(self, state, way):
        row, column = self.result(state, way)
        return self.field[row][column]

    def bound(self, state):
        return 5 * (4 - sum(state))
