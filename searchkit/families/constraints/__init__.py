"""Problems that are stated as variables, their values, and rules that those must keep."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from searchkit.errors import InputError, brief
from searchkit.families.constraints.pacing import Agenda
from searchkit.families.constraints.propagation import DEAD_END, SOLVED, Network, bit_of
from searchkit.families.constraints.wide import bits_of
from searchkit.families.losses import has_prices
from searchkit.problem import Problem

if TYPE_CHECKING:
    from searchkit.families.constraints.network import Constraint, Legend


class Candidates(NamedTuple):
    """A state of a `ConstraintProblem`: the values that each variable may still take.

    Get one from the problem's `initial()`, or from a solution's `states`.

        >>> from problems.colouring import Colouring
        >>> from searchkit import solve
        >>> problem = Colouring({"A": ["B"]}, colours=2)
        >>> problem.initial().domains
        {'A': [0, 1], 'B': [0, 1]}
        >>> solve(problem).solution.states[-1].assignment
        {'A': 0, 'B': 1}
    """

    masks: tuple[int, ...]
    branch: int
    """The number of the variable to give a value next; or `SOLVED`, or `DEAD_END`."""
    legend: Legend

    @property
    def domains(self) -> dict[Any, list[Any]]:
        """For each variable, the values that are left."""
        left = (set(bits_of(mask)) for mask in self.masks)
        return {
            variable: [value for bit, value in values.items() if bit in bits]
            for (variable, values), bits in zip(self.legend.values.items(), left, strict=True)
        }

    @property
    def assignment(self) -> dict[Any, Any]:
        """The value of each variable that has just one left. In a solution, all have.

        In a problem with a `cost` it is empty at the start, so that every value is paid for.
        """
        if precedes_forced_step(self):
            return {}
        return {
            variable: values[bit_of(mask)]
            for (variable, values), mask in zip(self.legend.values.items(), self.masks, strict=True)
            if mask.bit_count() == 1
        }

    def reassigned(self, assignment: Mapping[Any, Any]) -> Candidates:
        """The state in which these variables have these values, and all the others are open.

        No constraint is checked until a search starts from it.
        """
        masks = tuple(
            sum(1 << bit for bit, value in values.items() if assignment.get(name, value) == value)
            for name, values in self.legend.values.items()
        )
        branch = next((at for at, mask in enumerate(masks) if mask.bit_count() > 1), SOLVED)
        return Candidates(masks, branch if all(masks) else DEAD_END, self.legend)

    def __repr__(self) -> str:
        return f"Candidates({self.domains})"


class ConstraintProblem(Problem[Candidates, int]):
    """A `Problem` whose solutions give each variable a value. Supply `domains` and `constraints`.

    You write no `actions` or `result`. An action gives a value to the variable that has the fewest
    left, and its result drops the values that this rules out. An action is a number, which `label`
    puts into words. The answer is `solution.states[-1].assignment`.

    A search raises `ProblemError` if a variable has no values, or a constraint names a variable
    that `domains` lacks.

        >>> from searchkit import ConstraintProblem, solve
        >>> class Sum(ConstraintProblem):
        ...     def domains(self):
        ...         return {"x": range(10), "y": range(10)}
        ...     def constraints(self):
        ...         yield ["x", "y"], lambda x, y: x + y == 9
        ...         yield ["x", "y"], lambda x, y: x == 2 * y
        >>> solve(Sum()).solution.states[-1].assignment
        {'x': 6, 'y': 3}
    """

    acyclic = True

    @abstractmethod
    def domains(self) -> Mapping[Any, Iterable[Hashable]]:
        """For each variable, the values that it may take, in the order to try them."""

    @abstractmethod
    def constraints(self) -> Iterable[Constraint]:
        """Each is `AllDifferent(variables)`, or `(variables, predicate)`.

        A predicate is given a value for each of its variables, and says whether they go together.
        """

    def initial(self) -> Candidates:
        renew(self)
        return _narrowed(self, self._network.masks, is_first=True)

    def actions(self, state: Candidates, /) -> Iterator[int]:
        if state.branch >= 0:
            yield from self._network.open_choices(state.branch, state.masks[state.branch])

    def result(self, state: Candidates, action: int, /) -> Candidates:
        variable, mask = self._network.choice(action)
        masks = list(state.masks)
        masks[variable] = mask
        branch = self._network.propagate(masks, [variable])
        return Candidates(tuple(masks), branch, state.legend)

    def is_goal(self, state: Candidates, /) -> bool:
        return state.branch == SOLVED

    def render(self, state: Candidates, /) -> str:
        return ", ".join(f"{variable} = {value}" for variable, value in state.assignment.items())

    def label(self, action: int, /) -> str:
        number, mask = self._network.choice(action)
        variable, values = list(self._network.legend.values.items())[number]
        return f"{variable} = {values[bit_of(mask)]}"

    @cached_property
    def _network(self) -> Network:
        from searchkit.families.constraints.network import network_of

        return network_of(self.domains(), self.constraints())


def renew(problem: ConstraintProblem) -> None:
    """Have its tables made anew when they are next needed, as it may have been changed."""
    vars(problem).pop("_network", None)


def on_present_tables(problem: ConstraintProblem, found: Iterator[Any]) -> Iterator[Any]:
    """`found`, on the tables that `problem` has now, though other searches come in between."""
    if (network := vars(problem).get("_network")) is None:
        return found

    def resumed() -> Iterator[Any]:
        while True:
            vars(problem)["_network"] = network
            if (solution := next(found, None)) is None:
                return
            yield solution

    return resumed()


def restated(problem: ConstraintProblem, start: Any) -> Candidates:
    """`start`, which may have been made under other constraints, narrowed by the present ones."""
    network = problem._network
    if not (
        isinstance(start, Candidates)
        and len(start.masks) == len(network.masks)
        and [*start.legend.values.items()] == [*network.legend.values.items()]
    ):
        raise InputError(
            f"the start {brief(start)} is no state of this problem: "
            "take one that its initial() or result() gave, with the present domains"
        )
    if start.branch == DEAD_END:
        return start
    masks = list(map(int.__and__, start.masks, network.masks))
    return _narrowed(problem, masks, is_first=precedes_forced_step(start))


def precedes_forced_step(state: object) -> bool:
    """Whether `state` is a start whose one action takes the values that are forced there."""
    is_open = isinstance(state, Candidates) and state.branch >= 0
    return is_open and state.masks[state.branch].bit_count() == 1  # type: ignore[attr-defined]


def _narrowed(problem: ConstraintProblem, masks: list[int], is_first: bool) -> Candidates:
    """The state that propagation makes of `masks`.

    A cost is charged for steps alone. So the first state of a problem that has one branches on a
    variable that is forced, if there is any, and that step stands for all the forced values.
    """
    network, masks = problem._network, list(masks)
    branch = network.propagate(masks, Agenda(range(len(masks))))
    if is_first and branch != DEAD_END and has_prices(problem):
        branch = next(
            (number for number, mask in enumerate(masks) if mask.bit_count() == 1), branch
        )
    return Candidates(tuple(masks), branch, network.legend)
