"""Random methods give Python's values, of Python's types, or are handed back to Python."""

import random
import warnings
from collections import Counter

import pytest

from searchkit.compiler.backend.codegen import TIERS
from searchkit.compiler.refusal import Declined

from .grammar import PRELUDE, ROOTS, method
from .probe import in_python, load, natively

BATCHES = 24
INPUTS = 25

_CLASS = """
class Generated(World):
    def chosen(self):
{branches}
        raise LookupError

    def values(self):
        numbers, text, members, grid, rows = self.chosen()
        found = list(numbers)
        for row in (*rows, *grid, tuple(map(ord, text)), tuple(sorted(members))):
            found += (*row, None)
        return found
"""


def compare(folder, methods, dice, tier):
    """Run each method on both engines, and count how that went."""
    branches = (f"        if self.choice == {n}: return m{n}(self)" for n in range(len(methods)))
    text = PRELUDE + "\n".join(methods) + _CLASS.format(branches="\n".join(branches))
    with warnings.catch_warnings(action="ignore"):
        kind, tally = load(folder, text).Generated, Counter()
    for number, source in enumerate(methods):
        for _ in range(INPUTS):
            problem = kind(dice)
            problem.choice = number
            try:
                with warnings.catch_warnings(action="ignore"):
                    expected = in_python(problem)
            except Exception as error:
                expected = error
            try:
                answer = natively(problem, tier)
            except Declined:
                tally["raised" if isinstance(expected, Exception) else "declined"] += 1
            else:
                assert answer == expected, f"{source}\n{vars(problem)}"
                tally["agreed"] += 1
    return tally


def batch(seed):
    """Any `BATCHES` seeds in a row cover every construct."""
    dice = random.Random(seed)
    roots = ROOTS[seed % BATCHES :: BATCHES]
    return [method(f"m{n}", root, dice) for n, root in enumerate(roots)], dice


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, BATCHES))]
)
def test_generated_methods_agree_with_python(seed, tmp_path):
    tally = compare(tmp_path, *batch(seed), tier=TIERS[seed % 3])
    assert tally["agreed"] > tally.total() / 2
    assert tally["agreed"] > 5 * tally["declined"]
