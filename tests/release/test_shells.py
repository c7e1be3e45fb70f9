"""The flags, JSON keys, exit statuses and answers of the release still hold."""

import pytest

from tests.conftest import ROOT
from tests.release.conftest import run_with

FREE_TO_CHANGE = ("stats", "description")
"""Below these keys, only keys and types must stay."""


def losses(old, new, exact=True, where=()):
    """What `old` has and `new` lacks. New keys are welcome."""
    if type(old) is not type(new):
        yield where, old, new
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                inner = exact and key not in FREE_TO_CHANGE
                yield from losses(old[key], new[key], inner, (*where, key))
            else:
                yield where, key, "is gone"
    elif isinstance(old, list):
        if len(old) != len(new) and (exact or not new):
            yield where, old, new
        for pair in zip(old if exact else old[:1], new, strict=False):
            yield from losses(*pair, exact, where)
    elif exact and old != new:
        yield where, old, new


@pytest.mark.slow
def test_all_that_the_release_offered_is_still_offered(release):
    old, new = run_with(release, "shells.py"), run_with(ROOT, "shells.py")
    assert "--checkpoint" in old["flags"]["solve"] and "--terrain" in old["options"]["maze"]
    assert list(losses(old, new)) == []


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ({"cost": 2, "actions": ["a"], "stats": {"seconds": 0.2}, "more": 1}, 0),
        ({"cost": 3, "actions": [], "stats": {"seconds": "0.1"}}, 3),
        ({"actions": ["b"], "stats": {}}, 3),
    ],
)
def test_a_loss_is_noticed(new, lost):
    old = {"cost": 2, "actions": ["a"], "stats": {"seconds": 0.1}}
    assert len(list(losses(old, new))) == lost
