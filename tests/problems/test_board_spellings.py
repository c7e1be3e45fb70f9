"""The rarer ways to write a sudoku, a tile board, a tour or a game of Connect Four."""

import json

import pytest

from problems.connect_four import ConnectFour
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from searchkit import InputError

ROWS = ["000000000", "900305001", *(f"{'0' * at}{at + 1}{'0' * (8 - at)}" for at in range(1, 8))]
START, GOAL = [1, 2, 3, 4, 0, 6, 7, 5, 8], [1, 2, 3, 8, 0, 4, 7, 6, 5]
LEGS = [(0, 1, 5), (0, 2, 6), (0, 3, 7), (1, 2, 8), (1, 3, 9), (2, 3, 4)]
TABLE = [0, 5, 6, 7, 5, 0, 8, 9, 6, 8, 0, 4, 7, 9, 4, 0]


def boxes(row):
    return row[:3], row[3:6], row[6:]


def each_row(write):
    return "\n".join(map(write, ROWS))


@pytest.mark.parametrize(
    "text",
    [
        each_row(lambda row: f"|{'|'.join(row)}|".replace("0", "")),
        each_row(lambda row: "|".join(row).replace("0", " ")),
        each_row(lambda row: f"|{'|'.join(map(' '.join, boxes(row)))}|".replace("0", " ")),
        each_row(lambda row: "!".join(boxes(row))).replace("\n", "\n---!---!---\n", 1),
        each_row(lambda row: ",".join(boxes(row))),
        each_row(lambda row: " ".join(row).replace("0", "-1")),
        ",".join(ROWS),
        "3 " + " ".join("".join(ROWS)),
        "1\n" + each_row(str),
        "9 3 3\n" + each_row(str),
    ],
)
def test_sudoku(text):
    assert Sudoku.parse(text).givens == bytes(map(int, "".join(ROWS)))


def test_a_row_with_bars_that_is_cut_short_is_refused():
    text = each_row("|".join).replace("0", ".").replace("|1\n", "|\n")
    with pytest.raises(InputError, match=r"line 2.*8 cells"):
        Sudoku.parse(text)


def test_large_sudokus_in_a_table():
    text = f"puzzle,rating\n{'G' + '0' * 255},3\n{'0A' + '0' * 254},5"
    assert Sudoku.parse(text, number=2).givens == bytes([0, 10, *[0] * 254])


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 E 6\n7 5 8",
        "1 2 3\n4 -1 6\n7 5 8",
        "123 4b6 758",
        "1-2-3-4-0-6-7-5-8",
        "8\n1 2 3\n4 0 6\n7 5 8",
        "3 #a\n1 2 3\n4 0 6\n7 5 8\n# depth 2",
        "3$\n1 2 3$\n4 0 6$\n7 5 8$\n",
        "2\n1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0",
        "a,b,c,d,e,f,g,h,i,cost\n1,2,3,4,0,6,7,5,8,2\n1,2,3,4,5,6,7,0,8,1\n1,2,3,4,5,6,0,7,8,2",
    ],
)
def test_tile_boards(text):
    assert list(SlidingPuzzle.parse(text).tiles) == START


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"init": GOAL, "goal": START}, {"init": START, "goal": GOAL, "length": 9}]),
        "\n".join(" ".join(map(str, [3, *one, *GOAL])) for one in (GOAL, START)),
    ],
)
def test_each_board_may_have_its_own_goal(text):
    puzzle = SlidingPuzzle.parse(text, number=2)
    assert (list(puzzle.tiles), list(puzzle.goal)) == (START, GOAL)


def as_xml(legs):
    both = [*legs, *((b, a, cost) for a, b, cost in legs)]
    edges = (
        "".join(f'<edge cost="{c}e0">{b}</edge>' for a, b, c in both if a == n) for n in range(4)
    )
    graph = "".join(f"<vertex>{each}</vertex>" for each in edges)
    tag = "travellingSalesmanProblemInstance"
    return f'<?xml version="1.0"?>\n<{tag}><graph>{graph}</graph></{tag}>'


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{a};{b};{c}" for a, b, c in LEGS),
        "4 6\n" + "\n".join(f"n{a} n{b} {c}" for a, b, c in LEGS),
        "from,to,distance,minutes\n" + "\n".join(f"n{a},n{b},{c},{c + 1}" for a, b, c in LEGS),
        as_xml(LEGS),
    ],
)
def test_a_tour_by_its_legs(text):
    assert list(Salesman.parse(text).distances) == TABLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (as_xml(LEGS[1:]), "the distance from '0' to '1'"),
        (as_xml(LEGS)[:-9], "cannot be read as XML"),
        ("Oslo 3\nBern 50 6\nRome 7 80\nParis 9 9", "line 1.*lacks its x or y"),
        ("3 3\nA-B 10\nA-C 15\nB-C 20", "looks like a cost"),
        ("Ash 1 2\nBay 3 4\nAsh 1 2", "'Ash' comes twice"),
    ],
)
def test_tours_that_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Salesman.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 0 0\t\n2 3 0\n3 3 4",
        "1 0 0,\n2 3 0\n3 3 4",
        "0 0\n3 0\n3 4\n-1",
        "Ash 0 0\nBay 3 0\nAsh 3 4",
    ],
)
def test_no_city_is_lost(text):
    assert list(Salesman.parse(text).distances) == [0, 3, 5, 3, 0, 4, 5, 4, 0]


def test_connect_four_positions_with_their_scores():
    text = "# moves, score\n112233776655112233776655 -2\n1212343456567712121 3\n4453 0"
    game = ConnectFour.parse(text, number=3)
    assert game.played == (3, 3, 4, 2)
    assert game.describe() == "position 3 of 3, which --number chooses"
