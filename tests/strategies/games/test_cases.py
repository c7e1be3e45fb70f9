"""Positions with known answers, limits, and games that break their contract."""

import math
import pickle
from threading import Event

import pytest

from problems.connect_four import ConnectFour
from problems.tic_tac_toe import TicTacToe
from searchkit import (
    AlphaBeta,
    Game,
    InputError,
    Minimax,
    ProblemError,
    Reason,
    Status,
    TranspositionTable,
    solve,
)
from searchkit.engines.restart import Cause, Restart
from searchkit.run import Run
from tests.samples.trees import Bounded, Table, named

both = pytest.mark.parametrize("strategy", [Minimax, AlphaBeta])


class Countdown(Game):
    """The players take one stick in turn, and whoever takes the last wins."""

    def initial(self):
        return 5000

    def actions(self, sticks):
        yield 1

    def result(self, sticks, taken):
        return sticks - taken

    def player(self, sticks):
        return sticks % 2

    def is_over(self, sticks):
        return sticks == 0

    def score(self, sticks):
        return -1


@pytest.mark.parametrize("depth", [None, 2])
def test_a_cut_off_never_looks_at_the_rest(engine, depth):
    game, _ = named(root=(0, "a b"), a=40, b=(1, "c x y"), c=30, x=math.nan, y=math.nan)
    game.numbers = [float(number) for number in game.numbers]
    assert solve(game, AlphaBeta(depth), engine=engine).value == 40
    with pytest.raises(ProblemError, match=r"score\(4\) is nan"):
        solve(game, Minimax(depth), engine=engine)


@both
@pytest.mark.parametrize("depth", [None, 3, 9])
@pytest.mark.parametrize(
    ("positions", "move", "value"),
    [
        pytest.param(
            named(R=(0, "A B"), A=(1, "t X"), B=(1, "X"), X=(0, "f n"), t=3, f=4, n=9),
            "B",
            9,
            id="a cut-off value is not reused as exact",
        ),
        pytest.param(
            named(R=(0, "A B"), A=(1, "C"), C=(0, "D"), D=(1, "X"), B=(1, "X"), X=(0, "w"), w=1),
            "B",
            1,
            id="the distance to a win is not cached wrongly",
        ),
        pytest.param(
            named(R=(0, "two again"), again=(0, "one seven"), two=2, one=1, seven=7),
            "again",
            7,
            id="moving twice",
        ),
        pytest.param(named(R=(1, "a b"), a=3, b=-2), "b", -2, id="values are player 0's"),
    ],
)
def test_known_trees(strategy, engine, depth, positions, move, value):
    game, names = positions
    result = solve(game, strategy(depth), engine=engine)
    assert (names[result.move], result.value) == (move, value)


@both
@pytest.mark.parametrize(
    ("depth", "limit"),
    [
        (None, None),
        pytest.param(5000, None, marks=pytest.mark.slow),
        pytest.param(None, 10**6, marks=pytest.mark.slow),
    ],
)
def test_a_game_of_5000_moves(strategy, engine, depth, limit):
    result = solve(Countdown(), strategy(depth), engine=engine, node_limit=limit)
    assert (result.value, result.optimal, len(result.line)) == (-1, True, 5000)


@both
def test_a_finished_game_has_no_move(strategy, engine):
    result = solve(TicTacToe.parse("XXX/OO./..."), strategy(), engine=engine)
    assert (result.status, result.optimal) == (Status.SOLVED, True)
    assert (result.move, result.value, result.line, result.depth) == (None, 1, (), 0)


@both
@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"node_limit": 0}])
def test_there_is_a_legal_move_even_with_no_time(strategy, engine, limit):
    result = solve(TicTacToe.parse("XO./.X./..."), strategy(), engine=engine, **limit)
    assert (result.status, result.move, result.depth) == (Status.STOPPED, (0, 2), 0)


@both
def test_a_limit_gives_the_last_finished_depth(strategy, engine):
    game = TicTacToe.parse("X../.../...")
    stopped = solve(game, strategy(), engine=engine, node_limit=150)
    assert (stopped.status, stopped.reason) == (Status.STOPPED, Reason.NODE_LIMIT)
    assert stopped.stats.expanded == 150 and stopped.depth > 1 and not stopped.optimal
    assert stopped.line == solve(game, strategy(stopped.depth), engine=engine).line


@both
def test_running_out_of_time_is_success_unless_a_depth_was_asked(strategy):
    timed = solve(ConnectFour(), strategy(), engine="python", time_limit=0.3)
    assert (timed.status, timed.reason, timed.optimal) == (Status.SOLVED, None, False)
    short = solve(ConnectFour(), strategy(40), engine="python", time_limit=0.02)
    assert (short.status, short.reason) == (Status.STOPPED, Reason.TIME_LIMIT)
    assert short.move in range(7)


def test_a_cancelled_search_has_a_move():
    cancel = Event()
    result = solve(ConnectFour(), cancel=cancel, progress=lambda _: cancel.set(), engine="python")
    assert result.reason is Reason.CANCELLED and result.move in range(7)


@both
def test_a_narrowed_list_is_no_proof(strategy, engine):
    class Narrow(Table):
        def candidates(self, state):
            yield self.moves[state][0]

    result = solve(Narrow([[1, 2], [], []], [0] * 3, [0, 1, 2]), strategy(), engine=engine)
    assert (result.value, result.optimal) == (1, False)
    assert solve(Narrow([[1], []], [0] * 2, [0, 1]), strategy(), engine=engine).optimal


def test_selective_search_follows_forcing_moves_and_threats(engine):
    class Sharp(Table):
        def forcing(self, state):
            for move in self.moves[state]:
                if move in (4, 6):
                    yield move

        def is_threatened(self, state):
            return state == 4

    # Move 1 looks best, but the opponent then forces 4, 5 and 6, and wins.
    wide = [1, *range(7, 40)]
    moves = [wide, [3, 4], [], [], [5], [3, 6], [], *[[]] * 33]
    game = Sharp(moves, [0, 1, 0, 0, 0, 1] + [0] * 34, [0, 5, 0, 5, 5, 5, -9] + [0] * 33)
    assert solve(game, AlphaBeta(depth=1), engine=engine).move == 1
    assert solve(game, AlphaBeta(depth=1, selective=True), engine=engine).move == 7


def test_a_table_starts_afresh_for_another_game(engine):
    player = AlphaBeta(table=TranspositionTable())
    moves = [[1, 2], [3], [4], [], []]
    for numbers, best in [([0, 0, 0, 5, 1], 1), ([0, 0, 0, 5, 7], 2)]:
        assert solve(Table(moves, [0] * 5, numbers), player, engine=engine).move == best
    assert repr(pickle.loads(pickle.dumps(player))) == repr(player)


@both
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"player": lambda self, state: -1}, "must be 0 or 1"),
        ({"is_over": lambda self, state: False}, "is empty, but the game is not over"),
        ({"result": lambda self, state, move: None}, "returned None"),
        ({"score": lambda self, state: None}, "must return a number"),
        ({"result": lambda self, state, move: 0}, "give the strategy a depth"),
    ],
)
def test_a_broken_game_is_told_what_to_change(strategy, change, message):
    game = type("Broken", (Table,), change)([[1], []], [0, 1], [0, 1])
    with pytest.raises(ProblemError, match=message):
        solve(game, strategy(), engine="python")


def test_false_bounds_are_reported():
    game = Bounded([[1, 2], [], []], [0] * 3, [0, 1, 2])
    game.truth[0] = 20
    with pytest.raises(ProblemError, match="contradicts value_bounds"):
        solve(game, AlphaBeta())


@pytest.mark.parametrize("setting", [{"depth": 0}, {"depth": 2.5}, {"selective": 1}, {"table": {}}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        AlphaBeta(**setting)


def test_a_move_in_hand_outlives_a_change_of_engine(monkeypatch):
    cancel = Event()

    def switch(run, is_on_budget):
        if run.stats().expanded > 100:
            cancel.set()
            raise Restart(Cause.SAME_ENGINE)

    monkeypatch.setattr(Run, "paused", switch)
    result = solve(ConnectFour(), AlphaBeta(depth=30), cancel=cancel, engine="python")
    monkeypatch.undo()
    assert result.reason is Reason.CANCELLED and result.depth > 1
    assert result.line == solve(ConnectFour(), AlphaBeta(result.depth), engine="python").line
