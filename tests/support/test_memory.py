from types import SimpleNamespace

import psutil
import pytest

from searchkit.support import memory
from searchkit.support.memory import footprint, items_held


def test_items_are_estimated_through_nested_containers_but_not_in_bytes():
    roads = {f"town {n}": {"a": 1, "b": 2} for n in range(1000)}
    assert 5000 <= items_held(SimpleNamespace(roads=roads, table=bytes(10**6))) <= 7000


class Slotted:
    __slots__ = ("cells",)

    def __init__(self):
        self.cells = bytes(1000)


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
