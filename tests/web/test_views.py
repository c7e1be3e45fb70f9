"""What the page is told of a position, with no server and no browser."""

from functools import lru_cache

import pytest

from problems.salesman import Salesman
from problems.twenty48 import Twenty48
from searchkit import Cell, InputError, ProblemError, record
from searchkit.app.catalog import registered_puzzle
from searchkit.web.instances import Instance
from searchkit.web.puzzles import Puzzles
from searchkit.web.query import Query
from searchkit.web.views import look


@lru_cache
def make(source):
    return Instance.of(registered_puzzle(source.puzzle), source)


def seen(puzzle, **query):
    return look(Query(puzzle, **query), make)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"options": {"colour": "red"}}, "no option 'colour'"),
        ({"edits": ({"rows": "3"},)}, "no option 'rows'"),
        ({"edits": (("lava", 1, 1),)}, "no tool 'lava'"),
    ],
)
def test_what_a_puzzle_does_not_have_is_left_out_with_a_word(query, words):
    view = seen("maze", moves=("down",), **query)
    assert view["history"] == ["down"]
    assert [words in warning for warning in view["warnings"]] == [True]


@pytest.mark.parametrize(
    ("puzzle", "query", "fates"),
    [
        (
            "maze",
            {"seed": 1, "kept": {"start": "1,3", "goal": "0,0", "neighbours": "8"}},
            {"options": {"neighbours": "8"}, "edits": ({"start": "1,3"},), "unfit": ["goal"]},
        ),
        (
            "sliding-puzzle",
            {"text": "start 283/164/705\ngoal 123/804/765", "kept": {"goal": "012/345/678"}},
            {"stated": ["goal"]},
        ),
        ("queens", {"text": "5", "kept": {"size": "6"}}, {"stated": ["size"]}),
        ("gomoku", {"text": "h8 o15", "kept": {"size": "9"}}, {"unfit": ["size"]}),
        ("maze", {"text": "SmG", "kept": {"terrain": "m=3"}}, {"options": {"terrain": "m=3"}}),
        ("salesman", {"seed": 1, "kept": {"absent": "1"}}, {"unfit": ["absent"]}),
    ],
)
def test_what_becomes_of_the_options_that_were_set(puzzle, query, fates):
    none = {"options": {}, "edits": (), "stated": [], "unfit": []}
    assert seen(puzzle, **query)["kept"] == none | fates


def test_an_input_is_refused_for_its_own_fault_and_not_for_an_option():
    with pytest.raises(InputError, match="tile 1 is there twice"):
        seen("sliding-puzzle", text="11/20", kept={"goal": "012/345/678"})


def test_a_move_does_not_replay_those_before_it(monkeypatch):
    moves = ("left", 0, "down", 0, "right", 0)
    seen("2048", seed=3, moves=moves[:4])
    results, result = [], Twenty48.result
    monkeypatch.setattr(Twenty48, "result", lambda *given: results.append(given) or result(*given))
    assert len(seen("2048", seed=3, moves=moves)["history"]) == 6
    assert {move for _, _, move in results if isinstance(move, str)} == {"right"}
    assert len(seen("2048", seed=3, moves=moves[:2])["history"]) == 2


@pytest.mark.parametrize("move", [[], [81, "1"], [-1, "1"], [2, "10"], [2, 3], [2], ["2", "1"]])
def test_input_that_no_page_would_send_is_no_move(move):
    view = seen("sudoku", moves=(move,))
    assert (view["history"], view["refusal"]) == ([], "there is no such move here")


def test_colours_that_cannot_do_are_not_taken_for_a_colouring():
    view = seen("colouring", options={"colours": "1"}, moves=([5, "0"],))
    assert not view["over"] and "no colouring is left" in view["refusal"]


def test_each_example_of_an_input_can_be_read():
    for puzzle in Puzzles(None).contents()["puzzles"]:
        assert seen(puzzle["name"], text=puzzle["input"]["example"])["warnings"] == []


@pytest.mark.parametrize(
    "salesman",
    [
        Salesman.random(2, cities=5),
        Salesman({"St. Ives, north": (0, 0.5), "Ely": (3, 4), "A 1": (1.25, 7)}),
        Salesman({"A": (0, 0), "B": (0, 1), "C": (1, 1)}, [[0, 5, 7], [5, 0, 9], [7, 9, 0]]),
        Salesman.parse("Oslo 59.9 10.7\nRome 41.9 12.5\nBern 46.9 7.4", format="globe"),
        Salesman.parse(
            "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 5 0\nEOF"
        ),
    ],
)
def test_a_saved_tour_loads_with_its_cities_and_its_length(salesman):
    tour = (0, *range(salesman.size - 1, 0, -1))
    again = Salesman.parse(salesman.file_text(tour))
    assert again.render(again.initial()) == salesman.render(tour)
    assert again.value(again.initial()) == salesman.value(tour)
    assert Salesman.parse(again.file_text(salesman.initial())).initial() == salesman.initial()


def test_a_tour_that_misses_a_city_is_refused():
    with pytest.raises(InputError, match="each of the numbers 0 to 2 once"):
        Salesman.parse("A 0 0/B 4 3/C 4 0\n--tour 0 1 x")


def test_a_colour_that_is_none_is_refused():
    class Garish(Twenty48):
        def picture(self, board):
            return [[Cell("2", "tile", colour='red" onload="')]]

    with pytest.raises(ProblemError, match="give six hex digits"):
        record(Garish.example(), node_limit=1)
