"""The salesman's moves, its distances and its readers."""

import math
from itertools import permutations
from random import Random

import pytest

from problems.salesman import Salesman
from searchkit import Annealing, HillClimbing, InputError, explain, solve
from searchkit.testing import check_problem

POINTS = [(0, 0), (3.5, 4), (-10, 2)]
NAMES = ["Oslo", "St Malo", "Bern"]
TABLE = [[0, 1, 2, 3], [1, 0, 4, 5], [2, 4, 0, 6], [3, 5, 6, 0]]


def tsplib(kind="EUC_2D", body="1 0 0\n2 1 1", size=2, type="TSP"):
    head = f"TYPE: {type}\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: {kind}\n"
    return f"{head}NODE_COORD_SECTION\n{body}\nEOF\n"


def explicit(layout, numbers):
    head = f"DIMENSION : 4\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : {layout}\n"
    return f"{head}EDGE_WEIGHT_SECTION\n{numbers}\n"


@pytest.mark.parametrize("cities", range(1, 8))
def test_moves_keep_a_tour_and_change_is_exact(cities):
    salesman, dice = Salesman.random(cities, cities=cities), Random(0)
    tour = salesman.initial()
    drawn = {salesman.random_action(tour, dice) for _ in range(300)}
    assert drawn == set(salesman.actions(tour))
    for move in sorted(drawn):
        after = salesman.result(tour, move)
        assert after[0] == 0 and sorted(after) == sorted(tour)
        change = salesman.value(after) - salesman.value(tour)
        assert salesman.change(tour, move) == pytest.approx(change, abs=1e-9)
        tour = after


@pytest.mark.parametrize("strategy", [None, HillClimbing(steps=2000)])
@pytest.mark.parametrize("cities", [1, 2, 3, 4, 7])
def test_a_few_cities_get_their_shortest_tour(cities, strategy):
    salesman = Salesman.random(5, cities=cities)
    points = salesman.points
    shortest = min(sum(map(math.dist, way, way[1:] + way[:1])) for way in permutations(points))
    assert solve(salesman, strategy, engine="python").value == pytest.approx(shortest)


def test_it_keeps_the_contract():
    assert check_problem(Salesman.random(0, cities=6)) is None


@pytest.mark.slow
@pytest.mark.parametrize("salesman", [Salesman.example(), Salesman([(0, 0)] * 4, TABLE)])
def test_both_engines_agree(salesman):
    assert not explain(salesman).findings
    strategy = Annealing(steps=5000)
    python, native = (solve(salesman, strategy, engine=each) for each in ("python", "native"))
    assert (native.state, native.stats.engine) == (python.state, "native")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "optimum"), [("burma14", 3323), ("gr17", 2085), ("att48", 10628), ("berlin52", 7542)]
)
def test_the_published_optima(data, name, optimum):
    salesman = Salesman.load(data / "tsplib" / f"{name}.tsp")
    runs = (solve(salesman, Annealing(2_000_000, seed), engine="native") for seed in range(40))
    assert next(run.value for run in runs if run.value <= optimum) == optimum


@pytest.mark.parametrize(
    ("kind", "far", "distance"),
    [
        ("EUC_2D", "1 1", 1),
        ("EUC_2D", "2.5 0", 3),
        ("CEIL_2D", "1 1", 2),
        ("ATT", "10 0", 4),
        ("MAN_2D", "2 3.5", 6),
        ("MAX_2D", "2 3.5", 4),
        ("GEO", "0 1.30", 167),
        ("GEO", "-1.30 0", 167),
    ],
)
def test_each_kind_of_distance(kind, far, distance):
    salesman = Salesman.parse(tsplib(kind, f"1 0 0\n2 {far}"))
    assert list(salesman.distances) == [0, distance, distance, 0]


@pytest.mark.parametrize(
    ("layouts", "numbers"),
    [
        ("FULL_MATRIX", "9 1 2 3 1 9 4 5\n2 4 9 6 3 5 6 9"),
        ("UPPER_ROW LOWER_COL", "1 2 3\n4 5\n6"),
        ("LOWER_ROW UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ],
)
def test_each_layout_of_a_table(layouts, numbers):
    for layout in layouts.split():
        salesman = Salesman.parse(explicit(layout, numbers))
        assert list(salesman.distances) == [distance for row in TABLE for distance in row]


@pytest.mark.parametrize(
    "text",
    [
        "0 0\n3.5 4\n-10 2",
        "3\n0\t0\n3.5\t4\n-10\t2\n",
        "My cities\nx,y\n0,0\n\n3.5,4\n# Far away\n-10,2\n",
        "y;x\n0;0\n4;3,5\n2;-10",
        "0 0\n3,5 4\n-10 2",
        "1 0 0\n2 3.5 4\n3 -10 2",
        "id,x,y,demand\n1,0,0,7\n2,3.5,4,\n3,-10,2,9",
        "points = [(0, 0), (3.5, 4), (-10, 2)]",
        "[[0, 0],\n [3.5, 4],\n [-10, 2]]",
        "(0, 0)\n(3.5, 4)\n(-10, 2)",
        "0 0/3.5 4/-10 2",
    ],
)
def test_lists_of_points(text):
    assert Salesman.parse(text).points == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "Oslo 0 0\nSt Malo 3.5 4\nBern -10 2",
        "name y x\nOslo 0 0\nSt Malo 4 3.5\nBern 2 -10",
        "x,y,city\n0,0,Oslo\n3.5,4,St Malo\n-10,2,Bern",
        "Oslo 0, 0\nSt Malo 3.5, 4\nBern -10, 2",
        "Oslo: (0, 0)\nSt Malo: (3.5, 4)\nBern: (-10, 2)",
        str(dict(zip(NAMES, POINTS, strict=True))),
        str(list(zip(NAMES, POINTS, strict=True))),
        str([(name, *point) for name, point in zip(NAMES, POINTS, strict=True)]),
    ],
)
def test_named_points(text):
    salesman = Salesman.parse(text)
    assert salesman.points == POINTS
    assert salesman.render((0, 2, 1)) == "Oslo → Bern → St Malo → Oslo"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected a TSPLIB file, or a city a line"),
        (tsplib(type="ATSP"), "line 1.*'ATSP'.*direction"),
        (tsplib(type="CVRP"), "TYPE must be TSP"),
        (tsplib("EUC_3D"), "line 3.*EUC_2D or CEIL_2D"),
        (tsplib(size=3), "DIMENSION is 3, but NODE_COORD_SECTION has 2"),
        (tsplib(size="many"), "line 2.*number of cities"),
        (tsplib(size=85900), "1 to 5,000 cities"),
        (tsplib(body="1 0 0\n1 1 1"), "line 6.*twice"),
        (tsplib(body="1 0 0\n2 nan 1"), "line 6.*'nan'"),
        (tsplib(body="1 0 0\n2 1"), "line 6.*x and y"),
        (tsplib(body="1 0 0\n2 1 1\nFIXED_EDGES_SECTION\n1 2\n-1"), "fixed edges"),
        (explicit("UPPER_ROW", "1 2 3"), "needs 6 distances, not 3"),
        (explicit("UPPER_ROW", "1 2 3 4 5 -6"), "row 3.*negative"),
        (explicit("FULL_MATRIX", " ".join(map(str, range(16)))), "both directions"),
        (tsplib(body="1 0 0\n2 1 1\nEDGE_DATA_SECTION\n1 2\n-1"), "lack some edges"),
        (tsplib(body="1 0 0\n2 1 1\nCOMMENT: more\n3 2 2"), "line 8.*expected a keyword"),
        ("Oslo 0 0\nBern 1 1\nRiga", "line 3.*lacks its x or y"),
        ("Riga 4\nOslo 0 0\nBern 1 1", "line 1.*lacks its x or y"),
        ("40 1 2\n7 3 4\n19 5 6", "does not count the cities; give --format points"),
        ("0 1 2\n1 0 3\n2 3 0", "--format matrix .* --format points"),
        ("0,1,2,3\n1,0,,5\n2,4,0,6\n3,5,6,0", "line 2.*distance is missing"),
        ("0 1 2 3\n9 0 4 5\n2 4 0 6\n3 5 6 0", "both directions"),
        ("P,Q,1\nQ,R,2", "no line gives the distance from 'P' to 'R'"),
        ("0 0\n1\n2 2", "line 2"),
        ("0 0\n1 1\n7", "line 3.*nor the number of cities"),
        ("0 0\n1 2 3", "line 2.*x and y alone"),
        ("0.5 0 0\n1.5 2 3", "line 1.*name or number"),
        ("x,y,z\n1,2,3", "no z"),
        ("name,x,y\nA,n/a,0\nB,1,1", "line 2.*'n/a'"),
        ("A,0,0\nB,(2),1\nC,1,1", "line 2"),
        ("A 0 0\nA 1 1", "line 2.*twice"),
        ("A,1,2\nB,3,4\nTotal,4,6", "line 3.*total"),
        ("A;1.500;0\nB;2,5;1", "two readings"),
        ("A;1,500;0", "two readings"),
        ("0 0\n1e999 0", "line 2.*below 1e15"),
    ],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Salesman.parse(text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([],), "not 0"),
        (("0 0",), "parse reads text"),
        (([(0, 0, 0)],), "two numbers"),
        (([(0, math.nan)],), "two numbers"),
        ((POINTS, TABLE), "should have 3"),
        ((POINTS, [[0, 0, 0]]), "3 rows"),
        ((POINTS, [1, 2, 3]), "rows of numbers"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Salesman(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        "0\n1 0\n2 4 0\n3 5 6 0",
        "None,P,Q,R,T\nP,0,1,2,3\nQ,1,0,4,5\nR,2,4,0,6\nT,3,5,6,0",
        "from,to,km\nP,Q,1\nP,R,2\nT,P,3\nQ,R,4\nQ,T,5\nR,T,6\nT,R,6",
    ],
)
def test_other_ways_to_write_distances(text):
    assert list(Salesman.parse(text).distances) == [distance for row in TABLE for distance in row]


def test_a_leg_is_rounded_by_the_arithmetic_of_tsplib():
    dice = Random(0)
    for _ in range(300):  # Each leg is 3 by 4 by 5, and ends in a half.
        x, y, unit = dice.randrange(10**5) / 100, dice.randrange(10**5) / 100, dice.randrange(999)
        u, v = round(x + 3 * (unit + 0.5), 2), round(y + 4 * (unit + 0.5), 2)
        leg = Salesman.parse(tsplib(body=f"1 {x} {y}\n2 {u} {v}")).distance(0, 1)
        assert leg == int(math.sqrt((x - u) * (x - u) + (y - v) * (y - v)) + 0.5)


def test_the_rows_of_a_table_go_by_number_and_not_by_the_order_of_the_drawing():
    text = explicit("UPPER_ROW", "1 2 3 4 5 6") + "DISPLAY_DATA_SECTION\n4 9 9\n2 0 1\n1 0 0\n3 1 0"
    salesman = Salesman.parse(text)
    assert (salesman.names, salesman.points[3]) == (["1", "2", "3", "4"], (9, 9))


def test_the_two_ways_may_differ_in_their_last_bit():
    salesman = Salesman([(0, 0), (1, 1)], [[0, 0.7 + 0.1], [0.8, 0]])
    assert salesman.distance(0, 1) == salesman.distance(1, 0) == pytest.approx(0.8)


def test_latitude_and_longitude_are_on_the_globe():
    text = "name,lat,lon\nWest,0,179\nEast,0,-179"
    assert Salesman.parse(text).distance(0, 1) == pytest.approx(222.39, abs=0.01)
    assert Salesman.parse(text, format="points").distance(0, 1) == 358
    assert Salesman.parse("90 0\n0 50", format="globe").distance(0, 1) == pytest.approx(10007.56)


def test_the_sketch_has_north_at_the_top_and_a_leg_for_each_city():
    points, legs = Salesman(POINTS).sketch((0, 2, 1))
    assert points[1] == (3.5, -4, "1", None) and sorted(legs) == [(0, 2), (1, 0), (2, 1)]
