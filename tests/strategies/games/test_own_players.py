"""A user's `GameStrategy`, in `solve`, `record` and `match`."""

import random
from dataclasses import dataclass

import pytest

import searchkit as sk
from problems.connect_four import ConnectFour
from problems.maze import Maze
from problems.tic_tac_toe import TicTacToe
from problems.twenty48 import Twenty48
from searchkit import Reason, Status
from searchkit.testing.samples import Duel, Gamble
from tests.samples import students

ENDGAME = TicTacToe.parse("XO./.X./...")
DICE = Gamble(
    [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 3)],
    [0, sk.CHANCE, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 1, 2, 5, 0, 2, 3],
)


@dataclass(frozen=True)
class Yielding(sk.GameStrategy):
    choices: tuple

    def choose(self, game, state):
        yield from self.choices


class Deepening(sk.GameStrategy):
    optimal = True

    def choose(self, game, state):
        for number in range(10**9):
            yield next(iter(game.actions(state))), number


class AnyMove(sk.GameStrategy):
    def choose(self, game, state):
        yield random.choice(list(game.actions(state))), None


def test_it_gets_the_result_of_a_game():
    ours, theirs = sk.solve(ENDGAME, sk.Minimax()), sk.solve(ENDGAME, students.AlphaBeta())
    assert (theirs.status, theirs.optimal, theirs.values) == (Status.SOLVED, True, ours.values)
    assert theirs.line == (theirs.move,) and isinstance(theirs.strategy, students.AlphaBeta)
    assert theirs.stats.expanded > 1 and "runs in Python" in theirs.stats.engine_note


def test_in_a_general_game_the_value_is_as_scores_is():
    result = sk.solve(DICE, students.Expectimax())
    assert (result.move, result.value, result.values) == (1, 3, (3, 1))
    assert list(sk.Expectimax().choose(DICE, 0))[-1] == (1, (3, 1))
    assert sk.solve(Gamble([(0, 1)], [0, 0], [0, 7]), Yielding([(1, 7)])).values == (7,)


def test_it_is_not_asked_where_no_player_is_to_move():
    over = sk.solve(TicTacToe.parse("XXX/OO./..."), Yielding(()))
    assert (over.move, over.optimal) == (None, True) and over.value > 0
    rolling = sk.solve(DICE, Yielding(()), start=1)
    assert (rolling.move, rolling.value, rolling.optimal) == (None, None, False)


def test_a_limit_keeps_the_latest_and_voids_the_promise():
    result = sk.solve(ENDGAME, Deepening(), node_limit=5)
    assert (result.value, result.reason, result.optimal) == (4, Reason.NODE_LIMIT, False)


def test_stopped_before_it_yields_it_has_a_legal_move_and_no_value():
    game = ConnectFour()
    result = sk.solve(game, students.Minimax(), time_limit=0.01)
    assert result.move in game.actions(game.initial())
    assert (result.status, result.value) == (Status.STOPPED, None)


@pytest.mark.parametrize(
    ("game", "choices", "words"),
    [
        (ENDGAME, [], "yielded no move"),
        (ENDGAME, [7], r"yield \(move, value\)"),
        (ENDGAME, [(1, (2, 2))], "in that order"),
        (ENDGAME, [((0, 0), 1)], "not among the actions"),
        (ENDGAME, [((2, 2), "win")], "give a number"),
        (ENDGAME, [((2, 2), float("nan"))], "give a number"),
        (DICE, [(1, 3)], "a number for each player"),
        (DICE, [(1, (1, 2, 3))], "a number for each player"),
    ],
)
def test_a_bad_yield_is_named(game, choices, words):
    with pytest.raises(sk.StrategyError, match=f"Yielding.choose .*{words}"):
        sk.solve(game, Yielding(choices))


class Returning(sk.GameStrategy):
    def choose(self, game, state):
        return (2, 2), 1


class WrongBase(sk.Strategy):
    choose = AnyMove.choose


@pytest.mark.parametrize(
    ("problem", "strategy", "words"),
    [
        (Maze.example(), AnyMove(), "AnyMove needs a Game or a GeneralGame; these fit: "),
        (DICE, students.Minimax(), r"Minimax.choose calls score\(\), so it needs a Game, and"),
        (ENDGAME, students.Expectimax(), r"Expectimax.choose calls scores\(\), so it needs a Gen"),
        (ENDGAME, WrongBase(), "WrongBase has a choose.*inherit from GameStrategy"),
        (ENDGAME, Returning(), "Returning.choose must yield"),
    ],
)
def test_one_that_does_not_fit_is_refused_by_name(problem, strategy, words):
    with pytest.raises(sk.StrategyError, match=words):
        sk.solve(problem, strategy)


def test_it_can_neither_count_nor_be_compiled():
    with pytest.raises(sk.StrategyError, match="AnyMove picks a move"):
        sk.count(ENDGAME, AnyMove())
    with pytest.raises(sk.NotCompilable, match=r"Minimax\.choose runs in Python"):
        sk.solve(ConnectFour(), students.Minimax(), engine="native")


@pytest.mark.parametrize(
    ("game", "strategy"),
    [(ENDGAME, students.AlphaBeta()), (DICE, students.Expectimax()), (ENDGAME, AnyMove())],
)
def test_it_is_recorded(game, strategy):
    trace = sk.record(game, strategy)
    assert len(trace) > trace.result.stats.expanded > 0
    assert trace.result.move in game.actions(game.initial())
    assert "<html" in trace.html() and trace.result._repr_html_()


def played(game, first, second, **options):
    return sk.match(game, first, second, engine="python", **options)


def test_a_match_has_pairs_of_games_with_the_sides_swapped():
    game = TicTacToe()
    result = played(game, sk.AlphaBeta(depth=3), AnyMove(), games=30)
    assert result.wins + result.draws + result.losses == len(result.games) == 30
    assert 0.5 < result.interval[0] < result.score < result.interval[1] <= 1
    assert len({each.moves[:2] for each in result.games}) > 5
    for one, other in zip(result.games[::2], result.games[1::2], strict=True):
        assert (one.side, other.side, one.moves[:2]) == (0, 1, other.moves[:2])
    for each in result.games:
        end = sk.Solution(game, game.initial(), each.moves).states[-1]
        won = game.score(end) * (1 - 2 * each.side)
        assert game.is_over(end)
        assert each.outcome == ("win" if won > 0 else "loss" if won < 0 else "draw")


def test_the_seed_decides_the_games_and_the_callers_dice_are_left_alone():
    before = random.getstate()
    one, same, other = (
        played(TicTacToe(), AnyMove(), AnyMove(), games=5, seed=s) for s in (1, 1, 2)
    )
    assert one.games == same.games != other.games
    assert random.getstate() == before


class Remembering(sk.GameStrategy):
    def __init__(self):
        self.dice = random.Random(0)

    def choose(self, game, state):
        yield self.dice.choice(list(game.actions(state))), None


@pytest.mark.slow
@pytest.mark.parametrize("asked", ["python", "auto"])
def test_workers_play_the_same_games(asked):
    keeping = sk.AlphaBeta(depth=3, selective=True, table=sk.TranspositionTable())
    for pair in (keeping, AnyMove()), (Remembering(), sk.MonteCarlo(playouts=20)):
        alone, shared = (
            sk.match(ConnectFour(), *pair, games=12, workers=n, engine=asked) for n in (1, 3)
        )
        assert alone.games == shared.games


def test_a_match_with_chance_and_with_three_players():
    result = played(DICE, students.Expectimax(), sk.Expectimax(), games=40, opening=0)
    assert {each.moves for each in result.games} == {(1, 3), (1, 4)}
    assert result.wins == result.losses == 20
    three = Gamble([(0, 1)], [0, 0], [0, 0, 0, 1, 2, 3])
    assert [g.outcome for g in played(three, AnyMove(), AnyMove(), games=2).games] == [
        "win",
        "loss",
    ]


def test_the_opening_does_not_end_the_game():
    game = Duel([(0, 1), (0, 2), (2, 3)], [0, 0, 1, 0], [0, 1, 0, -1])
    assert {each.moves for each in played(game, AnyMove(), AnyMove(), games=10).games} == {(2, 3)}


def test_pairs_that_end_alike_widen_the_interval():
    def interval(*outcomes):
        games = tuple(sk.PlayedGame((), 0, (), outcome) for outcome in outcomes * 25)
        return sk.MatchResult(AnyMove(), AnyMove(), games, None).interval

    assert interval("win", "loss", "win", "loss") == pytest.approx((0.404, 0.596), abs=1e-3)
    assert interval("win", "win", "loss", "loss") == pytest.approx((0.366, 0.634), abs=1e-3)


@pytest.mark.parametrize(
    ("game", "second", "options", "words"),
    [
        (Maze.example(), AnyMove(), {}, "AnyMove needs a Game"),
        (TicTacToe(), sk.AStar(), {}, "AStar picks no move"),
        (TicTacToe(), sk.Expectimax(), {}, "Expectimax needs a GeneralGame"),
        (TicTacToe(), sk.AlphaBeta, {}, "pass an instance"),
        (TicTacToe(), AnyMove(), {"games": 0}, "games must be"),
        (TicTacToe(), AnyMove(), {"time_limit": -1}, "time_limit must be"),
        (TicTacToe.parse("XXX/OO./..."), AnyMove(), {}, "over before"),
        (Twenty48(), AnyMove(), {}, "needs two players"),
        (Duel([(0, 1), (1, 0)], [0, 1], [0, 0]), AnyMove(), {}, "has not ended after"),
    ],
)
def test_a_match_that_cannot_be_is_refused(game, second, options, words):
    with pytest.raises(sk.SearchError, match=words):
        played(game, AnyMove(), second, **options)
