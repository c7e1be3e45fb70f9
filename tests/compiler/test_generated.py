"""Random methods give Python's values, of Python's types, or are handed back to Python."""

import random
import warnings
from collections import Counter

import pytest

from searchkit.compiler import assumptions
from searchkit.compiler.assumptions import BY_IDENTITY, IN_ORDER
from searchkit.compiler.backend.codegen import TIERS
from searchkit.compiler.refusal import OVERFLOW, Declined

from .grammar import CHANGING_ARRAYS, IDENTICAL, ORDERED, PRELUDE, ROOTS, method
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


def compare(folder, methods, dice, tier, lessons):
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
                answer = natively(problem, tier, lessons)
            except Declined:
                tally["raised" if isinstance(expected, Exception) else "declined"] += 1
            else:
                assert answer == expected, f"{source}\n{answer}\n{expected}\n{vars(problem)}"
                tally["agreed"] += 1
    return tally


def lessons_for(seed):
    """Batches have sets in order, objects with identity, wide arithmetic, or none of these."""
    wide = (*((place, OVERFLOW) for place in "abc"), ("bits", 256))
    return [(), (IN_ORDER,), (BY_IDENTITY,), wide][seed % 4]


def batch(seed):
    """Any `BATCHES` seeds in a row cover every construct."""
    dice = random.Random(seed)
    roots = ROOTS[seed % BATCHES :: BATCHES]
    if IN_ORDER in lessons_for(seed):
        roots += ORDERED[seed // 4 % (BATCHES // 4) :: BATCHES // 4]
    if BY_IDENTITY in lessons_for(seed):
        roots += IDENTICAL
    methods = [method(f"m{n}", root, dice) for n, root in enumerate(roots)]
    if IN_ORDER in lessons_for(seed):  # That of a subclass of set is not known.
        methods = [text.replace("self.flags", "self.z") for text in methods]
    return methods, dice


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, BATCHES))]
)
def test_generated_methods_agree_with_python(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(assumptions, "_MOST_LESSONS", 0)  # Each would translate the batch again.
    tally = compare(tmp_path, *batch(seed), TIERS[seed % 3], lessons_for(seed))
    assert tally["agreed"] > tally.total() / 2
    assert tally["agreed"] > 5 * tally["declined"]


@pytest.mark.parametrize("root", CHANGING_ARRAYS, ids=range(len(CHANGING_ARRAYS)))
def test_methods_that_change_arrays_agree_with_python(root, tmp_path):
    dice = random.Random(0)
    methods = [method(f"m{n}", root, dice, alone=True) for n in range(3)]
    tally = compare(tmp_path, methods, dice, TIERS[0], ())
    assert tally["agreed"] > 5 * tally["declined"]
