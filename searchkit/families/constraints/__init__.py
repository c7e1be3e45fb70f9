"""Problems that are stated as variables, their values, and rules that those must keep."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from searchkit.families.constraints.network import Constraint, Legend, network_of
from searchkit.families.constraints.propagation import SOLVED, Network, bit_of
from searchkit.problem import Problem


class Candidates(NamedTuple):
    """A state of a `ConstraintProblem`: the values that each variable may still take."""

    masks: tuple[int, ...]
    branch: int
    """The number of the variable to give a value next; or `SOLVED`, or `DEAD_END`."""
    legend: Legend

    @property
    def domains(self) -> dict[Any, list[Any]]:
        """For each variable, the values that are left."""
        return {
            variable: [value for bit, value in values.items() if mask >> bit & 1]
            for (variable, values), mask in zip(self.legend.values.items(), self.masks, strict=True)
        }

    @property
    def assignment(self) -> dict[Any, Any]:
        """The value of each variable that has just one left. In a solution, all have."""
        return {variable: left[0] for variable, left in self.domains.items() if len(left) == 1}

    def __repr__(self) -> str:
        return f"Candidates({self.domains})"


class ConstraintProblem(Problem[Candidates, int]):
    """A puzzle whose solutions give each variable a value. Supply `domains` and `constraints`.

    The rest is derived. An action gives a value to the variable that has the fewest left, and its
    result drops every value that this rules out. It is a number, which `label` puts into words.
    The answer is `solution.states[-1].assignment`.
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
        vars(self).pop("_network", None)  # The problem may have been changed since.
        network = self._network
        masks = list(network.masks)
        branch = network.propagate(masks, list(range(len(masks))))
        return Candidates(tuple(masks), branch, network.legend)

    def actions(self, state: Candidates, /) -> Iterator[int]:
        network, variable = self._network, state.branch
        if variable >= 0:
            for choice in range(network.firsts[variable], network.firsts[variable + 1]):
                if state.masks[variable] & network.choices[choice][1]:
                    yield choice

    def result(self, state: Candidates, action: int, /) -> Candidates:
        variable, mask = self._network.choices[action]
        masks = list(state.masks)
        masks[variable] = mask
        branch = self._network.propagate(masks, [variable])
        return Candidates(tuple(masks), branch, state.legend)

    def is_goal(self, state: Candidates, /) -> bool:
        return state.branch == SOLVED

    def render(self, state: Candidates, /) -> str:
        return ", ".join(f"{variable} = {value}" for variable, value in state.assignment.items())

    def label(self, action: int, /) -> str:
        number, mask = self._network.choices[action]
        variable, values = list(self._network.legend.values.items())[number]
        return f"{variable} = {values[bit_of(mask)]}"

    @cached_property
    def _network(self) -> Network:
        return network_of(self.domains(), self.constraints())
