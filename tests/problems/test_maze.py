import math

import pytest

from problems.maze import Maze
from searchkit import AStar, Backtracking, InputError, Status, UniformCost, count, solutions, solve

DRAWING = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+"


def test_the_founding_maze_has_one_path_and_draws_it(engine):
    maze = Maze.example()
    [path] = solutions(maze, Backtracking(), engine=engine)
    assert (path.cost, path.states[0], path.states[-1]) == (20, (0, 3), (7, 8))
    assert maze.render_path(path.states).splitlines()[:4] == [
        "███S███  ",
        "█↓←←  █  ",
        "█↓███████",
        " →→→→→↓ █",
    ]


def test_opening_a_wall_gives_a_second_path(engine):
    maze = Maze.example().paint("floor", 2, 5)
    assert [path.cost for path in solutions(maze, Backtracking(), engine=engine)] == [16, 20]


@pytest.mark.parametrize(
    ("text", "options", "cost"),
    [
        ("S..G", {}, 3),
        ("S.G/rrr", {"terrain": "r=0.25"}, 1.75),
        ("SmG/...", {"terrain": {"m": 5}}, 4),
        ("G#S..G/.#.###/...###", {}, 3),
        ("S#.G/....", {}, 5),
        ("S#/.G", {"neighbours": 8}, 2),
        ("S./.G", {"neighbours": 8}, math.sqrt(2)),
        ("S#/#G", {"neighbours": 8}, None),
        (".", {"start": (0, 0), "goal": (0, 0)}, 0),
        (DRAWING, {}, 3),
    ],
)
def test_known_costs(engine, text, options, cost):
    maze = Maze.parse(text, **options)
    for _ in range(2):
        solution = solve(maze, AStar(), engine=engine).solution
        assert (solution and solution.cost) == cost


def test_the_closest_path_ends_at_the_wall(engine):
    result = solve(Maze.parse("S..#G"), AStar(), engine=engine)
    assert (result.status, result.closest.states[-1]) == (Status.NO_SOLUTION, (0, 2))


def test_a_walled_off_goal_is_given_up_at_once(engine):
    maze = Maze(["." * 28 + "#."] * 30, (0, 0), (29, 29))
    result = solve(maze, Backtracking(), engine=engine)
    assert (result.status, result.stats.expanded) == (Status.NO_SOLUTION, 28 * 30)


def test_ties_break_toward_the_goal(engine):
    result = solve(Maze([[0] * 30] * 30, (0, 0), (29, 29)), AStar(), engine=engine)
    assert (result.solution.cost, result.stats.expanded) == (58, 58)


def test_a_long_corridor(engine):
    maze = Maze.parse("S" + "." * 99_998 + "G")
    assert len(solve(maze, Backtracking(), engine=engine).solution.actions) == 99_999


def test_paths_across_an_open_grid(engine):
    assert count(Maze(["....."] * 5, (0, 0), (4, 4)), engine=engine) == 8512


@pytest.mark.slow
def test_paths_across_a_larger_grid():
    assert count(Maze(["......"] * 6, (0, 0), (5, 5)), engine="native") == 1_262_816


def test_the_heuristic_is_never_too_high():
    maze = Maze("S.m#G/r#rm./rrrrG", terrain="r=0.5,m=3", neighbours=8)
    for place in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 2), (1, 4)]:
        assert 0 < maze.heuristic(place) <= solve(maze, UniformCost(), start=place).solution.cost


@pytest.mark.parametrize(
    "text", ["S.#/..#/#.G", DRAWING, "type octile\nheight 3\nwidth 3\nmap\n.WW\n.W@\n..."]
)
def test_predecessors_undo_actions(text):
    maze = Maze(text, (0, 0), (1, 1), neighbours=4 if text == DRAWING else 8)
    cells = [(row, column) for row in range(maze.rows) for column in range(maze.columns)]
    places = [
        (r, c) for r, c in cells if text == DRAWING or maze.picture((0, 0))[r][c].kind != "wall"
    ]
    forward = {(at, step, maze.result(at, step)) for at in places for step in maze.actions(at)}
    assert {(*pair, at) for at in places for pair in maze.predecessors(at)} == forward
    assert [maze.state_index(cell) for cell in cells] == list(range(maze.state_count()))


def test_other_ends_share_the_map(engine):
    maze = Maze.example()
    other = maze.between((3, 0), [(3, 7), (8, 1)])
    assert other.squares is maze.squares
    assert solve(other, engine=engine).solution.cost == 6
    assert solve(maze, start=(7, 3), engine=engine).solution.cost == 5
    assert solve(maze, engine=engine).solution.cost == 20


@pytest.mark.parametrize(
    ("start", "message"), [((0, 0), "inside a wall"), ((-1, 3), "outside"), (4, "row, column")]
)
def test_a_search_refuses_a_start_that_is_no_place(start, message):
    with pytest.raises(InputError, match=message):
        solve(Maze.example(), start=start)


def test_generated_mazes_are_seeded_and_without_loops_have_one_path():
    mazes = [Maze.random(seed, rows=8, columns=11, loops=0) for seed in (1, 1, 2)]
    assert mazes[0].squares == mazes[1].squares != mazes[2].squares
    assert [(maze.rows, maze.columns, count(maze)) for maze in mazes] == [(8, 11, 1)] * 3
    assert count(Maze.random(1, rows=7, columns=7, loops=1)) == 12
    with pytest.raises(InputError, match="rows must be"):
        Maze.random(1, rows=10**9)


def test_the_picture_offers_the_steps():
    maze = Maze.parse("S.#/..G")
    picture = maze.picture((0, 1))
    kinds = [[cell.kind for cell in row] for row in picture]
    assert kinds == [["start", "agent", "wall"], ["floor", "floor", "goal"]]
    assert [maze.label(c.action) for row in picture for c in row if c.action] == ["left", "down"]


def test_painting_makes_a_new_maze():
    maze = Maze.parse("S.#/..G")
    assert maze.paint("wall", 1, 1).render((0, 0)) == "@ █\n █G"
    assert maze.paint("goal", 0, 2).paint("start", 1, 0).render((0, 1)) == " @G\nS  "
    assert maze.paint("wall", 0, 0).render((1, 1)) == maze.render((1, 1)) == "S █\n @G"
    assert solve(Maze.parse(DRAWING).paint("floor", 2, 1)).solution.cost == 1
    for brush, row in (("wall", 2), ("wall", -1), ("lava", 0)):
        with pytest.raises(InputError):
            maze.paint(brush, row, 0)


def test_other_ends_are_drawn_afresh():
    maze = Maze("S..G")
    maze.picture(maze.initial())
    [row] = maze.between((0, 1), (0, 2)).picture((0, 1))
    assert [cell.kind for cell in row] == ["floor", "agent", "goal", "floor"]
