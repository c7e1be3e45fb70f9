"""A small problem of each further family, as a user would write it. The shells load this file."""

from searchkit import CHANCE, AllDifferent, ConstraintProblem, GeneralGame, LocalProblem


class Slope(LocalProblem):
    """A bumpy line, whose top is at 197."""

    maximize = True

    def initial(self):
        return 3

    def actions(self, x):
        return [step for step in (-7, -1, 1, 7) if 0 <= x + step <= 200]

    def result(self, x, step):
        return x + step

    def value(self, x):
        return 10 * (x * 37 % 23) + x

    def render(self, x):
        return f"<b>at {x}</b>"


class Sums(ConstraintProblem):
    """Three digits in order, of which the first two add up to the third."""

    def __init__(self, most: int = 5):
        self.most = most

    def domains(self):
        return dict.fromkeys("abc", range(1, self.most + 1))

    def constraints(self):
        yield AllDifferent("abc")
        yield "ab", lambda a, b: a < b
        yield "abc", lambda a, b, c: a + b == c


class Race(GeneralGame):
    """Three players race to 4, each with the die of their choice."""

    def initial(self):
        return (0, 0, 0), 0, None

    def player(self, state):
        return CHANCE if state[2] else state[1]

    def actions(self, state):
        return {None: ["safe", "risky"], "safe": [1, 2], "risky": [1, 3, 9]}[state[2]]

    def probability(self, state, roll):
        return {1: 0.75, 3: 0.25, 9: 0}[roll] if state[2] == "risky" else 0.5

    def result(self, state, action):
        places, turn, die = state
        if die is None:
            return places, turn, action
        return tuple(x + action * (i == turn) for i, x in enumerate(places)), (turn + 1) % 3, None

    def is_over(self, state):
        return max(state[0]) >= 4

    def scores(self, state):
        return tuple(int(place >= 4) for place in state[0])


class Toss(Race):
    """The same, from a die that is already in the air."""

    def initial(self):
        return (0, 0, 0), 0, "risky"


class Spin(Toss):
    """Chance never lets anyone move."""

    def result(self, state, action):
        return state


class Doors(GeneralGame):
    """The second player opens a door and takes its prize. The first gets nothing."""

    def __init__(self, prizes=(1, 3, 2)):
        self.prizes = prizes

    def initial(self):
        return "hall"

    def player(self, state):
        return 1

    def actions(self, state):
        return range(len(self.prizes))

    def result(self, state, door):
        return door

    def is_over(self, state):
        return state != "hall"

    def scores(self, door):
        return 0, self.prizes[door]
