"""A trace says what the search did: held to minimax, to the result, and to each strategy's rule."""

import math
import operator
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.connect_four import ConnectFour
from problems.graph import Graph
from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from problems.tic_tac_toe import TicTacToe
from searchkit import (
    AlphaBeta,
    AStar,
    Beam,
    Bidirectional,
    BreadthFirst,
    Game,
    Greedy,
    IDAStar,
    IterativeDeepening,
    Minimax,
    MonteCarlo,
    UniformCost,
    record,
    registry,
    solve,
)
from searchkit.strategies.own import solver_for
from searchkit.visual.snapshots import Snapshots
from tests.samples.graphs import orchards
from tests.samples.pictured import Tree
from tests.samples.trees import Bounded, Ranked, Table, brute_force, tables
from tests.visual.families import Race, Slope
from tests.visual.reading import events, nodes, recording, steps, tally

HOLDS = {"=": operator.eq, "≤": operator.le, "≥": operator.ge}
STEPWISE = [name for name in registry.strategies() if name not in registry.fitting(Slope())]
"""A local search is sampled, and has its own tests."""
TRAY = SlidingPuzzle.parse("413/726/580")


@st.composite
def graphs(draw):
    """Small ints are the states, so that every node of one state holds the same object."""
    dice = draw(st.randoms(use_true_random=True))
    edges = {node: {dice.randrange(7): dice.randrange(1, 6) for _ in range(3)} for node in range(7)}
    return Graph(edges, 0, 6, heuristic={node: dice.randrange(2) for node in range(6)})


def check_values(game, strategy):
    """Hold each value and bound to minimax at its round's depth. Return the relations met."""
    met, depth = set(), None
    for what, node, value, details in events(record(game, strategy)):
        if what == "round":
            depth = value or 1000
        if what in ("value", "cut"):
            state = reduce(
                lambda state, move: game.result(state, eval(move)), node.way, game.initial()
            )
            truth, _ = brute_force(game, state, depth - len(node.way))
            assert HOLDS[details["relation"]](truth, value), (node.way, details, truth, value)
            met.add(details["relation"])
    return met


@settings(max_examples=120)
@given(st.sampled_from([Table, Ranked, Bounded]).flatmap(tables), st.none() | st.integers(1, 5))
def test_every_value_and_bound_in_a_games_tree_holds_for_minimax(game, depth):
    assert check_values(game, Minimax(depth)) == {"="}
    assert check_values(game, AlphaBeta(depth))


def test_bounds_and_table_hits_do_not_pass_for_exact_values():
    game = TicTacToe.parse(".X./XX./.OO")
    assert "≥" in check_values(game, AlphaBeta(4))
    assert check_values(TicTacToe.parse("X../.O./..."), AlphaBeta(4)) == {"=", "≤", "≥"}
    seen = events(record(TicTacToe(), AlphaBeta(4)))
    assert {details.get("source") for *_, details in seen} == {None, "horizon", "table"}


def test_alpha_beta_shows_its_window_and_the_moves_that_it_skips():
    *_, (what, node, value, details), root = events(record(Tree(), AlphaBeta(depth=2)))
    assert (what, node.way, value) == ("cut", ("b",), 30)
    assert details == {"window": [40, 40], "relation": "≤", "skipped": ["x", "y"]}
    assert root[2:] == (40, {"window": ["−∞", "∞"], "relation": "=", "skipped": []})


def test_alpha_betas_last_round_is_less_work_than_minimax():
    game = TicTacToe.parse(".X./XX./.OO")
    seen = steps(record(game, AlphaBeta(4)))
    assert [value for what, _, value in seen if what == "round"] == [1, 2, 3, 4]
    last = [what for what, _, _ in seen[seen.index(("round", (), 4)) :]]
    assert last.count("expand") < tally(record(game, Minimax(4)))["expand"]


def check_ending(problem, strategy, **options):
    plain = solve(problem, strategy, engine="python", node_limit=400)
    trace = record(problem, strategy, node_limit=400, **options)
    data, stats = recording(trace), plain.stats
    assert (trace.result.status, trace.result.solution) == (plain.status, plain.solution)
    assert trace.result.optimal == plain.optimal
    totals = stats.expanded, stats.generated
    assert (data["result"]["expanded"], data["result"]["generated"]) == totals
    assert trace.cut or (tally(trace)["expand"], tally(trace)["generate"]) == totals
    if plain.solution:
        step, picture, _, g, *_ = data["paths"][-1]["frames"][-1]
        assert (step, g) == (len(plain.solution.actions), plain.solution.cost)
        drawn = Snapshots(problem, problem.initial())
        drawn.add(plain.solution.states[-1])
        assert looks(data["album"], picture) == looks(drawn.data(), 0)
    if (
        solver_for(strategy).answer == "move"
        and not isinstance(strategy, MonteCarlo)
        and not trace.cut
    ):
        assert plain.reason or steps(trace)[-1][1:] == ((), plain.value)


def looks(album, number):
    packed = album["pictures"][number]
    if isinstance(packed, str):
        return packed
    return [
        (*packed[at : at + 2], *album["palette"][packed[at + 2]]) for at in range(0, len(packed), 3)
    ]


@settings(max_examples=12)
@pytest.mark.parametrize("name", STEPWISE)
@given(graphs(), tables(), st.sampled_from([5, 10_000]))
def test_the_last_frame_and_the_counters_are_the_results(name, graph, game, limit):
    samples = graph, game, MagicSquare(3), Race()
    problems = [each for each in samples if name in registry.fitting(each)]
    check_ending(problems[0], registry.fitting(problems[0])[name], limit=limit)


@pytest.mark.parametrize("problem", [TRAY, Maze.example(), ConnectFour.parse("4453")], ids=type)
def test_the_same_holds_for_pictures(problem):
    strategies = [*registry.fitting(problem).values()]
    for strategy in strategies + [AlphaBeta(3, selective=True)] * isinstance(problem, Game):
        check_ending(problem, strategy)


@given(
    graphs(), st.sampled_from([AStar(), AStar(weight=2.5), Greedy(), UniformCost()]), st.booleans()
)
def test_best_first_expands_the_node_that_the_trace_shows_as_best(graph, strategy, every):
    def rank(node):
        return node.g if node.f is None else node.f

    frontier, keeps_every_path = {}, every and strategy not in (AStar(), UniformCost())
    for what, node, _, _ in events(record(graph, strategy, all=every, limit=300)):
        place = node.way if keeps_every_path else node.picture
        if what in ("round", "generate") and not node.dropped:
            frontier[place] = node
        elif what in ("expand", "goal"):
            assert rank(node) == min(map(rank, frontier.values()))
            assert frontier.pop(place) == node


@pytest.mark.parametrize(
    ("strategy", "formula", "h", "f"),
    [
        (AStar(), "f = g + h", 5, 6),
        (AStar(weight=3), "f = g + 3·h", 5, 16),
        (Greedy(), "f = h", 5, 5),
        (IDAStar(), "f = g + h", 5, 6),
        (BreadthFirst(), None, None, None),
        (UniformCost(), None, None, None),
        (IterativeDeepening(), None, None, None),
        (Bidirectional(), None, None, None),
    ],
)
def test_only_the_estimates_that_a_strategy_goes_by_are_shown(strategy, formula, h, f):
    data = recording(record(Maze.parse("S.....G"), strategy))
    assert data["formula"] == formula
    assert nodes(data)[1][2:5] == (1, h, f)
    assert data["paths"][0]["frames"][1][3:] == [1, h, f]


def test_a_beam_shows_what_it_drops():
    seen = events(record(TRAY, Beam(width=1)))
    kept = [node for what, node, _, _ in seen if what == "expand"]
    dropped = [node for what, node, _, _ in seen if what == "prune"]
    assert dropped and not set(kept) & set(dropped)
    assert all(node.f >= kept[len(node.way)].f for node in dropped if len(node.way) < len(kept))


def test_each_half_of_a_search_from_both_ends_counts_from_its_own_end():
    known = nodes(recording(record(Graph.parse("S A 1/A B 2/B C 3/C G 4"), Bidirectional())))
    halves = {(node.backward, node.g) for node in known if not node.dropped}
    assert {(False, 0), (False, 1), (True, 0), (True, 4)} <= halves


def test_a_round_of_ida_star_expands_nothing_beyond_its_bound():
    bound, bounds = math.inf, []
    for what, node, value, _ in events(
        record(SlidingPuzzle.parse("123/456/078", goal="123/564/078"), IDAStar())
    ):
        if what == "round":
            bounds.append(bound := value)
        assert what != "expand" or node.f <= bound
    assert len(bounds) > 1 and bounds == sorted(set(bounds))


def test_playouts_that_begin_alike_share_their_nodes():
    trace = record(Tree(), MonteCarlo(playouts=30))
    assert tally(trace)["playout"] == 30
    assert len(recording(trace)["nodes"]) <= 6


@settings(max_examples=25)
@pytest.mark.parametrize("name", ["anytime-beam", "branch-and-bound", "dynamic-programming"])
@given(problem=orchards(acyclic=True), starts=st.sampled_from([[0], [2, 0, 1]]))
def test_a_trace_of_rewards_adds_up_rewards(name, problem, starts):
    strategy = registry.fitting(problem)[name]
    trace, plain = record(problem, strategy, starts=starts), solve(problem, strategy, starts=starts)
    data, seen = recording(trace), tally(trace)
    assert (seen["expand"], seen["generate"]) == (plain.stats.expanded, plain.stats.generated)
    assert trace.result.solution == plain.solution
    if plain.solution:
        assert data["paths"][-1]["frames"][-1][3] == plain.solution.reward
        assert f"reward {plain.solution.reward:g}" in data["result"]["headline"]
