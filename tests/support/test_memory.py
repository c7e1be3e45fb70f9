import sys
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from problems.queens import Queens
from searchkit import count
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
    monkeypatch.setattr(memory, "open", lambda _: (tmp_path / "absent").open(), raising=False)
    monkeypatch.setattr(memory, "_free", memory._free.__wrapped__)
    assert memory.default_limit() == free // 5 * 4


MIB = 2**20


@pytest.mark.parametrize(
    "view",
    [
        np.transpose,
        np.rot90,
        np.flip,
        np.ravel,
        lambda a: a[:1],
        lambda a: np.frombuffer(a.tobytes()),
    ],
)
def test_a_view_weighs_as_much_as_the_data_that_it_keeps_alive(view):
    assert 8 * 10**6 < footprint([view(np.zeros((100, 100))) for _ in range(100)]) < 8.2 * 10**6


def test_views_of_one_array_share_its_weight():
    chart = np.zeros((1000, 1000))
    assert footprint([chart[row : row + 500] for row in range(400)]) < 1.1 * chart.nbytes


@pytest.fixture
def system(monkeypatch, tmp_path):
    """Puts files where the kernel's would be, on a machine with 8,000 MiB free and no psutil."""

    def write(files):
        for name, text in {"proc/meminfo": f"MemAvailable: {8000 * 1024} kB", **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setitem(sys.modules, "psutil", None)
    monkeypatch.setattr(memory, "open", lambda name: (tmp_path / name[1:]).open(), raising=False)
    monkeypatch.setattr(memory, "_free", memory._free.__wrapped__)
    return write


@pytest.mark.parametrize(
    ("files", "free"),
    [
        ({}, 8000),
        ({"proc/self/cgroup": "0::/", "sys/fs/cgroup/memory.max": "max"}, 8000),
        ({"sys/fs/cgroup/memory.max": 600 * MIB, "proc/self/status": "VmRSS:\t102400 kB"}, 500),
        (
            {
                "proc/self/cgroup": "0::/jobs/mine",
                "sys/fs/cgroup/jobs/mine/memory.max": "max",
                "sys/fs/cgroup/jobs/memory.max": 1000 * MIB,
                "sys/fs/cgroup/jobs/memory.current": 900 * MIB,
                "sys/fs/cgroup/jobs/memory.stat": f"anon 1\ninactive_file {400 * MIB}",
            },
            500,
        ),
        (
            {
                "proc/self/cgroup": "5:cpu:/other\n4:memory,hugetlb:/batch/7\n0::/",
                "sys/fs/cgroup/memory/memory.limit_in_bytes": 2**63 - 4096,
                "sys/fs/cgroup/memory/batch/7/memory.limit_in_bytes": 300 * MIB,
                "sys/fs/cgroup/memory/batch/7/memory.usage_in_bytes": 50 * MIB,
            },
            250,
        ),
        (
            {
                "proc/self/cgroup": "4:memory:/docker/unmounted",
                "sys/fs/cgroup/memory/memory.limit_in_bytes": 200 * MIB,
                "sys/fs/cgroup/memory/memory.usage_in_bytes": 100 * MIB,
            },
            100,
        ),
    ],
    ids=["none", "unlimited", "root", "nested", "v1", "v1 in a container"],
)
def test_the_default_limit_keeps_within_every_control_group(system, files, free):
    system(files)
    assert memory.default_limit() == free * MIB * 4 // 5


def test_a_search_needs_neither_psutil_nor_the_files_of_linux(system):
    assert memory.default_limit() > 100 * MIB and memory.resident() >= 0
    assert count(Queens(6), engine="python") == 4
