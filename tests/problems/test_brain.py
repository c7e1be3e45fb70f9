"""The Gomocup protocol."""

import re
import subprocess
import sys

import pytest

from problems.gomoku import brain
from problems.gomoku.brain import Brain

QUICK = "INFO timeout_turn 100"
# The brain has XX.XXX. on the top row, and the opponent four on column 9 with 9,9 open.
SIX = [f"{x},0,1" for x in (0, 1, 3, 4, 5)] + ["9,4,1"] + [f"9,{y},2" for y in (5, 6, 7, 8)]


def talk(*lines):
    return [reply for reply in Brain().replies(lines) if not reply.startswith("MESSAGE")]


@pytest.fixture
def searches(monkeypatch):
    """The strategy and the options of each search, which is itself cut short."""
    calls, solve = [], brain.solve

    def spy(game, strategy, **options):
        calls.append((strategy, options))
        return solve(game, strategy, **options | {"time_limit": 0})

    monkeypatch.setattr(brain, "solve", spy)
    return calls


def test_each_start_begins_a_new_game():
    replies = talk(
        QUICK, "START 15", "BEGIN", "START 20", "begin", "RESTART", "BEGIN", "END", "ABOUT"
    )
    assert replies == ["OK", "7,7", "OK", "10,10", "OK", "10,10"]


def test_about():
    assert re.fullmatch(r'name="searchkit", version="[^"]+", author="[^"]+"', *talk("ABOUT"))


@pytest.mark.parametrize(("rule", "move"), [(0, "2,0"), (1, "9,9")])
def test_board_and_rule(rule, move):
    assert talk("START 15", QUICK, f"INFO rule {rule}", "BOARD", *SIX, "DONE") == ["OK", move]


def test_takeback_frees_a_cell():
    replies = talk("START 15", QUICK, "BEGIN", "TURN 7,7", "TAKEBACK 7,7", "BEGIN")
    assert replies[1:] == ["7,7", "ERROR 7,7 is taken or off the board", "OK", "7,7"]


@pytest.mark.parametrize(
    "lines",
    [
        ["START 4"],
        ["START x"],
        ["RECTSTART 15,20"],
        ["TURN"],
        ["TURN 1"],
        ["TURN -1,3"],
        ["TURN 15,0"],
        ["TAKEBACK 1,1"],
        ["BOARD", "1,1,1", "junk", "2,2,2", "DONE"],
        ["BOARD", "1,1,1", "1,1,2", "DONE"],
        ["BOARD", "1,1,3", "DONE"],
        ["INFO rule 4", "BEGIN", "INFO rule 0"],
        ["SWAP2BOARD"],
        ["\x1b[2J\x00"],
    ],
    ids=ascii,
)
def test_a_bad_command_gets_one_complaint_and_changes_nothing(lines):
    ok, complaint, move = talk("START 15", QUICK, "", "INFO", "INFO rule x", *lines, "BEGIN")
    assert (ok, move) == ("OK", "7,7")
    assert complaint.startswith(("ERROR ", "UNKNOWN ")) and complaint.isprintable()


def test_a_move_needs_a_board():
    assert talk("TURN 1,1") == ["ERROR there is no board yet: send START first"]


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        (["timeout_turn 500"], 0.45),
        (["timeout_turn 0"], 0),
        (["timeout_turn 30000", "time_left 3000"], 0.2),
        (["timeout_match 3000"], 0.2),
        (["time_left -5"], 0),
    ],
)
def test_the_search_gets_less_than_the_time_allowed(searches, settings, most):
    talk("START 15", *(f"INFO {setting}" for setting in settings), "TURN 3,3")
    assert 0 <= searches[0][1]["time_limit"] <= most


def test_the_table_is_kept_and_fits_the_memory_limit(searches):
    talk("START 15", "TURN 3,3", "TURN 14,14", f"INFO max_memory {70 * 2**20}", "TURN 14,0")
    first, second, third = (strategy.table for strategy, _ in searches)
    assert first is second
    assert repr(third) == f"TranspositionTable(size={2**20})"


@pytest.mark.parametrize(("megabytes", "warnings"), [(1, 1), (70, 1), (350, 0), (0, 0)])
def test_a_memory_limit_that_it_cannot_keep_is_told(searches, megabytes, warnings):
    *said, move = Brain().replies(["START 15", f"INFO max_memory {megabytes * 2**20}", "BEGIN"])
    assert sum(line.startswith("MESSAGE max_memory is too small") for line in said) == warnings
    assert move == "7,7"


@pytest.mark.slow
def test_the_command_speaks_over_pipes():
    done = subprocess.run(
        [sys.executable, "-c", "from problems.gomoku.brain import main; main()"],
        input=b"START 15\r\n\xff\xfe\r\nINFO timeout_turn 0\r\nBEGIN\r\nEND\r\n",
        capture_output=True,
        check=True,
    )
    replies = [line.split()[0] for line in done.stdout.splitlines() if b"MESSAGE" not in line]
    assert (replies, done.stderr) == ([b"OK", b"UNKNOWN", b"7,7"], b"")
