"""An attribute that is added after __init__, behind hasattr, as a cache."""

from searchkit import AStar, Problem


class Place:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def guess(self):
        if not hasattr(self, "far"):
            self.far = (abs(300 - self.x) + abs(300 - self.y)) // 3
        return self.far


class Walk(Problem):
    def initial(self):
        return Place(0, 0)

    def actions(self, place):
        return [(1, 0), (0, 1)]

    def result(self, place, step):
        return Place(place.x + step[0], place.y + step[1])

    def is_goal(self, place):
        return place.x == place.y == 300

    def heuristic(self, place):
        return place.guess()

    def key(self, place):
        return place.x, place.y


def problem():
    return Walk()


def strategy():
    return AStar()
