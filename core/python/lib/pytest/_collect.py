"""Finds a module's tests, and makes one case for each combination of their parameters."""

from __future__ import annotations

import sys
from functools import partial
from types import FunctionType, MethodType, SimpleNamespace
from typing import Any

from pytest._fixtures import BUILT_IN, required_names
from pytest._marks import Fixture, Mark, marks_of, param


class Case(SimpleNamespace):
    function: Any
    function_name: str
    cls: type | None
    ids: list[str]
    marks: list[Mark]
    fixtures: dict[str, Fixture]
    arguments: dict[str, Any]
    fixture_parameters: dict[str, Any]

    @property
    def name(self) -> str:
        owner = f"{self.cls.__name__}::" if self.cls else ""
        return owner + self.function_name + (f"[{'-'.join(self.ids)}]" if self.ids else "")

    def add_marker(self, marker: Mark) -> None:
        self.marks = [*self.marks, marker]

    def get_closest_marker(self, name: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.name == name), None)

    def used_fixtures(self) -> list[str]:
        """Those that it takes without naming them as parameters."""
        automatic = [name for name, fixture in self.fixtures.items() if fixture.autouse]
        return automatic + [
            name for mark in self.marks if mark.name == "usefixtures" for name in mark.args
        ]


def _value_id(value: Any, name: str, index: int, ids: Any) -> str:
    if callable(ids) and (custom := ids(value)) is not None:
        return str(custom)
    if value is None or isinstance(value, (str, int, float)):
        return str(value)
    return getattr(value, "__name__", f"{name}{index}")


def _parametrized(
    cases: list[Case],
    argnames: Any,
    argvalues: Any,
    indirect: Any = False,
    ids: Any = None,
    scope: Any = None,
) -> list[Case]:
    names = argnames.replace(",", " ").split() if isinstance(argnames, str) else list(argnames)
    is_single = isinstance(argnames, str) and len(names) == 1
    for_fixtures = names if indirect is True else indirect or ()
    rows = [
        row if isinstance(row, param) else param(*([row] if is_single else row))
        for row in argvalues
    ]
    if not rows:
        rows = [param(*[None] * len(names), marks=Mark("skip", ("no parameters",)), id="NOTSET")]
    result = []
    for case in cases:
        for index, row in enumerate(rows):
            if len(row.values) != len(names):
                raise ValueError(
                    f"{case.name}: parametrize has the names {names} for the values {row.values}"
                )
            values = dict(zip(names, row.values))
            label = row.id or (ids[index] if isinstance(ids, (list, tuple)) else None)
            label = label or "-".join(_value_id(values[name], name, index, ids) for name in names)
            passed_on = {name: values.pop(name) for name in for_fixtures}
            variant = Case(**vars(case))
            variant.ids, variant.marks = [*case.ids, str(label)], case.marks + row.marks
            variant.arguments = case.arguments | values
            variant.fixture_parameters = case.fixture_parameters | passed_on
            result.append(variant)
    return result


def _expanded(case: Case, function: Any) -> list[Case]:
    cases = [case]
    for mark in case.marks:
        if mark.name == "parametrize":
            cases = _parametrized(cases, *mark.args, **mark.kwargs)
    settled = {*cases[0].arguments, *cases[0].fixture_parameters}
    pending = case.used_fixtures() + required_names(function)
    for name in pending:
        if name not in settled and (fixture := case.fixtures.get(name)):
            settled.add(name)
            pending += required_names(fixture.function)
            if fixture.params is not None:
                cases = _parametrized(cases, name, fixture.params, True, fixture.ids)
    return cases


def is_unittest_class(value: Any) -> bool:
    unittest = sys.modules.get("unittest")
    return bool(unittest) and isinstance(value, type) and issubclass(value, unittest.TestCase)


def _members(owner: Any) -> dict[str, Any]:
    layers = reversed(owner.__mro__) if isinstance(owner, type) else [owner]
    return {name: value for layer in layers for name, value in vars(layer).items()}


def fixtures_of(owner: Any) -> list[Fixture]:
    return [value for value in _members(owner).values() if isinstance(value, Fixture)]


def _is_function(value: Any) -> bool:
    if isinstance(value, (FunctionType, MethodType, partial)):
        return True
    return callable(value) and _is_function(getattr(value, "__dict__", {}).get("__wrapped__"))


def _test_names(owner: Any, members: dict[str, Any]) -> list[str]:
    names = [name for name in members if name.startswith("test")]
    names = [name for name in names if _is_function(getattr(owner, name))]
    return ["runTest"] if not names and is_unittest_class(owner) and "runTest" in members else names


def collect(owner: Any, marks: Any = (), fixtures: Any = BUILT_IN) -> list[Case]:
    """`owner` is a module or a class in it."""
    cls = owner if isinstance(owner, type) else None
    members = _members(owner)
    marks = [*marks_of(owner), *marks]
    fixtures = [*fixtures, *fixtures_of(owner)]
    test_names = _test_names(owner, members)
    cases = []
    for name, value in members.items():
        if is_unittest_class(value) or (isinstance(value, type) and name.startswith("Test")):
            cases += collect(value, marks, fixtures)
        elif name in test_names:
            function = getattr(owner, name)
            case = Case(function_name=name, cls=cls, ids=[], arguments={}, fixture_parameters={})
            case.function = getattr(function, "__func__", function)
            case.marks = marks_of(function) + marks
            case.fixtures = {fixture.name: fixture for fixture in fixtures}
            cases += _expanded(case, function)
    return cases
