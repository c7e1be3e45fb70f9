"""On random methods with effects, auto leaves the results and the data that Python leaves.

A case is one method searched twice, with the change-over and a hand-back forced at random points,
and the data changed between two solutions and between the searches. For a long run, give the first
seed and the number of cases:

    python -m tests.compiler.test_generated_effects 0 100000
"""

import random
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from searchkit import Backtracking, ProblemError, UniformCost, count, prepare, solutions, solve
from searchkit.compiler.lower.data import call_outs
from searchkit.compiler.refusal import FaultWarning
from searchkit.engines.native.caches import MemoLog
from searchkit.engines.native.unchanged import Unchanged
from tests.engines.forcing import Forced

from .effects_grammar import (
    ALIASES,
    CACHES,
    CHANGES,
    CHANGES_TO_CONSTANTS,
    HAZARDS,
    TALLIES,
    VIEWS,
    method,
    module,
)
from .probe import load

BATCH = 60
_FAMILIES = ALIASES, ALIASES + VIEWS * 2, ALIASES + TALLIES * 2


def dump(value, seen):
    """All of `value` with its types, its order, and which of its lists are one."""
    if isinstance(value, tuple):
        return [dump(item, seen) for item in value]
    if isinstance(value, int | float | str | None):
        return repr(value)
    if id(value) in seen:
        return seen[id(value)][0]
    seen[id(value)] = len(seen), value
    if isinstance(value, list | dict | set):
        items = value.items() if isinstance(value, dict) else value
        return type(value), dump(tuple(sorted(items) if type(value) is set else items), seen)
    if hasattr(value, "__dict__"):
        return dump(vars(value), seen)
    return value.tolist() if isinstance(value, np.ndarray) else repr(value)


def data_of(world, problem):
    return dump(
        (vars(problem), world.MEMO, world.LOG, world.CALLS, world.Box.made), {}
    ), world.TABLE[:13]


def observed(world, problem, verb, options, changes):
    """What a user sees of one search. `changes` are made after the solutions of their numbers."""
    try:
        if verb == "count":
            yield count(problem, Backtracking(), **options)
        elif verb == "solve":
            result = solve(problem, UniformCost(), **options)
            path = result.solution
            yield result.status, result.stats.expanded, path and (path.states, path.cost)
        else:
            for number, path in enumerate(solutions(problem, Backtracking(), **options)):
                yield path.actions, path.states, path.cost, data_of(world, problem)
                exec(changes.get(number, ""), {"self": problem, "world": world})
    except FaultWarning:
        raise
    except Exception as error:
        if isinstance(error, ProblemError) and "between two solutions" in str(error):
            yield ProblemError
            return
        yield type(error), getattr(error, "count", None)
    yield data_of(world, problem)


def compare(world, choice, verb, dice, forced, is_alone):
    """One case, on auto and in Python. Gives how the searches on auto ended."""
    changes = CHANGES + CHANGES_TO_CONSTANTS * 3 * is_alone
    seeds = {} if is_alone and dice.random() < 0.5 else {-1: 0}
    plans = [({dice.randrange(12): dice.choice(changes)}, dice.choice(changes)) for _ in range(2)]
    limit = dice.choice((None, None, dice.randrange(40)))
    method = getattr(world.Generated, f"m{choice}")
    forget = getattr(method, "cache_clear", lambda: None)
    ends, seen = [], {}
    for engine in ("auto", "python"):
        world.reset(seeds)
        problem, seen[engine] = world.Generated(choice, seeds), []
        for between, after in plans:
            forget()  # What `functools` holds after a search is the engine's own affair.
            forced.at(dice.randrange(20), dice.choice((-1, dice.randint(1, 24))))
            reports = []
            options = {"engine": engine, "node_limit": limit, "progress": reports.append}
            seen[engine] += observed(world, problem, verb, options, between)
            if ProblemError in seen[engine]:
                ends.append("raised at a change")
                break
            if engine == "auto":
                ends.append(reports[-1].engine + " after a hand-back" * (forced.steps == 0))
            exec(after, {"self": problem, "world": world})
    ours, pythons = seen["auto"], seen["python"]
    if ours[-1] is ProblemError:
        ours, pythons = ours[:-1], pythons[: len(ours) - 1]
    assert ours == pythons, (plans, limit, ends)
    return ends


def methods_for(seed, dice):
    """An even seed gives a batch that compiles. An odd one gives a single method, which may not."""
    statements = _FAMILIES[seed // 2 % len(_FAMILIES)]
    if seed % 2:
        hazards = HAZARDS + CACHES
        root = hazards[seed // 2 % len(hazards)]
        where = {"body" if root in CACHES else "root": root}
        return [method(0, dice, ALIASES, **where)]
    caches = [] if TALLIES[0] in statements else CACHES[seed // 6 % 2 * 8 :]  # A hit counts less.
    bodies = caches + ["$$ ¶ return total"] * 4
    return [method(n, dice, statements, body=dice.choice(bodies)) for n in range(BATCH)]


def tally_for(seed, folder, cases_each=1):
    dice = random.Random(seed)
    methods = methods_for(seed, dice)
    world, tally = load(folder, module(methods)), Counter(methods=len(methods))
    verb = dice.choice(("solutions", "solutions", "solve", "count"))
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("error", FaultWarning)
        forced = Forced(patch, folder)
        for choice in list(range(len(methods))) * cases_each:
            try:
                tally.update(["cases", *compare(world, choice, verb, dice, forced, seed % 2)])
            except (AssertionError, FaultWarning) as error:
                raise AssertionError(f"seed {seed}, {verb}:\n{methods[choice]}\n{error}") from error
    del sys.modules[world.__name__]
    return tally


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12, 2))]
)
def test_a_batch_of_methods_leaves_what_python_leaves(seed, tmp_path):
    tally = tally_for(seed, tmp_path)
    assert tally["native"] > BATCH / 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 2 * len(HAZARDS + CACHES), 2))
def test_a_method_with_a_hazard_leaves_what_python_leaves(seed, tmp_path):
    assert tally_for(seed, tmp_path, 3)["cases"] == 3


SOMETIMES_KEPT = """\
def m0(self, n, a, path):
    key = n + a
    if key in MEMO:
        return MEMO[key]
    if a == 1:
        return n
    MEMO[key] = total = 9 + n % 3 * 3
    return total
"""


def test_work_that_is_done_again_adds_no_entry_to_a_dict(tmp_path, monkeypatch):
    """Done again, this search strays in a subtree that leaves no other trace."""
    world, forced = load(tmp_path, module([SOMETIMES_KEPT])), Forced(monkeypatch, tmp_path)

    def seen(engine, change_over):
        world.reset({-1: 0})
        forced.at(change_over)
        problem = world.Generated(0, {-1: 0})
        return list(observed(world, problem, "solutions", {"engine": engine}, {}))

    for change_over in range(8, 16):
        assert seen("auto", change_over) == seen("python", change_over)


SETS_A_DEFAULT = """\
def m0(self, n, a, path):
    self.prices.setdefault(n % 9, a)
    return 1
"""


def test_a_sample_walk_runs_no_write_that_compiled_code_leaves_to_python(tmp_path):
    world, seen = load(tmp_path, module([SETS_A_DEFAULT])), []
    world.reset({})
    for compiles in (True, False):
        problem = world.Generated(0, {})
        if compiles:
            prepare(problem, Backtracking())
        seen.append(problem.prices)
    assert seen[0] == seen[1]


FAULTS = {
    "a memo is not written back": (MemoLog, "commit", "self.known[key] ="),
    "a change between solutions is ignored": (Unchanged, "require", "self.known[key] ="),
    "Python hands back a copy": (call_outs, "_may_share", "top = heapq.nlargest"),
    "a slice is a snapshot": (call_outs, "_may_change", "late ="),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_that_is_put_in_is_found(name, tmp_path, monkeypatch):
    owner, function, text = FAULTS[name]
    monkeypatch.setattr(owner, function, lambda *arguments: None)
    forms = HAZARDS + CACHES
    first = 1 + 2 * next(number for number, form in enumerate(forms) if text in form)
    with pytest.raises(AssertionError, match=r"^seed"):
        [tally_for(first + 2 * len(forms) * turn, tmp_path, 3) for turn in range(20)]


if __name__ == "__main__":
    (seed, cases), total = map(int, sys.argv[1:]), Counter()
    while total["cases"] < cases:
        with tempfile.TemporaryDirectory() as folder:
            try:
                total += tally_for(seed, Path(folder), 20)
            except AssertionError as error:
                total["differences"] += 1
                print(error, flush=True)
        print(f"up to seed {seed}: {dict(total)}", flush=True)
        seed += 1
    sys.exit(bool(total["differences"]))
