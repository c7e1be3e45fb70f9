"""Minimax and AlphaBeta against brute force, and the engines against each other."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchkit import AlphaBeta, Minimax, Status, TranspositionTable, solve
from tests.samples.trees import Bounded, Ranked, Table, brute_force, tables

DEPTHS = st.none() | st.integers(1, 7)
FLOATS = st.sampled_from([-math.inf, -1.5, -0.0, 0.25, 1.0, math.inf])
GAMES = tables(Table) | tables(Ranked)


@pytest.mark.parametrize("strategy", [Minimax, AlphaBeta])
@settings(max_examples=200)
@given(game=GAMES, depth=DEPTHS)
def test_move_value_and_line_are_those_of_brute_force(strategy, engine, game, depth):
    result = solve(game, strategy(depth), engine=engine)
    assert (result.value, result.line) == brute_force(game, 0, depth or 1000)
    assert (result.status, result.move) == (Status.SOLVED, result.line[0])
    assert result.solution.actions == result.line
    assert result.optimal or depth
    assert depth in (None, result.depth)
    if result.optimal:
        assert result.value == brute_force(game, 0)[0]


@pytest.mark.parametrize("strategy", [Minimax, AlphaBeta])
@given(game=tables(numbers=FLOATS), depth=DEPTHS)
def test_scores_may_be_fractions_or_infinite(strategy, engine, game, depth):
    result = solve(game, strategy(depth), engine=engine)
    assert (result.value, result.line) == brute_force(game, 0, depth or 1000)


@pytest.mark.parametrize("strategy", [Minimax, AlphaBeta])
@given(game=GAMES)
def test_deepening_under_a_limit_ends_at_the_true_value(strategy, engine, game):
    result = solve(game, strategy(), engine=engine, node_limit=10**6)
    assert result.optimal
    assert (result.value, result.line) == brute_force(game, 0)


@settings(max_examples=150)
@given(game=tables(Bounded), limit=st.sampled_from([None, 10**6]))
def test_bounds_change_neither_the_value_nor_the_move(engine, game, limit):
    result = solve(game, AlphaBeta(), engine=engine, node_limit=limit)
    value, line = brute_force(game, 0, hurry=False)
    assert (result.value, result.move, result.optimal) == (value, line[0], True)
    assert {game.truth[state] for state in result.solution.states} == {value}


@given(game=tables(Bounded), depth=st.integers(1, 5))
def test_at_a_fixed_depth_bounds_see_no_further_than_minimax(game, depth):
    expected = brute_force(game, 0, depth, hurry=False)
    for strategy in (Minimax, AlphaBeta):
        result = solve(game, strategy(depth), engine="python")
        assert (result.value, result.line) == expected


@given(game=GAMES, asks=st.lists(st.tuples(st.integers(0, 5), DEPTHS, st.booleans()), max_size=8))
def test_a_kept_table_never_changes_an_exact_answer(engine, game, asks):
    table = TranspositionTable()
    for start, depth, selective in asks:
        start %= len(game.moves)
        result = solve(game, AlphaBeta(depth, selective, table), start=start, engine=engine)
        if not selective:
            assert (result.value, result.line) == brute_force(game, start, depth or 1000)


@given(game=GAMES, depth=DEPTHS)
def test_a_table_that_is_too_small_only_costs_time(engine, game, depth):
    result = solve(game, AlphaBeta(depth, table=TranspositionTable(500)), engine=engine)
    assert (result.value, result.line) == brute_force(game, 0, depth or 1000)


@given(game=GAMES | tables(Bounded), depth=DEPTHS)
def test_selective_search_plays_legally_and_claims_no_proof(engine, game, depth):
    result = solve(game, AlphaBeta(depth, selective=True), engine=engine)
    assert result.line and not result.optimal
    for state, move in zip(result.solution.states, result.line, strict=False):
        assert move in game.actions(state)


@given(
    game=GAMES | tables(Bounded),
    strategy=st.builds(Minimax, DEPTHS) | st.builds(AlphaBeta, DEPTHS, st.booleans()),
    limit=st.none() | st.integers(0, 30),
)
def test_python_and_native_agree(game, strategy, limit):
    def summary(engine):
        result = solve(game, strategy, engine=engine, node_limit=limit)
        counts = result.stats.expanded, result.stats.generated
        return result.status, repr(result.value), result.line, result.depth, result.optimal, counts

    assert summary("python") == summary("native")
