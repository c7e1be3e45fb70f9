"""A start that is no state of a shipped puzzle is refused, and every state is accepted."""

import random
from random import Random

import pytest

from problems.colouring import Colouring
from problems.connect_four import ConnectFour
from problems.gomoku import Gomoku
from problems.graph import Graph
from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.queens import Queens
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from problems.tic_tac_toe import TicTacToe
from problems.twenty48 import Board, Twenty48
from searchkit import Arrangement, Game, GeneralGame, InputError, LocalProblem, count, solve


def after(problem, *actions):
    state = problem.initial()
    for action in actions:
        state = problem.result(state, action)
    return state


NO_STATES = [
    (Maze("S#./..G"), [(0, 1), (5, 5), "S"]),
    (Queens(6), [(0, 2), after(Queens(6), 0, 1), after(Queens(8), 7), after(Queens(8), 5)]),
    (
        SlidingPuzzle("123/456/708"),
        [
            (1, 2, 3, 4, 5, 6, 7, 0, 8),
            SlidingPuzzle("12/03").initial(),
            SlidingPuzzle("012/345/678", "012/345/678").initial(),
        ],
    ),
    (
        MagicSquare(3),
        [
            (2, 7, 6),
            Arrangement((5,) * 9, 9, True),
            Arrangement(tuple(range(1, 10)), 9, False),
            Arrangement(tuple(range(1, 10)), 10, False),
        ],
    ),
    (
        TicTacToe(),
        [(0,) * 8, (2,) + (0,) * 8, (1, 1) + (0,) * 7, (1, 1, 1, -1, -1, -1, 0, 0, 0), 7],
    ),
    (Gomoku(9), [((0, 0),), Gomoku(7).initial(), after(Gomoku(9), (1, 1))._replace(player=0)]),
    (Twenty48(), [(0, 0), Board((1, 2, 3), 0), Board((2**16, 0, 0, 0), 0), Board((1,) * 4, 3)]),
    (Graph.example(), ["Z", ["S"]]),
    (
        Salesman.random(0, cities=4),
        [(0, 1, 2), (0, 1, 2, 2), (0, 1, 2, 3, 1), (0, 1, 2, 3.0), "0123"],
    ),
    (Sudoku(bytes(16)), [bytes(15), bytes([1] * 16), bytes([5] + [0] * 15), "." * 16]),
    (
        ConnectFour(),
        [
            (0, 0),
            ConnectFour().initial()._replace(taken=2, stones=1),
            ConnectFour().initial()._replace(taken=3, stones=2),
            ConnectFour([0, 1, 0, 1, 0]).initial()._replace(their_threats=0),
        ],
    ),
    (Colouring.example(), [(0, 1), Colouring({"A": ["B"], "B": []}).initial()]),
]


def name_of(value):
    return type(value).__name__


@pytest.mark.parametrize(
    ("problem", "start"),
    [(each, start) for each, starts in NO_STATES for start in starts],
    ids=name_of,
)
def test_what_is_no_state_is_refused(problem, start):
    with pytest.raises(InputError, match=r"start|state"):
        solve(problem, start=start, node_limit=10)
    if not isinstance(problem, Game | GeneralGame | LocalProblem):
        with pytest.raises(InputError, match=r"start|state"):
            solve(problem, starts=[problem.initial(), start], node_limit=10)


@pytest.mark.parametrize("problem", [each for each, _ in NO_STATES], ids=name_of)
def test_every_state_of_a_random_walk_is_accepted(problem):
    dice = random.Random(3)
    for _ in range(3):
        state = problem.initial()
        for _ in range(45):
            assert solve(problem, start=state, node_limit=0, engine="python").stats.expanded == 0
            if problem.is_goal(state) or not (actions := list(problem.actions(state))):
                break
            state = problem.result(state, dice.choice(actions))


def test_a_subclass_is_checked_unless_it_has_rules_of_its_own():
    class Named(Queens):
        def describe(self):
            return "mine"

    class Rooks(Queens):
        def actions(self, state):
            return [column for column in range(self.size) if not state.down >> column & 1]

    start = after(Queens(4), 0, 1)
    assert count(Rooks(4), start=start) == 2
    with pytest.raises(InputError, match="row 1 is attacked"):
        count(Named(4), start=start)


def test_a_gomoku_position_is_refused_where_the_other_rule_makes_a_difference():
    gap_in_six = {(4, column): 0 for column in (0, 1, 2, 4, 5)}
    start = Gomoku(9).arrange(gap_in_six, 0)
    with pytest.raises(InputError, match="another rule"):
        solve(Gomoku(9, "exactly-five"), start=start, node_limit=10)


@pytest.mark.parametrize("rule", ["freestyle", "exactly-five"])
def test_each_position_of_a_gomoku_game_is_a_start(rule):
    game, dice = Gomoku(7, rule), Random(0)
    for _ in range(20):
        position = game.initial()
        while not game.is_over(position):
            position = game.result(position, dice.choice(list(game.actions(position))))
            assert game.why_invalid(position) is None
