import struct
import sys
import zlib

import numpy as np
import pytest

from problems.maze import Maze
from searchkit import AStar, InputError, solve
from tests.problems.forms import damaged, png, table_forms

ROWS = ["S.#..", "#...#", "..#.G"]
SEEN = "@ █  \n█   █\n  █ G"
FORMS = table_forms([list(row.replace("#", "1").replace(".", "0")) for row in ROWS])
SYMBOL_FORMS = table_forms([list(row) for row in ROWS])
DRAWING = "+--+--+--+\n|p    |  |\n+--+  +  +\n|g       |\n+--+--+--+\n"
MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
SCENARIOS = "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t2\t0\t4\n0\tmaps/a.map\t3\t2\t0\t1\t2\t1\t2\n"


def seen(maze):
    return maze.render(maze.initial())


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table(form):
    assert seen(Maze.load(FORMS[form])) == seen(Maze.load(SYMBOL_FORMS[form])) == SEEN


@pytest.mark.parametrize(
    "text",
    [
        "/".join(ROWS),
        "\n".join(ROWS),
        "3 5\n" + "\n".join(ROWS),
        "5x3\n" + "\n".join(ROWS),
        "# the first maze\n" + "\n".join(ROWS),
        "\n    " + "\n    ".join(ROWS) + "\n    ",
        "\n".join(ROWS).replace("\n", "  \n", 1),
        "\n".join(f'"{row}"' for row in ROWS),
        "\n".join(f"{row},," for row in ROWS),
        f"maze = {ROWS}",
        "S,,#,,\n#,,,,#\n,,#,,G",
        "aoxoo/xooox/ooxob",
        "S·█··/█···█/··█·E",
        "S0200/20002/0020F",
    ],
)
def test_other_ways_to_write_it(text):
    assert seen(Maze.parse(text)) == SEEN


@pytest.mark.parametrize(
    "text",
    ["S #  \n#   #\n  # G", "S #\n#   #\n  # G", "S #\n\n#   #\n\n  # G", "P %  /%   %/  % ."],
)
def test_spaces_for_floor(text):
    assert seen(Maze.parse(text, format="characters")) == SEEN


def test_a_row_of_spaces_is_floor_even_when_trimmed():
    for text in (" S#\n   \n#G \n # ", " S#\n\n#G\n #"):
        assert seen(Maze.parse(text)) == " @█\n   \n█G \n █ "


def test_a_blank_line_does_not_open_a_walled_maze():
    assert Maze.parse("#####\n#S#G#\n\n# # #\n#####").rows == 4


MATRIX = [[0, 0, 1, 0, 0], [1, 0, 0, 0, 1], [0, 0, 1, 0, 0]]


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (MATRIX, {}),
        ([bytes(row) for row in MATRIX], {}),
        (np.array(MATRIX), {}),
        (np.array(MATRIX) * 2.0, {}),
        (np.array(MATRIX, bool), {}),
        (np.asfortranarray(MATRIX), {}),
        (np.array([list(row) for row in ROWS]), {}),
        (1 - np.array(MATRIX), {"wall": 0}),
        (255 - 255 * np.array(MATRIX), {"wall": 0, "floor": 255}),
        (str(np.array(MATRIX, float)), {}),
        (str(np.array(MATRIX, bool).tolist()), {}),
        ("~~?~~/?~~~?/~~?~~", {"wall": "?", "floor": "~"}),
        ("..T../#...T/..#..", {"wall": "#T"}),
    ],
)
def test_matrices_and_symbols_of_ones_own(grid, options):
    assert seen(Maze(grid, (0, 0), (2, 4), **options)) == SEEN


def test_it_says_how_the_symbols_were_read():
    assert Maze.parse("Level one\n2 3\nAOX\nXOB").describe() == (
        "2×3 maze; 'X' wall, 'O' floor, 'A' start, 'B' goal; skipped the words on line 1; "
        "line 2 is the size; from (0, 0) to (1, 2)"
    )


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ("S.#\n.?G", {}, r"line 2, column 2: unknown symbol '\?'.*--wall"),
        ("S.q#\n...G", {}, "line 1, column 3: unknown symbol 'q'"),
        ("S, 0, 1\n1, 10, G", {}, "line 2, column 4: unknown symbol '10'"),
        ("S 1 1\n0 2 G", {}, "line 2, column 3: unknown symbol '2'"),
        ("0,inf,0\nS,0,G", {}, "line 1, column 3: unknown symbol 'inf'"),
        ("S,.,#\n#,,G", {}, "line 2, column 3: this cell is empty"),
        ("S,0,1\n1,,G", {}, "line 2, column 3: this cell is empty"),
        ("S.#/.\x1bG", {}, r"line 1, column 6: unknown symbol '\\x1b'"),
        ("S..#\n..#\n...G", {}, "line 2, column 4: this row has 3 cells, where others have 4"),
        ("S 0 0\n0 1 0 1\n0 0 G", {}, "line 2, column 7: this row has 4 cells"),
        ("[[0, 0],\n [0]]", {}, "line 2, column 4: this row has 1 cell"),
        ("[[0, 0],\n [0, 1", {}, "line 2, column 2: this bracket is never closed"),
        ('{"maze": [[0, 0]], "start": [0, 0]}', {}, "a second array"),
        ("4 4\nS..\n..G", {}, "line 1, column 1: the size is '4 4', but 2×3 follow"),
        ("S.\nSG", {}, "line 2, column 1: a second start.*--start"),
        ("\n0 1\n0 G", {"start": (0, 1)}, "line 2, column 3: the start .* inside a wall.*--wall"),
        ("S.G", {"goal": (1, 0)}, "outside the maze"),
        ("0 0/0 0", {}, "no start and no goal: give --start ROW,COLUMN and --goal"),
        ("S..", {}, "no goal: give --goal"),
        ("S.G", {"neighbours": 6}, "4 or 8"),
        ("SrG", {"terrain": "r"}, "written like"),
        ("SrG", {"terrain": {"r": -1}}, "cost of 'r'"),
        ("SrG", {"terrain": "r=2", "wall": "r"}, "named twice"),
        (" \n", {}, "empty"),
        ("maze.txt", {}, "only words"),
        ([[0, 0], [0]], {}, "row 1 has 1 cell"),
        (np.array([[0, 256]]), {}, r"cell \(0, 1\) is 256"),
        (np.array([[0, 0.5]]), {}, r"cell \(0, 1\) is 0.5"),
        (np.zeros(3), {}, "a maze is text, rows or an array"),
        (DRAWING.replace("|g ", "|g?"), {}, "line 4, column 2: unknown symbol"),
        (DRAWING.replace("+--+  +", "+- +  +"), {}, "line 3, column 2: expected a wall"),
        (DRAWING[:-11], {}, "without its bottom wall"),
        (DRAWING, {"neighbours": 8}, "no diagonal"),
        (MAP.replace("@", "?"), {}, "line 5, column 2: unknown symbol"),
        (MAP + "...", {}, "the size is 2×3, but 3×3 follow"),
        (MAP.replace(" 2", " 999999999"), {}, "the limit is"),
        (SCENARIOS.encode(), {}, "give the path"),
        (b"\xff\xd8\xff\xe0", {}, "JPEG"),
    ],
)
def test_faults_are_named(grid, options, message):
    with pytest.raises(InputError, match=message):
        Maze(grid, **options)


def test_padding_cannot_make_a_maze_beyond_the_limit():
    with pytest.raises(InputError, match="the limit is 250,000,000"):
        Maze.parse("S" + " " * 100_000 + "G\n" + "#\n" * 3000)


@pytest.mark.parametrize(
    "text",
    [
        DRAWING,
        "Maze one\r\n\r\n" + DRAWING.upper().replace("\n", "\r\n"),
        "o---o---o---o\n| S     |   |\no---o   o   o\n| G         |\no---o---o---o",
        "  +-+-+-+\n      | |\n  +-+ + +\n        |\n  +-+-+-+",
    ],
)
def test_wall_drawings_count_in_cells(text):
    assert solve(Maze.parse(text)).solution.states == ((0, 0), (0, 1), (1, 1), (1, 0))


GAPS = ["#.###", "#...#", "###.#"]


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
def test_an_image_runs_from_gap_to_gap(mode):
    assert seen(Maze.load(png(GAPS, mode))) == seen(Maze(GAPS)) == "█@███\n█   █\n███G█"


def test_other_images():
    assert Maze.load(png(GAPS, scale=3)).goals == [(8, 10)]
    inverse = [row.translate({35: 46, 46: 35}) for row in GAPS]
    assert Maze.load(png(inverse), wall="white").squares == Maze(GAPS).squares


def test_an_image_that_claims_a_huge_size_is_refused():
    data = png(GAPS)
    header = b"IHDR" + struct.pack(">II", 10**6, 10**6) + data[24:29]
    with pytest.raises(InputError, match="the limit is"):
        Maze.load(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_an_image_without_pillow_says_what_to_install(monkeypatch):
    data = png(GAPS)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match="pip install pillow"):
        Maze.load(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_scenarios_find_their_map(tmp_path, encoding):
    (tmp_path / "a.map").write_text(MAP, encoding, newline="\r\n")
    (path := tmp_path / "b.scen").write_text(SCENARIOS, encoding, newline="\r\n")
    assert [solve(Maze.load(path, scenario=n)).solution.cost for n in (None, 1, 2)] == [4, 4, 2]
    with pytest.raises(InputError, match="from 1 to 2"):
        Maze.load(path, scenario=3)


def test_text_is_never_taken_for_a_path(tmp_path):
    (path := tmp_path / "maze.txt").write_text("S.G")
    assert Maze.load(path).columns == 3
    for read, source in ((Maze.parse, str(path)), (Maze.load, bytes(path))):
        with pytest.raises(InputError):
            read(source)


def test_water_is_left_but_not_entered():
    maze = Maze.parse("type octile\nheight 1\nwidth 3\nmap\nWW.", start=(0, 0), goal=(0, 2))
    assert solve(maze).solution.cost == 2
    assert solve(maze.between((0, 2), (0, 0))).solution is None


@pytest.mark.parametrize(
    ("rows", "length"), [("W.\nWW", 2), ("WW\nWW", 2**0.5), ("WW\nW.", 2**0.5)]
)
def test_no_step_in_water_cuts_a_corner_of_land(rows, length, engine):
    maze = Maze.parse(f"type octile\nheight 2\nwidth 2\nmap\n{rows}", start=(0, 0), goal=(1, 1))
    assert solve(maze, engine=engine).solution.cost == length


def test_damaged_files_give_a_maze_or_an_input_error(tmp_path):
    (tmp_path / "a.map").write_text(MAP)
    texts = [DRAWING, MAP, SCENARIOS, "S #\n#   #\n  # G"]
    samples = [*FORMS.values(), *[*map(str.encode, texts), png(GAPS)] * 5]
    outcomes = set()
    for data in damaged(samples, 2500):
        if b"version" in data:
            (tmp_path / "a.map.scen").write_bytes(data)
        try:
            maze = Maze.load(tmp_path / "a.map.scen" if b"version" in data else data)
            outcomes.add(maze.is_solvable(maze.initial()) and "@" in seen(maze))
        except InputError as error:
            outcomes.add("error" if str(error).isprintable() else str(error))
    assert outcomes == {True, "error"}


@pytest.mark.slow
def test_ten_thousand_cells_a_side():
    rows = b"S" + b"." * 9998 + b"G\n" + (b"#." * 5000 + b"\n") * 9999
    maze = Maze.load(rows)
    assert (maze.rows, maze.columns) == (10_000, 10_000)
    assert solve(maze.between((9999, 1), (9990, 1))).stats.expanded == 9


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("cs50_style_AB_medium.txt", 30),
        ("hash_AB_no_border.txt", 22),
        ("hash_dot_SG_size_header.txt", 26),
        ("hash_zero_AZ_trailing_prose.txt", 10),
        ("pacman_bigMaze.lay", 210),
        ("matrix01_commas_SF.csv", 96),
        ("commas_XO_AB.csv", 23),
        ("plus_dash_pg.txt", 18),
        ("micromouse_japan2019.txt", 75),
        ("png_tiny.png", 15),
        ("png_normal.png", 308),
    ],
)
def test_public_mazes(data, name, cost):
    assert solve(Maze.load(data / "mazes" / name)).solution.cost == cost


def test_a_public_maze_without_ends(data):
    path = data / "mazes" / "matrix01_spaces_size_header.txt"
    with pytest.raises(InputError, match=r"--start .* --goal"):
        Maze.load(path)
    assert solve(Maze.load(path, start=(0, 0), goal=(5, 4))).solution.cost == 13


def check_scenarios(path, every, engine):
    maze = Maze.load(path)
    for row in path.read_text().strip().splitlines()[1::every]:
        *ends, length = row.split()[4:]
        x, y, goal_x, goal_y = map(int, ends)
        result = solve(maze.between((y, x), (goal_y, goal_x)), AStar(), engine=engine)
        assert result.solution.cost == pytest.approx(float(length), abs=0.01), row


def test_moving_ai_scenarios(data, engine):
    check_scenarios(data / "movingai" / "arena.map.scen", 4, engine)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["AR0011SR", "brc202d", "den312d", "maze512-1-0", "random512-10-0"]
)
def test_larger_moving_ai_scenarios(data, name):
    check_scenarios(data / "movingai" / f"{name}.map.scen", 100, "native")
