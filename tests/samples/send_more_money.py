"""SEND + MORE = MONEY, and other sums in which each letter stands for a different digit."""

from searchkit import PermutationProblem


class Cryptarithm(PermutationProblem):
    """The i-th digit of the ordering goes to the i-th letter, units column first."""

    def __init__(self, addends=("SEND", "MORE"), total="MONEY"):
        self.addends = addends
        self.total = total
        words = [*addends, total]
        self.leading = {word[0] for word in words}
        self.letters = []
        for place in range(1, len(total) + 1):
            for word in words:
                if place <= len(word) and word[-place] not in self.letters:
                    self.letters.append(word[-place])

    def items(self):
        return range(10)

    def accepts(self, prefix):
        if len(prefix) > len(self.letters):
            # Keep the spare digits in order, so that each answer is found only once.
            return len(prefix) == len(self.letters) + 1 or prefix[-2] < prefix[-1]
        digit = dict(zip(self.letters, prefix))
        if any(digit.get(letter) == 0 for letter in self.leading):
            return False
        carry = 0
        for place in range(1, len(self.total) + 1):
            column = [word[-place] for word in self.addends if place <= len(word)]
            below = self.total[-place]
            if below not in digit or any(letter not in digit for letter in column):
                return True
            carry, units = divmod(carry + sum(digit[letter] for letter in column), 10)
            if units != digit[below]:
                return False
        return carry == 0
