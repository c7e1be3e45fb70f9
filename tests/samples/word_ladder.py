"""Word ladder: turn one word into another, a letter at a time, through real words."""

import random
import string

from searchkit import Problem

WORDS = """
    bold bolt card care cart cold colt cord core corm cost dare dart fold fore form gold
    hard harm hold warm ward ware wart wild wold word wore work worm worn
""".split()


class WordLadder(Problem):
    def __init__(self, first, last, words=WORDS):
        self.first = first
        self.last = last
        self.words = set(words)
        self.letters = sorted(set("".join(words)))

    def initial(self):
        return self.first

    def actions(self, word):
        for i in range(len(word)):
            for letter in self.letters:
                candidate = word[:i] + letter + word[i + 1 :]
                if candidate != word and candidate in self.words:
                    yield candidate

    def result(self, word, action):
        return action

    def is_goal(self, word):
        return word == self.last


def made_up_ladder(size, length, letters, seed):
    """A ladder through a dictionary of random words."""
    rng = random.Random(seed)
    alphabet = string.ascii_lowercase[:letters]
    words = ["".join(rng.choices(alphabet, k=length)) for _ in range(size)]
    return WordLadder(words[0], words[-1], words)
