import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from searchkit import registry
from tests.cli.conftest import JUGS

TWO_WAYS = "S../.#./..G"


def test_a_solution_is_drawn_and_says_what_ran(searchkit):
    status, out, err = searchkit("solve maze")
    assert (status, err) == (0, "")
    assert "█" in out and "Solved: 20 moves, optimal." in out and "from (0, 3) to (7, 8)" in out
    assert re.search("AStar on the (python|native) engine", out)


def test_json(searchkit, engine):
    data = searchkit(f"solve maze S#.G/.... --json --engine {engine}").json
    assert (data["status"], data["cost"], data["optimal"]) == ("solved", 5, True)
    assert data["actions"][:3] == ["down", "right", "right"]
    assert data["stats"]["engine"] == engine and data["stats"]["expanded"] >= 5


@pytest.mark.parametrize(
    ("line", "exit", "status"),
    [
        ("maze S..G", 0, "solved"),
        ("maze S..#G", 1, "no_solution"),
        ("sliding-puzzle 123/456/870", 1, "no_solution"),
        ("magic-square 2 --all", 1, "no_solution"),
        ("magic-square 2 --count", 1, "no_solution"),
        ("maze --node-limit 3", 3, "stopped"),
        ("maze --time-limit 0", 3, "stopped"),
        ("sliding-puzzle --strategy bfs --memory-limit 100K", 3, "stopped"),
        ("maze --strategy ids --depth 5", 3, "stopped"),
        ("queens 8 --count --node-limit 500", 3, "stopped"),
        ("queens 8 --all --node-limit 500", 3, "stopped"),
    ],
)
def test_the_exit_status(searchkit, line, exit, status):
    plain, data = searchkit(f"solve {line}"), searchkit(f"solve {line} --json")
    assert (plain.status, data.status, data.json["status"]) == (exit, exit, status)
    assert ("Stopped" in plain.out) == (exit == 3)


def test_all_count_and_shortest(searchkit):
    listed = searchkit("solve maze S../.../G.. --all --json").json
    assert listed["count"] == len(listed["solutions"]) == 11
    assert searchkit("solve maze S../.../G.. --count --json").json["count"] == 11
    shortest = searchkit("solve maze S../.../G.. --shortest --json").json
    assert [each["actions"] for each in shortest["solutions"]] == [["down", "down"]]
    assert "6 cheapest solutions." in searchkit("solve maze S../.../..G --count --shortest").out


def test_magic_squares_are_numbered_and_framed_in_order(searchkit):
    out = searchkit("solve magic-square --all").out
    assert re.findall(r"#(\d)", out) == list("12345678")
    assert out.count("┌") == 8 and "│ 2 7 6 │   │ 2 9 4 │" in out
    assert max(map(len, out.splitlines())) <= 80


def test_steps_go_from_start_to_goal(searchkit):
    out = searchkit("solve jugs.py --steps").out
    assert "start  (0, 0)\n1. fill  (5, 0)\n" in out and "6. pour  (4, 3)\nSolved" in out


def test_input_as_text_file_and_standard_input(searchkit):
    Path("my maze.txt").write_text("S#.G\r\n....\r\n", encoding="utf-16")
    outcomes = [
        searchkit("solve maze S#.G/.... --json"),
        searchkit("solve maze --json", "my maze.txt"),
        searchkit("solve maze - --json", stdin=Path("my maze.txt").read_bytes()),
    ]
    assert [outcome.json["cost"] for outcome in outcomes] == [5, 5, 5]


def test_options_go_before_or_after_the_input(searchkit):
    assert searchkit(f"solve maze --start 0,2 {TWO_WAYS} --goal=2,2 --json").json["cost"] == 2


def test_a_seed_deals_the_same_puzzle_each_time(searchkit):
    def deal(seed):
        return searchkit(f"solve maze --seed {seed} --rows 9 --columns 15 --json").json["end"]

    assert deal(1) == deal(1) != deal(2)
    assert len(deal(1).splitlines()) == 9


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("maze --strategy AStar", "AStar"),
        ("maze --strategy a* --weight 2", "AStar(weight=2)"),
        ("maze --weight 1.5", "AStar(weight=1.5)"),
        ("maze --strategy ida*", "IDAStar"),
        ("maze --strategy BFS", "BreadthFirst"),
        ("maze --strategy uniform_cost", "UniformCost"),
        ("maze --strategy beam,width=7", "Beam(width=7)"),
        ("tic-tac-toe --strategy alphabeta --depth 2", "AlphaBeta(depth=2)"),
        ("tic-tac-toe --strategy mcts --playouts 9 --seed 4", "MonteCarlo(playouts=9, seed=4)"),
        ("gomoku --depth 1", "AlphaBeta(depth=1, selective=True)"),
        ("gomoku --no-selective --depth 1", "AlphaBeta(depth=1)"),
    ],
)
def test_strategy_names_and_settings(searchkit, words, title):
    assert searchkit(f"solve {words} --json").json["strategy"] == title


def test_a_game_gets_a_move_and_a_value(searchkit):
    data = searchkit("solve tic-tac-toe XO./.X./... --json").json
    assert (data["move"], data["optimal"]) == ("(2, 2)", True) and data["value"] > 0
    assert "X wins with best play" in searchkit("solve tic-tac-toe XO./.X./...").out
    assert searchkit("solve tic-tac-toe XXX/OO./... --json").json["move"] is None


def test_a_game_search_that_nothing_would_end_gets_a_time_limit(searchkit, monkeypatch):
    monkeypatch.setattr("searchkit.cli.families.GAME_SECONDS", 0.05)
    outcome = searchkit("solve connect-four --strategy alphabeta --json")
    assert (outcome.status, outcome.json["optimal"]) == (0, False)


def test_a_class_in_a_file_has_its_constructors_options(searchkit, engine):
    assert searchkit(f"solve jugs.py:Jugs --json --engine {engine}").json["cost"] == 6
    assert searchkit("solve jugs.py --target 2 --json").json["actions"] == ["fill", "pour"]
    assert searchkit("solve jugs.py --leaky").status == 1
    assert searchkit("solve jugs.py --no-leaky").status == 0


def test_a_file_may_import_its_neighbours_and_be_named_like_a_library(searchkit):
    Path("pots").mkdir()
    Path("pots/pot_rules.py").write_text(JUGS)
    Path("pots/random.py").write_text("import pot_rules\nclass Pots(pot_rules.Jugs): ...")
    assert searchkit("solve pots/random.py --json").json["cost"] == 6


def test_a_strategy_in_a_file(searchkit):
    Path("mine.py").write_text(
        "from searchkit import Strategy\n"
        "class Mine(Strategy):\n"
        "    def search(self, problem, start):\n"
        "        yield ['fill']\n"
    )
    out = searchkit("solve jugs.py --target 5 --strategy mine.py:Mine").out
    assert "Mine on the python engine" in out and "Engine note: Mine.search runs in Python" in out


def test_pictures_and_pages_are_saved(searchkit):
    outcome = searchkit("solve maze --svg m.svg --html m.html")
    assert outcome.status == 0 and "Wrote m.svg" in outcome.out and "Wrote m.html" in outcome.out
    assert ElementTree.parse("m.svg").getroot().tag.endswith("svg")
    assert "<html" in Path("m.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "start"), [("t.gif", b"GIF89a"), ("t.png", b"\x89PNG"), ("t.svg", b"<svg")]
)
def test_a_trace_is_saved_as_its_suffix_says(searchkit, name, start):
    outcome = searchkit(f"solve maze SG --json --trace {name}")
    assert json.loads(outcome.out)["cost"] == 1 and f"Wrote {name}" in outcome.err
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--trace t.jpg", ".html, .gif, .png or .svg"),
        ("--html t.gif", "write --trace t.gif"),
        ("--svg t.svg --trace t.svg", "name two files"),
    ],
)
def test_a_name_that_will_not_do_is_refused_before_the_search(searchkit, flags, advice):
    outcome = searchkit(f"solve maze {flags}")
    assert (outcome.status, outcome.out) == (2, "") and advice in outcome.err
    assert not list(Path().glob("t.*"))


def test_a_checkpoint_goes_on_where_it_stopped(searchkit):
    first = searchkit("solve queens 7 --count --checkpoint q --node-limit 200 --json")
    second = searchkit("solve queens 7 --count --checkpoint q --json")
    whole = searchkit("solve queens 7 --count --json")
    assert (first.status, second.json["count"]) == (3, 40)
    assert second.json["stats"]["expanded"] < whole.json["stats"]["expanded"]


@pytest.mark.slow
def test_a_class_in_a_file_runs_on_workers_and_on_a_cluster(searchkit):
    from distributed import LocalCluster

    Path("grid.py").write_text(
        "from problems.queens import Queens\nclass Mine(Queens): ...", encoding="utf-8"
    )
    assert searchkit("solve grid.py 10 --count --workers 2 --json").json["count"] == 724
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        outcome = searchkit(
            f"solve grid.py 10 --count --json --scheduler {cluster.scheduler_address}"
        )
    assert outcome.json["count"] == 724


@pytest.mark.parametrize("name", registry.puzzles())
def test_every_puzzle_shows_its_example(searchkit, name):
    outcome = searchkit(f"solve {name} --node-limit 200")
    assert outcome.status in (0, 3) and outcome.err == ""


@pytest.mark.slow
def test_korfs_twelfth_natively(searchkit):
    tiles, goal = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", " ".join(map(str, range(16)))
    status, out, err = searchkit("solve sliding-puzzle", tiles, "--goal", goal, "--engine=native")
    assert status == 0, err
    assert "Solved: 45 moves, optimal." in out and "on the native engine" in out


@pytest.mark.slow
def test_the_magic_squares_of_order_4_are_counted_natively(searchkit):
    out = searchkit("solve magic-square 4 --count").out
    assert "7,040 solutions." in out and "on the native engine" in out


WIDE = """
from searchkit import ConstraintProblem
class Wide(ConstraintProblem):
    def domains(self): return {name: range(3000) for name in "ab"}
    def constraints(self): yield ("a", "b"), lambda a, b: a < b
    def render(self, state): raise AssertionError("its tables were made")
"""


def test_a_picture_makes_no_tables_that_a_limit_has_stopped(searchkit, tmp_path):
    (file := tmp_path / "wide.py").write_text(WIDE)
    _, out, err = searchkit(f"solve {file} --time-limit 0 --svg {tmp_path}/wide.svg")
    assert "time limit" in out + err and "were made" not in err
    assert not (tmp_path / "wide.svg").exists()
