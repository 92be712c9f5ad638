"""Supplies the arguments of tests, and cleans up after them."""

from __future__ import annotations

import io
import os
from collections import namedtuple
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import partial
from pkgutil import resolve_name
from types import GeneratorType, MethodType
from typing import Any

import _interpreter

from pytest._marks import Fixture
from pytest._outcomes import skip
from pytest._project import config

_ABSENT = object()


def required_names(function: Any) -> list[str]:
    """The parameters that have no default, which fixtures or `parametrize` must fill."""
    if isinstance(function, partial):
        names = required_names(function.func)[len(function.args) :]
        return [name for name in names if name not in function.keywords]
    is_bound = isinstance(function, MethodType)
    function = function.__func__ if is_bound else function
    mock_count = getattr(function, "_mock_count", 0)
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    rows = (_interpreter.parameters_of(function) or [])[is_bound + mock_count :]
    variadic_kinds = (2, 4)
    return [
        name
        for name, kind, has_default, _ in rows
        if not has_default and kind not in variadic_kinds
    ]


class MonkeyPatch:
    def __init__(self) -> None:
        self._undo = ExitStack()

    def setattr(self, target: Any, name: Any, value: Any = _ABSENT, raising: bool = True) -> None:
        if isinstance(target, str):
            value, (path, _, name) = name, target.rpartition(".")
            target = resolve_name(path)
        old = getattr(target, name) if raising else getattr(target, name, _ABSENT)
        self._undo.callback(
            lambda: delattr(target, name) if old is _ABSENT else setattr(target, name, old)
        )
        setattr(target, name, value)

    def delattr(self, target: Any, name: str, raising: bool = True) -> None:
        if raising or hasattr(target, name):
            self._undo.callback(setattr, target, name, getattr(target, name))
            delattr(target, name)

    @classmethod
    def context(cls) -> MonkeyPatch:
        return cls()

    def __enter__(self) -> MonkeyPatch:
        return self

    def __exit__(self, *failure: object) -> None:
        self.undo()

    def _remember(self, mapping: Any, key: Any) -> None:
        if key in mapping:
            self._undo.callback(mapping.__setitem__, key, mapping[key])
        else:
            self._undo.callback(mapping.pop, key, None)

    def setitem(self, dic: Any, name: Any, value: Any) -> None:
        self._remember(dic, name)
        dic[name] = value

    def delitem(self, dic: Any, name: Any, raising: bool = True) -> None:
        self._remember(dic, name)
        if raising or name in dic:
            del dic[name]

    def setenv(self, name: str, value: Any) -> None:
        self.setitem(os.environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def undo(self) -> None:
        self._undo.close()


class CaptureFixture:
    _Result = namedtuple("CaptureResult", "out err")

    def __init__(self) -> None:
        self.streams = io.StringIO(), io.StringIO()

    def readouterr(self) -> tuple[str, str]:
        result = self._Result(*[stream.getvalue() for stream in self.streams])
        for stream in self.streams:
            stream.truncate(stream.seek(0))
        return result


def _monkeypatch() -> Any:
    with MonkeyPatch() as patch:
        yield patch


def _tmp_path() -> None:
    skip("tmp_path: scripts cannot write files")


def _capsys() -> Any:
    capture = CaptureFixture()
    with redirect_stdout(capture.streams[0]), redirect_stderr(capture.streams[1]):
        yield capture


BUILT_IN = [
    Fixture(_monkeypatch, name="monkeypatch"),
    Fixture(_capsys, name="capsys"),
    Fixture(_capsys, name="capfd"),
    Fixture(_tmp_path, name="tmp_path"),
    Fixture(_tmp_path, name="tmpdir"),
    Fixture(lambda: config, name="pytestconfig"),
    # Triton's own tests take this from their conftest.py.
    Fixture(lambda: "cuda", name="device"),
]


class FixtureRequest:
    def __init__(self, supplier: Supplier, cleanup: ExitStack) -> None:
        self.node, self.config = supplier.case, config
        self.applymarker = supplier.case.add_marker
        self.getfixturevalue = supplier.value
        self.addfinalizer = cleanup.callback


class Supplier:
    """The fixtures of one test case. Those of a wider scope are kept in `shared`."""

    def __init__(self, case: Any, instance: Any, shared: dict, shared_cleanup: ExitStack) -> None:
        self.case, self.instance = case, instance
        self.shared, self.shared_cleanup = shared, shared_cleanup
        self.values = dict(case.arguments)
        self.cleanup = ExitStack()

    def call(self, function: Any, request: FixtureRequest | None = None) -> Any:
        request = request or FixtureRequest(self, self.cleanup)
        names = required_names(function)
        return function(
            **{name: request if name == "request" else self.value(name) for name in names}
        )

    def value(self, name: str) -> Any:
        if name not in self.values:
            if name not in self.case.fixtures:
                known = ", ".join(sorted(self.case.fixtures))
                raise LookupError(f"fixture {name!r} not found; the fixtures are: {known}")
            self.values[name] = self._supply(self.case.fixtures[name])
        return self.values[name]

    def _supply(self, fixture: Fixture) -> Any:
        if fixture.scope == "function":
            return self._set_up(fixture, self.cleanup)
        parameters = self.case.fixture_parameters
        key = (
            fixture,
            *[
                id(parameters.get(name))
                for name in [fixture.name, *required_names(fixture.function)]
            ],
        )
        if key not in self.shared:
            self.shared[key] = self._set_up(fixture, self.shared_cleanup)
        return self.shared[key]

    def _set_up(self, fixture: Fixture, cleanup: ExitStack) -> Any:
        request = FixtureRequest(self, cleanup)
        if fixture.name in self.case.fixture_parameters:
            request.param = self.case.fixture_parameters[fixture.name]
        is_method = required_names(fixture.function)[:1] == ["self"]
        result = self.call(
            MethodType(fixture.function, self.instance) if is_method else fixture.function, request
        )
        if not isinstance(result, GeneratorType):
            return result
        cleanup.callback(next, result, None)
        return next(result)
