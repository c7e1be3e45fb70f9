"""The examples in the release's manual run on this source, and print what they did."""

import sys
from types import ModuleType

import pytest

from tests.release.conftest import manual
from tests.test_docs import run_page


@pytest.mark.slow
def test_the_examples_still_run(release, tmp_path_factory, monkeypatch):
    for page in manual(release):
        module, folder = ModuleType("manual_page"), tmp_path_factory.mktemp(page.stem)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        monkeypatch.chdir(folder)
        run_page(page.read_text("utf-8"), page.name, folder, vars(module))
