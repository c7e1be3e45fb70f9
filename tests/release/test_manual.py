"""The examples in the release's manual run on this source, and print what they did."""

import pytest

from tests.release.conftest import manual
from tests.test_docs import TITLE, run_page

# That manual leaves out some imports, and goes on to use the names that a file of its own defines.
IMPORTS = "```python\nfrom searchkit import *\n```\n"


@pytest.mark.slow
def test_the_examples_still_run(release, tmp_path_factory):
    for page in manual(release):
        text = IMPORTS + TITLE.sub("", page.read_text("utf-8"))
        run_page(text, page.name, tmp_path_factory.mktemp(page.stem))
