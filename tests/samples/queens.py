"""N-queens: order the columns so that no two queens share a diagonal."""

from searchkit import PermutationProblem


class Queens(PermutationProblem):
    def __init__(self, n):
        self.n = n

    def items(self):
        return range(self.n)

    def accepts(self, prefix):
        row = len(prefix) - 1
        return all(abs(prefix[row] - prefix[r]) != row - r for r in range(row))
