import pytest

from problems.queens import Queens
from searchkit import InputError, count, solutions, solve


def test_known_counts(engine):
    counts = [count(Queens(size), engine=engine) for size in range(1, 9)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92]


@pytest.mark.slow
def test_larger_counts():
    assert [count(Queens(size), engine="native") for size in (12, 13)] == [14_200, 73_712]


@pytest.mark.parametrize("size", [15, 17])
def test_a_state_knows_its_queens(engine, size):
    solution = solve(Queens(size), engine=engine).solution
    queens = solution.states[-1].queens
    assert queens == solution.actions
    for slope in (-1, 0, 1):
        assert len({column + slope * row for row, column in enumerate(queens)}) == size


def test_what_people_see():
    queens = Queens.parse(" 4\n")
    states = next(solutions(queens)).states
    assert queens.render(states[-1]) == "· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·"
    assert [cell.action for cell in queens.picture(states[1])[1]] == [None, None, None, 3]


@pytest.mark.parametrize("text", ["", "0", "61", "8x9", "eight"])
def test_a_bad_size(text):
    with pytest.raises(InputError, match="number of queens"):
        Queens.parse(text)
