"""Sort creatures into their rooms: a hallway string and a tuple of room strings."""

from searchkit import Problem, solve
import common

ENERGY = dict(A=1, B=10, C=100, D=1000)
DOORS = (2, 4, 6, 8)


class Burrow(Problem):
    def __init__(self, rooms):
        self.rooms, self.depth = tuple(rooms), len(rooms[0])

    def initial(self):
        return "." * 11, self.rooms

    @staticmethod
    def clear(hall, a, b):
        span = hall[a + 1 : b + 1] if a < b else hall[b:a]
        return set(span) <= {"."}

    def actions(self, state):
        hall, rooms = state
        moves = []
        for i, c in enumerate(hall):
            if c != ".":
                r = "ABCD".index(c)
                if not rooms[r].strip(c) and self.clear(hall, i, DOORS[r]):
                    moves.append(("in", i, r))
        for r, (room, kind) in enumerate(zip(rooms, "ABCD")):
            if any(c != kind for c in room):
                moves.extend(
                    ("out", i, r)
                    for i in range(11)
                    if i not in DOORS and self.clear(hall, DOORS[r], i)
                )
        return moves

    def result(self, state, move):
        hall, rooms = list(state[0]), list(state[1])
        way, i, r = move
        if way == "in":
            rooms[r], hall[i] = hall[i] + rooms[r], "."
        else:
            hall[i], rooms[r] = rooms[r][0], rooms[r][1:]
        return "".join(hall), tuple(rooms)

    def cost(self, state, move):
        hall, rooms = state
        way, i, r = move
        who = hall[i] if way == "in" else rooms[r][0]
        return ENERGY[who] * (abs(i - DOORS[r]) + self.depth - len(rooms[r]) + (way == "out"))

    def is_goal(self, state):
        return all(room == kind * self.depth for room, kind in zip(state[1], "ABCD"))


def problem():
    return Burrow(["BDDA", "CCBD", "BBAC", "DACA"])


def run(engine):
    return solve(problem(), engine=engine).solution.cost


def hand():
    return common.astar(problem())
