"""Sets and dicts that are large enough to have an index find just what Python finds."""

import random

from tests.compiler.probe import in_python, natively, subject

_CHANGES = """
for steps in self.histories:
    kept = set(self.first).copy()
    for is_new, number in steps:
        if is_new:
            kept.add(number)
        else:
            kept.discard(number)
    yield sum(number for number in range(400) if number in kept)
"""


def test_a_set_of_numbers_in_a_row_keeps_the_others_through_removals(tmp_path):
    dice, problem = random.Random(0), subject(tmp_path, _CHANGES)
    problem.first = [*range(30), 100, 200, 300]
    problem.histories = [[(False, 5)]] + [
        [(dice.random() < 0.4, dice.choice([*range(40), 100, 200])) for _ in range(length)]
        for length in range(200)
    ]
    assert natively(problem) == in_python(problem)
