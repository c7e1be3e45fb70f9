from itertools import permutations

import pytest

from problems.magic_square import MagicSquare
from problems.magic_square.rules import Rules
from searchkit import InputError, Permutations, count, solutions, solve

ORDER_THREE = "276951438 294753618 438951276 492357816 618753294 672159834 834159672 816357492"
DURER = (16, 3, 2, 13, 5, 10, 11, 8, 9, 6, 7, 12, 4, 15, 14, 1)


def is_magic(numbers, order):
    rows = [numbers[at : at + order] for at in range(0, order * order, order)]
    diagonals = [[row[at] for at, row in enumerate(way)] for way in (rows, rows[::-1])]
    return len({sum(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)}) == 1


def siamese(order):
    """The classical construction for an odd order."""
    return [
        order * ((row + column + 1 + order // 2) % order) + (row + 2 * column + 1) % order + 1
        for row in range(order)
        for column in range(order)
    ]


def test_order_three_comes_in_swap_order(engine):
    found = solutions(MagicSquare(3), Permutations(), engine=engine)
    assert ["".join(map(str, each.states[-1].items)) for each in found] == ORDER_THREE.split()


def test_small_orders(engine):
    assert [count(MagicSquare(order), engine=engine) for order in (1, 2, 3)] == [1, 0, 8]
    assert is_magic(solve(MagicSquare(4), engine=engine).solution.states[-1].items, 4)


@pytest.mark.slow
def test_order_four():
    assert count(MagicSquare(4), engine="native") == 7040


@pytest.mark.parametrize("numbers", [DURER, siamese(5), siamese(7), siamese(9)])
def test_the_look_ahead_lets_real_squares_through(numbers):
    order = int(len(numbers) ** 0.5)
    square = MagicSquare(order)
    for _ in range(4):
        numbers = [numbers[c * order + order - 1 - r] for r in range(order) for c in range(order)]
        assert is_magic(numbers, order)
        assert all(square.accepts(numbers[:length]) for length in range(1, len(numbers) + 1))


def test_a_full_square_is_judged_whole():
    square = MagicSquare(4)
    for middle in permutations(DURER[4:9]):
        numbers = DURER[:4] + middle + DURER[9:]
        assert square.accepts(numbers) == is_magic(numbers, 4)


def test_a_square_is_framed():
    square = MagicSquare.parse("3x3")
    states = solve(square).solution.states
    assert square.render_path(states) == "┌───────┐\n│ 2 7 6 │\n│ 9 5 1 │\n│ 4 3 8 │\n└───────┘"
    assert [cell.marked for cell in square.picture(states[2])[0]] == [True, True, False]


@pytest.mark.parametrize("text", ["", "0", "-3", "3.5", "3x4", "three", "9" * 5000, "31"])
def test_a_bad_order(text):
    with pytest.raises(InputError, match="order"):
        MagicSquare.parse(text)


def test_pruning_keeps_the_squares_of_the_bare_rules():
    bare, pruned = (list(solutions(kind(3), engine="python")) for kind in (Rules, MagicSquare))
    assert bare == pruned and len(bare) == 8
