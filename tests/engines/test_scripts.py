"""Whole scripts, as people write them, give their authors' answers on the default engine."""

from importlib import import_module
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "crucible",
        "amphipods",
        "keys",
        "valves",
        "hexgame",
        "longest",
        "flood_distances",
        "valves_reward",
        "longest_reward",
        "towels",
        "dirac",
    ],
)
def test_a_script_agrees_with_its_own_loop(name, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "samples/scripts")
    script = import_module(name)
    assert script.run("auto") == script.run("native") == script.hand()
