"""`demo`, `list`, `compare`, `check` and `serve`."""

import re
from pathlib import Path

from searchkit import registry
from tests.cli.conftest import JUGS


def test_with_no_command_it_shows_the_help(searchkit):
    status, out, _ = searchkit("")
    commands = re.findall(r"^  (\w+)  ", out, re.MULTILINE)
    assert status == 0
    assert (
        " ".join(commands)
        == "demo list solve migrate distances compare check explain play match serve export"
    )
    assert re.fullmatch(r"searchkit \d+\.\d+.*\n", searchkit("--version").out)


def test_the_demo_solves_and_draws_the_four_founding_puzzles(searchkit):
    status, out, err = searchkit("demo")
    _, maze, squares, gomoku, tiles = out.split("$ searchkit solve ")
    assert (status, err) == (0, "")
    assert "█" in maze and "20 moves" in maze
    assert squares.count("┌") == 8 and "#8" in squares
    assert gomoku.count("[X]") == 5
    assert tiles.index("8 6 7") < tiles.index("7 8  ") and "31 moves, optimal" in tiles


def test_list_says_which_strategies_fit_which_puzzles(searchkit):
    rows = {line.split()[0]: line for line in searchkit("list").out.splitlines() if line}
    assert rows.keys() >= {*registry.puzzles(), *registry.strategies()}
    assert rows["permutations"].endswith(" magic-square")
    assert "gomoku" in rows["alpha-beta"] and "maze" not in rows["alpha-beta"]
    assert "--weight" in rows["astar"] and "all but the games" in rows["astar"]


def test_list_shows_a_puzzles_options(searchkit):
    assert re.search(r"--rows +a whole number +21 +with --seed", searchkit("list maze").out)
    assert "Jugs: Measure out some water." in searchkit("list jugs.py").out
    assert "Levels: beginner" in searchkit("list gomoku").out


def test_compare_runs_every_fitting_strategy(searchkit):
    status, out, _ = searchkit("compare maze")
    assert status == 0 and re.search(r"^astar +optimal +20 ", out, re.MULTILINE)
    data = searchkit("compare jugs.py --json").json
    assert len(data) == 10 and {each["cost"] for each in data.values() if each["optimal"]} == {6}
    moves = searchkit("compare tic-tac-toe XX./OO./... --node-limit 2000 --json").json
    assert {name: each["move"] for name, each in moves.items()} == dict.fromkeys(
        ["alpha-beta", "minimax", "monte-carlo"], "(0, 2)"
    )


def test_compare_exits_with_the_best_outcome(searchkit):
    assert searchkit("compare maze S.#G").status == 1
    status, out, _ = searchkit("compare maze --node-limit 2")
    assert status == 3 and "node limit" in out


def test_check_passes_warns_and_fails(searchkit):
    Path("odd.py").write_text(JUGS + "    def heuristics(self, state): return 0\n")
    status, out, _ = searchkit("check odd.py")
    assert status == 0 and "all that can be reached" in out and out.endswith("Passed.\n")
    assert "Warning: searchkit does not use Jugs.heuristics: is it heuristic?" in out
    Path("wrong.py").write_text(JUGS + "    def cost(self, state, action): return 4 - state[0]\n")
    status, out, _ = searchkit("check wrong.py")
    assert status == 1 and "Failed: cost((5, 0), 'fill') is -1" in out and "['fill']" in out


def test_serve_hands_over_to_the_web_package(searchkit, monkeypatch):
    calls = []
    monkeypatch.setattr("searchkit.web.serve", lambda *spec, **where: calls.append((spec, where)))
    own = "serve jugs.py:Jugs --port 0 --strategy a.py --strategy b.py:B"
    assert searchkit("serve").status == searchkit(own).status == 0
    assert calls == [
        ((None,), {"strategies": [], "host": "127.0.0.1", "port": 8000}),
        (("jugs.py:Jugs",), {"strategies": ["a.py", "b.py:B"], "host": "127.0.0.1", "port": 0}),
    ]


def test_explain_says_whether_a_puzzle_runs_natively(searchkit):
    assert searchkit("explain queens --strategy backtracking")[:2] == (
        0,
        "The search runs natively.\n",
    )
