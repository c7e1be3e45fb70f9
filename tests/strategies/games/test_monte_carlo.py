import math

import pytest
from hypothesis import given, settings

import searchkit as sk
from problems.tic_tac_toe import TicTacToe
from searchkit import MonteCarlo, Reason, Status, solve
from searchkit.testing import samples
from searchkit.testing.samples import Duel
from tests.samples import drawn


class Pile(sk.Game):
    """Take one to three stones; whoever takes the last wins `stake`. Leave a multiple of four."""

    def __init__(self, stones, stake=1.0):
        self.stones, self.stake = stones, stake

    def initial(self):
        return self.stones, 0

    def actions(self, state):
        return range(1, min(state[0], 3) + 1)

    def result(self, state, action):
        return state[0] - action, 1 - state[1]

    def player(self, state):
        return state[1]

    def is_over(self, state):
        return state[0] == 0

    def score(self, state):
        return self.stake if state[1] == 1 else -self.stake


@pytest.mark.parametrize("stake", [1.0, 1e6, 1e-6, math.inf])
@pytest.mark.parametrize("stones", [9, 10, 11])
def test_it_finds_the_winning_move_on_any_scale(stones, stake, engine):
    result = solve(Pile(stones, stake), MonteCarlo(playouts=2000), engine=engine)
    assert (result.status, result.move, result.optimal) == (Status.SOLVED, stones % 4, False)
    assert 0 < result.value <= stake
    assert result.line == result.solution.actions


def test_a_player_may_move_twice(engine):
    game = Duel([(0, 1), (0, 2), (2, 3), (2, 4)], movers=[0] * 5, values=[0, 2, 0, 1, 7])
    assert solve(game, MonteCarlo(playouts=300), engine=engine).line == (2, 4)


def test_the_value_is_from_player_0s_side(engine):
    game = Duel([(0, 1), (0, 2)], movers=[1] * 3, values=[0, 3, -2])
    result = solve(game, MonteCarlo(playouts=2), engine=engine)
    assert (result.move, result.value) == (2, -2)


@settings(max_examples=25)
@given(game=drawn.duels())
def test_on_a_tiny_game_it_plays_as_minimax_does(game):
    result = solve(game, MonteCarlo(playouts=1500))
    after = result.move if result.line else 0
    assert samples.true_value(game, after) == samples.true_value(game, 0)


def test_the_seed_settles_the_result_on_both_engines(engine):
    def outline(seed, engine):
        result = solve(Pile(30), MonteCarlo(playouts=200, seed=seed), engine=engine)
        return result.line, result.value, result.stats.expanded, result.stats.generated

    assert outline(1, engine) == outline(1, "python") != outline(2, engine)


@pytest.mark.parametrize("nodes", [0, 1, 50])
def test_at_a_limit_it_has_a_legal_move(nodes, engine):
    result = solve(Pile(30), MonteCarlo(), node_limit=nodes, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.NODE_LIMIT)
    assert result.move in (1, 2, 3)


def test_with_no_number_of_playouts_it_plays_until_the_time_limit(engine):
    result = solve(Pile(3), MonteCarlo(playouts=None), time_limit=0.02, engine=engine)
    assert (result.status, result.reason) == (Status.SOLVED, None)
    assert result.stats.seconds >= 0.02


def test_a_finished_game_has_its_score_and_no_move(engine):
    result = solve(Pile(0), MonteCarlo(), engine=engine)
    assert (result.status, result.move, result.value, result.optimal) == (
        Status.SOLVED,
        None,
        -1,
        True,
    )


def test_a_playout_ends_at_the_horizon(engine):
    result = solve(Pile(10**9), MonteCarlo(playouts=5, horizon=7), engine=engine)
    assert (result.stats.expanded, result.value) == (35, 0)


def test_a_broken_game_is_explained(engine):
    with pytest.raises(sk.ProblemError, match="is empty, but the game is not over"):
        solve(Pile(-1), MonteCarlo(), engine=engine)
    with pytest.raises(sk.ProblemError, match="is nan"):
        solve(Pile(3, math.nan), MonteCarlo(), engine=engine)


class Marathon(sk.Game):
    """The first move decides, but the game lasts `length` moves. With 0 it never ends."""

    def __init__(self, length):
        self.length = length

    def initial(self):
        return 0, 0

    def player(self, state):
        return state[0] % 2

    def actions(self, state):
        return (-1, 1) if state[0] == 0 else (0,)

    def result(self, state, move):
        return state[0] + 1, state[1] + move

    def is_over(self, state):
        return state[0] == self.length > 0

    def score(self, state):
        return state[1]


def test_with_no_guess_a_playout_goes_on_to_the_end(engine):
    result = solve(Marathon(2500), MonteCarlo(playouts=6), engine=engine)
    assert (result.status, result.move, result.value) == (sk.Status.SOLVED, 1, 1)


def test_one_that_is_cut_short_all_the_same_gives_no_score(engine):
    class Uneven(Marathon):
        def actions(self, state):
            return (0,) if state[0] == 0 else (-1, 0) if state[0] == 1 else (0,)

        def is_over(self, state):
            return state[1] < 0

    result = solve(Uneven(0), MonteCarlo(playouts=20, horizon=30), engine=engine)
    assert (result.reason, result.value) == (sk.Reason.INCOMPLETE, -1)


def test_a_guess_stands_in_at_the_horizon():
    class Judged(Marathon):
        def evaluate(self, state):
            return state[1] / 2

    result = solve(Judged(0), MonteCarlo(playouts=4), engine="python")
    assert (result.status, result.value, result.stats.expanded) == (sk.Status.SOLVED, 0.5, 4000)


def test_each_root_move_has_its_visits_and_value(engine):
    game = Duel([(0, 1), (0, 2), (0, 3)], [0, 0, 0, 0], [0, -1, 2, 0])
    result = sk.solve(game, sk.MonteCarlo(playouts=2500), engine=engine)
    assert [(move, value) for move, _, value in result.root_moves] == [(1, -1), (2, 2), (3, 0)]
    assert sum(each.visits for each in result.root_moves) == 2500
    assert max(result.root_moves, key=lambda each: each.visits).move == result.move == 2
    hasty = sk.solve(game, sk.MonteCarlo(playouts=1), engine=engine)
    assert hasty.root_moves[1:] == ((2, 0, None), (3, 0, None))


FORKED = Duel([(0, 1), (1, 2), (1, 3), (1, 4)], [0, 1, 0, 0, 0], [0, 0, 5, 6, 7])


def last_move(game, state, rng):
    return game.actions(state)[-1]


def not_the_first(game, state, rng):
    return rng.choice(game.actions(state)[1:])


def test_a_policy_makes_the_moves_of_a_playout(engine):
    def values(policy):
        strategies = (sk.MonteCarlo(playouts=1, policy=policy, seed=seed) for seed in range(12))
        return {sk.solve(FORKED, each, engine=engine).value for each in strategies}

    assert (values(None), values(last_move), values(not_the_first)) == ({5, 6, 7}, {7}, {6, 7})


def test_a_policy_is_not_asked_for_chance_and_its_illegal_move_is_named():
    illegal = sk.MonteCarlo(playouts=1, policy=lambda game, state, rng: 9)
    dice = samples.Gamble([(0, 1), (1, 2)], [0, sk.CHANCE, 0], [0, 0, 4])
    assert sk.solve(dice, illegal).root_moves == ((1, 1, (4,)),)
    with pytest.raises(sk.StrategyError, match="the policy gave 9, which is no move in 1"):
        sk.solve(FORKED, illegal)


@pytest.mark.slow
def test_workers_add_up_their_trees(engine):
    game = TicTacToe.parse("XO./.X./...")
    joint = sk.solve(game, sk.MonteCarlo(playouts=601, seed=3), workers=2, engine=engine)
    parts = [
        sk.solve(game, sk.MonteCarlo(n, seed=s), engine=engine) for n, s in ((300, 3), (301, 4))
    ]
    for whole, one, other in zip(joint.root_moves, *(p.root_moves for p in parts), strict=True):
        assert whole.visits == one.visits + other.visits
        total = one.visits * one.value + other.visits * other.value
        assert whole.value == pytest.approx(total / whole.visits)
    assert joint.move == max(joint.root_moves, key=lambda each: each.visits).move
    assert (joint.status, joint.stats.engine) == (sk.Status.SOLVED, engine)
    assert joint.stats.expanded == sum(part.stats.expanded for part in parts)
