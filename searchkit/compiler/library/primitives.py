"""The operations that the compiler supplies, and the table of what the library stands in for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

F = TypeVar("F")

REPLACEMENTS: dict[object, Any] = {}
WRITTEN_ONCE: set[object] = set()
SELDOM: set[object] = set()


def replaces(*originals: object) -> Callable[[F], F]:
    """Compile the decorated function wherever one of `originals` is called."""

    def register(function: F) -> F:
        REPLACEMENTS.update(dict.fromkeys(originals, function))
        return function

    return register


def written_once(function: F) -> F:
    """Translate the decorated function once, and not at each call. LLVM may yet inline it."""
    WRITTEN_ONCE.add(function)
    return function


def seldom(function: F) -> F:
    """Keep the decorated function out of its callers, whose hot loops then keep their registers."""
    SELDOM.add(function)
    return written_once(function)


class Primitive:
    """A function that exists in compiled code alone. `lower` has its implementation."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise NotImplementedError


class Absent:
    """Stands for an argument that was not given."""


@dataclass(frozen=True)
class AnyOrder:
    """Wraps an iterable whose order does not matter to the loop, so that it may be a set."""

    items: Any

    __iter__: ClassVar[Any]
    """The compiler supplies it."""


@replaces(slice)
@dataclass(frozen=True)
class Slice:
    start: Any
    stop: Any
    step: Any = None

    _type = slice


# Sequences
length = Primitive()
item = Primitive()
"""(sequence, index): checked, and counted from the end if negative."""
peek = Primitive()
"""(sequence, index): not checked."""
window = Primitive()
"""(sequence, start, stop): those items, without a copy."""
read_ahead = Primitive()
"""(iterable): its items at once. What they come from may not change until this generator ends."""
is_stored = Primitive()
"""(value): whether its items lie in memory, so that the above apply."""
is_short = Primitive()
"""(value): whether it is a tuple whose length is known."""
seal = Primitive()
"""(sequence, kind): the same items as an immutable `kind`, without a copy."""

# Lists
new_list = Primitive()
"""(kind, room)"""
expect = Primitive()
"""(list, item): tells of an item to come, before the list is searched for it."""
expect_all = Primitive()
"""(list, sequence): the same for each item, which spares writing the function again."""
append = Primitive()
append_all = Primitive()
set_item = Primitive()
truncate = Primitive()
drop_first = Primitive()
"""(list): drops the first item, and moves no other."""
stamp = Primitive()
"""(sequence): a value that stays the same while the list is only read, or has items replaced."""
restamp = Primitive()
"""(list): gives it another stamp, at the cost of the room for one item."""
zero = Primitive()
"""(list, n): replaces the items with n zeros."""
poke = Primitive()
"""(index, position, number): writes into the hash index of a set or dict."""

# Numbers
is_number = Primitive()
whole = Primitive()
"""(value): as an int, where Python wants an index."""
real = Primitive()
truncated = Primitive()
magnitude = Primitive()
c_math = Primitive()
"""(name, *floats)"""
stir = Primitive()
"""(int): its bits mixed, for a hash table."""
count_bits = Primitive()
"""(int, "set" or "all"): in its magnitude."""
recast = Primitive()
"""(value, kind): a character's code, or a code's character."""

# NumPy's types
has_dtype = Primitive()
"""(value, name): whether it, or each of its items, is of that dtype, "any int" or "unsigned"; or
whether it is an "array"."""
dtype_of = Primitive()
"""(number or array): None, as from the next two, if there is no dtype that compiles."""
promoted = Primitive()
"""(*operands): the dtype of their sum."""
named_dtype = Primitive()
"""(class or name)"""
as_dtype = Primitive()
"""(dtype, number): converted as NumPy would. It declines where that would wrap around."""
nesting = Primitive()
"""(value): of a number, an array, or nested rows of them: the dtype, a tuple with an item for each
axis, and whether NumPy is sure to lay it out in rows. Otherwise None."""
is_whole_row = Primitive()
"""(value): whether it is a tuple of ints, and its length is known."""

# NumPy's arrays
new_items = Primitive()
"""(dtype, count): memory that is yet to be filled."""
put = Primitive()
"""(items, place, number): the place is not checked."""
in_rows = Primitive()
"""(items, shape, is_faithful): a new array."""
view = Primitive()
"""(array, start, shape, strides)"""
address = Primitive()
"""(array): where its first item is in memory, counted in items."""
selected = Primitive()
"""(array, index): the view that ints and slices give, or None for another kind of index."""
without_none = Primitive()
"""(index): declines if it may be None or something else, and is None."""
read_only = Primitive()
require_new = Primitive()
"""(array): comes before each change to it. Refuses unless a method has made it."""
as_bytes = Primitive()
"""(items): the same memory, unless the program changes arrays."""
bytes_as_items = Primitive()
in_numpy = Primitive()
"""(function, *operands): an operator's compiled version, or else a call of the real thing."""

# Any value
same_item = Primitive()
alike = Primitive()
"""(a, b): whether it could make no difference which of the two is used."""
has_plain_order = Primitive()
"""(*values): whether, of any two of their types, one is less or they are alike."""
defines = Primitive()
"""(value, name): whether a class of the user's gives it that method."""
hash_of = Primitive()
python_hash = Primitive()
"""(value): what `hash` gives."""
caught = Primitive()
"""Stands for the exception in a handler. Nothing can be done with it."""
require_pure_generator = Primitive()
"""Refuses, unless the present function has no side effects."""
imported = Primitive()
"""(name): that module."""
call_out = Primitive()
"""(function, *values): a call of the real thing, which must be pure."""
has_effects = Primitive()
"""Whether this program fills a dict of the user's, or has a tally."""
uncounted = Primitive()
"""(function, *values): a call that Python makes more or less often, and so may have no tally."""
uncaught = Primitive()
"""(function, *values): a call whose exceptions are left to Python, even within a `try`."""
is_unchanged = Primitive()
"""(copy, original)"""
written_back = Primitive()
"""(key, value): they go into a dict of the user's. Refuses unless copies will serve there."""
thawed = Primitive()
"""(value): a copy in which all can be changed."""
note_places = Primitive()
"""(value, list): adds the address of each list in it, and declines at one that is there."""
each_way = Primitive()
"""(function, value, *rest): a call for each type that `value` may have."""
refuse = Primitive()
"""(what, *values): this use does not compile. Each {} in `what` names a value's type."""
decline = Primitive()
"""(why): hands the search back to Python."""
decline_write = Primitive()
"""(why): the same, where Python would go on to change the user's data."""
sets_have_order = Primitive()
"""Whether this program's sets are those of `ordered_sets.py`."""
is_shuffled = Primitive()
"""Whether this function is looping over a set."""
pour = Primitive()
"""(function, target, iterable): a call that changes the set `target` by each item, and says whether
they were shuffled. If so, it refuses an iterable that looks at the set meanwhile."""
order_matters = Primitive()
"""Refuses if this function is looping over a set."""
