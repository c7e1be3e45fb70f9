from types import SimpleNamespace

import psutil
import pytest

from searchkit.support import memory
from searchkit.support.memory import footprint


class Slotted:
    __slots__ = ("cells",)

    def __init__(self):
        self.cells = bytes(1000)


def test_a_long_tuple_is_weighed_whole():
    assert 10**6 < footprint([tuple(bytes(1000) for _ in range(1000))]) < 1.2 * 10**6


def test_a_state_with_slots_is_weighed_whole():
    assert 10**6 < footprint([Slotted() for _ in range(1000)]) < 1.2 * 10**6


@pytest.mark.parametrize("free", [5 * 2**20, 5 * 2**40])
def test_off_linux_too_the_default_limit_is_four_fifths_of_what_is_free(
    free, monkeypatch, tmp_path
):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    monkeypatch.setattr(memory, "Path", lambda _: tmp_path / "absent")
    monkeypatch.setattr(memory, "_free", memory._free.__wrapped__)
    assert memory.default_limit() == free // 5 * 4
