"""A Griffe extension that leaves out of the API reference what a user cannot import or pass."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

import griffe

PACKAGES = ("searchkit", "problems")
TYPE_VARIABLES = {"S", "A", "T"}  # docs/api.md explains these.
EXAMPLE = re.compile(r"^ *>>> .*(\n.+)*", re.MULTILINE)


class PrivateName(Exception):
    """A signature names something private that cannot be spelt out."""


class PublicView(griffe.Extension):
    """Spells out private aliases and constants, drops private classes, and marks examples."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        self.sources = pkg.modules_collection
        self.public = set(self.public_paths())
        for each in objects_in(pkg):
            if each.docstring:
                each.docstring.value = EXAMPLE.sub(fenced, each.docstring.value)
            if each.is_attribute:
                each.annotation = self.shown(each.annotation)
            elif each.is_function:
                each.overloads = None
                each.returns = self.shown(each.returns)
                for parameter in each.parameters:
                    parameter.annotation = self.shown(parameter.annotation)
                    if parameter.default is not None:
                        parameter.default = self.shown(parameter.default) or "..."

    def public_paths(self) -> Iterator[str]:
        """Where each public name is defined."""
        for package in self.sources.members.values():
            for module in objects_in(package):
                if module.is_module and is_for_users(module):
                    yield from (module[str(name)].canonical_path for name in module.exports or ())

    def shown(self, annotation: Any) -> Any:
        try:
            return self.spelt_out(annotation)
        except PrivateName:
            return None

    def spelt_out(self, part: Any) -> Any:
        """`part` of a signature, with each private alias or constant replaced by its value."""
        if isinstance(part, griffe.ExprName):
            path = part.canonical_path
            is_ours = path.startswith(PACKAGES) or part.name.isupper()
            if not is_ours or part.name in TYPE_VARIABLES:
                return part
            try:
                found = self.sources[path]
            except KeyError:  # Griffe does not read an assignment to several names.
                raise PrivateName from None
            if found.canonical_path in self.public:
                return part
            if found.is_attribute and not isinstance(found.value, griffe.ExprCall):
                return self.spelt_out(found.value)
            raise PrivateName
        if isinstance(part, griffe.ExprSubscript | griffe.ExprBinOp):
            other = "slice" if isinstance(part, griffe.ExprSubscript) else "right"
            part.left = self.spelt_out(part.left)
            setattr(part, other, self.spelt_out(getattr(part, other)))
        elif isinstance(part, griffe.ExprTuple | griffe.ExprList):
            part.elements = [self.spelt_out(element) for element in part.elements]
        return part


def is_for_users(module: griffe.Module) -> bool:
    """The engines and the run export names too, but only for searchkit's own kernels."""
    return not module.path.startswith(("searchkit.engines", "searchkit.run"))


def objects_in(parent: Any) -> Iterator[Any]:
    yield parent
    for member in parent.members.values():
        if not member.is_alias:
            yield from objects_in(member)


def fenced(example: re.Match[str]) -> str:
    code = re.sub(r" *# doctest:.*", "", textwrap.dedent(example[0]))
    return f"```pycon\n{code}\n```"
