"""What decorators record on tests and fixtures."""

from __future__ import annotations

from typing import Any


class Mark:
    def __init__(self, name: str, args: tuple = (), kwargs: dict | None = None) -> None:
        self.name, self.args, self.kwargs = name, args, kwargs or {}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        is_descriptor = args and isinstance(args[0], (classmethod, staticmethod))
        if len(args) != 1 or kwargs or not (is_descriptor or callable(args[0])):
            return Mark(self.name, self.args + args, self.kwargs | kwargs)
        test = args[0].__func__ if is_descriptor else args[0]
        test.pytestmark = [*marks_of(test), self]
        return args[0]


class _MarkFactory:
    def __getattr__(self, name: str) -> Mark:
        if name.startswith("_"):
            raise AttributeError(name)
        return Mark(name)


mark = _MarkFactory()


def _as_list(marks: Any) -> list[Mark]:
    return [marks] if isinstance(marks, Mark) else list(marks)


def marks_of(owner: Any) -> list[Mark]:
    return _as_list(getattr(owner, "pytestmark", ()))


class param:
    def __init__(self, *values: Any, marks: Any = (), id: str | None = None) -> None:
        self.values, self.marks, self.id = values, _as_list(marks), id


class Fixture:
    def __init__(
        self,
        function: Any,
        scope: str = "function",
        params: Any = None,
        autouse: bool = False,
        ids: Any = None,
        name: str | None = None,
    ) -> None:
        self.function, self.scope, self.autouse, self.ids = function, scope, autouse, ids
        self.params = None if params is None else list(params)
        self.name = name or function.__name__


def fixture(function: Any = None, **settings: Any) -> Any:
    if function is None:
        return lambda function: Fixture(function, **settings)
    return Fixture(function, **settings)
