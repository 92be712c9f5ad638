"""Triton's settings, each of which stands for an environment variable."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

import _interpreter


class _Switches:
    def __init__(self, group: str, **variables: str) -> None:
        vars(self).update(_group=group, _variables=variables)

    def _variable(self, name: str) -> str:
        if name not in self._variables:
            _interpreter.reject(
                f"triton.knobs.{self._group}.{name}", f"there are {', '.join(self._variables)}"
            )
        return self._variables[name]

    def __getattr__(self, name: str) -> bool:
        if name.startswith("_"):
            raise AttributeError(name)
        return os.getenv(self._variable(name)) == "1"

    def __setattr__(self, name: str, value: bool) -> None:
        os.environ[self._variable(name)] = str(int(bool(value)))

    @contextmanager
    def scope(self) -> Iterator[None]:
        before = {name: getattr(self, name) for name in self._variables}
        try:
            yield
        finally:
            for name, value in before.items():
                setattr(self, name, value)


autotuning = _Switches(
    "autotuning", cache="TRITON_CACHE_AUTOTUNING", print="TRITON_PRINT_AUTOTUNING"
)
compilation = _Switches(
    "compilation",
    always_compile="TRITON_ALWAYS_COMPILE",
    disable_line_info="TRITON_DISABLE_LINE_INFO",
)
runtime = _Switches("runtime", debug="TRITON_DEBUG", interpret="TRITON_INTERPRET")
