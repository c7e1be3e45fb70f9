"""Domains of many thousands of values, where a mask for each value would take their square.

Such a mask is too wide for compiled code in any case, so this is plain Python.
"""

from collections.abc import Collection, Iterator

from searchkit.families.constraints.pacing import in_chunks
from searchkit.families.constraints.propagation import Network, Relation

WIDE = 1024
"""A domain of more bits than this calls for a `WideNetwork`."""


class WideNetwork(Network):
    """Goes through a mask in one pass. Each of its `choices` has a bit in place of a mask."""

    def choice(self, number: int) -> tuple[int, int]:
        variable, bit = self.choices[number]
        return variable, 1 << bit

    def open_choices(self, variable: int, mask: int) -> Iterator[int]:
        left = set(bits_of(mask))
        for number in range(self.firsts[variable], self.firsts[variable + 1]):
            if self.choices[number][1] in left:
                yield number

    def _bits(self, mask: int) -> Iterator[int]:
        return bits_of(mask)

    def _refused(self, relation: Relation, taken: list[int], place: int, mask: int) -> int:
        refused = []
        for bits in in_chunks(bits_of(mask), may_be_slow=True):
            for taken[place] in bits:
                if not self._holds(relation, taken):
                    refused.append(taken[place])
        return mask_of(refused)


def bits_of(mask: int) -> Iterator[int]:
    """The bits that are set, from the lowest."""
    if mask.bit_count() == 1:
        yield mask.bit_length() - 1
        return
    digits, bit = f"{mask:b}"[::-1], -1
    while (bit := digits.find("1", bit + 1)) >= 0:
        yield bit


def mask_of(bits: Collection[int]) -> int:
    """The mask in which `bits` are set. They are all different."""
    if (highest := max(bits, default=-1)) == len(bits) - 1:
        return (1 << len(bits)) - 1
    octets = bytearray(highest // 8 + 1)
    for bit in bits:
        octets[bit >> 3] |= 1 << (bit & 7)
    return int.from_bytes(octets, "little")
