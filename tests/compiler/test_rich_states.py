"""States and actions as people write them: with lists, dicts, wide masks and sets in order."""

import copy
from dataclasses import dataclass

import pytest

from searchkit import (
    AStar,
    Backtracking,
    BreadthFirst,
    Problem,
    ProblemError,
    UniformCost,
    explain,
    solutions,
    solve,
)
from searchkit.run import Request, Run, rehearsal
from searchkit.run.options import Options
from searchkit.testing import check_problem


class Pegs(Problem):
    """A list of lists with a key, and a dict as the action."""

    def initial(self):
        return [[3, 2, 1], [], []]

    def actions(self, pegs):
        return [
            {"from": a, "to": [b]}
            for a in range(3)
            for b in range(3)
            if pegs[a] and (not pegs[b] or pegs[a][-1] < pegs[b][-1])
        ]

    def result(self, pegs, move):
        pegs = copy.deepcopy(pegs)
        pegs[move["to"][0]].append(pegs[move["from"]].pop())
        return pegs

    def key(self, pegs):
        return tuple(map(tuple, pegs))

    def is_goal(self, pegs):
        return len(pegs[2]) == 3


@dataclass
class Robot:
    place: complex
    load: dict
    seen: set

    def __hash__(self):
        return hash((self.place, frozenset(self.load.items()), frozenset(self.seen)))

    def step(self, way):
        self.place += way
        self.seen.add(self.place)
        self.load[len(self.seen) % 2] = self.load.get(0, 0) + 1


class Errands(Problem):
    """An object that is copied, and then changed."""

    def initial(self):
        return Robot(0, {}, set())

    def actions(self, robot):
        return (1, 1j, -1)

    def result(self, robot, way):
        robot = copy.deepcopy(robot)
        robot.step(way)
        return robot

    def is_goal(self, robot):
        return robot.place == 2 + 2j and len(robot.seen) > 4


class Lights(Problem):
    """A mask that grows to 300 bits."""

    def initial(self):
        return 1

    def actions(self, mask):
        return (30, 70)

    def result(self, mask, steps):
        return mask | 1 << mask.bit_length() + steps

    def is_goal(self, mask):
        return mask >> 290 and mask % 7 == 3


class Tour(Problem):
    """The order of a set decides which solution comes first."""

    def initial(self):
        return frozenset({"ash", "elm", "oak", (8, 1), 16, 24}), ()

    def actions(self, state):
        return [stop for stop in state[0] if stop != 8]

    def result(self, state, stop):
        return (state[0] - {stop}) | ({40} if stop == 16 else set()), (*state[1], stop)

    def is_goal(self, state):
        return len(state[1]) == 4


@pytest.mark.parametrize(
    "problem", [Pegs(), Errands(), Lights()], ids=lambda one: type(one).__name__
)
def test_both_engines_find_the_same(problem):
    native, python = (solve(problem, BreadthFirst(), engine=e) for e in ("native", "python"))
    assert native.stats.engine == "native", native.stats.engine_note
    assert (native.solution, native.stats.expanded) == (python.solution, python.stats.expanded)
    assert native.solution.actions


def test_solutions_come_in_the_order_of_pythons_sets():
    reports = []
    native = list(solutions(Tour(), Backtracking(), engine="native", progress=reports.append))
    assert native == list(solutions(Tour(), Backtracking(), engine="python"))
    assert reports[-1].engine == "native"


class Stop:
    """It equals only itself."""

    def __init__(self, number):
        self.number = number


class Shuttle(Problem):
    """Its own stops are met again, and those that it makes never are."""

    def __init__(self):
        self.stops = [Stop(number % 3) for number in range(40)]
        self.fares = {stop: place % 7 + 1 for place, stop in enumerate(self.stops)}
        self.last = self.stops[-1]

    def initial(self):
        return self.stops[0]

    def actions(self, at):
        after = self.stops.index(at) + 1 if at in self.fares else 0
        return [*self.stops[after : after + 2], Stop(at.number)]

    def result(self, at, to):
        return to

    def cost(self, at, to):
        return self.fares.get(to, 30)

    def is_goal(self, at):
        return at is self.last


def test_objects_keep_their_identity():
    problem = Shuttle()
    native, python = (solve(problem, UniformCost(), engine=e) for e in ("native", "python"))
    assert native.stats.engine == "native", native.stats.engine_note
    assert (native.solution, native.stats.expanded) == (python.solution, python.stats.expanded)


def test_auto_takes_no_copy_of_an_action_for_a_wrong_one():
    class Fresh(Lights):
        def actions(self, mask):
            return [Stop(30), Stop(70)]

        def result(self, mask, stop):
            return super().result(mask, stop.number)

    run = Run(Request(Fresh(), "solve", Options()), 1)
    assert rehearsal._holds(run, solve(Fresh(), BreadthFirst(), engine="native").solution)


def test_no_two_solutions_share_an_action_that_can_change():
    actions = solve(Pegs(), AStar(), engine="native").solution.actions
    assert len({id(move["to"]) for move in actions}) == len(actions)


def test_a_list_that_is_twice_in_a_state_is_left_to_python():
    class Doubled(Pegs):
        def result(self, pegs, move):
            pegs = super().result(pegs, move)
            return [pegs[0], pegs[1], pegs[1]] if len(pegs[1]) == 2 else pegs

    native, python = (solve(Doubled(), BreadthFirst(), engine=e) for e in ("native", "python"))
    assert native.solution == python.solution
    assert "two places" in native.stats.engine_note


class Place:
    def __init__(self, row, column):
        self.row = row
        self.settle(column)

    def settle(self, column):
        self.column = column


class NamedPlace(Place):
    def __init__(self, row, column):
        self.title = "here"
        super().__init__(row, column)
        self.area = row * column


class Hops(Problem):
    def initial(self):
        return 0

    def actions(self, row):
        return [NamedPlace(row + 1, 7)]

    def result(self, row, place):
        return place.row

    def is_goal(self, row):
        return row == 2


def test_an_object_comes_back_with_its_attributes_in_their_order():
    native, python = (solve(Hops(), engine=e).solution.actions[0] for e in ("native", "python"))
    assert list(vars(native).items()) == list(vars(python).items())


class Piece:
    def __init__(self, board):
        self.board, self.square = board, 0


class Table:
    def __init__(self):
        self.pieces = [Piece(self) for _ in range(64)]


class Pushing(Problem):
    def initial(self):
        return Table()

    def actions(self, table):
        return [0]

    def result(self, table, number):
        table = copy.deepcopy(table)
        table.pieces[number].square += 1
        return table

    def is_goal(self, table):
        return table.pieces[0].square == 2

    def key(self, table):
        return tuple(piece.square for piece in table.pieces)


def test_pieces_may_point_back_to_their_board():
    assert solve(Pushing(), engine="python").cost == 2
    assert "refers to itself" in str(explain(Pushing()))
    check_problem(Pushing())


def test_a_key_that_is_not_hashable_is_blamed():
    class Shallow(Pegs):
        def key(self, pegs):
            return tuple(pegs)

    with pytest.raises(ProblemError, match=r"key\(\) returned .* which is not hashable"):
        solve(Shallow())
