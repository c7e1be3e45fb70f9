"""The package as a stranger meets it: its names, its imports, its extras and its plugins."""

import importlib
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from searchkit import registry
from tests.conftest import ROOT

PUBLIC = {
    "searchkit": """
        AStar Adjustable AllDifferent AlphaBeta Annealing AnytimeBeam Arrangement Backtracking Beam
        Bidirectional BranchAndBound BreadthFirst CHANCE Candidates Cell ConstraintProblem Distances
        Dominance Drawn DynamicProgramming Expectimax Explanation Finding Game GameResult
        GameStrategy GeneralGame Greedy HillClimbing IDAStar InputError IterativeDeepening
        LimitReached LocalProblem LocalResult MatchResult Minimax Minimising MonteCarlo MoveStats
        NotCompilable PatternDatabase PermutationProblem Permutations Phrased Playable PlayedGame
        Problem ProblemError Reason Result RewardProblem Savable SearchError Solution State Stats
        Status Strategy StrategyError Trace TranspositionTable UniformCost Validated count distances
        explain from_successors frozen match migrate_checkpoint prepare record solutions solve
        versioned
    """,
    "searchkit.testing": "check_problem check_strategy reachable_states",
    "searchkit.text": "Ambiguous Choice LacksOptions read_bytes read_text",
    "searchkit.cli": "main",
    "searchkit.web": "serve",
}

PLUGIN = '''
from searchkit import Problem, Strategy

class Countdown(Problem):
    """Get to zero."""
    def initial(self): return 3
    def actions(self, state): return [-1]
    def result(self, state, action): return state + action
    def is_goal(self, state): return state == 0

class Onward(Strategy):
    def search(self, problem, state):
        path = []
        while not problem.is_goal(state):
            path.append(next(iter(problem.actions(state))))
            state = problem.result(state, path[-1])
        yield path
'''
ENTRY_POINTS = """
[searchkit.problems]
countdown = tiny_plugin:Countdown
broken-puzzle = tiny_plugin:Absent
[searchkit.strategies]
onward = tiny_plugin:Onward
broken-strategy = absent_module:Absent
"""


def python(script, *arguments, path=""):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env=os.environ | {"PYTHONPATH": str(path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def command(line, without=(), path=""):
    """Run `searchkit LINE` as if the packages in `without` were not installed."""
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({list(without)}));"
        "from searchkit.cli import main; sys.exit(main())"
    )
    return python(script, *line.split(), path=path)


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_pinned(name):
    package = importlib.import_module(name)
    assert sorted(package.__all__) == PUBLIC[name].split()
    assert [each for each in package.__all__ if not getattr(package, each).__doc__] == []


def test_a_small_search_imports_nothing_heavy():
    loaded = python(
        "import sys, searchkit; from problems.maze import Maze;"
        "assert searchkit.solve(Maze.example()).solution.cost == 20; print(*sys.modules)"
    ).stdout.split()
    heavy = {
        "numba",
        "numpy",
        "llvmlite",
        "rich",
        "typer",
        "hypothesis",
        "starlette",
        "dask",
        "PIL",
        "networkx",
        "bs4",
    }
    assert "searchkit" in loaded and heavy.isdisjoint(loaded)


def test_every_public_strategy_is_registered():
    import searchkit

    public = {getattr(searchkit, name) for name in searchkit.__all__}
    kinds = {one for one in public if isinstance(one, type) and issubclass(one, searchkit.Strategy)}
    assert kinds - {point.load() for point in registry.strategies().values()} == {
        searchkit.Strategy,
        searchkit.GameStrategy,
    }


@pytest.mark.parametrize(
    ("line", "without", "advice"),
    [
        ("check maze", ["hypothesis"], "pip install hypothesis"),
        ("serve --port 0", ["starlette", "uvicorn"], "pip install starlette uvicorn"),
        (
            "solve queens --scheduler 127.0.0.1:1",
            ["distributed"],
            "pip install 'dask[distributed]'",
        ),
        ("solve graph <graphml/>", ["networkx"], "pip install networkx"),
        ("solve maze PICTURE", ["PIL"], "pip install pillow"),
    ],
)
def test_a_missing_extra_says_what_to_install(line, without, advice, tmp_path):
    picture = tmp_path / "maze.png"
    picture.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    done = command(line.replace("PICTURE", str(picture)), without)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and advice in done.stderr


@pytest.mark.slow
def test_without_any_extra_or_the_compiler_it_runs_in_python():
    absent = ["llvmlite", "numpy", "hypothesis", "starlette", "dask", "distributed", "PIL"]
    assert command("demo", absent).returncode == 0
    assert "724 solutions.\n" in command("solve queens 10 --count", absent).stdout
    refused = command("solve maze --engine native", absent)
    assert refused.returncode == 2 and "llvmlite" in refused.stderr


@pytest.mark.slow
@pytest.mark.parametrize("library", [None, b"damaged"])
def test_a_compiler_that_does_not_load_leaves_it_in_python(library, tmp_path):
    import llvmlite
    from llvmlite.utils import get_library_name

    copy, name = tmp_path / "llvmlite", get_library_name()
    shutil.copytree(llvmlite.__path__[0], copy, ignore=shutil.ignore_patterns(name))
    if library:
        (copy / "binding" / name).write_bytes(library)
    done = command("solve queens 12 --count", path=tmp_path)  # It outlasts a translation.
    assert "14,200 solutions.\n" in done.stdout and "cannot be loaded" in done.stdout
    refused = command("solve maze --engine native", path=tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1) and name in refused.stderr


@pytest.mark.parametrize(
    ("system", "machine", "version", "newest"),
    [
        ("darwin", "x86_64", "3.13", ["0.45.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", ["0.50.0"]),
        ("linux", "x86_64", "3.11", ["0.50.0"]),
        ("win32", "AMD64", "3.14", ["0.50.0"]),
    ],
)
def test_each_system_asks_for_an_llvmlite_that_has_a_wheel(system, machine, version, newest):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": version}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert newest == [
        max(need.specifier.filter(["0.45.1", "0.46.0", "0.50.0"]))
        for need in map(Requirement, project["dependencies"])
        if need.name == "llvmlite" and need.marker.evaluate(there)
    ]


@pytest.mark.parametrize(
    ("line", "said"), [("demo", "The hardest 8-puzzle"), ("solve mine.py", "Solved: 3 moves")]
)
def test_a_problems_module_of_ones_own_hides_nothing(tmp_path, line, said):
    (tmp_path / "problems.py").write_text(PLUGIN)
    (tmp_path / "mine.py").write_text("import problems\nclass Mine(problems.Countdown): pass")
    arguments = [sys.executable, "-m", "searchkit", *line.split()]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "") and said in done.stdout


def test_a_third_party_package_registers_a_puzzle_and_a_strategy(tmp_path):
    (tmp_path / "tiny_plugin.py").write_text(PLUGIN)
    about = tmp_path / "tiny_plugin-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny-plugin\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)

    listing = command("list", path=tmp_path).stdout
    rows = dict(line.split(maxsplit=1) for line in listing.splitlines() if line)
    assert (rows["countdown"], rows["onward"]) == ("Get to zero.", "all but the games")
    assert "does not load" in rows["broken-puzzle"] and "does not load" in rows["broken-strategy"]
    solved = command("solve countdown --strategy onward", path=tmp_path).stdout
    assert "Solved: 3 moves" in solved and "Onward on the python engine" in solved


def test_a_strategy_is_imported_when_it_is_first_used():
    count = "print(sum(name.startswith('searchkit.strategies') for name in sys.modules) > 0)"
    said = python(f"import sys, searchkit; {count}; searchkit.AStar; {count}").stdout
    assert said.split() == ["False", "True"]


def test_every_public_name_can_be_had_and_no_other():
    import searchkit

    assert all(hasattr(searchkit, name) and name in dir(searchkit) for name in searchkit.__all__)
    with pytest.raises(AttributeError, match="no attribute 'Astar'"):
        searchkit.Astar  # noqa: B018
