import pytest

from problems.sudoku import Sudoku
from searchkit import InputError, Status, count, solve
from tests.problems.forms import damaged, table_forms

GIVENS = Sudoku.example().givens
LINE = "".join(map(str, GIVENS))
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
FORMS = table_forms([list(row) for row in ROWS])


def assert_solves(sudoku, engine):
    grid = solve(sudoku, engine=engine).solution.states[-1]
    assert all(given in (0, digit) for given, digit in zip(sudoku.givens, grid, strict=True))
    for n in range(9):
        corner = n // 3 * 27 + n % 3 * 3
        box = [grid[corner + down + across] for down in (0, 9, 18) for across in range(3)]
        for unit in (grid[9 * n : 9 * n + 9], grid[n::9], box):
            assert sorted(unit) == list(range(1, 10))


def test_the_example_has_one_solution(engine):
    assert_solves(Sudoku.example(), engine)
    assert count(Sudoku.example(), engine=engine) == 1


def test_every_small_grid_is_counted_once(engine):
    assert count(Sudoku([0] * 16), engine=engine) == 288


def test_givens_that_leave_no_way(engine):
    assert solve(Sudoku("12../..../..3./..4."), engine=engine).status == Status.NO_SOLUTION


@pytest.mark.parametrize("side", [4, 6, 9])
def test_a_dealt_puzzle_has_one_solution(side):
    sudoku = Sudoku.random(3, side=side)
    assert count(sudoku) == 1
    assert sudoku.givens.count(0) > side * side / 2


def test_what_people_see():
    sudoku = Sudoku("123./..../..../....")
    assert sudoku.render(sudoku.givens).splitlines()[:3] == ["1 2 │ 3 ·", "· · │ · ·", "────┼────"]
    *_, given, empty = sudoku.picture(sudoku.givens)[0]
    assert (given.text, given.kind, given.marked) == ("3", "shade", True)
    assert sudoku.label(empty.action) == "0,3=4"


def test_sixteen_rows():
    digits = [[(4 * row + row // 4 + at) % 16 + 1 for at in range(16)] for row in range(16)]
    text = "\n".join(" ".join(str(d) if d % 5 else "." for d in row) for row in digits)
    assert count(Sudoku.parse(text)) > 0
    assert Sudoku.parse(text).givens == bytes(d if d % 5 else 0 for row in digits for d in row)


def test_some_of_the_public_puzzles(data, engine):
    for name, number in (("easy50.txt", 50), ("top95.txt", 1), ("top95.txt", 95)):
        assert_solves(Sudoku.load(data / "sudoku" / name, number=number), engine)


@pytest.mark.slow
def test_all_of_top95(data):
    for number in range(1, 96):
        assert_solves(Sudoku.load(data / "sudoku" / "top95.txt", number=number), "native")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table(form):
    assert Sudoku.load(FORMS[form]).givens == GIVENS


@pytest.mark.parametrize(
    "grid",
    [
        LINE,
        *(LINE.replace("0", blank) for blank in "._xX*"),
        "\n".join(ROWS),
        "\n".join(ROWS).replace("0", "-"),
        "\n".join(ROWS).replace("0", " "),
        "\n".join(f"{row[:3]} {row[3:6]} {row[6:]}" for row in ROWS),
        "\n".join(",".join(row) for row in ROWS).replace("0", ""),
        "\n".join("\t".join(row).replace("0", "").rstrip() or "\t" for row in ROWS),
        "Grid 01\n" + "\n".join(ROWS),
        Sudoku.example().render(GIVENS),
        "+---+---+---+\n" + "\n".join(f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in ROWS),
        str(list(GIVENS)),
        str(ROWS),
        ROWS,
        [list(map(int, row)) for row in ROWS],
    ],
    ids=lambda grid: ascii(grid)[:24],
)
def test_other_ways_to_write_a_grid(grid):
    assert Sudoku(grid).givens == GIVENS


@pytest.mark.parametrize("empty_row", [0, 8])
def test_an_empty_row_at_the_edge_of_a_spreadsheet(empty_row):
    rows = [*ROWS[:empty_row], "0" * 9, *ROWS[empty_row + 1 :]]
    text = "\n".join(",".join(row) for row in rows).replace("0", "")
    assert Sudoku.parse(text).givens == Sudoku(rows).givens


@pytest.mark.parametrize("layout", ["{}\n", "Grid 1\n" + "{}{}{}{}{}{}{}{}{}\n" * 9 + "=====\n"])
def test_one_of_several(layout):
    text = "".join(
        layout.format(*([line] if len(layout) < 9 else line)) for line in (LINE, LINE[::-1])
    )
    assert Sudoku.parse(text, number=2).givens == GIVENS[::-1]
    assert "puzzle 1 of 2" in Sudoku.parse(text).describe()
    with pytest.raises(InputError, match="from 1 to 2"):
        Sudoku.parse(text, number=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.../..../1.../....", r"line 1, column 11: a second 1 in the column of cell \(2, 0\)"),
        ("1...\n.1..\n....\n....", "line 2, column 2: a second 1 in the box"),
        ("1...\n..5.\n....\n....", "line 2, column 3: unknown digit '5'"),
        ("1...\n...\n....\n....", "line 2, column 4: this row has 3 cells"),
        ("\n".join(ROWS[:8]), "line 8, column 1: the grid ends after 8 rows of 9"),
        (LINE[:80], "80 cells"),
        pytest.param(LINE * 200, "at most 10,000", id="long"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        Sudoku.parse(text)


def test_damaged_files_give_a_sudoku_or_an_input_error():
    outcomes = set()
    for data in damaged([*FORMS.values(), *[LINE.encode(), b"1.../..../..2./...."] * 9], 700):
        try:
            sudoku = Sudoku.load(data)
            outcomes.add(len(sudoku.givens) == sudoku.side**2)
        except InputError as error:
            outcomes.add("error" if str(error).isprintable() else str(error))
    assert outcomes == {True, "error"}


def test_letters_above_the_columns():
    assert Sudoku.parse("\n".join(map(",".join, ["ABCDEFGHI", *ROWS]))).givens == GIVENS


def test_a_line_of_a_collection_that_has_no_whole_puzzle_is_named():
    text = f"id,puzzle\n1,{LINE}\n2,{LINE[:80]}\n3,{LINE[::-1]}"
    assert Sudoku.parse(text, number=3).givens == GIVENS[::-1]
    with pytest.raises(InputError, match="line 3"):
        Sudoku.parse(text, number=2)
