import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from searchkit.engines import setbacks
from searchkit.engines.native import session

ROOT = Path(__file__).parent.parent

# Tests keep their compiled code and tables apart from the user's.
os.environ.setdefault("SEARCHKIT_CACHE", str(ROOT / ".pytest_cache" / "searchkit"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


NATIVE = pytest.param("native", marks=[pytest.mark.slow, pytest.mark.native])


@pytest.fixture(params=["python", NATIVE])
def engine(request):
    """Each engine. Compiling is slow, so `make test` keeps to the tests that compare the two."""
    return request.param


@pytest.fixture(scope="session")
def data():
    """The folder of public test data."""
    folder = Path(os.environ.get("SEARCHKIT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public test data is absent; SEARCHKIT_DATA names its folder")
    return folder


@pytest.fixture(autouse=True)
def translating_here(monkeypatch):
    """Auto translates in this process, where a test can see it, and recalls no other test's run.

    The tests that start a process of their own have the usual behaviour.
    """
    monkeypatch.setattr(session, "can_fork", lambda: False)
    monkeypatch.setattr(setbacks, "recall", lambda problem, kernel: None)
