import pickle
from xml.etree import ElementTree

import pytest

from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import AlphaBeta, AStar, Cell, solve
from searchkit.support.fingerprint import fingerprint
from tests.samples.pictured import MARKUP, Jugs, Markup, MarkupTiles, Tree

SVG = "{http://www.w3.org/2000/svg}"


def texts(markup):
    return [element.text for element in ElementTree.fromstring(markup).iter(f"{SVG}text")]


def words(markup):
    return " ".join(ElementTree.fromstring(markup).itertext())


def test_a_route_is_drawn_on_its_map():
    drawing = ElementTree.fromstring(solve(Maze.parse("S#G/...")).solution.svg())
    [line] = drawing.iter(f"{SVG}polyline")
    assert line.get("points") == "0.5,0.5 0.5,1.5 1.5,1.5 2.5,1.5 2.5,0.5"


def test_an_ordering_is_drawn_finished():
    assert "".join(texts(solve(MagicSquare(3)).solution.svg())) == "276951438"


def test_a_board_that_only_fills_up_is_drawn_finished():
    assert texts(solve(Queens(4)).solution.svg()) == ["♛"] * 4


def test_tiles_are_drawn_from_start_to_goal():
    drawn = texts(solve(SlidingPuzzle.parse("10/32")).solution.svg())
    assert drawn == ["start", "1", "3", "2", "1. slide 2 ↑", "1", "2", "3"]


def test_without_a_picture_the_states_are_rendered():
    drawn = texts(solve(Jugs()).solution.svg())
    assert drawn[:4] == ["start", "(0, 0)", "1. fill", "(0, 5)"]
    assert drawn[-1] == "(3, 4)"


@pytest.mark.parametrize("problem", [Markup(), MarkupTiles()])
def test_markup_stays_text(problem):
    result = solve(problem)
    for markup in (result.solution.svg(), result._repr_html_(), problem._repr_html_()):
        assert MARKUP in texts(markup.encode())
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(markup).iter()}
        assert not tags & {"script", "img"}


def test_a_result_says_how_it_ended():
    assert "Solved in 6 steps, optimal" in words(solve(Jugs())._repr_html_())
    assert "Stopped: node limit" in words(solve(Jugs(), node_limit=1)._repr_html_())
    assert "move a" in words(solve(Tree(), AlphaBeta())._repr_html_())
    walled = words(solve(Maze.parse("S..#G"), AStar())._repr_html_())
    assert "No solution" in walled
    assert "closest path" in walled


def test_a_cell_has_the_fingerprint_that_stored_checkpoints_have():
    assert fingerprint(Cell("x", "wall")).digest.startswith("beb950efb610086f")
    coloured = Cell("2", "tile", colour="#f2b179")
    assert pickle.loads(pickle.dumps(coloured)) == coloured
