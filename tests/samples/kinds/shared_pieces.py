"""One piece object sits in a dict and in several cells; deepcopy, then move it."""

from copy import deepcopy

from searchkit import BreadthFirst, Problem


class Log:
    def __init__(self, at):
        self.at = at


class Lane:
    def __init__(self):
        self.logs, self.cells = [Log(0), Log(2), Log(4)], [None] * 30
        for log in self.logs:
            self.cells[log.at] = self.cells[log.at + 1] = log


class Push(Problem):
    def initial(self):
        return Lane()

    def actions(self, lane):
        return [
            i for i, log in enumerate(lane.logs) if log.at < 28 and lane.cells[log.at + 2] is None
        ]

    def result(self, lane, i):
        lane = deepcopy(lane)
        log = lane.logs[i]
        lane.cells[log.at], lane.cells[log.at + 2] = None, log
        log.at += 1
        return lane

    def is_goal(self, lane):
        return lane.cells[24] == lane.logs[0] and lane.cells[25] == lane.logs[0]

    def key(self, lane):
        return tuple(log.at for log in lane.logs)


def problem():
    return Push()


def strategy():
    return BreadthFirst()
