"""Games given as tables, and the brute force that the strategies are held to."""

from hypothesis import strategies as st

from searchkit import Game


class Table(Game):
    """Positions are numbers, from 0. A move is the position that it leads to."""

    def __init__(self, moves, players, numbers):
        self.moves = [list(following) for following in moves]
        self.movers = list(players)
        self.numbers = list(numbers)

    def initial(self):
        return 0

    def actions(self, state):
        return self.moves[state]

    def result(self, state, action):
        return action

    def player(self, state):
        return self.movers[state]

    def is_over(self, state):
        return len(self.moves[state]) == 0

    def score(self, state):
        return self.numbers[state]

    def evaluate(self, state):
        return self.numbers[state]


class Ranked(Table):
    """With an order of moves that has nothing to do with their worth."""

    def priority(self, state, action):
        return (state + 3 * action) % 5


class Bounded(Ranked):
    """With true bounds, of which some are tight and some loose."""

    def __init__(self, moves, players, numbers):
        super().__init__(moves, players, numbers)
        self.truth = [brute_force(self, state, hurry=False)[0] for state in range(len(moves))]

    def value_bounds(self, state):
        return self.truth[state] - (state + 2) % 3, self.truth[state] + (state + 3) % 4


def named(**positions):
    """A game and its positions' names, from `name=(player, "moves")` or `name=score`."""
    names = list(positions)
    rows = [row if isinstance(row, tuple) else (0, "", row) for row in positions.values()]
    moves = [[names.index(name) for name in row[1].split()] for row in rows]
    numbers = [row[2] if len(row) > 2 else 0 for row in rows]
    return Table(moves, [row[0] for row in rows], numbers), names


@st.composite
def tables(draw, kind=Table, numbers=st.integers(-3, 3)):  # noqa: B008
    """Small games in which lines of different lengths meet, and many scores are equal."""
    size = draw(st.integers(2, 18))
    dice = draw(st.randoms(use_true_random=True))
    moves = []
    for state in range(size):
        later = range(state + 1, min(size, state + 7))
        width = dice.choice([0, 1, 2, 2, 3, 3, 4] if state else [2, 3, 4])
        moves.append(dice.sample(later, min(width, len(later))))
    players = [dice.randrange(2) for _ in moves]
    return kind(moves, players, draw(st.lists(numbers, min_size=size, max_size=size)))


def brute_force(game, state, depth=1000, hurry=True):
    """The value and the line that the documentation promises."""

    def search(state, ply):
        if game.is_over(state):
            score = game.score(state)
            return (score, hurry * ((score > 0) - (score < 0)) * (1000 - ply)), ()
        if ply == depth:
            return (game.evaluate(state), 0), ()
        options = [
            (search(game.result(state, move), ply + 1), move) for move in game.actions(state)
        ]
        choose = min if game.player(state) else max
        (value, line), move = choose(options, key=lambda option: option[0][0])
        return value, (move, *line)

    (value, _), line = search(state, 0)
    return value, line
