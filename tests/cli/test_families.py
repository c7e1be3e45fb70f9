"""The commands on local search, constraints and general games."""

import re
from pathlib import Path

import pytest

from problems.salesman import Salesman
from searchkit import Annealing, HillClimbing, solve
from tests.visual import families
from tests.visual.families import Race, Slope

SLOPE, SUMS, RACE, TOSS, SPIN = (
    f"{families.__file__}:{name}" for name in ("Slope", "Sums", "Race", "Toss", "Spin")
)


@pytest.mark.parametrize(
    ("words", "strategy"),
    [
        ("--steps 300", Annealing(steps=300)),
        ("--seed 4 --steps=50", Annealing(steps=50, seed=4)),
        ("--strategy hill-climbing --restarts 2", HillClimbing(restarts=2)),
    ],
)
def test_a_local_search_takes_its_settings(searchkit, words, strategy):
    result = solve(Slope(), strategy)
    data = searchkit("solve --json", SLOPE, *words.split()).json
    assert (data["state"], data["value"], data["cost"]) == (result.state, result.value, None)
    assert data["stats"]["expanded"] == result.stats.expanded
    out = searchkit("solve", SLOPE, *words.split()).out
    assert out.startswith(f"<b>at {result.state}</b>\nHighest value found: {result.value},")


def test_steps_stays_a_switch_for_a_path(searchkit):
    assert "1. " in searchkit("solve sliding-puzzle --steps 123456708").out


def test_the_seed_of_the_search_can_differ_from_the_deals(searchkit):
    data = searchkit("solve salesman --seed 7 --strategy annealing,seed=2 --steps 90 --json").json
    assert tuple(data["state"]) == solve(Salesman.random(7), Annealing(steps=90, seed=2)).state


def test_the_saved_files_show_the_state_that_was_printed(searchkit):
    data = searchkit(
        "solve", SLOPE, *["--steps", "40", "--json", "--html", "a.html", "--svg", "a.svg"]
    ).json
    assert f"at {data['state']}&lt;" in Path("a.svg").read_text(encoding="utf-8")
    assert f"Best value {data['value']}" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("salesman --count", "asks for its best state"),
        ("salesman --all", "leave out --all"),
        ("2048 --count", "asks for a move"),
        ("salesman --steps", "steps must be a whole number"),
        ("salesman --steps -5", "steps must be"),
        ("salesman --restarts 3", "--strategy hill-climbing"),
        ("salesman --strategy astar", "these fit: annealing, hill-climbing"),
    ],
)
def test_what_does_not_fit_is_refused(searchkit, line, cause):
    outcome = searchkit(f"solve {line}")
    assert outcome.status == 2 and cause in outcome.err


def test_local_strategies_are_compared_by_value(searchkit):
    out = searchkit("compare --engine python", SLOPE, "--steps", "100").out
    value = solve(Slope(), HillClimbing(steps=100)).value
    assert "Value" in out and re.search(rf"hill-climbing +solved +{value} +100 ", out)


def test_constraints_give_an_assignment_and_no_moves(searchkit):
    for command in (["solve", SUMS], ["solve", SUMS, "--all"], ["compare", SUMS]):
        out = searchkit(*command).out
        assert not re.search(r"move|(?<!uniform-)cost|optimal", out, re.IGNORECASE)
        assert command[0] == "compare" or "a = 1, b = 2, c = 3" in out
    assert searchkit("solve --json", SUMS).json["assignment"] == {"a": 1, "b": 2, "c": 3}
    assert searchkit("solve --json", SUMS, "--most", "2").json["assignment"] is None


def test_a_general_game_gives_each_players_value(searchkit):
    result, data = solve(Race()), searchkit("solve --json", RACE).json
    assert (data["move"], data["values"]) == (result.move, list(result.values))
    out = searchkit("solve", RACE).out
    assert f"Best move for the first player: {result.move}." in out
    assert f"third player {result.values[2]:.10g}" in out


def test_chance_has_no_best_move(searchkit):
    assert searchkit("solve --json", TOSS).json["move"] is None
    assert "Chance is to move." in searchkit("solve", TOSS).out


def test_lists_offer_only_what_fits(searchkit):
    assert "Strategies: annealing, hill-climbing\n" in searchkit("list salesman").out
    assert "Strategies: expectimax, monte-carlo\nLevels: easy, full" in searchkit("list 2048").out


def play(searchkit, game, words, *lines):
    stdin = "\n".join(lines) + "\n"
    return searchkit("play --engine python", game, *words.split(), stdin=stdin)


def test_undo_goes_back_over_chance_and_the_other_players(searchkit):
    out = play(searchkit, RACE, "--level easy", "safe", "undo", "hint").out
    assert re.search(r"Taken back: safe, \d, \w+, \d, \w+, \d\.\n\n\(\(0, 0, 0\), 0, None\)", out)
    assert "Third player plays" in out and re.search("Hint: (safe|risky)", out)


def test_chance_is_rolled_by_its_probabilities_and_the_seed(searchkit):
    lines = ["risky", "undo"] * 400
    out = play(searchkit, RACE, "--side all --seed 1", *lines).out
    assert 70 < out.count("Chance: 3.") < 130 and "Chance: 9." not in out
    assert out == play(searchkit, RACE, "--side all --seed 1", *lines).out


def test_the_computer_plays_a_game_out_from_a_roll(searchkit):
    out = play(searchkit, TOSS, "--side none --level easy").out
    assert out.index("Chance:") < out.index("Second player plays")
    assert re.search(r"Final scores: first player \d, second player \d, third player \d\.", out)


def test_a_saved_game_keeps_its_rolls(searchkit):
    out = play(searchkit, RACE, "--side all", "risky", "safe", "save race.txt").out
    board = re.findall(r"\(\(.*", out)[-1]
    assert board in play(searchkit, RACE, "race.txt --side all").out


def test_2048_is_saved_as_its_board(searchkit):
    out = play(searchkit, "2048", "", "up", "save board.txt").out
    assert out.rsplit("\n\n", 2)[1] in play(searchkit, "2048", "board.txt").out


def test_endless_chance_is_an_error(searchkit):
    outcome = play(searchkit, SPIN, "--side all")
    assert outcome.status == 2 and "no player has had a turn" in outcome.err
