"""From a problem's domains and predicates to the tables that `propagation.py` works on."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Any, NamedTuple, Self

from searchkit.errors import ProblemError, brief
from searchkit.families.propagation import Network, Relation

_MOST_CALLS = 2_000_000
"""Predicates are put into tables, the smallest first, until that has taken so many calls."""
_LARGEST_TABLE = 200_000


@dataclass(frozen=True)
class AllDifferent:
    """The constraint that no two of `variables` have the same value."""

    variables: Iterable[Any]


Constraint = AllDifferent | tuple[Iterable[Any], Callable[..., object]]
Values = dict[int, Any]
"""A variable's values by their bits, in the order to try them."""


class Legend(str):
    """The variables and their values. Compiled code carries it along, as it would a string."""

    __carried__ = True
    values: dict[Any, Values]

    @classmethod
    def of(cls, values: dict[Any, Values]) -> Self:
        legend = cls("legend")
        legend.values = values
        return legend


class _Rule(NamedTuple):
    variables: list[Any]
    predicate: Callable[..., object]


def network_of(domains: object, constraints: object) -> Network:
    """Raises `ProblemError` for what is no domain or no constraint."""
    if not isinstance(domains, Mapping):
        raise ProblemError(f"domains() returned {brief(domains)}: map each variable to its values")
    if not isinstance(constraints, Iterable):
        raise ProblemError(f"constraints() returned {brief(constraints)}: return a list, or yield")
    groups, rules = [], []
    for constraint in constraints:
        if isinstance(constraint, AllDifferent):
            groups.append(_scope(constraint.variables, domains))
        else:
            rules.append(_rule(constraint, domains))
    builder = _Builder(_numbered(domains, {variable for group in groups for variable in group}))
    for group in groups:
        builder.add_group(group)
    for rule in sorted(rules, key=builder.size):
        builder.add_rule(rule)
    return builder.network()


def _rule(constraint: Any, domains: Mapping[Any, Any]) -> _Rule:
    if not (isinstance(constraint, Sequence) and len(constraint) == 2 and callable(constraint[1])):
        raise ProblemError(
            f"{brief(constraint)} is no constraint: "
            "write (variables, predicate) or AllDifferent(variables)"
        )
    named, predicate = _scope(constraint[0], domains), constraint[1]
    if not named:
        raise ProblemError(f"the constraint {brief(constraint)} has no variables")
    distinct = list(dict.fromkeys(named))
    if len(distinct) == len(named):
        return _Rule(named, predicate)
    places = [distinct.index(variable) for variable in named]
    return _Rule(distinct, lambda *values: predicate(*[values[place] for place in places]))


def _scope(variables: Any, domains: Mapping[Any, Any]) -> list[Any]:
    def is_known(variable: object) -> bool:
        return isinstance(variable, Hashable) and variable in domains

    scope = list(variables) if isinstance(variables, Iterable) else [[variables]]
    for variable in (variable for variable in scope if not is_known(variable)):
        if is_known(variables) or not isinstance(variables, Iterable):
            raise ProblemError(
                f"a constraint takes a list of variables: write [{brief(variables)}]"
            )
        raise ProblemError(
            f"the constraint on {brief(scope)} names {brief(variable)}, which domains() does not"
        )
    return scope


def _numbered(domains: Mapping[Any, Any], compared: set[Any]) -> dict[Any, Values]:
    """Among the variables that are `compared` with each other, equal values share a bit."""
    shared: dict[Hashable, int] = {}
    numbered = {}
    for variable, values in domains.items():
        if not isinstance(values, Iterable):
            raise ProblemError(f"the domain of {brief(variable)} is {brief(values)}: give a list")
        if isinstance(values, set | frozenset):  # Its order would differ from run to run.
            values = sorted(values, key=repr)
            with suppress(TypeError):
                values = sorted(values)
        numbers = shared if variable in compared else {}
        numbered[variable] = {numbers.setdefault(value, len(numbers)): value for value in values}
        if not numbered[variable]:
            raise ProblemError(f"the domain of {brief(variable)} is empty: give it a value")
    return numbered


class _Builder:
    def __init__(self, values: dict[Any, Values]) -> None:
        self.values = values
        self.numbers = {variable: number for number, variable in enumerate(values)}
        self.masks = [sum(1 << bit for bit in domain) for domain in values.values()]
        self.widths = [mask.bit_length() for mask in self.masks]
        self.neighbours: list[set[int]] = [set() for _ in values]
        self.supports: list[dict[int, list[int]]] = [{} for _ in values]
        self.rivals: list[set[int]] = [set() for _ in values]
        self.watched: list[list[int]] = [[] for _ in values]
        self.groups: list[list[int]] = []
        self.relations: list[Relation] = []
        self.predicates: list[Callable[[list[int]], bool]] = []
        self.calls = 0

    def size(self, rule: _Rule) -> int:
        return math.prod(self.widths[self.numbers[variable]] for variable in rule.variables)

    def add_group(self, variables: list[Any]) -> None:
        group = self._linked(variables)
        if len(set(group)) < len(group):
            twice = max(variables, key=variables.count)
            raise ProblemError(f"AllDifferent names {brief(twice)} twice, so it can never hold")
        self.groups.append(group)
        for number in group:
            self.rivals[number].update(group)

    def add_rule(self, rule: _Rule) -> None:
        scope, size = self._linked(rule.variables), self.size(rule)
        self.calls += size
        if len(scope) == 1:
            self.masks[scope[0]] &= sum(1 << bit for (bit,) in self._allowed(rule))
        elif size > _LARGEST_TABLE or self.calls > _MOST_CALLS:
            self._add_relation(Relation(scope, b"", len(self.predicates)))
            self.predicates.append(
                _on_bits(rule.predicate, [self.values[v] for v in rule.variables])
            )
        elif len(scope) == 2:
            pairs = self._allowed(rule)
            self._add_arc(scope[0], scope[1], pairs)
            self._add_arc(scope[1], scope[0], [pair[::-1] for pair in pairs])
        else:
            allowed = set(self._allowed(rule))
            every = product(*(range(self.widths[number]) for number in scope))
            self._add_relation(Relation(scope, bytes(taken in allowed for taken in every), 0))

    def network(self) -> Network:
        domains = list(self.values.values())
        return Network(
            legend=Legend.of(self.values),
            masks=self.masks,
            widths=self.widths,
            degrees=list(map(len, self.neighbours)),
            choices=[(number, 1 << bit) for number, bits in enumerate(domains) for bit in bits],
            firsts=list(accumulate(map(len, domains), initial=0)),
            arcs=[list(supports.items()) for supports in self.supports],
            rivals=[sorted(rivals - {number}) for number, rivals in enumerate(self.rivals)],
            groups=self.groups,
            relations=self.relations,
            watched=self.watched,
            predicates=self.predicates,
        )

    def _linked(self, variables: list[Any]) -> list[int]:
        scope = [self.numbers[variable] for variable in variables]
        for number in scope:
            self.neighbours[number].update(scope)
        return scope

    def _allowed(self, rule: _Rule) -> list[tuple[int, ...]]:
        """The combinations of bits for which `rule` holds."""
        domains, allowed = [self.values[variable] for variable in rule.variables], []
        combinations = zip(product(*domains), product(*map(dict.values, domains)), strict=True)
        try:
            for taken, values in combinations:
                if rule.predicate(*values):
                    allowed.append(taken)
        except Exception as error:
            given = brief(dict(zip(rule.variables, values, strict=True)))
            raise ProblemError(f"a constraint's predicate raised {error!r} for {given}") from error
        return allowed

    def _add_arc(self, first: int, second: int, pairs: Iterable[tuple[int, ...]]) -> None:
        supports = [0] * self.widths[first]
        for bit, other in pairs:
            supports[bit] |= 1 << other
        earlier = self.supports[first].get(second, supports)
        self.supports[first][second] = list(map(int.__and__, earlier, supports))

    def _add_relation(self, relation: Relation) -> None:
        for number in relation.scope:
            self.watched[number].append(len(self.relations))
        self.relations.append(relation)


def _on_bits(
    predicate: Callable[..., object], domains: list[Values]
) -> Callable[[list[int]], bool]:
    def holds(taken: list[int]) -> bool:
        return bool(predicate(*[domain[taken[place]] for place, domain in enumerate(domains)]))

    return holds
