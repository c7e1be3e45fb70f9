"""Drops the values that constraints rule out. It keeps to the subset that compiles.

Variables are numbered, and what is left of a domain is a mask with a bit for each value.

Mackworth, "Consistency in networks of relations", 1977; Haralick and Elliott, "Increasing tree
search efficiency for constraint satisfaction problems", 1980.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

SOLVED: Final = -1
DEAD_END: Final = -2


class Relation(NamedTuple):
    """A constraint that is asked only when one of its variables, at most, is still open."""

    scope: list[int]
    truth: bytes
    """Whether it holds, for each combination of bits. If empty, its predicate is called."""
    predicate: int
    """The place of that in `Network.predicates`."""
    arguments: list[int]
    """For each argument of that, the place of its variable in `scope`."""


@dataclass(frozen=True, eq=False)
class Network:
    """The constraints of a problem, as tables. Most have a row for each variable."""

    legend: Any
    masks: list[int]
    widths: list[int]
    """How many bits a variable's whole domain spans."""
    degrees: list[int]
    choices: list[tuple[int, int]]
    """Each value as its variable and its mask. Those of variable v begin at `firsts[v]`."""
    firsts: list[int]
    arcs: list[list[tuple[int, list[int]]]]
    """Another variable, and for each bit of this one the values of that which go with it."""
    rivals: list[list[int]]
    """The variables that must differ from this one. Their bits mean the same values."""
    groups: list[list[int]]
    """The variables of each `AllDifferent`."""
    relations: list[Relation]
    watched: list[list[int]]
    """The relations that a variable is in."""
    predicates: tuple[Callable[..., object], ...]
    values: list[list[Any]]
    """What each bit stands for, where a predicate is to be called with that."""

    def choice(self, number: int) -> tuple[int, int]:
        """The variable and the mask of one of the `choices`."""
        return self.choices[number]

    def open_choices(self, variable: int, mask: int) -> Iterator[int]:
        """The numbers of those whose values are left in `mask`, in the order to try them."""
        for number in range(self.firsts[variable], self.firsts[variable + 1]):
            if mask & self.choices[number][1]:
                yield number

    def propagate(self, masks: list[int], changed: list[int]) -> int:
        """Narrow `masks` after a change to some, and return the variable to branch on."""
        while changed:
            if not self._follow(masks, changed.pop(), changed):
                return DEAD_END
            if not changed and not self._fill_groups(masks, changed):
                return DEAD_END
        return self._most_constrained(masks)

    def _follow(self, masks: list[int], variable: int, changed: list[int]) -> bool:
        """Narrow the neighbours of `variable`, and say whether each has a value left."""
        mask = masks[variable]
        for other, supports in self.arcs[variable]:
            unsupported = masks[other]
            for bit in self._bits(mask):
                unsupported &= ~supports[bit]
                if not unsupported:
                    break
            if unsupported and not _drop(masks, other, unsupported, changed):
                return False
        if _is_open(mask):
            return True
        for other in self.rivals[variable]:
            if masks[other] & mask and not _drop(masks, other, mask, changed):
                return False
        for number in self.watched[variable]:
            if not self._check_forward(masks, self.relations[number], changed):
                return False
        return mask != 0

    def _check_forward(self, masks: list[int], relation: Relation, changed: list[int]) -> bool:
        scope, last = relation.scope, 0
        for place in range(1, len(scope)):
            if _is_open(masks[scope[place]]):
                if _is_open(masks[scope[last]]):
                    return True
                last = place
        taken = [bit_of(masks[variable]) for variable in scope]
        refused = self._refused(relation, taken, last, masks[scope[last]])
        return not refused or _drop(masks, scope[last], refused, changed)

    def _refused(self, relation: Relation, taken: list[int], place: int, mask: int) -> int:
        """The values of `mask` that break `relation` at `place`, where the others are `taken`."""
        refused = 0
        for single in singles(mask):
            taken[place] = bit_of(single)
            if not self._holds(relation, taken):
                refused |= single
        return refused

    def _bits(self, mask: int) -> Iterator[int]:
        for single in singles(mask):
            yield bit_of(single)

    def _holds(self, relation: Relation, taken: list[int]) -> bool:
        if not relation.truth:
            values = [self.values[relation.scope[at]][taken[at]] for at in relation.arguments]
            return bool(self.predicates[relation.predicate](*values))
        index = 0
        for place, variable in enumerate(relation.scope):
            index = index * self.widths[variable] + taken[place]
        return relation.truth[index] == 1

    def _fill_groups(self, masks: list[int], changed: list[int]) -> bool:
        """A group needs a value for each variable. With none to spare, each needs a variable."""
        for group in self.groups:
            once = twice = 0
            for variable in group:
                twice |= once & masks[variable]
                once |= masks[variable]
            if once.bit_count() < len(group):
                return False
            if once.bit_count() == len(group):
                for variable in group:
                    own = masks[variable] & ~twice
                    if _is_open(own):
                        return False
                    if own and own != masks[variable]:
                        _drop(masks, variable, ~own, changed)
        return True

    def _most_constrained(self, masks: list[int]) -> int:
        """Of the open variables with the fewest values, the first with the most neighbours."""
        best, fewest = SOLVED, 0
        for variable, mask in enumerate(masks):
            size = mask.bit_count()
            if size > 1 and (
                best == SOLVED
                or size < fewest
                or (size == fewest and self.degrees[variable] > self.degrees[best])
            ):
                best, fewest = variable, size
        return best


def singles(mask: int) -> Iterator[int]:
    """A mask for each of its values."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def bit_of(single: int) -> int:
    return single.bit_length() - 1


def _is_open(mask: int) -> bool:
    return mask & (mask - 1) != 0


def _drop(masks: list[int], variable: int, values: int, changed: list[int]) -> bool:
    """Take `values` from `variable`, and say whether it has any left."""
    masks[variable] &= ~values
    changed.append(variable)
    return masks[variable] != 0
