"""What the release stored opens whole: checkpoints, game records and the data of a saved page."""

import shutil

import pytest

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


@pytest.mark.parametrize("name", stored.RECORDS)
def test_a_game_record_loads(folder, held, name):
    game, _ = stored.RECORDS[name]
    assert stored.position(type(game).load(folder / name)) == held[name]


def test_a_saved_page_holds_the_same_kinds_of_data(held):
    assert set(held["page"]) <= set(stored.page_keys())
