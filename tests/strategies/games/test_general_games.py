"""Games with chance and any number of players, against brute force on both engines."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import searchkit as sk
from searchkit import CHANCE, Expectimax, MonteCarlo, Reason, Status, solve
from searchkit.testing import check_problem, samples
from searchkit.testing.samples import Gamble, expected_scores
from tests.samples import drawn
from tests.samples.drawn import gambles


class Loaded(Gamble):
    """Chance favours the higher positions, and never goes to 0 if it can help it."""

    def probability(self, state, move):
        moves = self.actions(state)
        return move / sum(moves) if sum(moves) else 1 / len(moves)

    def estimates(self, state):
        return self.scores(state)


class Pig(sk.GeneralGame):
    """Roll and add, or hold; a 1 loses the turn's points. It can go on for ever."""

    def initial(self):
        return (0, 0), 0, 0, False

    def player(self, state):
        return CHANCE if state[3] else state[1]

    def actions(self, state):
        return (1, 2, 3) if state[3] else ("roll", "hold")

    def result(self, state, move):
        (x, y), turn, points, _ = state
        if move == "roll":
            return (x, y), turn, points, True
        if move == "hold":
            return (x, y + points) if turn else (x + points, y), 1 - turn, 0, False
        return ((x, y), 1 - turn, 0, False) if move == 1 else ((x, y), turn, points + move, False)

    def is_over(self, state):
        return max(state[0]) >= 5

    def scores(self, state):
        return (1, 0) if state[0][0] >= 5 else (0, 1)


class Bet(sk.GeneralGame):
    """The second of three players takes 1 for sure, or 10 with some chance at the third's cost."""

    def __init__(self, odds=0.25):
        self.odds = odds

    def initial(self):
        return "choose"

    def player(self, state):
        return 1 if state == "choose" else CHANCE

    def actions(self, state):
        return ("sure", "bet") if state == "choose" else ("won", "lost")

    def probability(self, state, event):
        return self.odds if event == "won" else 1 - self.odds

    def result(self, state, move):
        return move

    def is_over(self, state):
        return state not in ("choose", "bet")

    def scores(self, state):
        return {"sure": (2, 1, 0), "won": (0, 10, -10), "lost": (0, 0, 0)}[state]


def outline(result):
    stats = result.stats
    return result.values, result.line, result.optimal, result.depth, stats.expanded, stats.generated


def solved(engine, game, strategy, **options):
    result = solve(game, strategy, engine=engine, **options)
    assert result.stats.engine == engine and result.value == result.values[0]
    assert outline(result) == outline(solve(game, strategy, engine="python", **options))
    return result


@given(game=gambles() | gambles(Loaded), limit=st.sampled_from([None, 10_000]))
def test_expectimax_to_the_end(engine, game, limit):
    result = solved(engine, game, Expectimax(), node_limit=limit)
    assert result.optimal and result.values == pytest.approx(expected_scores(game, 0))
    end = result.solution.states[-1]
    assert game.is_over(end) or game.player(end) == CHANCE
    assert result.values == pytest.approx(expected_scores(game, end))


@given(game=gambles(Loaded, may_return=True), depth=st.integers(1, 5))
def test_expectimax_to_a_depth(engine, game, depth):
    result = solved(engine, game, Expectimax(depth))
    assert result.values == pytest.approx(expected_scores(game, 0, depth))
    assert not result.optimal or result.values == pytest.approx(expected_scores(game, 0, depth + 2))


@settings(max_examples=25)
@given(game=gambles(Loaded, may_return=True), seed=st.integers(0, 9))
def test_the_engines_agree(game, seed):
    solved("native", game, Expectimax(4))
    result = solved("native", game, MonteCarlo(40, horizon=9, seed=seed))
    assert len(result.values) == game.players and all(-3 <= value <= 3 for value in result.values)


@given(duel=drawn.duels())
def test_two_players_without_chance_play_minimax(duel):
    moves = list(zip(duel.board.tails, duel.board.heads, strict=True))
    game = Gamble(moves, duel.movers, [side * value for value in duel.values for side in (1, -1)])
    assert solve(game).values == solve(duel, sk.Minimax()).values


@pytest.mark.parametrize("strategy", [Expectimax(), MonteCarlo(4000)], ids=repr)
def test_each_goes_by_their_own_expected_score(strategy, engine):
    bold, shy = (solve(Bet(odds), strategy, engine=engine) for odds in (0.25, 0.02))
    assert (bold.line, shy.line, shy.values) == (("bet",), ("sure",), (2, 1, 0))
    assert bold.values == pytest.approx((0, 2.5, -2.5), abs=0.3)
    rolling = solve(Bet(), strategy, start="bet", engine=engine)
    assert rolling.move is None and rolling.values == pytest.approx((0, 2.5, -2.5), abs=0.3)
    over = solve(Bet(), strategy, start="won", engine=engine)
    assert (over.move, over.values, over.optimal) == (None, (0, 10, -10), True)


def test_a_cycle_needs_a_depth_or_a_limit(engine):
    with pytest.raises(sk.ProblemError, match=r"for ever, \(\(0, 0\), 0, 0, False\) → .* a depth"):
        solve(Pig(), engine=engine)
    cut = solve(Pig(), node_limit=30_000, engine=engine)
    assert (cut.reason, cut.move, cut.optimal) == (Reason.NODE_LIMIT, "roll", False)
    assert cut.depth > 12 and cut.values == solve(Pig(), Expectimax(cut.depth)).values


def test_a_depth_that_a_limit_cuts_short_gives_that_of_an_earlier_round():
    cut = solve(Pig(), Expectimax(800), node_limit=3000)
    assert cut.reason is Reason.NODE_LIMIT and cut.depth >= 12
    assert cut.values == solve(Pig(), Expectimax(cut.depth)).values


def test_under_a_limit_a_long_narrow_game_is_still_searched_to_its_end():
    game = Gamble([(at, at + by) for at in range(100) for by in (1, 2)], [CHANCE] * 102, [1] * 102)
    result = solve(game, node_limit=1000)
    assert (result.status, result.values, result.optimal) == (Status.SOLVED, (1,), True)


@pytest.mark.parametrize("strategy", [Expectimax(), MonteCarlo()], ids=repr)
def test_stopped_at_once_it_has_a_legal_move(strategy):
    result = solve(Bet(), strategy, node_limit=0)
    assert (result.status, result.move, result.values) == (Status.STOPPED, "sure", (0, 0, 0))


def bet(**methods):
    return type("Odd", (Bet,), methods)()


SLIPS = [
    ({"probability": lambda *_: 0.4}, "probabilities in 'bet' add up to 0.8, not to 1"),
    ({"probability": lambda _, s, event: 2 - 3 * (event == "won")}, r"\('bet', 'won'\) is -1"),
    ({"player": lambda *_: 3}, r"player\('choose'\) is 3"),
    ({"scores": lambda *_: {0: 5, 1: 6, 2: 7}}, "return a tuple"),
    ({"scores": lambda *_: 1}, "return a tuple"),
    ({"scores": lambda *_: (0, math.nan, 0)}, "a finite number for each player"),
    ({"estimates": lambda *_: (0, 0)}, r"scores\('\w+'\) is .* they are 2"),
    ({"actions": lambda *_: ()}, r"actions\('choose'\) is empty"),
]


@pytest.mark.parametrize(("methods", "message"), SLIPS)
@pytest.mark.parametrize("strategy", [Expectimax(), MonteCarlo(50)], ids=repr)
def test_a_slip_is_named(strategy, methods, message):
    with pytest.raises(sk.ProblemError, match=message):
        solve(bet(**methods), strategy)


@pytest.mark.parametrize(("methods", "message"), SLIPS)
def test_check_problem_finds_it_too(methods, message):
    with pytest.raises(AssertionError, match=message):
        check_problem(bet(**methods), engines=False)


def test_check_problem_passes_a_sound_game():
    check_problem(Pig())


def test_each_family_names_the_strategies_that_fit_it():
    for strategy in (sk.AlphaBeta(), sk.BranchAndBound(), sk.Annealing()):
        with pytest.raises(sk.StrategyError, match=r"these fit: Expectimax, MonteCarlo$"):
            solve(Bet(), strategy)
    with pytest.raises(sk.ProblemError, match="inherit from GeneralGame"):
        solve(samples.Duel([(0, 1)], [2, 0], [0, 0]))
    with pytest.warns(UserWarning, match="evaluate: is it estimates"):
        solve(bet(evaluate=lambda *_: 0))


class Heaps(sk.GeneralGame):
    def initial(self):
        return np.zeros(2, dtype=int)

    def key(self, heaps):
        return heaps.tobytes()

    def player(self, heaps):
        return 0

    def actions(self, heaps):
        return 0, 1

    def result(self, heaps, heap):
        return heaps + (np.arange(2) == heap)

    def is_over(self, heaps):
        return heaps.sum() == 3

    def scores(self, heaps):
        return [int(heaps[1])]


def test_a_state_may_be_an_array(engine):
    assert solve(Heaps(), Expectimax(), engine=engine).line == (1, 1, 1)
