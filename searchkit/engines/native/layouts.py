"""How the arrays of one program store their items, as more is learnt of those."""

from collections.abc import Hashable

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.bindings import Bindings, Held, Slot
from searchkit.compiler.lower.calls import python_helpers
from searchkit.compiler.lower.emit.unit import Routine, Unit
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.facts import Fact
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.packing import fitted
from searchkit.compiler.types.shapes import NEVER, Record, Shape
from searchkit.engines.containers import Holds
from searchkit.engines.native.arrays import HEADER, Array
from searchkit.engines.native.sampling import Samples

_SHARED = (Holds.STATES, Holds.ACTIONS, Holds.KEYS)


class KernelUnit(Unit):
    def __init__(self, bindings: Bindings, assumptions: Assumptions) -> None:
        super().__init__(bindings, assumptions)
        self._samples: Samples = {}
        self._layouts: dict[Array, Fact[Shape]] = {}

    def learns_from(self, refusal: Refusal, within: Routine | None = None) -> bool:
        """A helper that does not compile is called in Python, and only its callers are redone."""
        if self.collects_refusals or refusal.lesson:
            return False
        lesson = python_helpers.lesson_for(refusal)
        if not lesson or self.has_seen_only_part or lesson[0] in self.guessing:
            return False  # The refusal may come of a wrong guess, which is to be dropped first.
        known, wiser = self.lesson(lesson[0]), self.assumptions.taught(lesson)
        if not wiser or known.value or (within and not known.is_read_by(within)):
            return False
        self.assumptions = wiser
        known.set(lesson[1])
        return True

    def offset(self, held: Held) -> int:
        """Where the header of an array lies in the workspace."""
        bindings = self.bindings
        return bindings.reserve(bindings.arrays, held.source, held.source, NEVER, HEADER.size)

    def contents(self, array: Array) -> Fact[Shape]:
        """The shape of the items of `array`, which some arrays share."""
        model = array if array.like is None else array.like
        key: Hashable = array.holds if array.holds in _SHARED else id(model)
        return self.stored(key)

    def widen(self, array: Array, shape: Shape) -> None:
        contents = self.contents(array)
        if shape != contents.value:
            contents.set(shape)
            for other, layout in self._layouts.items():
                if self.contents(other) is contents:
                    layout.set(self._fit(other))

    def shape_of_sums(self) -> Shape:
        """What a sum of costs will be once it is past 0, as far as the sample shows."""
        floats = [cost for cost in self._samples.get(Holds.COSTS, ()) if isinstance(cost, float)]
        return shape_of(floats)

    def layout(self, array: Array) -> Fact[Shape]:
        if array not in self._layouts:
            self._layouts[array] = Fact(self, self._fit(array))
        return self._layouts[array]

    def refit(self, samples: Samples) -> None:
        """Lay out all arrays again, for these samples and the present assumptions."""
        self._samples = samples
        for array, layout in self._layouts.items():
            layout.set(self._fit(array))

    def arrays(self) -> list[Slot]:
        """Each array, with its final layout."""
        slots = self.bindings.arrays.values()
        return [
            slot._replace(shape=self.layout(self.bindings.taken[slot.source].value).value)
            for slot in slots
        ]

    def _fit(self, array: Array) -> Shape:
        if array.item:
            return array.item
        shape = self.contents(array).value
        if array.keyed and isinstance(shape, Record):
            used, key, entry = shape.items
            key = fitted(key, self._samples.get(Holds.KEYS, ()), self.assumptions)
            return Record(tuple, (used, key, entry))
        if array.holds is Holds.WORDS and shape.is_flat:
            return shape
        return fitted(shape, self._samples.get(array.holds, ()), self.assumptions)
