"""Try a move on the state itself to test it, then take it back (as python-chess does)."""

from searchkit import BreadthFirst, Problem


class Queens(Problem):
    def initial(self):
        return []

    def safe(self, rows):
        return all(
            r != rows[-1] and abs(r - rows[-1]) != len(rows) - 1 - i
            for i, r in enumerate(rows[:-1])
        )

    def actions(self, rows):
        legal = []
        for row in range(10):
            rows.append(row)
            if self.safe(rows):
                legal.append(row)
            rows.pop()
        return legal

    def result(self, rows, row):
        return rows + [row]

    def is_goal(self, rows):
        return len(rows) == 10

    def key(self, rows):
        return tuple(rows)


def problem():
    return Queens()


def strategy():
    return BreadthFirst()
