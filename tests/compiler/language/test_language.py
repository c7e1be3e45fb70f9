"""No syntax and no built-in is unknown: each is native, calls Python, or is refused with advice."""

import sys

import pytest

from . import survey

HOMES = ["syntax", *survey.HOMES]


@pytest.mark.parametrize("home", HOMES)
def test_each_name_has_one_example(home):
    names = [example.name for example in survey.examples() if example.home == home]
    assert survey.public_names(home) - set(names) == set()
    assert len(names) == len(set(names))


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("home", HOMES)
def test_each_example_gives_pythons_answers_and_the_manual_has_its_verdict(home, tmp_path):
    section = survey.section(tmp_path, home)
    if sys.version_info[:2] == (3, 11):
        assert section in survey.PAGE.read_text("utf-8")
