"""`check_strategy` as a grader: the textbook's algorithms pass, and their mutants fail."""

import inspect
import random

import pytest

import searchkit as sk
from searchkit.testing import check_strategy, stalls
from tests.samples import students

ACTIONS = "problem.actions(state)"
MUTANTS = [
    ("BreadthFirst", ACTIONS, f"{ACTIONS}[1:]", "finds nothing"),
    ("BreadthFirst", ACTIONS, f"{ACTIONS}[:8]", "finds nothing"),
    ("BreadthFirst", ACTIONS, f"{ACTIONS}[::2]", "finds nothing"),
    ("BreadthFirst", "continue", "break", "finds nothing"),
    ("BreadthFirst", "child in seen", "child in seen or len(path) >= 50", "finds nothing"),
    ("BreadthFirst", "path + [action]", "[action] + path", "not among the actions"),
    ("BreadthFirst", "path + [action]", "path + [child]", "not among the actions"),
    ("BreadthFirst", "yield path", "yield path[:-1]", "ends at no goal"),
    ("UniformCost", "cost + problem.cost(state, action)", "cost + 1", "optimal"),
    ("UniformCost", "cost + problem.cost(state, action)", "problem.cost(state, action)", "optimal"),
    ("UniformCost", "(total, next", "(int(total), next", "optimal"),
    ("UniformCost", "heapq.heappop(frontier)", "frontier.pop()", "optimal"),
    ("UniformCost", "heapq.heappop(frontier)", "frontier.pop(0)", "optimal"),
    ("UniformCost", "(total, next", "(0 if problem.is_goal(child) else total, next", "optimal"),
    ("UniformCost", "done.add(state)", "pass", "loops"),
    ("UniformCost", ACTIONS, f"{ACTIONS}[:-1]", "finds nothing"),
    ("AStar", "f = g + problem", "f = g + 10 * problem", "optimal"),
    ("AStar", "f = g + problem", "f = g + 1.01 * problem", "optimal"),
    ("AStar", "f = g + problem", "f = problem", "optimal"),
    ("AStar", "heuristic(child)", "heuristic(state)", "optimal"),
    ("AStar", "g < best.get(child, math.inf)", "child not in best", "optimal"),
    ("AStar", "g < best.get(child, math.inf)", "g < best.get(child, 9999)", "finds nothing"),
    ("AStar", "g < best.get(child, math.inf)", "g + 0.5 < best.get(child, math.inf)", "optimal"),
    ("AStar", "g < best.get(child, math.inf)", "g <= best.get(child, math.inf)", "loops"),
    ("AStar", "_, _, state = heapq.heappop(frontier)", "_, _, state = frontier.pop()", "optimal"),
    ("AStar", "yield path[::-1]", "yield path", "not among the actions"),
    ("AStar", "[child] = state, action", ".setdefault(child, (state, action))", "optimal"),
    ("IDAStar", "if f > bound", "if f > bound and not problem.is_goal(states[-1])", "optimal"),
    ("IDAStar", "if f > bound", "if f > bound + 0.5", "optimal"),
    ("IDAStar", "if f > bound", "if f >= bound", "loops"),
    ("IDAStar", "least = min(least, over)", "least = over", "optimal|finds nothing"),
    ("IDAStar", "g + step", "g + 1", "optimal"),
    ("IDAStar", "if child not in states", "if True", "loops"),
    ("IDAStar", "bound < math.inf", "True", "loops"),
    ("IDAStar", "cost(states[-1], action)", "cost(child, action)", "not among the actions"),
    ("IDAStar", "bound < math.inf", "bound < 100", "finds nothing"),
    ("Minimax", "max(values) if game.player(state) == 0", "max(values) if depth % 2 == 0", "value"),
    ("Minimax", "else min(values)", "else max(values)", "value"),
    ("Minimax", "return game.score(state)", "return -game.score(state)", "wrong sign"),
    ("Minimax", "return game.score(state)", "return int(game.score(state))", "value"),
    ("Minimax", "if game.is_over(state)", "if game.is_over(state) or depth == 99", "value"),
    ("Minimax", "pick = max if game.player(state) == 0 else min", "pick = max", "does not keep"),
    ("Minimax", "(state)]\n            return", "(state)[:2]]\n            return", "value"),
    ("Minimax", "(state)]\n        pick", "(state)[:30]]\n        pick", "value"),
    ("AlphaBeta", "game.player(state) == 0", "depth % 2 == 0", "value"),
    ("AlphaBeta", "if alpha >= beta", "if alpha <= beta", "value"),
    ("AlphaBeta", "if alpha >= beta", "if alpha + 1 >= beta", "value"),
    ("AlphaBeta", "if alpha >= beta", "if best >= beta", "value"),
    ("AlphaBeta", "and value > best", "and value >= best", "does not keep"),
    ("AlphaBeta", "and value < best", "and value <= best", "does not keep"),
    ("AlphaBeta", "move), alpha, beta,", "move), beta, alpha,", "value"),
    ("AlphaBeta", "move), alpha, beta,", "move), -beta, -alpha,", "value"),
    ("AlphaBeta", "beta = min(beta, best)", "beta = min(beta, best - 1)", "value"),
    ("AlphaBeta", "None, -math.inf if", "None, -1000 if", "not among|value"),
    ("AlphaBeta", "search(state, -math.inf, math.inf, 0)", "search(state, -1, 1, 0)", "value"),
]  # fmt: skip


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(stalls, "SECONDS", 0.5)


def mutant(name, old, new):
    source = inspect.getsource(getattr(students, name))
    assert source.count(old) == 1
    scope = dict(vars(students))
    exec(source.replace(old, new), scope)
    return scope[name]()


def message(strategy, **options):
    with pytest.raises(AssertionError) as caught:
        check_strategy(strategy, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "name", ["BreadthFirst", "UniformCost", "AStar", "IDAStar", "Minimax", "AlphaBeta"]
)
def test_the_textbook_passes(name):
    assert check_strategy(getattr(students, name)()) is None


@pytest.mark.parametrize(("name", "old", "new", "words"), MUTANTS)
def test_a_mutant_fails(name, old, new, words):
    with pytest.raises(AssertionError, match=f"fails on .*({words})"):
        check_strategy(mutant(name, old, new))


def test_a_failure_shows_the_smallest_graph_and_both_answers():
    first, *rest = message(mutant("AStar", "f = g + problem", "f = g + 10 * problem")).split("\n")
    assert first.endswith("): it calls a cost of 2 optimal, but 1 will do")
    assert rest == [
        "  returned: 0 → 2, by the actions [0]",
        "  right:    0 → 1 → 2, by the actions [1, 2]",
        "",
        "  0 (h = 0): to 2 for 2, to 1 for 0",
        "  1 (h = 1): to 2 for 1",
        "  2 (h = 0): a goal",
    ]


def test_a_failure_shows_the_smallest_game_and_both_answers():
    always_max = mutant("Minimax", "pick = max if game.player(state) == 0 else min", "pick = max")
    assert message(always_max).split("\n")[1:] == [
        "  returned: move 1, value -1",
        "  right:    move 2, value -2",
        "",
        "  0: player 1 moves to 1 or 2",
        "  1: the game ends with -1",
        "  2: the game ends with -2",
    ]


def test_a_hidden_limit_is_shown_one_step_beyond_it_and_a_declared_one_passes():
    limited = mutant("BreadthFirst", "child in seen", "child in seen or len(path) >= 30")
    assert "right:    0 → 1 → 2 → … → 31\n" in message(limited)
    check_strategy(limited, max_depth=30)
    assert "finds nothing" in message(limited, max_depth=31)


class NeverReopening(sk.Strategy):
    optimal = True

    def search(self, problem, start):
        frontier, closed = [(0, 0, start, [])], set()
        while frontier:
            frontier.sort(reverse=True)
            _, spent, state, path = frontier.pop()
            if problem.is_goal(state):
                yield path
                return
            if state not in closed:
                closed.add(state)
                for action in problem.actions(state):
                    child, g = problem.result(state, action), spent + problem.cost(state, action)
                    frontier.append((g + problem.heuristic(child), g, child, [*path, action]))


def test_never_to_reopen_is_right_only_with_consistent_heuristics():
    assert "optimal" in message(NeverReopening())
    check_strategy(NeverReopening(), heuristics="consistent")
    weighted = mutant("AStar", "f = g + problem", "f = g + 2 * problem")
    assert "optimal" in message(weighted, heuristics="consistent")


def test_breadth_first_is_optimal_only_with_equal_costs():
    right, deep = students.BreadthFirst(), mutant("BreadthFirst", "popleft", "pop")
    right.optimal = deep.optimal = True
    assert "optimal" in message(right)
    check_strategy(right, costs="equal")
    assert "optimal" in message(deep, costs="equal")


def test_a_strategy_for_general_games():
    check_strategy(students.Expectimax(), family=sk.GeneralGame)
    assert "needs a GeneralGame" in message(students.Expectimax())
    selfless = mutant("Expectimax", "scores[game.player(state)]", "scores[0]")
    assert "values" in message(selfless, family=sk.GeneralGame)


class Stub(sk.Strategy):
    def search(self, problem, start):
        yield from ()


class SilentPlayer(sk.GameStrategy):
    def choose(self, game, state):
        yield from ()


class Crashing(sk.Strategy):
    def search(self, problem, start):
        yield {}[start]


class Pondering(sk.GameStrategy):
    def choose(self, game, state):
        while True:
            game.actions(state)
        yield


class Spinning(sk.Strategy):
    def search(self, problem, start):
        while True:
            try:
                problem.is_goal(start)
            except Exception:
                yield []


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (Stub(), "finds nothing"),
        (sk.Strategy(), "has no search"),
        (SilentPlayer(), "yielded no move"),
        (sk.GameStrategy(), "has no choose"),
        (Crashing(), "raises KeyError(0)"),
        (Pondering(), "it loops"),
        (Spinning(), "it loops"),
    ],
)
def test_what_gives_no_answer_fails(strategy, words):
    assert words in message(strategy)


class AnyMove(sk.GameStrategy):
    def choose(self, game, state):
        yield random.choice(game.actions(state)), None


class Downhill(sk.Strategy):
    def search(self, problem, state):
        path = []
        while not problem.is_goal(state):
            steps = [(problem.result(state, action), action) for action in problem.actions(state)]
            lower = [s for s in steps if problem.heuristic(s[0]) < problem.heuristic(state)]
            if not lower:
                return
            state, action = lower[0]
            path.append(action)
        yield path


@pytest.mark.parametrize("strategy", [AnyMove(), Downhill()])
def test_a_weak_strategy_that_promises_nothing_passes(strategy):
    assert check_strategy(strategy) is None


@pytest.mark.parametrize("options", [{"heuristics": "any"}, {"costs": 1}, {"max_depth": 0}])
def test_a_bad_option_is_named(options):
    with pytest.raises(sk.InputError, match=next(iter(options))):
        check_strategy(Stub(), **options)
