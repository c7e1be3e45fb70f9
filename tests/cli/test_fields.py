"""Typed keywords become fields, and text becomes their values."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchkit import InputError
from searchkit.app.fields import fields
from tests.cli.conftest import JUGS


def parse(
    text: str,
    size: int = 3,
    *,
    share: "float" = 0.5,
    name: Sequence[int] | str | None = None,
    wrap: bool = False,
    rule: Literal["free-style", "exact"] = "exact",
    ways: Literal[4, 8] | None = None,
    start: "tuple[int, int] | None" = None,
    table: dict[int, int] | None = None,
    unknown: "Absent" = None,  # noqa: F821
    untyped=0,
    **rest: int,
): ...


FIELDS = fields(parse, skip=1)


def test_only_keywords_of_a_readable_type_are_fields():
    assert {name: field.kind for name, field in FIELDS.items()} == {
        "size": "int",
        "share": "float",
        "name": "str",
        "wrap": "bool",
        "rule": "choice",
        "ways": "choice",
        "start": "pair",
    }


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("size", " -12 ", -12),
        ("share", "1e-1", 0.1),
        ("name", " A b ", " A b "),
        ("name", "", None),
        ("wrap", "Yes", True),
        ("wrap", "0", False),
        ("rule", "Free_Style", "free-style"),
        ("ways", "8", 8),
        ("start", "0,3", (0, 3)),
        ("start", "(10, 3)", (10, 3)),
        ("start", "4x5", (4, 5)),
    ],
)
def test_text_is_read_and_written(name, text, value):
    field = FIELDS[name]
    assert field.read(text) == field.read(field.write(value)) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [("size", ""), ("size", "2.5"), ("share", "nan"), ("wrap", "maybe"), ("start", "1,2,3")],
)
def test_bad_text_is_refused_by_name(name, text):
    with pytest.raises(InputError, match=f"{name} must be"):
        FIELDS[name].read(text)


@given(st.sampled_from(list(FIELDS.values())), st.text("0123456789,-. x(ne²٣\0"))
def test_any_text_gives_a_value_or_an_input_error(field, text):
    try:
        value = field.read(text)
    except InputError as error:
        assert field.expects in str(error)
    else:
        assert field.read(field.write(value)) == value


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
@pytest.mark.parametrize("hint", ["Decimal", "Decimal | None", "list[decimal.Decimal]"])
def test_a_type_for_checkers_only_needs_no_quotes(searchkit, hint):
    header = "import typing\nif typing.TYPE_CHECKING: import decimal; from decimal import Decimal"
    Path("hinted.py").write_text(header + JUGS.replace("leaky: bool", f"leaky: {hint}"))
    assert searchkit("solve hinted.py --target 2 --json").json["cost"] == 2
