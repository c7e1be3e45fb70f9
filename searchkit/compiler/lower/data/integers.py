"""Arithmetic on ints: in 64 bits where that is enough, and otherwise in LLVM's wider ints.

    board & FULL      ->  an `and` of 128 bits, since the constant needs them
    1 << square       ->  64 bits, until that overflows; the next translation gives it 128

Only what has shown a need is wide, so that indices and counters stay quick.
"""

from searchkit.compiler.assumptions import BITS
from searchkit.compiler.library import numbers as library
from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import enums
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Value, boolean, integer
from searchkit.compiler.refusal import OVERFLOW
from searchkit.compiler.types.shapes import WIDEST, Scalar

BITWISE = ("and", "or", "xor")
BASIC = ("add", "sub", "mul")
_GROWING = ("add", "sub", "mul", "lshift", "pow")
_DIVIDED_INLINE = 256
"""For fewer bits, LLVM would call a library that is not there."""


def bits_of(number: Value) -> int:
    return max(getattr(number.shape, "bits", 64), 64)


def needs_wide_ints(c: Compiler) -> bool:
    """Whether arithmetic for the line that is being compiled needs more than 64 bits."""
    return c.unit.assumptions.is_wide_at(c.place)


def _bits_needed(c: Compiler, name: str, a: Value, b: Value) -> int:
    bits = bits_of(a) if name in ("lshift", "rshift", "pow") else max(bits_of(a), bits_of(b))
    if bits > c.unit.bits.value:
        c.unit.bits.set(bits)
    if name not in _GROWING or (bits == 64 and not _may_grow(c, name)):
        return bits
    return max(c.unit.bits.read(), 128)


def _may_grow(c: Compiler, name: str) -> bool:
    """Where there are wide ints at all, a shift is taken to be making one."""
    dialect = c.frame.dialect
    if dialect.widens and needs_wide_ints(c):
        return True
    is_shift = name == "lshift" and dialect.runs_in_python
    return is_shift and (c.unit.bits.read() > 64 or bool(c.unit.assumptions.overflowed))


def as_int(c: Compiler, value: Value) -> str:
    if bits_of(value) > 64:
        return _narrowed(c, value)
    is_bool = value.shape.kind is bool
    return c.op(f"zext i1 {value.only} to i64") if is_bool else value.only


def in_register(c: Compiler, number: Value, bits: int) -> str:
    """`number` in one register of so many bits."""
    *lower, top = number.parts if bits_of(number) > 64 else [as_int(c, number)]
    total = c.op(f"sext i64 {top} to i{bits}") if bits > 64 else top
    for word in reversed(lower):
        shifted, low = c.op(f"shl i{bits} {total}, 64"), c.op(f"zext i64 {word} to i{bits}")
        total = c.op(f"or i{bits} {shifted}, {low}")
    return total


def _words(c: Compiler, register: str, held: int, bits: int) -> Value:
    """The lowest `bits` of a register that has `held`."""
    shifted = (c.op(f"lshr i{held} {register}, {at}") for at in range(0, bits, 64))
    return Value(Scalar(int, bits), tuple(c.op(f"trunc i{held} {one} to i64") for one in shifted))


def _fits(c: Compiler, register: str, held: int, bits: int) -> str:
    back = c.op(f"sext i{bits} {c.op(f'trunc i{held} {register} to i{bits}')} to i{held}")
    return c.op(f"icmp eq i{held} {back}, {register}")


def _narrowed(c: Compiler, number: Value) -> str:
    bits = bits_of(number)
    fits = _fits(c, in_register(c, number, bits), bits, 64)
    c.check(fits, "an integer was too large for this use")
    return number.parts[0]


def _outgrown(c: Compiler, bits: int) -> str:
    why = f"an integer outgrew {bits} bits"
    if bits < WIDEST:
        c.reasons.lessons[why] = BITS, 2 * bits
    return why


def binary(c: Compiler, name: str, a: Value, b: Value) -> Value:
    if (bits := _bits_needed(c, name, a, b)) > 64:
        return _on_wide_ints(c, name, a, b, bits)
    return _on_words(c, name, as_int(c, a), as_int(c, b))


def _on_words(c: Compiler, name: str, a: str, b: str) -> Value:
    if name in BITWISE or (name in (*BASIC, "lshift") and c.frame.dialect.wraps_around):
        return integer(c.op(f"{name.replace('lshift', 'shl')} i64 {a}, {b}"))
    if name in BASIC:
        pair = c.op(f"call {{i64, i1}} @llvm.s{name}.with.overflow.i64(i64 {a}, i64 {b})")
        c.check(c.op(f"xor i1 {c.op(f'extractvalue {{i64, i1}} {pair}, 1')}, true"), OVERFLOW)
        return integer(c.op(f"extractvalue {{i64, i1}} {pair}, 0"))
    if name in ("floordiv", "mod"):
        return integer(_divide(c, name, a, b))
    if name == "lshift":
        c.check(c.op(f"icmp ult i64 {b}, 64"), OVERFLOW)
        shifted = c.op(f"shl i64 {a}, {b}")
        c.check(c.op(f"icmp eq i64 {c.op(f'ashr i64 {shifted}, {b}')}, {a}"), OVERFLOW)
        return integer(shifted)
    if name == "rshift":
        c.check(c.op(f"icmp sge i64 {b}, 0"), "a shift was negative")
        return integer(c.op(f"ashr i64 {a}, {c.op(f'call i64 @llvm.smin.i64(i64 {b}, i64 63)')}"))
    if name == "pow":
        return c.library(library.int_power, integer(a), integer(b))
    raise c.mistyped("this operator on {}", integer(a))


def _divide(c: Compiler, name: str, a: str, b: str) -> str:
    if b.isdigit() and int(b).bit_count() == 1:
        if name == "mod":
            return c.op(f"and i64 {a}, {int(b) - 1}")
        return c.op(f"ashr i64 {a}, {int(b).bit_length() - 1}")
    c.check(c.op(f"icmp ne i64 {b}, 0"), ZeroDivisionError)
    c.check(c.op(f"icmp ne i64 {a}, {-(2**63)}"), OVERFLOW)
    both = c.op(f"call {{i64, i64}} @divmod(i64 {a}, i64 {b})")
    return c.op(f"extractvalue {{i64, i64}} {both}, {int(name == 'mod')}")


def _on_wide_ints(c: Compiler, name: str, a: Value, b: Value, bits: int) -> Value:
    if name == "pow":
        base = _words(c, in_register(c, a, bits), bits, bits)
        return c.library(library.int_power, base, integer(as_int(c, b)))
    if name in ("lshift", "rshift"):
        return _shift(c, name, in_register(c, a, bits), as_int(c, b), bits)
    if name in ("floordiv", "mod"):
        return _divide_wide(c, name, a, b, bits)
    if name == "matmul":
        raise c.mistyped("this operator on {}", a)
    held = {"add": bits + 64, "sub": bits + 64, "mul": 2 * bits}.get(name, bits)
    answer = c.op(f"{name} i{held} {in_register(c, a, held)}, {in_register(c, b, held)}")
    if held > bits:
        c.check(_fits(c, answer, held, bits), _outgrown(c, bits))
    is_masked = name == "and" and any(len(x.parts) == 1 and x.only.isdigit() for x in (a, b))
    return _words(c, answer, held, 64 if is_masked else bits)


def _shift(c: Compiler, name: str, number: str, steps: str, bits: int) -> Value:
    c.check(c.op(f"icmp sge i64 {steps}, 0"), ValueError)
    most = c.op(f"call i64 @llvm.smin.i64(i64 {steps}, i64 {bits - 1})")
    by = c.op(f"zext i64 {most} to i{bits}")
    if name == "rshift":
        return _words(c, c.op(f"ashr i{bits} {number}, {by}"), bits, bits)
    shifted = c.op(f"shl i{bits} {number}, {by}")
    is_whole = c.op(f"icmp eq i{bits} {c.op(f'ashr i{bits} {shifted}, {by}')}, {number}")
    c.check(c.op(f"icmp eq i64 {most}, {steps}"), _outgrown(c, bits))
    c.check(is_whole, _outgrown(c, bits))
    return _words(c, shifted, bits, bits)


def _divide_wide(c: Compiler, name: str, a: Value, b: Value, bits: int) -> Value:
    """A wide division goes a bit at a time, so small numbers take the usual one."""
    held = max(_DIVIDED_INLINE, bits + 64)
    x, y = in_register(c, a, held), in_register(c, b, held)
    c.check(c.op(f"icmp ne i{held} {y}, 0"), ZeroDivisionError)

    def narrow() -> Value:
        words = (c.op(f"trunc i{held} {register} to i64") for register in (x, y))
        return _on_words(c, name, *words)

    def broad() -> Value:
        quotient = c.op(f"sdiv i{held} {_opaque(c, x, held)}, {_opaque(c, y, held)}")
        rest = c.op(f"sub i{held} {x}, {c.op(f'mul i{held} {quotient}, {y}')}")
        is_opposed = c.op(f"icmp slt i{held} {c.op(f'xor i{held} {rest}, {y}')}, 0")
        is_over = c.op(f"and i1 {is_opposed}, {c.op(f'icmp ne i{held} {rest}, 0')}")
        step = c.op(f"sext i1 {is_over} to i{held}")
        if name == "mod":
            rest = c.op(f"add i{held} {rest}, {c.op(f'and i{held} {y}, {step}')}")
            return _words(c, rest, held, bits_of(b))
        floor = c.op(f"add i{held} {quotient}, {step}")
        c.check(_fits(c, floor, held, bits), _outgrown(c, bits))
        return _words(c, floor, held, bits)

    are_small = c.op(f"and i1 {_fits(c, x, held, 63)}, {_fits(c, y, held, 63)}")
    return c.choose(boolean(are_small), narrow, broad)


def _opaque(c: Compiler, register: str, bits: int) -> str:
    """The same number, of which LLVM knows nothing. It would narrow a division to 128 bits."""
    place = c.variable(f"i{bits}")
    c.do(f"store volatile i{bits} {register}, ptr {place}")
    return c.op(f"load volatile i{bits}, ptr {place}")


@implements(primitives.magnitude)
def _magnitude(c: Compiler, number: Value) -> Value:
    bits = max(bits_of(number), _bits_needed(c, "sub", number, number))
    size = c.op(f"call i{bits} @llvm.abs.i{bits}(i{bits} {in_register(c, number, bits)}, i1 0)")
    c.check(c.op(f"icmp sge i{bits} {size}, 0"), _outgrown(c, bits) if bits > 64 else OVERFLOW)
    return _words(c, size, bits, bits) if bits > 64 else integer(size)


@implements(primitives.count_bits)
def _count_bits(c: Compiler, number: Value, way: Value) -> Value:
    number = enums.plain(c, number)
    bits = bits_of(number)
    size = c.op(f"call i{bits} @llvm.abs.i{bits}(i{bits} {in_register(c, number, bits)}, i1 0)")
    if way.constant == "set":
        count = c.op(f"call i{bits} @llvm.ctpop.i{bits}(i{bits} {size})")
    else:
        zeros = c.op(f"call i{bits} @llvm.ctlz.i{bits}(i{bits} {size}, i1 0)")
        count = c.op(f"sub i{bits} {bits}, {zeros}")
    return _words(c, count, bits, 64) if bits > 64 else integer(count)


def hash_of(c: Compiler, number: Value) -> str:
    """The number itself if it is small, as for any other int."""
    total, *upper = number.parts
    sign = c.op(f"ashr i64 {total}, 63")
    for place, word in enumerate(upper):
        factor = c.op(f"call i64 @stir(i64 {c.op(f'add i64 {word}, {place}')})")
        term = c.op(f"mul i64 {c.op(f'sub i64 {word}, {sign}')}, {c.op(f'or i64 {factor}, 1')}")
        total = c.op(f"add i64 {total}, {term}")
    return total


def require_below(c: Compiler, real: Value) -> None:
    """Decline at a float that could equal a wide int, which would hash differently."""
    size = c.op(f"call double @llvm.fabs.f64(double {real.only})")
    is_small = c.op(f"fcmp ult double {size}, 0x43E0000000000000")
    is_endless = c.op(f"fcmp oeq double {size}, 0x7FF0000000000000")
    c.check(c.op(f"or i1 {is_small}, {is_endless}"), "a float beyond 2**63 was used as a key")
