import pickle
import zlib
from itertools import permutations

import pytest

from problems.sliding_puzzle import SlidingPuzzle
from problems.sliding_puzzle.abstraction import Abstraction
from problems.sliding_puzzle.tray import Tray
from searchkit import AStar, IDAStar, InputError, PatternDatabase, Status, solve
from tests.problems.forms import damaged, table_forms

HEURISTICS = ["misplaced", "manhattan", "linear-conflict", "patterns"]
TILES = (5, 1, 11, 3, 0, 10, 2, 7, 4, 9, 8, 6)
FORMS = table_forms([[str(tile) for tile in TILES[at : at + 4]] for at in (0, 4, 8)])


def distances(puzzle):
    """The moves from every board to the goal, by brute force."""
    found = dict.fromkeys(queue := puzzle.goal_states(), 0)
    for board in queue:
        for earlier, move in puzzle.predecessors(board):
            assert puzzle.result(earlier, move) == board
            if earlier not in found:
                found[earlier] = found[board] + 1
                queue.append(earlier)
    return found


def korf(data):
    rows = [line.split("\t") for line in (data / "korf100.tsv").read_text().splitlines()[1:]]
    return [(tiles, int(manhattan), int(moves)) for _, tiles, manhattan, moves in rows]


@pytest.mark.parametrize(
    ("start", "goal", "moves"),
    [
        ("867/254/301", None, 31),
        ("123/456/870", None, None),
        ("10/32", "12/30", 1),
        ("10/23", "12/30", None),
        ("13/20", "01/23", 2),
        ("12/30", "01/23", None),
    ],
)
def test_known_answers(engine, start, goal, moves):
    puzzle = SlidingPuzzle.parse(start, goal=goal)
    result = solve(puzzle, engine=engine)
    if moves is None:
        assert (result.status, result.stats.expanded) == (Status.NO_SOLUTION, 0)
    else:
        first, *_, last = result.solution.states
        assert (result.solution.cost, result.optimal) == (moves, True)
        assert (first.tiles, last.tiles) == (puzzle.tiles, puzzle.goal)


@pytest.mark.parametrize("columns", [1, 2, 3, 6])
@pytest.mark.parametrize("goal", [(1, 2, 3, 4, 5, 0), (4, 2, 0, 1, 5, 3)])
def test_parity_and_heuristics_against_brute_force(columns, goal):
    puzzles = [SlidingPuzzle(goal, goal, columns=columns, heuristic=name) for name in HEURISTICS]
    exact = distances(puzzles[0])
    for board in map(puzzles[0].board, permutations(range(6))):
        assert puzzles[0].is_solvable(board) == (board in exact)
    for board, moves in exact.items():
        misplaced, manhattan, conflict, patterns = (each.heuristic(board) for each in puzzles)
        assert misplaced <= manhattan <= conflict <= moves
        assert manhattan <= patterns <= moves


def test_the_estimates_of_one_board():
    puzzles = [SlidingPuzzle("321/456/780", heuristic=name) for name in HEURISTICS[:3]]
    assert [puzzle.heuristic(puzzle.initial()) for puzzle in puzzles] == [2, 4, 8]


@pytest.mark.parametrize("goal", ["123/456/780", "123/804/765", "102/345/678", "120/345/678"])
def test_patterns_serve_any_goal(engine, goal):
    for seed in range(3):
        plain = SlidingPuzzle.random(seed, goal=goal, heuristic="linear-conflict")
        strong = SlidingPuzzle(plain.tiles, goal, heuristic="patterns")
        results = [solve(puzzle, IDAStar(), engine=engine) for puzzle in (plain, strong)]
        assert results[0].solution == results[1].solution
        assert results[0].stats.generated > results[1].stats.generated
    assert len(pickle.dumps(strong)) < 2000


@pytest.mark.slow
def test_the_reachable_boards_of_the_eight_puzzle():
    exact = distances(puzzle := SlidingPuzzle.example(heuristic="patterns"))
    assert (len(exact), max(exact.values())) == (181_440, 31)
    assert all(puzzle.heuristic(board) <= moves for board, moves in exact.items())


def test_an_easy_fifteen_puzzle_needs_no_tables(engine):
    puzzle = SlidingPuzzle("5 1 2 4/9 6 3 8/13 15 10 11/14 0 7 12")
    result = solve(puzzle, engine=engine)
    assert "linear-conflict" in puzzle.describe()
    assert result.optimal
    assert result.solution.cost == solve(puzzle, AStar()).solution.cost == 14


def test_a_twenty_four_puzzle_gets_a_quick_answer(engine):
    result = solve(SlidingPuzzle.random(1, rows=5), engine=engine, node_limit=50_000)
    assert (result.status, result.optimal) == (Status.SOLVED, False)
    assert result.solution.states[-1].tiles == (*range(1, 25), 0)


def test_manhattan_distances_of_korfs_hundred(data):
    for tiles, manhattan, _ in korf(data):
        puzzle = SlidingPuzzle(tiles, range(16), heuristic="manhattan")
        assert puzzle.heuristic(puzzle.initial()) == manhattan


@pytest.mark.slow
def test_korfs_hundred_are_solved_optimally_by_default(data):
    generated = 0
    for tiles, _, moves in korf(data):
        result = solve(SlidingPuzzle(tiles, range(16)), engine="native")
        assert (result.solution.cost, result.optimal) == (moves, True)
        generated += result.stats.generated
    assert generated < 100 * 1_000_000


@pytest.mark.parametrize(("rows", "columns"), [(1, 2), (5, 1), (2, 2), (3, 3), (4, 4), (3, 7)])
def test_shuffles_are_seeded_and_can_be_solved(rows, columns):
    for seed in range(10):
        puzzle = SlidingPuzzle.random(seed, rows=rows, columns=columns)
        assert puzzle.tiles == SlidingPuzzle.random(seed, rows=rows, columns=columns).tiles
        assert puzzle.is_solvable(puzzle.initial())
        assert not puzzle.is_goal(puzzle.initial())


def test_another_start_is_made_by_the_puzzle():
    puzzle = SlidingPuzzle.example()
    assert solve(puzzle, start=puzzle.board("123/456/078")).solution.cost == 2
    with pytest.raises(InputError, match=r"puzzle\.board"):
        solve(puzzle, start=(1, 2, 3, 4, 5, 6, 0, 7, 8))


def test_what_people_see():
    puzzle = SlidingPuzzle("01/32")
    solution = solve(puzzle).solution
    assert list(map(puzzle.label, solution.actions)) == ["right", "down"]
    assert puzzle.render_path(solution.states).splitlines()[1:3] == [
        "│   1 │ │ 1   │ │ 1 2 │",
        "│ 3 2 │ │ 3 2 │ │ 3   │",
    ]
    cells = [cell for row in puzzle.picture(puzzle.initial()) for cell in row]
    assert [cell[:3] for cell in cells] == [
        ("", "gap", None),
        ("1", "tile", 1),
        ("3", "tile", 2),
        ("2", "tile", None),
    ]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table(form):
    puzzle = SlidingPuzzle.load(FORMS[form])
    assert (puzzle.tiles, puzzle.columns) == (TILES, 4)


@pytest.mark.parametrize(
    "board",
    [
        *(f"1 2 3/4 {blank} 5/6 7 8" for blank in "0_.xX"),
        "123405678",
        "123\n4 5\n678",
        "1 2 3 4 0 5 6 7 8",
        "3\n1 2 3 4 0 5 6 7 8",
        "1,2,3,4,,5,6,7,8",
        "1,2,3\n4,,5\n6,7,8",
        "1\t2\t3\n4\t\t5\n6\t7\t8",
        "1 2 3\n4   5\n6 7 8",
        "+---+---+---+\n| 1 | 2 | 3 |\n| 4 |   | 5 |\n| 6 | 7 | 8 |\n+---+---+---+",
        "┌───────┐\n│ 1 2 3 │\n│ 4   5 │\n│ 6 7 8 │\n└───────┘",
        "[1, 2, 3, 4, None, 5, 6, 7, 8]",
        '["123", "4_5", "678"]',
        [[1, 2, 3], [4, None, 5], [6, 7, 8]],
        ["123", "405", "678"],
    ],
)
def test_other_ways_to_write_a_board(board):
    assert SlidingPuzzle(board).tiles == (1, 2, 3, 4, 0, 5, 6, 7, 8)


@pytest.mark.parametrize("text", ["1 2\n3", "1\t2\n3", "1,2\n3,", "12\n3", "2 2\n1 2\n3 0"])
def test_a_blank_in_the_corner(text):
    assert SlidingPuzzle.parse(text).tiles == (1, 2, 3, 0)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1 2 3\n4 2 5\n6 7 0", {}, "line 2, column 3: tile 2 is there twice"),
        ("1 2\n_ 0", {}, "line 2, column 3: a second blank"),
        ("1 2\n3 5", {}, "line 2, column 3: unknown tile '5': write 1 to 3"),
        ("1 2 3\n4 0\n6 7 8", {}, "line 2, column 4: this row has 2 cells"),
        ("1 2\n0 q", {}, "line 2, column 3: unknown tile 'q'"),
        ("1 2 3 4 5 0", {}, "no square.*--columns"),
        ("1 2 3 4 5 0", {"columns": 4}, "do not fill"),
        ("12/30", {"goal": "123/456/780"}, "the goal: expected 2 columns"),
        ("12/30", {"goal": "12/34/50"}, "the goal has 3 rows"),
        ("12/30", {"heuristic": "euclid"}, "heuristic is auto, misplaced"),
        ("1 " * 100_000, {}, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named(text, options, message):
    with pytest.raises(InputError, match=message):
        SlidingPuzzle.parse(text, **options)


def test_damaged_files_give_a_board_or_an_input_error():
    outcomes = set()
    for data in damaged([*FORMS.values(), *[b"867/254/301", b"1 2 3\n4   5\n6 7 8"] * 5], 2500):
        try:
            puzzle = SlidingPuzzle.load(data)
            outcomes.add(sorted(puzzle.tiles) == list(range(puzzle.rows * puzzle.columns)))
        except InputError as error:
            outcomes.add("error" if str(error).isprintable() else str(error))
    assert outcomes == {True, "error"}


def test_a_cached_table_means_the_same_until_its_version_rises():
    table = PatternDatabase(Abstraction(Tray(2, 3), (1, 2, 4), 0), engine="python")._table
    assert (Abstraction.__versioned__[1], zlib.crc32(table)) == (1, 772410236)
