"""Writes the text of an LLVM function, a block at a time.

total = builder.op("add i64 %a, 1")        ->  %v1 = add i64 %a, 1
builder.check(fits, "an integer overflowed")   leaves the function unless `fits`
"""

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from searchkit.compiler.refusal import NO_ROOM, Place, Reasons
from searchkit.compiler.types.marshal import Flattener
from searchkit.compiler.types.shapes import Leaf, Shape

LIKELY = "!prof !0"


class DeadEnd(Exception):
    """No run gets past this point, so no more code is written for it."""


class Block:
    def __init__(self, label: str) -> None:
        self.label = label
        self.lines: list[str] = []
        self.discarded = False


class Constants(Flattener):
    """The data that is compiled in."""

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[str, str] = {}

    def place(self, item: Shape, values: Any) -> str:
        leaves = item.leaves * len(values)
        flat = [leaf for value in values for leaf in self.flatten(item, value)]
        types = ", ".join(leaf.memory for leaf in leaves)
        parts = (f"{x.memory} {literal(x.memory, v)}" for x, v in zip(leaves, flat, strict=True))
        text = f"<{{{types}}}> <{{{', '.join(parts)}}}>"
        return self.names.setdefault(text, f"@c{len(self.names)}")

    def text(self, code: str) -> str:
        """The definitions of those that `code` uses."""
        used = set(re.findall(r"@c\d+\b", code))
        lines = []
        for text, name in reversed(self.names.items()):  # Each points only to earlier ones.
            if name in used:
                used.update(re.findall(r"@c\d+", text))
                lines.append(f"{name} = private unnamed_addr constant {text}\n")
        return "".join(lines)


def literal(llvm_type: str, value: Any) -> str:
    if llvm_type == "double":
        return "0x" + struct.pack(">d", value).hex()
    if llvm_type == "ptr":
        return value or "null"
    if llvm_type == "i1":
        return "true" if value else "false"
    return str(int(value))


class Builder:
    """One function in the making. It allocates from the variable `%top`, up to `%scratch.end`."""

    def __init__(self, constants: Constants, reasons: Reasons) -> None:
        self.constants = constants
        self.reasons = reasons
        self.place: Place | None = None
        """The line of the user's that is being compiled."""
        self.inherited: Place | None = None
        """In a function of the library, the `place` that stands for the caller's, `%place`."""
        self.prologue: list[str] = []
        self.blocks: list[Block] = []
        self.size = 0
        """How many names have been given out."""
        self._exits: dict[tuple[int, str], str] = {}
        self.block = self.new_block()

    def name(self) -> str:
        self.size += 1
        return f"%v{self.size}"

    def op(self, text: str) -> str:
        name = self.name()
        self.block.lines.append(f"{name} = {text}")
        return name

    def do(self, text: str) -> None:
        self.block.lines.append(text)

    def variable(self, llvm_type: str) -> str:
        name = self.name()
        self.prologue.append(f"{name} = alloca {llvm_type}")
        return name

    # Control

    def new_block(self) -> Block:
        self.blocks.append(Block(self.name()))
        return self.blocks[-1]

    def go(self, block: Block) -> None:
        self.do(f"br label {block.label}")
        self.block = block

    def fork(self, condition: str, hint: str = "") -> tuple[Block, Block]:
        yes, no = self.new_block(), self.new_block()
        self.do(f"br i1 {condition}, label {yes.label}, label {no.label}{hint and ', ' + hint}")
        return yes, no

    @contextmanager
    def unless(self, condition: str) -> Iterator[None]:
        """Code for the rare case that `condition` is false. It must not touch variables."""
        onward, self.block = self.fork(condition, LIKELY)
        yield
        self.go(onward)

    def times(self, number: str, body: Callable[[str], None]) -> None:
        """A plain counted loop. `body` must not touch variables."""
        counter = self.variable("i64")
        self.do(f"store i64 0, ptr {counter}")
        head = self.new_block()
        self.go(head)
        index = self.op(f"load i64, ptr {counter}")
        self.block, done = self.fork(self.op(f"icmp slt i64 {index}, {number}"))
        body(index)
        self.do(f"store i64 {self.op(f'add nuw nsw i64 {index}, 1')}, ptr {counter}")
        self.go(head)
        self.block = done

    def place_code(self) -> str:
        """The number that is subtracted from a decline's code, to tell its place."""
        is_callers = self.place and self.place is self.inherited
        return "%place" if is_callers else str(self.reasons.place_code(self.place))

    def exit(self, why: str | int) -> str:
        """The label that leaves the function with a code, or declines for a reason."""
        way = (self.reasons.code(why), self.place_code()) if isinstance(why, str) else (why, "0")
        return self._exits.setdefault(way, f"%exit{len(self._exits)}")

    def check(self, condition: str, why: Any) -> None:
        onward = self.new_block()
        self.do(f"br i1 {condition}, label {onward.label}, label {self.exit(why)}, {LIKELY}")
        self.block = onward

    def decline(self, why: str) -> DeadEnd:
        """Hand the search back to Python here. Raise what this returns."""
        self.do(f"br label {self.exit(why)}")
        return DeadEnd()

    # Memory

    def offset(self, pointer: str, index: str | int, size: int = 1) -> str:
        if index == 0:
            return pointer
        return self.op(f"getelementptr inbounds [{size} x i8], ptr {pointer}, i64 {index}")

    def load(self, leaves: Sequence[Leaf], pointer: str, note: str = "") -> tuple[str, ...]:
        parts, at = [], 0
        for leaf in leaves:
            part = self.op(f"load {leaf.memory}, ptr {self.offset(pointer, at)}, align 1{note}")
            if leaf.register == "i1":
                part = self.op(f"icmp ne i8 {part}, 0")
            elif leaf.register != leaf.memory:
                extend = "sext" if leaf.code.islower() else "zext"
                part = self.op(f"{extend} {leaf.memory} {part} to i64")
            parts.append(part)
            at += leaf.size
        return tuple(parts)

    def store(
        self, leaves: Sequence[Leaf], parts: Sequence[str], pointer: str, note: str = ""
    ) -> None:
        at = 0
        for leaf, part in zip(leaves, parts, strict=True):
            if leaf.register != leaf.memory:
                change = "zext" if leaf.register == "i1" else "trunc"
                part = self.op(f"{change} {leaf.register} {part} to {leaf.memory}")
            self.do(f"store {leaf.memory} {part}, ptr {self.offset(pointer, at)}, align 1{note}")
            at += leaf.size

    def copy(self, target: str, source: str, number: str | int, size: int) -> None:
        total = self.op(f"mul nuw i64 {number}, {size}")
        self.do(f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 {total}, i1 0)")

    def allocate(self, number: str | int, size: str | int, spare: str | int = 7) -> str:
        """Scratch memory for `number` items. A loop that keeps nothing frees it after each turn.

        `spare` bytes are added before the size is rounded down to whole words.
        """
        if not (str(number).isdigit() and int(number) < 2**32):
            self.check(self.op(f"icmp ult i64 {number}, {2**32}"), NO_ROOM)
        start = self.op("load ptr, ptr %top")
        total = self.op(f"add nuw i64 {self.op(f'mul nuw i64 {number}, {size}')}, {spare}")
        top = self.op(f"getelementptr i8, ptr {start}, i64 {self.op(f'and i64 {total}, -8')}")
        self.check(self.op(f"icmp ule ptr {top}, %scratch.end"), NO_ROOM)
        self.do(f"store ptr {top}, ptr %top")
        return start

    def text(self, handlers: dict[int, Block]) -> str:
        """The body of the function. An exit goes on to the handler for its code, if any."""
        lines = [*self.prologue, f"br label {self.blocks[0].label}"]
        for block in self.blocks:
            lines += [block.label[1:] + ":", *block.lines]
            if not (block.lines and block.lines[-1].startswith(("br ", "ret ", "switch "))):
                lines.append(f"br label {self.exit('a value had a type that was not foreseen')}")
        for (code, place), label in self._exits.items():
            lines.append(label[1:] + ":")
            if code in handlers:
                lines.append(f"br label {handlers[code].label}")
            else:
                call = f"call preserve_mostcc i64 @leaving(i64 {code}, i64 {place})"
                lines += [f"{label}.code = {call}", f"ret i64 {label}.code"]
        return "\n".join(lines)
