"""A trace as GIF, PNG and SVG."""

import math
import sys
from functools import partial
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image

from problems.graph import Graph
from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.tic_tac_toe import TicTacToe
from searchkit import (
    AlphaBeta,
    Annealing,
    AStar,
    Bidirectional,
    Expectimax,
    InputError,
    Minimax,
    MonteCarlo,
    record,
    registry,
    solve,
)
from searchkit.visual import film
from searchkit.visual.film import raster
from searchkit.visual.film.frames import Film
from searchkit.visual.svg import EXPLORED, FRONTIER
from searchkit.visual.trace import data_of
from tests.samples.pictured import MARKUP, Berries, Endless, Jugs, Markup, MarkupTiles, Tree
from tests.visual.families import Doors, Race, Slope, Sums, Toss
from tests.visual.test_svg import SVG, texts

POSITION = TicTacToe.parse("XO./.X./..O")
TRAY = SlidingPuzzle.parse("123/456/078")
CORRIDOR = Maze.parse(".S..G")


def last_frame(problem, strategy=None, **options):
    return Film(data_of(record(problem, strategy, engine="python", **options))).last_frame()


def found(markup, tag, **attributes):
    elements = ElementTree.fromstring(markup).iter(SVG + tag)
    return [each for each in elements if attributes.items() <= each.attrib.items()]


@pytest.mark.parametrize(
    "problem",
    [CORRIDOR, TRAY, Graph.example(), Endless(), Berries(), Sums(), Tree(), Toss(), Slope()],
    ids=lambda problem: type(problem).__name__,
)
def test_every_strategy_is_drawn_from_its_first_step_to_its_result(problem):
    for strategy in registry.fitting(problem).values():
        trace = record(problem, strategy, engine="python", node_limit=40, limit=25)
        frames = [texts(frame.svg) for frame in Film(data_of(trace)).frames()]
        headline = data_of(trace)["result"]["headline"]
        assert len(frames) > 1 and not any(headline in text for text in frames[0] if text)
        assert any(text.startswith(headline) for text in frames[-1] if text), strategy


def test_each_suffix_gives_its_format_and_the_animation_ends_on_the_picture(tmp_path):
    trace = record(CORRIDOR, AStar())
    for name in ("a.GIF", "a.png", "a.svg", "a.htm"):
        trace.save(tmp_path / name)
    assert (tmp_path / "a.htm").read_text(encoding="utf-8") == trace.html()
    assert "Solved in 3 steps, optimal" in texts((tmp_path / "a.svg").read_bytes())
    with Image.open(tmp_path / "a.GIF") as gif, Image.open(tmp_path / "a.png") as png:
        assert (gif.format, gif.size, png.format, png.size) == (
            "GIF",
            (760, 480),
            "PNG",
            (1520, 960),
        )
        assert (gif.n_frames, gif.info["loop"]) == (len(trace) + 1, 0)
        spot = 380, 200
        before = gif.convert("RGB").getpixel(spot)
        gif.seek(gif.n_frames - 1)
        after = gif.convert("RGB").getpixel(spot)
        assert before != after == png.convert("RGB").getpixel((760, 400)) == (0xC3, 0xD8, 0xFF)


@pytest.mark.parametrize("name", ["a.jpg", "a.txt", "a"])
def test_an_unknown_suffix_is_an_error_and_the_file_stays(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=r"\.html, \.gif, \.png or \.svg"):
        record(Jugs()).save(tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


def test_only_pixels_need_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    monkeypatch.delitem(sys.modules, raster.__name__)
    monkeypatch.delattr(film, "raster")
    record(Jugs()).save(tmp_path / "a.svg")
    with pytest.raises(ImportError, match="images extra"):
        record(Jugs()).save(tmp_path / "a.gif")
    assert [file.name for file in tmp_path.iterdir()] == ["a.svg"]


def test_text_is_drawn_on_a_computer_with_no_fonts(tmp_path, monkeypatch):
    monkeypatch.setattr(
        raster, "svg_to_bytes", partial(raster.svg_to_bytes, skip_system_fonts=True)
    )
    record(CORRIDOR).save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as png:
        darkest, _ = png.convert("L").crop((0, 0, 400, 80)).getextrema()
    assert darkest < 100


def test_a_map_shows_what_was_expanded_the_frontier_and_the_route():
    frame = last_frame(CORRIDOR, AStar())
    areas = [found(frame, "path", fill=colour)[0].get("d") for colour in (FRONTIER, EXPLORED)]
    assert areas == ["M0 0h1v1H0z", "M1 0h4v1H1z"]
    assert found(frame, "polyline")[0].get("points") == "1.5,0.5 2.5,0.5 3.5,0.5 4.5,0.5"


def test_a_wide_map_is_drawn_whole():
    frame = last_frame(Maze.parse(f"SG{'.' * 297}#"))
    assert "M299 0h1v1H299z" in [path.get("d") for path in found(frame, "path")]


def test_a_graph_has_its_costs_and_no_two_nodes_overlap():
    assert set("SABCDG12567") <= set(texts(last_frame(Graph.example())))
    roads = "/".join(f"hub village_{number} 1" for number in range(40))
    star = Graph.parse(roads, start="hub", goal="village_9")
    for problem in (Jugs(), star):
        pills = found(last_frame(problem), "rect", height="30")
        boxes = [[float(pill.get(name)) for name in ("x", "y", "width")] for pill in pills]
        assert len(boxes) > 5
        for (x, y, width), (other_x, other_y, _) in combinations(sorted(boxes), 2):
            assert x + width <= other_x or abs(y - other_y) >= 30


def test_the_solution_is_played_after_the_search():
    frames = [texts(frame.svg) for frame in Film(data_of(record(TRAY, AStar()))).frames()]
    assert "The solution: start" in frames[-3] and "The solution, step 1: slide 7 ←" in frames[-2]


def test_a_search_from_both_ends_has_both_trees():
    assert {"start", "goal"} <= set(texts(last_frame(TRAY, Bidirectional())))


def test_all_solutions_are_counted_and_a_cut_trace_says_so():
    drawn = texts(last_frame(MagicSquare(3), all=True, limit=50))
    assert "8 solutions" in drawn and any(text.endswith("drawn to step 50") for text in drawn)


def test_a_game_shows_its_move_its_bounds_and_what_was_skipped():
    pruned, plain = (last_frame(POSITION, kind(3)) for kind in (AlphaBeta, Minimax))
    assert {"Value 1 at depth 3. Best move: (1, 0)", "≤1", "≤0"} <= set(texts(pruned))
    assert [len(found(each, "path", **{"class": "skipped"})) for each in (pruned, plain)] == [1, 0]


def test_values_are_those_of_the_player_to_move_and_tell_the_moves_apart():
    prizes = 27_852.25, 27_852.5, 0
    assert {"27852.2", "27852.5"} <= set(texts(last_frame(Doors(prizes), Expectimax())))
    drawn = texts(last_frame(Doors((4, 8)), MonteCarlo(playouts=2)))
    assert " ".join(drawn).endswith("start 6 ×2 move 0 4 ×1 move 1 8 ×1")


def test_playouts_have_visits_that_add_up():
    drawn = texts(last_frame(Race(), MonteCarlo(playouts=30)))
    root, safe, risky, *_ = (int(text[1:]) for text in drawn if text.startswith("×"))
    assert root == safe + risky == 30


def test_a_cut_search_by_playouts_ends_on_the_visits_of_them_all():
    drawn = texts(last_frame(POSITION, strategy := MonteCarlo(playouts=90), limit=20))
    moves = solve(POSITION, strategy, engine="python").root_moves
    visits = [int(text[1:]) for text in drawn if text.startswith("×")]
    assert visits == [90, *(move.visits for move in moves)]


def test_what_a_policy_tries_out_is_no_part_of_a_playout():
    def first(game, state, rng):
        return next(iter(game.actions(state)))

    def wary(game, state, rng):
        game.result(state, move := first(game, state, rng))
        return move

    plain, looking = (record(POSITION, MonteCarlo(20, policy=each)) for each in (first, wary))
    assert data_of(plain)["events"] == data_of(looking)["events"]


def test_a_search_that_is_cut_within_a_round_ends_on_the_round_before():
    drawn = texts(last_frame(POSITION, AlphaBeta(3), limit=70))
    assert any(text.endswith("tree of depth 2, the last whole round") for text in drawn)
    assert {"(0, 2)", "(1, 0)", "(1, 2)", "(2, 0)", "(2, 1)"} <= set(drawn)


def test_a_local_search_has_its_sketch_and_its_plot():
    frame = last_frame(problem := Salesman.example(), Annealing(steps=300))
    assert len(found(frame, "circle")) == len(problem.initial())
    _, best = found(frame, "polyline")
    depths = [float(point.split(",")[1]) for point in best.get("points").split()]
    assert depths == sorted(depths) and depths[0] < depths[-1]


def test_values_that_are_not_finite_are_drawn():
    class Hopeless(Endless):
        def heuristic(self, state):
            return math.inf

    assert "f ∞" in texts(last_frame(Hopeless(), AStar(), node_limit=3))


@pytest.mark.parametrize("problem", [Markup(), MarkupTiles()])
def test_markup_stays_text(problem):
    frame = last_frame(problem)
    assert MARKUP in texts(frame.encode())
    assert not found(frame, "script") and not found(frame, "img")
