"""What the python engine looks out for within a step: changed states, and very many actions.

Compiled code needs neither. It cannot change a state, and its containers keep to the memory limit.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from inspect import isfunction
from itertools import islice
from typing import Any

from searchkit.engines.kernel import Kernel
from searchkit.families.family import CONTRACTS
from searchkit.problem import Problem
from searchkit.support.memory import footprint
from searchkit.support.mutation import checked_result

_MANY = 1024
"""With so many actions in one state, the limits must be looked at within an expansion."""
_TRIAL = 16
"""If so many expansions have shown nothing to look out for, one step in so many is watched."""
_WORTH_WATCHING = 32
"""Beside so many actions a watch costs next to nothing, and is kept up."""
_LARGEST_CHUNK = 2**16


class Watch:
    """Steps `kernel` on a stand-in for the problem, whose `actions` and `result` are watched.

    `check` raises at a limit of time. At that of memory, a step raises `MemoryError`.
    """

    def __init__(
        self,
        kernel: Kernel,
        problem: Problem,
        start: Any,
        memory_limit: int,
        check: Callable[[], None],
    ) -> None:
        self._kernel, self._problem = kernel, problem
        self._memory_limit, self._check = memory_limit, check
        self._result = checked_result(problem, start)
        self._is_needed = self._result != problem.result
        self._steps = self._next_look = 0
        kind, names = _stand_in_class(type(problem))  # type: ignore[arg-type]
        self._stand_in = kind()
        self._methods = methods = vars(self._stand_in)
        methods.update({name: getattr(problem, name, None) for name in names}, result=self._result)
        for name in methods.keys() & {"actions", "candidates"}:
            methods[name] = partial(self._listed, methods[name])

    def step(self) -> int:
        self._steps += 1
        is_watched = self._is_needed or self._kernel.expanded < _TRIAL or self._steps % _TRIAL == 0
        return self._kernel.step(self._stand_in if is_watched else self._problem)

    def close(self) -> None:
        """The stand-in leads back here, which would keep the kernel's memory from being freed."""
        self._methods.clear()

    def _listed(self, actions: Callable[[Any], Iterable[Any]], state: Any) -> Iterable[Any]:
        offered = actions(state)
        if self._kernel.keeps_ranges and isinstance(offered, range):
            return offered
        rest = iter(offered)
        listed = list(islice(rest, _MANY))
        self._is_needed |= len(listed) >= _WORTH_WATCHING
        if len(listed) == _MANY:
            self._methods["result"] = self._limited_result
            room = self._room()
            while chunk := list(islice(rest, min(len(listed), _LARGEST_CHUNK))):
                listed += chunk
                self._look(room - footprint(listed) - 8 * len(listed))  # The kernel copies it.
        return listed

    def _limited_result(self, state: Any, action: Any) -> Any:
        if (generated := self._kernel.generated) >= self._next_look:
            self._next_look = generated + min(256 + generated // 16, 4096)
            self._look(self._room())
        return self._result(state, action)

    def _room(self) -> int:
        return self._memory_limit - footprint(self._kernel)

    def _look(self, room: int) -> None:
        if room < 0:
            raise MemoryError
        if self._kernel.stops_midway:
            self._check()


@lru_cache(maxsize=64)
def _stand_in_class(kind: type) -> tuple[type[Problem], list[str]]:
    """A class of the same families as `kind`, and the names that its instances must be given."""
    bases = tuple(base for base in reversed(CONTRACTS) if issubclass(kind, base))
    members = {name: member for base in bases for name, member in vars(base).items()}
    names = [name for name, member in members.items() if isfunction(member) and name[0] != "_"]
    return type(kind.__name__, bases, {}), [*names, "acyclic"]
