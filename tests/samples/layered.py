"""Problems that try how the compiler and the driver scale."""

from searchkit import Problem

_HELPER = """
def helper_{n}(cells, at):
    total = 0
    for cell in cells:
        if cell > at:
            total += cell - at
    return (total + helper_{before}(cells, at + 1)) % 7 if at % 2 else helper_{before}(cells, total)
"""
_LAYERED = """
class Layered(Problem):
    def initial(self):
        return 0, 1, 2, 3, 4

    def actions(self, cells):
        return range(1, 3)

    def result(self, cells, step):
        return (*cells[1:], helper_{last}(cells, cells[0] + step) % 5)

    def is_goal(self, cells):
        return cells[0] == cells[1] == 4
"""


def with_helpers(number):
    """The text of a module in which each helper has two calls of the one before it."""
    first = "from searchkit import Problem\n\ndef helper_0(cells, at):\n    return at\n"
    helpers = (_HELPER.format(n=n, before=n - 1) for n in range(1, number + 1))
    return first + "".join(helpers) + _LAYERED.format(last=number)


class Dearer(Problem):
    """An endless row of states, which are cheap at first and then cost a millisecond in Python."""

    acyclic = True

    def __init__(self, cheap=200_000):
        self.cheap = cheap

    def initial(self):
        return 0

    def actions(self, number):
        return (1,)

    def result(self, number, step):
        return number + step

    def is_goal(self, number):
        for turn in range(20_000 * (number > self.cheap)):
            number = (number * 31 + turn) % 1_000_003
        return number == -1
