"""What the release stored opens whole: checkpoints, game records and the data of a saved page."""

import shutil
import warnings

import pytest

from problems.maze import Maze
from problems.queens import Queens
from searchkit import Backtracking, BranchAndBound, IDAStar, InputError, count, solve
from searchkit.cli import main
from tests.release import stored
from tests.release.conftest import run_with


@pytest.fixture(scope="module")
def written(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    return folder, run_with(release, "stored.py", folder)


@pytest.fixture
def held(written):
    return written[1]


@pytest.fixture
def folder(written, tmp_path):
    return shutil.copytree(written[0], tmp_path / "stored")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", stored.OWN)
def test_a_checkpoint_of_a_users_class_resumes(folder, held, name):
    answer, work = held[name]
    case = stored.OWN[name]
    assert stored.search(*case, checkpoint=folder / f"{name}.begun") == [answer, work - work // 2]
    assert stored.search(*case, checkpoint=folder / f"{name}.finished") == [answer, 0]


@pytest.mark.parametrize("name", stored.SHIPPED)
def test_a_checkpoint_of_a_shipped_puzzle_resumes_with_one_warning(folder, held, name):
    answer, work = held[name]
    case, file = stored.SHIPPED[name], folder / f"{name}.begun"
    with pytest.warns(UserWarning, match="format 1"):
        assert stored.search(*case, checkpoint=file) == [answer, work - work // 2]
    with warnings.catch_warnings(action="error"):
        assert stored.search(*case, checkpoint=file) == [answer, 0]


@pytest.mark.parametrize("name", stored.SHIPPED)
def test_a_finished_one_gives_its_answer_and_is_not_rewritten(folder, held, name):
    file = folder / f"{name}.finished"
    before = file.read_bytes()
    with pytest.warns(UserWarning, match="format 1"):
        assert stored.search(*stored.SHIPPED[name], checkpoint=file) == [held[name][0], 0]
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "verb", "problem", "strategy"),
    [
        ("queens.begun", count, Queens(8), Backtracking()),
        ("queens.begun", count, stored.NoCorner(7), Backtracking()),
        ("queens.begun", count, Queens(7), IDAStar()),
        ("queens.finished", solve, Queens(7), Backtracking()),
        ("queens.finished", count, stored.Zigzag(), Backtracking()),
        ("first-queens.finished", count, Queens(8), Backtracking()),
        ("first-queens.finished", solve, Queens(9), Backtracking()),
        ("maze.finished", solve, Maze("S..../.#.#./G...."), BranchAndBound()),
        ("dial.begun", solve, stored.Dial(), IDAStar()),
    ],
)
def test_one_that_does_not_replay_is_refused(folder, name, verb, problem, strategy):
    before = (folder / name).read_bytes()
    with pytest.raises(InputError, match="another search"):
        verb(problem, strategy, checkpoint=folder / name)
    assert (folder / name).read_bytes() == before


def test_the_command_line_warns_in_one_line(folder, capsys):
    assert main(["solve", "queens", "7", "--count", f"--checkpoint={folder}/queens.begun"]) == 0
    output, errors = capsys.readouterr()
    assert "40 solutions" in output
    assert errors.startswith("searchkit: warning: the checkpoint") and errors.count("\n") == 1


@pytest.mark.parametrize("name", stored.RECORDS)
def test_a_game_record_loads(folder, held, name):
    game, _ = stored.RECORDS[name]
    assert stored.position(type(game).load(folder / name)) == held[name]


def test_a_saved_page_holds_the_same_kinds_of_data(held):
    assert set(held["page"]) <= set(stored.page_keys())
