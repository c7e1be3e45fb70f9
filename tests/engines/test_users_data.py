"""Whichever engine runs, and wherever they change over, the user's data is as Python leaves it."""

from collections import defaultdict
from functools import lru_cache

import pytest

from searchkit import (
    Backtracking,
    BreadthFirst,
    LimitReached,
    Problem,
    ProblemError,
    Reason,
    UniformCost,
    count,
    solutions,
    solve,
)
from searchkit.engines import schedule
from searchkit.engines.native.caches import CachedLog

from .forcing import Forced

pytestmark = pytest.mark.filterwarnings("error::searchkit.compiler.refusal.FaultWarning")


@pytest.fixture
def forced(monkeypatch, tmp_path):
    return Forced(monkeypatch, tmp_path)


class Grid(Problem):
    def __init__(self, size=9):
        self.size, self.slope, self.known, self.walls = size, 1, {}, {(3, 3)}

    def initial(self):
        return 0, 0

    def actions(self, cell):
        x, y = cell
        return [to for to in ((x + 1, y), (x, y + 1)) if self.is_open(to)]

    def is_open(self, cell):
        return max(cell) <= self.size and cell not in self.walls

    def result(self, cell, to):
        return to

    def is_goal(self, cell):
        return cell == (self.size, self.size)


class Trail(Grid):
    def result(self, cell, to):
        if to not in self.known:
            self.known[to] = cell
        return to


class Hills(Grid):
    def cost(self, cell, to):
        if to not in self.known:
            self.known[to] = (to[0] ** 2 * self.slope + 7 * to[1]) % 9 + 1
        return self.known[to]


class Visited(Grid):
    def is_open(self, cell):
        if cell in self.known:
            return False
        self.known[cell] = True
        return max(cell) <= self.size


def outcome(problem, **options):
    result = solve(problem, UniformCost(), **options)
    return result.solution and result.cost, result.stats.expanded, list(problem.known.items())


@pytest.mark.parametrize("kind", [Trail, Hills])
@pytest.mark.parametrize("hand_back", [-1, 3, 9])
@pytest.mark.parametrize("node_limit", [None, 50])
def test_a_dict_is_filled_as_python_fills_it(kind, hand_back, node_limit, forced):
    forced.at(10, hand_back)
    reports = []
    found = outcome(kind(), node_limit=node_limit, progress=reports.append)
    assert found == outcome(kind(), node_limit=node_limit, engine="python")
    assert reports[-1].engine == ("python" if forced.steps == 0 else "native")


def test_a_stale_memo_is_as_stale_as_in_python(forced):
    found = []
    for engine in ("auto", "python"):
        forced.at(10)
        hills = Hills()
        outcome(hills, engine=engine, node_limit=60)
        hills.slope = 2
        found.append(outcome(hills, engine=engine))
    assert found[0] == found[1]


def test_a_dict_of_visited_cells_stays_in_python(forced):
    forced.at(10)
    assert outcome(Visited()) == outcome(Visited(), engine="python")
    assert solve(Visited()).stats.engine == "python"


def test_a_memo_counts_toward_the_memory_limit():
    class Hoard(Problem):
        acyclic = True

        def __init__(self):
            self.known = {}

        def initial(self):
            return 0, 1

        def actions(self, state):
            return range(2 if state[0] < 40 else 0)

        def result(self, state, bit):
            number = 2 * state[1] + bit
            if number not in self.known:
                self.known[number] = number, bit
            return state[0] + 1, self.known[number][0]

        def is_goal(self, state):
            return False

    result = solve(Hoard(), Backtracking(), engine="native", memory_limit=2**22, node_limit=10**6)
    assert result.reason is Reason.MEMORY_LIMIT


class Counting(Grid):
    """A look-up adds a key, and the number of keys is the cost."""

    def __init__(self):
        super().__init__()
        self.known = defaultdict(int)

    def cost(self, cell, to):
        return 1 + self.known[min(to[0], 2)] + len(self.known)


def test_a_defaultdict_that_has_grown_is_not_replayed(forced):
    forced.at(20)
    assert outcome(Counting()) == outcome(Counting(), engine="python")


def test_a_defaultdict_that_cannot_have_grown_compiles(forced):
    problem = Counting()
    problem.known.update({0: 1, 1: 0, 2: 3})
    assert solve(problem, UniformCost()).stats.engine == "native"


def cached_hills(maxsize):
    class Cached(Grid):
        @lru_cache(maxsize)  # noqa: B019
        def height(self, cell):
            return (cell[0] ** 2 * self.slope + 7 * cell[1]) % 9 + 1

        def cost(self, cell, to):
            return self.height(to)

    return Cached()


def test_a_functools_cache_is_left_as_it_was_found(forced):
    problem = cached_hills(None)
    problem.height((1, 1))
    forced.at(10)
    assert solve(problem, UniformCost()).stats.engine == "native"
    assert problem.height.cache_info().currsize == 1


def test_a_stale_functools_cache_gives_pythons_answer(forced):
    found = []
    for engine in ("auto", "python"):
        problem = cached_hills(None)
        for y in range(10):
            problem.height((8, y))
        problem.slope = 2
        forced.at(10)
        found.append(outcome(problem, engine=engine))
    assert found[0] == found[1]


def test_maxsize_bounds_a_compiled_cache(forced, monkeypatch):
    sizes, commit = [], CachedLog.commit

    def noting(log, words):
        commit(log, words)
        sizes.append(len(log))

    @lru_cache(maxsize=8)
    def row(number):
        return tuple(range(number, number + 150))

    class Walk(Grid):
        acyclic = True

        def is_goal(self, cell):
            return row(cell[0] * 1000 + cell[1])[-1] < 0

    monkeypatch.setattr(CachedLog, "commit", noting)
    assert solve(Walk(30), BreadthFirst(), engine="native").stats.expanded > 900
    assert max(sizes) <= 8


CHANGES = [
    lambda grid: grid.walls.add((2, 4)),
    lambda grid: setattr(grid, "size", 5),
    lambda grid: setattr(grid, "walls", {(1, 1)}),
]


def paths(change, after, **options):
    grid, found = Grid(4), []
    for path in solutions(grid, Backtracking(), **options):
        found.append(path.actions)
        if len(found) == after:
            change(grid)
    return found


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_between_solutions_in_python_is_followed(change, forced):
    forced.at(40)
    assert paths(change, 1) == paths(change, 1, engine="python")


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_between_compiled_solutions_is_an_error(change, forced):
    with pytest.raises(ProblemError, match=r'between two solutions.*engine="python"'):
        paths(change, 20)


def test_a_change_to_what_the_search_does_not_read_is_free(forced):
    def change(grid):
        grid.known[1] = grid.slope = 5
        grid.walls.add((9, 9))
        grid.walls.remove((9, 9))

    assert paths(change, 20) == paths(change, 20, engine="python")


def test_a_memo_that_was_cleared_between_solutions_is_not_filled_again(forced):
    left = []
    for engine in ("auto", "python"):
        forced.at(40)
        trail = Trail(4)
        for number, _ in enumerate(solutions(trail, Backtracking(), engine=engine)):
            if number == 0:
                trail.known.clear()
        left.append(list(trail.known.items()))
    assert left[0] == left[1]


def test_a_checkpoint_goes_on_after_a_memo_has_filled(tmp_path):
    hills, file = Hills(6), tmp_path / "run.db"
    hills.acyclic = True
    with pytest.raises(LimitReached):
        count(hills, Backtracking(), checkpoint=file, node_limit=100)
    assert hills.known
    assert count(hills, Backtracking(), checkpoint=file) == count(Grid(6), Backtracking())


def test_a_checkpoint_is_refused_after_the_data_has_changed(tmp_path):
    hills, file = Hills(6), tmp_path / "run.db"
    with pytest.raises(LimitReached):
        count(hills, Backtracking(), checkpoint=file, node_limit=100)
    hills.walls.add((1, 1))
    with pytest.raises(ValueError, match="checkpoint"):
        count(hills, Backtracking(), checkpoint=file)


def test_a_cache_that_is_too_dear_to_write_back_is_left_to_python(forced, monkeypatch):
    monkeypatch.setattr(schedule.Schedule, "is_behind_python", lambda s, _, expanded: expanded > 40)
    forced.at(10)
    auto, python = Trail(), Trail()
    result = solve(auto, BreadthFirst())
    assert (result.stats.engine, "leave the cache out" in result.stats.engine_note) == (
        "python",
        True,
    )
    assert result.solution.states == solve(python, BreadthFirst(), engine="python").solution.states
    assert list(auto.known.items()) == list(python.known.items())
