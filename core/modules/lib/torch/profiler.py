"""A profiler of the ranges that `record_function` labels. Its times are the CPU's."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ContextDecorator
from enum import Enum
from typing import Any

import _interpreter

ProfilerActivity = Enum("ProfilerActivity", "CPU CUDA")

_running: list[profile] = []


class FunctionEventAvg:
    """Times are in microseconds."""

    def __init__(self, key: str) -> None:
        self.key, self.count, self.cpu_time_total = key, 0, 0.0

    cpu_time = property(lambda self: self.cpu_time_total / self.count)


class EventList(list):
    def table(self, sort_by: str | None = None, row_limit: int = 100, **layout: Any) -> str:
        from tabulate import tabulate

        events = sorted(self, key=lambda event: -event.cpu_time_total) if sort_by else self
        rows = [[each.key, each.cpu_time_total, each.cpu_time, each.count] for each in events]
        headers = ["Name", "CPU total (us)", "CPU time avg (us)", "# of Calls"]
        return tabulate(rows if row_limit < 0 else rows[:row_limit], headers, floatfmt=".1f")


class record_function(ContextDecorator):
    def __init__(self, name: str, args: str | None = None) -> None:
        self.name, self._starts = name, []

    def __enter__(self) -> record_function:
        self._starts.append(time.perf_counter())
        return self

    def __exit__(self, *failure: object) -> None:
        microseconds = (time.perf_counter() - self._starts.pop()) * 1e6
        for profiler in _running:
            event = profiler._events.setdefault(self.name, FunctionEventAvg(self.name))
            event.count += 1
            event.cpu_time_total += microseconds


class profile:
    def __init__(self, *, on_trace_ready: Callable | None = None, **what_to_record: Any) -> None:
        self._events: dict[str, FunctionEventAvg] = {}
        self._on_trace_ready = on_trace_ready
        self._whole = record_function("(all that was profiled)")

    def start(self) -> profile:
        _interpreter.notice(
            "the profiler times only `record_function` ranges, on the CPU and in every step",
            "`triton.testing.do_bench` times a kernel",
        )
        _running.append(self)
        self._whole.__enter__()
        return self

    def stop(self, *failure: object) -> None:
        self._whole.__exit__()
        _running.remove(self)
        if self._on_trace_ready:
            self._on_trace_ready(self)

    __enter__, __exit__ = start, stop

    def step(self) -> None:
        """Every step is recorded."""

    def key_averages(self, *grouping: Any, **named_grouping: Any) -> EventList:
        return EventList(self._events.values())

    def export_chrome_trace(self, path: str) -> None:
        _interpreter.notice(f"the trace '{path}' was not saved: scripts cannot write files")


def schedule(**step_counts: int) -> dict[str, int]:
    return step_counts


def tensorboard_trace_handler(dir_name: str, **options: Any) -> Callable[[profile], None]:
    return lambda profiler: profiler.export_chrome_trace(dir_name)
