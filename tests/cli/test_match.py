"""`searchkit match`, and a user's game strategy on the command line."""

import json

import pytest

import searchkit as sk
from problems.colouring import Colouring
from problems.maze import Maze
from problems.salesman import Salesman
from problems.tic_tac_toe import TicTacToe

PLAYER = """
from searchkit import GameStrategy
from problems.tic_tac_toe import TicTacToe

class First(GameStrategy):
    def choose(self, game, state):
        yield next(iter(game.actions(state))), None

class Lesson(TicTacToe):
    def levels(self):
        return {"naive": First()}
"""


@pytest.fixture(autouse=True)
def _player(searchkit, tmp_path):
    (tmp_path / "my.py").write_text(PLAYER)


def test_a_match_of_a_level_and_a_users_strategy(searchkit):
    outcome = searchkit("match tic-tac-toe medium my.py:First --games 20 --engine python")
    assert outcome.status == 0
    assert "AlphaBeta(depth=4) against First." in outcome.out
    assert outcome.out.endswith("AlphaBeta(depth=4) is the stronger.\n")


def test_its_json_is_that_of_the_library(searchkit):
    line = "match tic-tac-toe ab,depth=1 mcts,playouts=9 --games 4 --seed 5 --engine python --json"
    players = sk.AlphaBeta(depth=1), sk.MonteCarlo(playouts=9)
    same = sk.match(TicTacToe(), *players, games=4, seed=5, engine="python")
    assert searchkit(line).json == same.to_dict()


def test_a_search_with_no_end_gets_a_time_limit(searchkit):
    out = searchkit("match tic-tac-toe alpha-beta easy --games 1 --engine python").out
    assert "0.1 s for each move" in out and "does not show" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("match maze easy easy", "maze is no game"),
        ("match tic-tac-toe astar easy", "AStar picks no move"),
        ("match tic-tac-toe easy nobody", "there is no strategy 'nobody'"),
        ("match tic-tac-toe easy easy --depth 3", "no option --depth"),
        ("play tic-tac-toe --strategy astar", "AStar picks no move"),
        ("play tic-tac-toe --strategy minimax --level easy", "not both"),
        ("solve maze --strategy my.py:First", "First needs a Game"),
    ],
)
def test_bad_input(searchkit, line, cause):
    outcome = searchkit(line)
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize(
    "line",
    ["tic-tac-toe --strategy my.py:First", "my.py:Lesson", "2048 --strategy my.py:First --seed 1"],
)
def test_a_users_strategy_plays(searchkit, line):
    outcome = searchkit(f"play {line} --side none")
    assert outcome.status == 0 and "on the python engine (First.choose runs" in outcome.out
    assert "wins" in outcome.out or "The game is over" in outcome.out


@pytest.mark.parametrize("game", ["tic-tac-toe", "2048 --seed 1"])
def test_a_users_strategy_solves_with_no_value(searchkit, game):
    assert "Best move" in searchkit(f"solve {game} --strategy my.py:First --html a.html").out
    assert searchkit(f"solve {game} --strategy my.py:First --json").json["value"] is None


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("solve maze", lambda: sk.solve(Maze.example())),
        ("solve maze S#G", lambda: sk.solve(Maze.parse("S#G"))),
        ("distances maze", lambda: sk.distances(Maze.example())),
        ("solve salesman --steps 50", lambda: sk.solve(Salesman.example(), sk.Annealing(50))),
        ("solve colouring A-B --colours 2", lambda: sk.solve(Colouring.parse("A-B", colours=2))),
        (
            "solve tic-tac-toe --strategy mcts,playouts=9",
            lambda: sk.solve(TicTacToe(), sk.MonteCarlo(9)),
        ),
    ],
)
def test_to_dict_is_what_json_prints(searchkit, line, answer):
    printed, data = searchkit(f"{line} --json").json, answer().to_dict()
    assert json.loads(json.dumps(data)) == data
    printed["stats"] |= {name: data["stats"][name] for name in ("seconds", "engine", "engine_note")}
    assert printed == data
