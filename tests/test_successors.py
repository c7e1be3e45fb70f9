"""`from_successors`."""

import pytest

import searchkit as sk
from searchkit.testing import check_problem

ROADS = {"a": {"b": 1, "c": 5}, "b": {"c": 1.5, "a": 1}, "c": {}}


def jumps(square):
    x, y = square
    for a, b in (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2):
        if 0 <= x + a < 8 and 0 <= y + b < 8:
            yield x + a, y + b


def test_states(engine):
    knight = sk.from_successors((0, 0), jumps, lambda square: square == (7, 7))
    result = sk.solve(knight, engine=engine)
    assert (result.cost, result.optimal, result.strategy) == (6, True, sk.UniformCost())
    assert result.solution.actions == result.solution.states[1:]
    assert sk.count(knight, shortest=True, engine=engine) == 108


def test_pairs_and_a_heuristic(engine):
    trip = sk.from_successors(
        "a",
        lambda town: ROADS[town].items(),
        lambda town: town == "c",
        weighted=True,
        heuristic=lambda town: 0 if town == "c" else 1,
    )
    result = sk.solve(trip, engine=engine)
    assert (result.solution.states, result.cost) == (("a", "b", "c"), 2.5)
    assert (result.strategy, result.to_dict()["actions"]) == (sk.AStar(), ["b", "c"])


def test_a_key_and_no_goal(engine):
    def flips(stack):
        return [stack[:n][::-1] + stack[n:] for n in range(2, len(stack) + 1)]

    pancakes = sk.from_successors([1, 2, 3, 4], flips, key=lambda stack: tuple(stack))
    reach = sk.distances(pancakes, engine=engine)
    assert (len(reach), max(reach.values())) == (24, 4)
    with pytest.raises(sk.ProblemError, match="is_goal"):
        sk.solve(pancakes)


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.BreadthFirst(), sk.IDAStar()], ids=repr)
def test_successors_is_called_once_for_each_expansion(strategy):
    calls = []
    problem = sk.from_successors(1, lambda n: calls.append(n) or [n + 1, 2 * n], lambda n: n == 19)
    assert sk.solve(problem, strategy).stats.expanded == len(calls)


def test_it_keeps_the_contract_and_can_be_recorded_and_resumed(tmp_path):
    knight = sk.from_successors((0, 0), jumps, lambda square: square == (3, 3))
    check_problem(knight, engines=False)
    assert sk.record(knight).result.cost == 2
    assert sk.solve(knight, checkpoint=tmp_path / "run.db").cost == 2
    other = sk.from_successors((0, 0), jumps, lambda square: square == (4, 4))
    with pytest.raises(sk.InputError, match="another search"):
        sk.solve(other, checkpoint=tmp_path / "run.db")


def test_what_is_no_function_is_named_with_advice():
    with pytest.raises(sk.InputError, match=r"is_goal must be a function.*state == \(7, 7\)"):
        sk.from_successors((0, 0), jumps, (7, 7))
    with pytest.raises(sk.InputError, match=r"successors must be a function.*graph\[state\]"):
        sk.from_successors("a", ROADS)
