"""The clocks behind `do_bench`, `autotune` and `torch.cuda.Event`, and what they are called.

With an agent, launches are recorded and then replayed on its GPU, so that no network time is
counted. Host code, `torch` included, runs on the CPU, and only the CPU's clock can time it.
"""

from __future__ import annotations

import time

import _device
import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CPU = "the CPU"
_MOST_GPU_REPEATS = 10_000
_clocks_read: set[str] = set()


def has_gpu() -> bool:
    return _device.clock() != "interpreter"


def take_clocks() -> set[str]:
    """The names of the clocks that have been read since the last call."""
    clocks = set(_clocks_read)
    _clocks_read.clear()
    return clocks


def note_cpu_time(timer: str) -> None:
    _clocks_read.add(CPU)
    if has_gpu():
        _interpreter.notice(
            f"{timer} gives a CPU time where no Triton kernel is launched: "
            "torch operations run on the CPU, even with an agent"
        )
    else:
        _interpreter.notice(f"{timer} gives CPU times, which say nothing about speed on a GPU")


def _note_gpu_time(timer: str) -> None:
    if _device.clock() == "emulator":
        _clocks_read.add("the emulator")
        _interpreter.notice("times here are emulated, and say nothing about speed on a GPU")
        return
    _clocks_read.add(_device.profile()["name"])
    if not Rehearsal.is_active:
        _interpreter.notice(
            f"{timer} counts only Triton kernels: torch operations between them run on the CPU"
        )


class Rehearsal:
    """Within it, launches on a GPU can be timed, but change no tensor and print nothing."""

    is_active = False

    def __enter__(self) -> None:
        Rehearsal.is_active = True
        _device.set_rehearsing(True)

    def __exit__(self, *exception: object) -> None:
        Rehearsal.is_active = False
        _device.set_rehearsing(False)


def gpu_times(call: Callable[[], Any], warmup_ms: float, repeat_ms: float) -> list[float]:
    """Milliseconds for each replay of what one call launches; empty if it launches nothing."""
    stopwatch = _device.Stopwatch(warmup_ms, repeat_ms, _MOST_GPU_REPEATS, flush_l2=True)
    try:
        call()
        times = stopwatch.lap()
    finally:
        stopwatch.stop()
    if times:
        _note_gpu_time("do_bench")
    return times


class Moment:
    """What both clocks show. The GPU's runs only in launches, and only while a moment is kept."""

    _stopwatch: Any = None
    _kept = 0
    _gpu_ms = 0.0
    _laps = 0

    def __init__(self) -> None:
        Moment._kept += 1
        if Moment._stopwatch is None:
            Moment._stopwatch = _device.Stopwatch(1, 5, most_repeats=5, flush_l2=False)
        if times := sorted(Moment._stopwatch.lap()):
            Moment._gpu_ms += times[len(times) // 2]
            Moment._laps += 1
        self.gpu_ms, self.laps = Moment._gpu_ms, Moment._laps
        self.cpu_ms = time.perf_counter() * 1000

    def __del__(self) -> None:
        Moment._kept -= 1
        if Moment._kept == 0:
            Moment._stopwatch = None

    def until(self, end: Moment) -> float:
        if self.laps == end.laps:
            note_cpu_time("torch.cuda.Event")
            return end.cpu_ms - self.cpu_ms
        _note_gpu_time("torch.cuda.Event")
        return end.gpu_ms - self.gpu_ms
