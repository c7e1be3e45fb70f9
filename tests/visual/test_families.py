"""Traces and pictures of local search, constraints and general games."""

import math
import re
from dataclasses import dataclass
from functools import reduce
from xml.etree import ElementTree

import pytest

from problems.colouring import Colouring
from problems.salesman import Salesman
from searchkit import (
    CHANCE,
    Annealing,
    Expectimax,
    MonteCarlo,
    Strategy,
    StrategyError,
    record,
    registry,
    solve,
)
from searchkit.planning import Search
from searchkit.visual.local_recorder import LocalRecorder
from searchkit.visual.sketch import paint
from tests.visual.families import Race, Slope, Sums
from tests.visual.reading import events, recording, tally

SVG = "{http://www.w3.org/2000/svg}"


def course(data):
    """Each sample as (steps, its picture, value, best)."""
    pictures = [data["album"]["pictures"][node[1]] for node in data["nodes"]]
    return [(at["steps"], pictures[n], value, at["best"]) for _, n, value, at in data["events"]]


@pytest.mark.parametrize("name", registry.fitting(Slope()))
def test_a_local_search_is_sampled_from_end_to_end(name, engine):
    problem, strategy = Slope(), type(registry.fitting(Slope())[name])(steps=30_000)
    trace, plain = record(problem, strategy, engine=engine), solve(problem, strategy)
    assert (trace.result.state, trace.result.stats.engine) == (plain.state, engine)
    data = recording(trace)
    steps, pictures, values, bests = zip(*course(data), strict=True)
    assert (steps[0], steps[-1], trace.cut) == (0, 30_000, False) and len(steps) > 100
    assert list(steps) == sorted(steps) and list(bests) == sorted(bests)
    assert bests[-1] == plain.value == data["result"]["value"]
    states = {problem.render(x): x for x in range(201)}
    assert list(values) == [problem.value(states[picture]) for picture in pictures]
    last = data["album"]["pictures"][data["nodes"][data["line"][-1]][1]]
    assert last == problem.render(plain.state)


@dataclass(frozen=True)
class Sweep(Strategy):
    def search(self, problem, start):
        for count in range(5_000):
            problem.actions(start)
            yield count % 201


@pytest.mark.parametrize("limit", [1, 2, 30, 10_000])
def test_a_users_own_yields_are_thinned_and_lose_no_best(limit):
    trace = record(Slope(), Sweep(), limit=limit)
    seen = course(recording(trace))
    assert min(limit, 500) // 2 <= len(trace) <= min(limit, 500)
    assert (seen[-1][0], seen[-1][3]) == (5_000, 407)


def test_a_search_that_begins_again_drops_what_was_seen():
    search = Search(problem := Slope(), Annealing(steps=4), "solve", {})
    recorder = LocalRecorder(problem, 100)
    recorder.search_begins(search.run.start, None)
    for steps, state in [(10, 197), (20, 50), (10, 0), (20, 1)]:
        recorder.state_visited(steps, state, None)
    seen = course(recorder.recording(search.result()))
    assert [(steps, best) for steps, _, _, best in seen] == [(0, 193), (10, 193), (20, 193)]


def test_a_local_search_has_no_solutions_to_record():
    with pytest.raises(StrategyError, match="finds one state"):
        record(Slope(), all=True)


def test_a_local_result_draws_its_state_as_text():
    result = solve(Slope(), Annealing(steps=2_000))
    assert f"&lt;b&gt;at {result.state}&lt;/b&gt;" in result._repr_html_()
    assert f"Best value {result.value}" in result._repr_html_()


def test_a_long_tour_is_sketched_whole_and_keeps_the_page_small():
    trace = record(Salesman.random(1, cities=1000), Annealing(steps=20_000), engine="python")
    album = recording(trace)["album"]
    for picture in album["pictures"]:
        (tour,) = picture.get("lines", album["sketch"]["lines"])
        assert sorted(tour[1:]) == list(range(1000)) and tour[0] == tour[-1]
    assert len(trace) > 100 and len(trace.html()) < 2_000_000


def test_the_modules_of_a_saved_page_share_no_name():
    script = record(Slope(), Annealing(steps=9)).html().partition('type="module">')[2]
    declared = re.findall(r"^(?:const|class|function) (\w+|\[.*?\])", script, re.MULTILINE)
    names = re.findall(r"\w+", " ".join(declared))
    assert "Plot" in names and len(names) == len(set(names))


def test_a_colouring_is_drawn_with_no_edge_between_equal_colours():
    problem = Colouring.example()
    solution = solve(problem).solution
    fills = [
        disc.get("fill") for disc in ElementTree.fromstring(solution.svg()).iter(SVG + "circle")
    ]
    points, edges = problem.sketch(solution.states[-1])
    assert len(fills) == len(points) and all(fills[a] != fills[b] for a, b in edges)
    assert len(set(map(paint, range(60)))) == 60


def test_a_sketchs_names_stay_text():
    picture = Salesman.parse("<i> 0 0\nb&c 5 0\nd 0 5")._repr_html_()
    texts = [each.text for each in ElementTree.fromstring(picture).iter(SVG + "text")]
    assert texts == ["<i>", "b&c", "d"]


def test_constraints_are_recorded_as_they_now_stand():
    problem = Sums(3)
    assert len(record(problem, all=True).solutions) == 1
    problem.most = 5
    trace = record(problem, all=True)
    assert [each.states[-1].assignment["c"] for each in trace.solutions] == [3, 4, 5, 5]
    assert any(text.startswith("a in 1, 2") for text in recording(trace)["album"]["pictures"])
    assert recording(trace)["result"]["headline"] == "Solved"


def truth(game, state, depth):
    if game.is_over(state) or depth == 0:
        return game.scores(state) if game.is_over(state) else (0, 0, 0)
    below = {move: truth(game, game.result(state, move), depth - 1) for move in game.actions(state)}
    if (player := game.player(state)) != CHANCE:
        return max(below.values(), key=lambda values: values[player])
    return [sum(game.probability(state, m) * below[m][i] for m in below) for i in range(3)]


def reached(game, way):
    moves = (int(label[5:]) if label.startswith("roll ") else label for label in way)
    return reduce(game.result, moves, game.initial())


@pytest.mark.parametrize("depth", [3, 9, None])
def test_every_value_of_expectimax_holds_for_brute_force(depth):
    game = Race()
    start = game.initial() if depth else ((2, 2, 1), 0, None)
    game.initial = lambda: start
    trace, sources = record(game, Expectimax(depth)), set()
    for what, node, value, details in events(trace):
        if what == "value":
            expected = truth(game, reached(game, node.way), (depth or math.inf) - len(node.way))
            assert details["values"] == pytest.approx(expected) and value == details["values"][0]
            sources.add(details.get("source"))
        if what == "prune":
            assert node.way[-1] == "roll 9"
    assert ("horizon" if depth else "end") in sources and (depth == 3 or "table" in sources)
    assert events(trace)[-1][3]["values"] == list(trace.result.values)
    stats = trace.result.stats
    assert (tally(trace)["expand"], tally(trace)["generate"]) == (stats.expanded, stats.generated)


@pytest.mark.parametrize("strategy", [Expectimax(4), MonteCarlo(20)], ids=type)
def test_chance_is_told_apart_and_has_its_probabilities(strategy):
    game, trace = Race(), record(Race(), strategy)
    assert {node[5] for node in recording(trace)["nodes"]} >= {CHANCE, 0, 1, 2}
    for what, node, _, details in events(trace):
        if what == "generate" and len(node.way) % 2 == 0:
            roll = int(node.way[-1][5:])
            assert details["probability"] == game.probability(reached(game, node.way[:-1]), roll)
        else:
            assert "probability" not in details


def test_a_playout_has_every_players_score():
    game = Race()
    seen = events(record(game, MonteCarlo(20)))
    ends = [(node, details) for what, node, _, details in seen if what == "playout"]
    assert len(ends) == 20
    assert all(more["values"] == list(game.scores(reached(game, at.way))) for at, more in ends)
