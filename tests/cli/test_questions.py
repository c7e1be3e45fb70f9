"""`searchkit distances`, and rewards, counts and bounds on the command line."""

from xml.etree import ElementTree

import pytest

from searchkit.visual.heat import COLOURS


@pytest.fixture
def puzzles(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from fractions import Fraction\n"
        "from tests.strategies.paths import test_question_cases as cases\n"
        "class Stroll(cases.Stroll):\n"
        "    def reward(self, state, action): return Fraction(action, 8)\n"
        "class Lattice(cases.Lattice):\n"
        "    def __init__(self): self.side = 30\n"
    )


def test_a_maze_is_a_heat_map(searchkit, tmp_path):
    status, out, _ = searchkit("distances maze S#.G/.... --svg heat.svg")
    assert (status, out.splitlines()[1:3]) == (0, ["S█89", "2468"])
    assert "7 states; the farthest is at 5." in out
    picture = ElementTree.parse(tmp_path / "heat.svg").getroot()
    assert sorted(picture.itertext()) == sorted("0451234" + "05")
    grounds = {each.get("d"): each.get("fill") for each in picture.iter()}
    assert (grounds["M0 0h1v1H0z"], grounds["M3 0h1v1H3z"]) == (COLOURS[0], COLOURS[-1])


def test_other_puzzles_are_listed_or_tallied(searchkit, tmp_path):
    assert "       6  (4, 3)" in searchkit("distances jugs.py").out
    out = searchkit("distances sliding-puzzle 123/456/780 --max-cost 4 --svg bars.svg").out
    assert "       4      16  █" in out
    assert "16" in ElementTree.parse(tmp_path / "bars.svg").getroot().itertext()


def test_distances_as_data(searchkit):
    data = searchkit("distances maze S#.G/.... --max-cost 1 --json").json
    assert (data["count"], data["distances"]) == (2, [["(0, 0)", 0], ["(1, 0)", 1]])
    stopped = searchkit("distances maze --node-limit 3 --json")
    assert (stopped.status, stopped.json["reason"], stopped.json["distances"]) == (
        3,
        "node_limit",
        None,
    )
    assert searchkit("distances maze --max-cost -1").status == 2


def test_a_reward_is_called_one(searchkit, puzzles):
    assert "Solved: 4 moves, reward 2, optimal." in searchkit("solve mine.py:Stroll").out
    data = searchkit("solve mine.py:Stroll --node-limit 2 --json").json
    assert (data["reward"], data["stats"]["best"], data["bound"]) == (0.25, 0.25, None)
    assert "Reward" in searchkit("compare mine.py:Stroll").out
    assert (
        "these fit: anytime-beam, branch-and-bound"
        in searchkit("solve mine.py:Stroll --strategy astar").err
    )


def test_a_count_says_what_it_picked(searchkit, puzzles):
    out = searchkit("solve mine.py:Lattice --count").out
    assert "118,264,581,564,861,424 solutions.\nDynamicProgramming on" in out


def test_a_stopped_search_gives_its_bound(searchkit):
    out = searchkit("solve sliding-puzzle 867/254/301 --heuristic manhattan --node-limit 0").out
    assert "No solution costs less than 21." in out
