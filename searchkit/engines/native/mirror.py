"""The Python object that stands for a compiled kernel, so that a strategy reads both alike.

kernel.expanded     a plain attribute, copied to and from the workspace around each step
kernel.path[0]      decoded from native memory when it is asked for
"""

import struct
from collections import defaultdict
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Slot
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.refusal import Declined
from searchkit.engines import containers
from searchkit.engines.native import containers as twins
from searchkit.engines.native.arrays import Array

_TWINS: dict[type, type] = {
    containers.Heap: twins.Heap,
    containers.Nodes: twins.Nodes,
    containers.Groups: twins.Groups,
    containers.Trail: twins.Trail,
}


def native_twin(part: Any) -> Any:
    kind = type(part)
    if kind is containers.Stack:
        return Array(part.holds)
    if kind is containers.Cache:
        return twins.Cache(part.size, part if part.kept else None)
    return _TWINS[kind]() if kind in _TWINS else part


class Cells(NamedTuple):
    """The number attributes of one object in a kernel, and their places in the workspace."""

    owner: Source
    places: dict[str, tuple[str, int]]
    """By name, the `struct` format and the offset."""
    together: struct.Struct

    @classmethod
    def of(cls, cells: dict[tuple[Source, str], Slot]) -> list["Cells"]:
        owned: dict[Source, dict[str, Slot]] = defaultdict(dict)
        for (owner, name), slot in cells.items():
            owned[owner][name] = slot
        groups = []
        for owner, slots in owned.items():
            places, form = {}, "="
            for name, (_, shape, offset) in slots.items():
                code = shape.leaves[0].code
                places[name] = "=" + code, offset
                form += f"{offset - struct.calcsize(form)}x{code}"
            groups.append(cls(owner, places, struct.Struct(form)))
        return groups

    def read(self, workspace: Any, fields: dict[str, Any]) -> dict[str, Any]:
        """Update the attributes `fields` from the workspace, and return what was read."""
        seen = dict(zip(self.places, self.together.unpack_from(workspace), strict=True))
        fields.update(seen)
        return seen

    def write(self, workspace: Any, now: dict[str, Any], before: dict[str, Any]) -> None:
        """Store those of the attributes `now` that Python has set since `before` was read."""
        for name, (form, offset) in self.places.items():
            value = now[name]
            if value is not before.get(name):
                if type(value) is int and abs(value) >= (2**53 if form == "=d" else 2**63):
                    raise Declined(f"the search's {name} is too large an integer")
                struct.pack_into(form, workspace, offset, value)
