"""Branches and loops, and the shapes of the variables that pass through them.

Where paths meet, each variable gets the join of its shapes on those paths. A loop is written again
until the shapes at its end are those that were assumed at its start:

    best = None             # Known(None) on the first try,
    for x in xs:            # Union((INT, Known(None))) on the second, which holds
        best = x
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from searchkit.compiler.lower.emit.builder import Block, Constants, DeadEnd
from searchkit.compiler.lower.emit.values import NONE, Value, ValueBuilder, is_transient
from searchkit.compiler.refusal import Reasons, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.shapes import ABSENT, Scalar, Shape, Site, Union

Variable = tuple[int, str]
"""The number of a frame, and a name in it. The name "" shows that the frame exists."""
Variables = dict[Variable, Value]
Paths = dict[tuple[int, Hashable], int]

UNSET = Value(ABSENT)
"""What a variable holds, or an attribute during `__init__`, on a path that has not set it."""

_MOST_TRIES = 24


def is_small_number(constant: object) -> bool:
    return type(constant) is float or (type(constant) is int and abs(constant) < 2**63)


class _Edge(NamedTuple):
    block: Block
    variables: Variables
    value: Value


class Merge:
    """A point where paths meet. If it `closes`, the frames opened on the way end there."""

    def __init__(self, flow: Flow, closes: bool = False) -> None:
        self._flow = flow
        self._open = {frame for frame, _ in flow.variables} if closes else None
        self._edges: list[_Edge] = []

    @property
    def edges(self) -> list[_Edge]:
        return [edge for edge in self._edges if not edge.block.discarded]

    def jump(self, value: Value = NONE) -> DeadEnd:
        """Jump here from the current block. Raise what this returns, or go on in another block."""
        variables = dict(self._flow.variables)
        if self._open is not None and not is_transient(value.shape):
            variables = {name: v for name, v in variables.items() if name[0] in self._open}
        self._edges.append(_Edge(self._flow.block, variables, value))
        return DeadEnd()

    def leave(self, value: Value = NONE) -> NoReturn:
        """Come here, and write no more code on this path."""
        raise self.jump(value)

    def after(self, code: Callable[[], Value | None]) -> None:
        """Come here after `code`, if it ends."""
        with suppress(DeadEnd):
            self.jump(code() or NONE)

    def land(self) -> Value:
        """Go on from here, with the value that the paths brought."""
        flow, edges = self._flow, self.edges
        if not edges:
            raise DeadEnd
        if len(edges) == 1:
            flow.block, flow.variables, value = edges[0]
            return value
        rows = [{**edge.variables, (-1, ""): edge.value} for edge in edges]
        merged: Variables = {}
        differing: dict[Variable, Shape] = {}
        for name in {name: None for row in rows for name in row}:
            values = [row.get(name, UNSET) for row in rows]
            if all(value is values[0] or value == values[0] for value in values):
                merged[name] = values[0]
            elif name[1] or name[0] < 0:
                differing[name] = joins.join_all([value.shape for value in values])
            else:
                merged[name] = NONE
        target = flow.new_block()
        pairs = zip(edges, rows, strict=True)
        arrivals = [flow.arrive(edge.block, row, differing, target) for edge, row in pairs]
        merged |= flow.fresh(differing)
        flow.write_phis(target, {name: merged[name] for name in differing}, arrivals)
        flow.block, flow.variables = target, merged
        return merged.pop((-1, ""))


class Snapshot:
    """A point in the writing of a function, to which the compiler can come back."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._variables = flow, dict(flow.variables)
        self._block, self.place = flow.block, flow.place
        self._lines, self._blocks = len(flow.block.lines), len(flow.blocks)
        self._mistakes = len(flow.mistakes)

    def resume(self) -> None:
        """Go on writing from this point. The code that was written since is kept."""
        flow = self._flow
        flow.block, flow.variables, flow.place = self._block, dict(self._variables), self.place

    def roll_back(self) -> None:
        """As `resume`, but drop the code that was written since, and its mistakes."""
        for block in self._flow.blocks[self._blocks :]:
            block.discarded = True
        del self._flow.blocks[self._blocks :], self._block.lines[self._lines :]
        self.take_mistakes()
        self.resume()

    def take_mistakes(self) -> list[Refusal]:
        """Remove those that were made since this point, and return them."""
        taken = self._flow.mistakes[self._mistakes :]
        del self._flow.mistakes[self._mistakes :]
        return taken


class _Within:
    """A class and not a generator, since one is made for each expression."""

    __slots__ = ("_flow", "_inner", "_outer")

    def __init__(self, flow: Flow, label: Hashable) -> None:
        self._flow, self._outer = flow, flow.path
        self._inner = flow.paths.setdefault((flow.path, label), len(flow.paths) + 1)

    def __enter__(self) -> int:
        self._flow.path = self._inner
        return self._inner

    def __exit__(self, *_: object) -> None:
        self._flow.path = self._outer


class Flow(ValueBuilder):
    def __init__(self, constants: Constants, reasons: Reasons, paths: Paths) -> None:
        super().__init__(constants, reasons)
        self.paths = paths
        self.variables: Variables = {}
        self.path = 0
        """A number for the chain of calls and loops that led here. It is the same on every try."""
        self.loops: tuple[int, ...] = ()
        self.carried: dict[int, dict[Variable, Shape]] = {}
        """For each loop, the variables that one turn hands to the next."""
        self.changeable: frozenset[Variable] = frozenset()
        """The variables that the body of the coming loop assigns."""
        self.keeping: set[int] = set()
        """The loops that put new memory into a list which outlives their turn."""
        self.changing: set[tuple[int, Site]] = set()
        """The loops that change such a list in any way, each with the list's site."""
        self.mistakes: list[Refusal] = []

    def within(self, label: Hashable) -> _Within:
        """A context in which `path` is one step longer."""
        return _Within(self, label)

    def choose(
        self, condition: Value, yes: Callable[[], Value | None], no: Callable[[], Value | None]
    ) -> Value:
        """The value of `yes()` or of `no()`, by a boolean."""
        if condition.is_known:
            return (yes() if condition.constant else no()) or NONE
        merge, variables = Merge(self), self.variables
        for block, arm in zip(self.fork(condition.only), (yes, no), strict=True):
            self.block, self.variables = block, dict(variables)
            merge.after(arm)
        return merge.land()

    def split(self, value: Value, use: Callable[[Value], Value | None]) -> Value:
        """`use` on whichever option `value` is. Options that it cannot take decline when run."""
        if not isinstance(value.shape, Union):
            return use(value) or NONE
        merge, variables, before = Merge(self), self.variables, len(self.mistakes)
        excusable: list[Refusal] = []
        for number, option in enumerate(value.inner()):
            rest = None
            if number + 1 < len(value.shape.options):
                self.block, rest = self.fork(self.op(f"icmp eq i64 {value.parts[0]}, {number}"))
            self.variables, arrived = dict(variables), len(merge.edges)
            with self.within(joins.family(option.shape)[0]):
                merge.after(lambda: use(option))  # noqa: B023
            if len(merge.edges) == arrived:
                excusable += self.mistakes[before:]
                del self.mistakes[before:]
            before = len(self.mistakes)
            self.block = rest or self.block
        if not merge.edges:
            self.mistakes += excusable
        return merge.land()

    def loop(self, label: Hashable, turn: Callable[[], None], counter: Variable) -> DeadEnd:
        """Repeat `turn` for ever; it leaves by a `Merge` of its own. Raise what this returns."""
        with self.within(label) as key:
            if key not in self.carried:
                self.carried[key] = self._foreseen({counter, *self.changeable})
            carried = self.carried[key]
            self.go(self.new_block())
            entry, outer = Snapshot(self), self.loops
            self.loops = (*outer, key)
            try:
                for _ in range(_MOST_TRIES):
                    if self._try_loop(carried, turn):
                        return DeadEnd()
                    entry.roll_back()
            finally:
                self.loops = outer
        raise Refusal("a value in this loop nests without bound", "keep a flat tuple instead")

    def _foreseen(self, names: set[Variable]) -> dict[Variable, Shape]:
        """The numbers among `names`. Expecting them to change spares most loops a second try."""
        values = {name: self.variables[name] for name in sorted(names & self.variables.keys())}
        return {
            name: joins.general(value.shape)
            for name, value in values.items()
            if isinstance(value.shape, Scalar) or is_small_number(value.constant)
        }

    def _try_loop(self, carried: dict[Variable, Shape], turn: Callable[[], None]) -> bool:
        """Whether the loop keeps to the shapes in `carried`. If not, those are widened."""
        variables = self.variables
        for name, shape in carried.items():
            carried[name] = joins.join(shape, variables.get(name, UNSET).shape)
        self.go(self.new_block())
        top, head = self.op("load ptr, ptr %top"), self.new_block()
        arrivals = [self.arrive(self.block, variables, carried, head)]
        starts = self.fresh(carried)
        assumed = variables | starts
        self.block, self.variables = head, dict(assumed)
        again = Merge(self)
        again.after(turn)

        holds = True
        for edge in again.edges:
            for name, value in edge.variables.items():
                start = assumed.get(name, UNSET)
                if value is not start and (name[0], "") in variables and value != start:
                    shape = joins.join(start.shape, value.shape)
                    if name not in starts or shape != start.shape:
                        carried[name], holds = joins.join(carried.get(name, shape), shape), False
        for shape in carried.values():
            joins.let_escape(shape)
            if is_transient(shape):
                raise Refusal("a generator or lambda outlives a turn of its loop", "use a list")
        if holds:
            frees = self.loops[-1] not in self.keeping and all(s.is_flat for s in carried.values())
            for edge in again.edges:
                if frees:
                    edge.block.lines.append(f"store ptr {top}, ptr %top")
                arrivals.append(self.arrive(edge.block, edge.variables, carried, head))
            self.write_phis(head, starts, arrivals)
        return holds

    def arrive(
        self, block: Block, variables: Variables, shapes: dict[Variable, Shape], target: Block
    ) -> tuple[str, Variables]:
        """End `block` with a jump to `target`, having put the variables into `shapes`."""
        self.block = block
        values = {n: self.convert(variables.get(n, UNSET), shape) for n, shape in shapes.items()}
        self.do(f"br label {target.label}")
        return self.block.label, values

    def fresh(self, shapes: dict[Variable, Shape]) -> Variables:
        return {n: Value(s, tuple(self.name() for _ in s.leaves)) for n, s in shapes.items()}

    def write_phis(
        self, target: Block, values: Variables, arrivals: list[tuple[str, Variables]]
    ) -> None:
        target.lines[:0] = [
            f"{part} = phi {leaf.register} "
            + ", ".join(f"[{row[name].parts[index]}, {label}]" for label, row in arrivals)
            for name, value in values.items()
            for index, (leaf, part) in enumerate(zip(value.shape.leaves, value.parts, strict=True))
        ]
