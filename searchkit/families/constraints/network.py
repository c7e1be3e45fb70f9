"""From a problem's domains and predicates to the tables that `propagation.py` works on."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, Self

from searchkit.errors import ProblemError, brief
from searchkit.families.constraints.late_binding import SharedVariables
from searchkit.families.constraints.pacing import charge, in_chunks
from searchkit.families.constraints.propagation import Network, Relation
from searchkit.families.constraints.tables import Table, Values, likeness, tabulated
from searchkit.families.constraints.wide import WIDE, WideNetwork, mask_of
from searchkit.families.verdicts import lacks_return

_MOST_CALLS = 2_000_000
"""Predicates are put into tables, the smallest first, until that has taken so many calls."""
_LARGEST_TABLE = 200_000
_WIDE_PAIRS = 8
"""A rule on two variables prunes far more as a table. So many may be as wide as will compile."""
_BYTES_A_VALUE = 300
_BYTES_A_LINK = 80
_BYTES_A_RULE = 1000


@dataclass(frozen=True)
class AllDifferent:
    """The constraint that no two of `variables` have the same value.

    Yield it from `ConstraintProblem.constraints`. Each variable must be one of `domains`.

        >>> from searchkit import AllDifferent, ConstraintProblem, count
        >>> class Seats(ConstraintProblem):
        ...     def domains(self):
        ...         return {"Ann": [1, 2], "Bo": [1, 2], "Cy": [1, 2, 3]}
        ...     def constraints(self):
        ...         yield AllDifferent(["Ann", "Bo", "Cy"])
        >>> count(Seats())
        2
    """

    variables: Iterable[Any]


Constraint = AllDifferent | tuple[Iterable[Any], Callable[..., object]]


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
    """Each once."""
    predicate: Callable[..., object]
    arguments: list[int]
    """The places of its arguments among those."""

    def on_variables(self) -> Callable[..., object]:
        if len(self.arguments) == len(self.variables):
            return self.predicate
        return lambda *values: self.predicate(*[values[place] for place in self.arguments])


def network_of(domains: object, constraints: object) -> Network:
    """Raises `ProblemError` for what is no domain or no constraint."""
    if not isinstance(domains, Mapping):
        raise ProblemError(f"domains() returned {brief(domains)}: map each variable to its values")
    if not isinstance(constraints, Iterable):
        raise ProblemError(f"constraints() returned {brief(constraints)}: return a list, or yield")
    groups, rules, shared = [], [], SharedVariables()
    for constraint in constraints:
        charge(_BYTES_A_RULE)
        if isinstance(constraint, AllDifferent):
            groups.append(_scope(constraint.variables, domains))
        else:
            rules.append(_rule(constraint, domains))
            shared.note(rules[-1].predicate)
    shared.check()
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
    if isinstance(constraint[0], set | frozenset) and len(named) > 1:
        raise ProblemError(
            f"the variables {brief(constraint[0])} are a set, which has no order for the "
            "predicate's arguments: write a list"
        )
    if lacks_return(predicate):
        raise ProblemError(f"the predicate on {brief(named)} has no return, so it never holds")
    places: dict[Any, int] = {}
    arguments = [places.setdefault(variable, len(places)) for variable in named]
    return _Rule(list(places), predicate, arguments)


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
    numbered: dict[Any, Values] = {}
    for variable, values in domains.items():
        if not isinstance(values, Iterable):
            raise ProblemError(f"the domain of {brief(variable)} is {brief(values)}: give a list")
        if isinstance(values, set | frozenset):  # Its order would differ from run to run.
            values = sorted(values, key=repr)
            with suppress(TypeError):
                values = sorted(values)
        numbers = shared if variable in compared else {}
        numbered[variable] = {
            numbers.setdefault(value, len(numbers)): value
            for chunk in in_chunks(values, _BYTES_A_VALUE)
            for value in chunk
        }
        if not numbered[variable]:
            raise ProblemError(f"the domain of {brief(variable)} is empty: give it a value")
    return numbered


def _join(links: list[set[int]], scope: list[int]) -> None:
    """Link each variable of `scope` with all of them."""
    for chunk in in_chunks(scope, _BYTES_A_LINK * len(scope)):
        for number in chunk:
            links[number].update(scope)


class _Builder:
    def __init__(self, values: dict[Any, Values]) -> None:
        self.values = values
        self.numbers = {variable: number for number, variable in enumerate(values)}
        self.masks = [
            mask_of(domain)
            for chunk in in_chunks(values.values(), may_be_slow=True)
            for domain in chunk
        ]
        self.widths = [mask.bit_length() for mask in self.masks]
        self.neighbours: list[set[int]] = [set() for _ in values]
        self.supports: list[dict[int, list[int]]] = [{} for _ in values]
        self.rivals: list[set[int]] = [set() for _ in values]
        self.watched: list[list[int]] = [[] for _ in values]
        self.groups: list[list[int]] = []
        self.relations: list[Relation] = []
        self.predicates: list[Callable[..., object]] = []
        self.arguments: list[list[Any]] = [[] for _ in values]
        self.tables: dict[Hashable, Table] = {}
        self.calls = 0
        self.kinds: dict[Any, int] = {}
        self.kind_numbers: dict[Hashable, int] = {}

    def kind(self, variable: Any) -> int:
        """Variables of one kind have the very same values, on the same bits."""
        if variable not in self.kinds:
            domain, numbers = self.values[variable], self.kind_numbers
            layout = *domain, *map(id, domain.values())
            self.kinds[variable] = numbers.setdefault(layout, len(numbers))
        return self.kinds[variable]

    def size(self, rule: _Rule) -> int:
        return math.prod(self.widths[self.numbers[variable]] for variable in rule.variables)

    def add_group(self, variables: list[Any]) -> None:
        group = self._linked(variables)
        if len(set(group)) < len(group):
            twice = max(variables, key=variables.count)
            raise ProblemError(f"AllDifferent names {brief(twice)} twice, so it can never hold")
        self.groups.append(sorted(group))
        _join(self.rivals, group)

    def add_rule(self, rule: _Rule) -> None:
        scope, table = self._linked(rule.variables), self._table(rule)
        if table is None:
            self._add_call(rule, scope)
        elif len(scope) == 1:
            self.masks[scope[0]] &= table.masks[0][0]
        elif len(scope) == 2:
            for first, second, supports in zip(scope, scope[::-1], table.masks, strict=True):
                if earlier := self.supports[first].get(second):
                    supports = list(map(int.__and__, earlier, supports))
                self.supports[first][second] = supports
        else:
            self._add_relation(Relation(scope, table.truth, 0, []))

    def network(self) -> Network:
        domains = list(self.values.values())
        is_wide = max(self.widths, default=0) > WIDE
        choices = [
            (number, bit if is_wide else 1 << bit)
            for chunk in in_chunks(enumerate(domains), may_be_slow=True)
            for number, bits in chunk
            for bit in bits
        ]
        return (WideNetwork if is_wide else Network)(
            legend=Legend.of(self.values),
            masks=self.masks,
            widths=self.widths,
            degrees=list(map(len, self.neighbours)),
            choices=choices,
            firsts=list(accumulate(map(len, domains), initial=0)),
            arcs=[list(supports.items()) for supports in self.supports],
            rivals=[sorted(rivals - {number}) for number, rivals in enumerate(self.rivals)],
            groups=self.groups,
            relations=self.relations,
            watched=self.watched,
            predicates=tuple(self.predicates),
            values=self.arguments,
        )

    def _linked(self, variables: list[Any]) -> list[int]:
        scope = [self.numbers[variable] for variable in variables]
        _join(self.neighbours, scope)
        return scope

    def _table(self, rule: _Rule) -> Table | None:
        """None if that would take too many calls. Rules that are alike share one."""
        domains = [self.values[variable] for variable in rule.variables]
        kinds = map(self.kind, rule.variables)
        key = likeness(rule.predicate), *rule.arguments, None, *kinds
        if key not in self.tables:
            self.calls += (size := self.size(rule))
            is_cheap = size <= _LARGEST_TABLE and self.calls <= _MOST_CALLS
            is_pair = len(domains) == 2 and size <= WIDE**2 and self.calls <= _WIDE_PAIRS * size
            if len(domains) > 1 and not (is_cheap or is_pair):
                return None
            self.tables[key] = tabulated(rule.on_variables(), rule.variables, domains)
        return self.tables[key]

    def _add_call(self, rule: _Rule, scope: list[int]) -> None:
        self._add_relation(Relation(scope, b"", len(self.predicates), rule.arguments))
        self.predicates.append(rule.predicate)
        for number, variable in zip(scope, rule.variables, strict=True):
            domain = self.values[variable]
            if not self.arguments[number]:
                charge(8 * (width := self.widths[number]))
                filler = next(iter(domain.values()))
                self.arguments[number] = [domain.get(bit, filler) for bit in range(width)]

    def _add_relation(self, relation: Relation) -> None:
        for number in relation.scope:
            self.watched[number].append(len(self.relations))
        self.relations.append(relation)
