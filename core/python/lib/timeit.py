"""Times small pieces of code."""

from __future__ import annotations

import textwrap
from time import perf_counter as default_timer
from typing import Any


class Timer:
    def __init__(
        self,
        stmt: Any = "pass",
        setup: Any = "pass",
        timer: Any = default_timer,
        globals: dict | None = None,
    ) -> None:
        def body(code: Any, name: str, margin: str) -> str:
            text = f"{name}()" if callable(code) else textwrap.dedent(code)
            return textwrap.indent(text + "\npass", margin)

        source = [
            "def measure(_count, _clock, _setup, _stmt):",
            body(setup, "_setup", " "),
            " _start = _clock()",
            " for _ in range(_count):",
            body(stmt, "_stmt", "  "),
            " return _clock() - _start",
        ]
        defined: dict[str, Any] = {}
        exec("\n".join(source), {} if globals is None else globals, defined)
        self._measure = lambda count: defined["measure"](count, timer, setup, stmt)

    def timeit(self, number: int = 1_000_000) -> float:
        return self._measure(number)

    def repeat(self, repeat: int = 5, number: int = 1_000_000) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]


def timeit(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Any = default_timer,
    number: int = 1_000_000,
    globals: dict | None = None,
) -> float:
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(*args: Any, repeat: int = 5, **options: Any) -> list[float]:
    return [timeit(*args, **options) for _ in range(repeat)]
