"""Timing a statement. `triton.testing.do_bench` does the measuring, and says what it measured."""

from __future__ import annotations

import statistics
import textwrap
import timeit
from typing import Any

import torch
from tabulate import tabulate
from triton.testing import do_bench

_UNITS = (("s", 1), ("ms", 1e-3), ("us", 1e-6), ("ns", 1e-9))


def _with_unit(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= pair[1]), _UNITS[-1])
    return f"{seconds / size:.2f} {unit}"


class Measurement:
    """Times are in seconds."""

    number_per_run = 1

    def __init__(self, timer: Timer, times: list[float]) -> None:
        self.label, self.sub_label = timer.label, timer.sub_label
        self.description, self.title = timer.description, timer.label or timer.stmt
        self.times = self.raw_times = times
        self.mean, self.median = statistics.fmean(times), statistics.median(times)

    def __repr__(self) -> str:
        heading = ": ".join(filter(None, [self.title, self.sub_label, self.description]))
        return f"{heading}\n  {_with_unit(self.median)}\n  the median of {len(self.times)} runs"


class Timer:
    def __init__(
        self,
        stmt: str = "pass",
        setup: str = "pass",
        *,
        globals: dict[str, Any] | None = None,
        label: str | None = None,
        sub_label: str | None = None,
        description: str | None = None,
        env: str | None = None,
        num_threads: int = 1,
    ) -> None:
        self.stmt, self.label, self.sub_label, self.description = (
            stmt,
            label,
            sub_label,
            description,
        )
        self._setup, self._names = setup, {"torch": torch, **(globals or {})}

    def blocked_autorange(self, *, min_run_time: float = 0.2) -> Measurement:
        exec(textwrap.dedent(self._setup), self._names)
        once = timeit.Timer(self.stmt, globals=self._names).timeit
        times = do_bench(lambda: once(1), rep=min_run_time * 1000, return_mode="all")
        return Measurement(self, [milliseconds / 1000 for milliseconds in times])

    def timeit(self, number: int = 1_000_000) -> Measurement:
        """The number of runs follows from the time that one takes."""
        return self.blocked_autorange()


class Compare:
    def __init__(self, results: list[Measurement]) -> None:
        self._results = results

    def __str__(self) -> str:
        columns = list({each.description: None for each in self._results})
        rows: dict[str, dict[str | None, str]] = {}
        for each in self._results:
            name = ": ".join(filter(None, [each.title, each.sub_label]))
            rows.setdefault(name, {})[each.description] = _with_unit(each.median)
        cells = [[name, *[row.get(key, "") for key in columns]] for name, row in rows.items()]
        return tabulate(cells, ["", *[key or "time" for key in columns]])

    def trim_significant_figures(self) -> None:
        """The table has one style."""

    def colorize(self, rowwise: bool = False) -> None:
        """The table has one style."""

    def print(self) -> None:
        print(self)
