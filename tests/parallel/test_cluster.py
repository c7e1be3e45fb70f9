"""A real Dask scheduler and two worker processes, on loopback."""

import json
import math
import subprocess
import sys
import time

import pytest

from searchkit import (
    Backtracking,
    IDAStar,
    LimitReached,
    Problem,
    SearchError,
    count,
    solutions,
    solve,
)
from searchkit.parallel import coordinator

pytestmark = pytest.mark.slow
distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """A client, and the processes of its scheduler and its workers."""
    contact, processes = tmp_path / "scheduler.json", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        deadline = time.monotonic() + 60
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        address = json.loads(contact.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def sums(total, pause=0.0):
    """The ways to add ones and twos up to `total`, as a class that no worker can import."""

    class Sums(Problem):
        acyclic = True

        def initial(self):
            return 0

        def actions(self, state):
            return (1, 2) if state + 2 <= total else (1,)

        def result(self, state, action):
            return state + action

        def is_goal(self, state):
            return state == total

    class SlowSums(Sums):
        def is_goal(self, state):
            time.sleep(pause)
            return state == total

    return SlowSums() if pause else Sums()


def test_a_worker_is_killed_in_mid_count(cluster):
    client, (_, *workers) = cluster
    killed_at = []

    def kill_one(stats):
        if not killed_at and (stats.done or 0) > 0.3 and all(client.processing().values()):
            workers[0].kill()
            killed_at.append(stats.done)

    assert count(sums(15, 0.003), executor=client, engine="python", progress=kill_one) == 987
    assert killed_at[0] < 1
    assert len(client.nthreads()) == 1


@pytest.mark.parametrize("loss", ["scheduler", "client"])
def test_a_lost_cluster_is_explained_and_the_work_is_saved(cluster, loss, tmp_path, monkeypatch):
    client, (scheduler, *_) = cluster
    monkeypatch.setattr(coordinator, "_SAVE_SECONDS", math.inf)
    problem, options = sums(15, 0.002), {"engine": "python", "checkpoint": tmp_path / "sums.db"}

    def lose(stats):
        if stats.expanded > 500:
            scheduler.kill() if loss == "scheduler" else client.close()

    with pytest.raises(SearchError, match=r"lost its scheduler.*checkpoint="):
        count(problem, executor=client, progress=lose, **options)
    resumed, whole = [], []
    assert count(problem, progress=resumed.append, **options) == 987
    count(sums(15), Backtracking(), engine="python", progress=whole.append)
    assert resumed[-1].expanded < whole[-1].expanded - 500


def test_order_and_limits_reach_across(cluster, engine):
    options = {"executor": cluster[0], "engine": engine}
    assert list(solutions(sums(16), **options)) == list(solutions(sums(16), engine="python"))
    result = solve(sums(12), IDAStar(), **options)
    assert (result.solution.cost, result.stats.engine) == (6, engine)
    with pytest.raises(LimitReached, match="node limit") as stopped:
        count(sums(60), node_limit=50_000, **options)
    assert stopped.value.stats.expanded == 50_000
    with pytest.raises(LimitReached, match="time limit"):
        count(sums(60), time_limit=0.5, **options)
    assert count(sums(10), **options) == 89
