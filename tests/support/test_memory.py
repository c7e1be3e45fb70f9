from types import SimpleNamespace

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
