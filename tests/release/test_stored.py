"""What either release stored opens whole: checkpoints, records, option lines, a page's data."""

import shutil

import pytest

from problems.maze import Maze
from problems.queens import Queens
from searchkit import (
    Backtracking,
    BranchAndBound,
    IDAStar,
    InputError,
    count,
    migrate_checkpoint,
    solve,
)
from searchkit.cli import main
from tests.release import stored
from tests.release.conftest import run_with


@pytest.fixture(scope="module")
def written(first_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    return folder, run_with(first_release, "stored.py", folder)


@pytest.fixture(scope="module")
def written_in_format_2(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    return folder, run_with(release, "stored.py", folder)


@pytest.fixture
def held(written):
    return written[1]


@pytest.fixture
def folder(written, tmp_path):
    return shutil.copytree(written[0], tmp_path / "stored")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", stored.OWN | stored.SHIPPED)
def test_a_format_2_checkpoint_resumes(written_in_format_2, name):
    folder, held = written_in_format_2
    answer, work = held[name]
    case = (stored.OWN | stored.SHIPPED)[name]
    assert stored.search(*case, checkpoint=folder / f"{name}.begun") == [answer, work - work // 2]
    assert stored.search(*case, checkpoint=folder / f"{name}.finished") == [answer, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", stored.OWN)
def test_a_format_1_checkpoint_of_a_users_class_resumes(folder, held, name):
    answer, work = held[name]
    case = stored.OWN[name]
    assert stored.search(*case, checkpoint=folder / f"{name}.begun") == [answer, work - work // 2]
    assert stored.search(*case, checkpoint=folder / f"{name}.finished") == [answer, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("stage", ["begun", "finished"])
@pytest.mark.parametrize("name", stored.SHIPPED)
def test_one_of_a_shipped_puzzle_is_refused_until_it_is_migrated(folder, held, name, stage):
    (answer, work), file = held[name], folder / f"{name}.{stage}"
    case = verb, problem, strategy = stored.SHIPPED[name]
    before = file.read_bytes()
    with pytest.raises(InputError, match=r"format 1.*migrate_checkpoint.*searchkit migrate"):
        stored.search(*case, checkpoint=file)
    assert file.read_bytes() == before
    migrate_checkpoint(file, problem(), strategy, verb=verb.__name__)
    left = work - work // 2 if stage == "begun" else 0
    assert stored.search(*case, checkpoint=file) == [answer, left]


def test_a_migrated_file_serves_one_search_and_cannot_be_given_to_another(folder):
    file = folder / "queens.finished"
    migrate_checkpoint(file, Queens(7), verb="count")
    migrated = file.read_bytes()
    migrate_checkpoint(file, Queens(7), verb="count")
    with pytest.raises(InputError, match="another search"):
        migrate_checkpoint(file, Queens(8), verb="count")
    with pytest.raises(InputError, match="another search"):
        count(Queens(8), checkpoint=file)
    assert file.read_bytes() == migrated
    assert count(Queens(7), checkpoint=file, node_limit=0) == 40


def test_a_migration_needs_a_file_and_a_verb(folder):
    with pytest.raises(InputError, match="nothing to migrate"):
        migrate_checkpoint(folder / "absent", Queens(7), verb="count")
    assert not (folder / "absent").exists()
    with pytest.raises(InputError, match="verb must be"):
        migrate_checkpoint(folder / "queens.begun", Queens(7), verb="solutions")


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
    with pytest.raises(InputError, match="another search"):
        migrate_checkpoint(folder / name, problem, strategy, verb=verb.__name__)
    assert (folder / name).read_bytes() == before


def test_the_command_line_migrates_with_the_arguments_of_the_search(folder, capsys):
    words = ["queens", "7", "--count", "--workers", "1", f"--checkpoint={folder}/queens.begun"]
    assert main(["solve", *words]) == 2
    assert "searchkit migrate" in capsys.readouterr().err
    assert main(["migrate", *words]) == 0
    assert main(["solve", *words]) == 0
    output, errors = capsys.readouterr()
    assert "40 solutions" in output and errors == ""


@pytest.mark.parametrize("name", stored.RECORDS)
def test_a_game_record_loads(folder, held, name):
    game, _ = stored.RECORDS[name]
    assert stored.position(type(game).load(folder / name)) == held[name]


def test_option_lines_mean_what_they_did(release):
    held = run_with(release, "stored.py", "option-lines")
    assert [stored.cheapest(*case) for case in stored.OPTION_LINES] == held


def test_a_saved_page_holds_the_same_kinds_of_data(held):
    assert set(held["page"]) <= set(stored.page_keys())
