"""Timing and benchmark tables. Every time is labelled with the clock that took it."""

from __future__ import annotations

import time

import _audience
import _device
import _interpreter
import _timing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

_SWEEP_VARIABLE = "KERNELPAD_SWEEP_SECONDS"
_SWEEP_SECONDS = 30
_STEEPEST_GROWTH = 8
_MOST_REPEATS = 100
_SUMMARIES = {
    "min": min,
    "max": max,
    "mean": lambda times: sum(times) / len(times),
    "median": lambda times: _quantile(times, 0.5),
    "all": list,
}


def _quantile(times: list[float], share: float) -> float:
    if not 0 <= share <= 1:
        raise ValueError(f"a quantile must be from 0 to 1, not {share}")
    ordered = sorted(times)
    place = share * (len(ordered) - 1)
    below = int(place)
    above = min(below + 1, len(ordered) - 1)
    return ordered[below] + (ordered[above] - ordered[below]) * (place - below)


def _time_once(call: Callable[[], Any]) -> float:
    start = time.perf_counter()
    call()
    # A browser's clock is coarse, and scripts divide by the time.
    return max((time.perf_counter() - start) * 1000, 0.001)


def _times(call: Callable[[], Any], warmup: float, rep: float) -> list[float]:
    """The first call compiles and tunes. On the CPU it counts if it outlasts both budgets."""
    times = [_time_once(call)]
    if _timing.has_gpu() or times[0] < warmup + rep:
        times = []
        if on_gpu := _timing.gpu_times(lambda: times.append(_time_once(call)), warmup, rep):
            return on_gpu
        while len(times) < _MOST_REPEATS and sum(times) + times[-1] < rep:
            times.append(_time_once(call))
    _timing.note_cpu_time("do_bench")
    return times


def do_bench(
    fn: Callable[[], Any],
    warmup: float = 25,
    rep: float = 100,
    grad_to_none: Sequence[Any] | None = None,
    quantiles: Sequence[float] | None = None,
    return_mode: str = "mean",
    *,
    fast_flush: bool = True,
    measure_time_with_hooks: bool = False,
) -> Any:
    """Milliseconds for a call of `fn`, over as many calls as fit in `rep` milliseconds.

    `fast_flush`, from older versions, chose how to clear a GPU's cache.
    `measure_time_with_hooks`, from Triton's CPU back end, left out the cost of its launches.
    """
    if return_mode not in _SUMMARIES:
        raise ValueError(f"return_mode must be one of {list(_SUMMARIES)}, not {return_mode!r}")

    def call() -> None:
        for tensor in grad_to_none or ():
            tensor.grad = None
        fn()

    times = _times(call, warmup, rep)
    if quantiles is None:
        return _SUMMARIES[return_mode](times)
    found = [_quantile(times, share) for share in quantiles]
    return found[0] if len(found) == 1 else found


def do_bench_cudagraph(
    fn: Callable[[], Any],
    rep: float = 20,
    grad_to_none: Sequence[Any] | None = None,
    quantiles: Sequence[float] | None = None,
    return_mode: str = "mean",
) -> Any:
    return do_bench(fn, rep, rep, grad_to_none, quantiles, return_mode)


def assert_close(x: Any, y: Any, atol: Any = None, rtol: Any = None, err_msg: str = "") -> None:
    """A tolerance may be a function of the dtype."""
    import torch

    x, y = torch.as_tensor(x).cpu(), torch.as_tensor(y).cpu()
    atol, rtol = (given(x.dtype) if callable(given) else given for given in (atol, rtol))
    x, y = torch.broadcast_tensors(x.double(), y.double())
    torch.testing.assert_close(
        x,
        y,
        atol=1e-2 if atol is None else atol,
        rtol=rtol or 0.0,
        equal_nan=True,
        msg=lambda text: f"{err_msg} {text}".lstrip(),
    )


def get_dram_gbps(device: int | None = None) -> float:
    profile = _device.profile()
    return 2 * profile["memory_clock_khz"] * profile["memory_bus_bits"] / 8e6


class Benchmark:
    """A sweep: one row for each of `x_vals`, and one column for each of `line_vals`."""

    def __init__(
        self,
        x_names: list[str],
        x_vals: list[Any],
        line_arg: str,
        line_vals: list[Any],
        line_names: list[str],
        plot_name: str,
        args: dict[str, Any],
        xlabel: str = "",
        ylabel: str = "",
        x_log: bool = False,
        y_log: bool = False,
        styles: list[Any] | None = None,
    ) -> None:
        self.x_names, self.x_vals, self.xlabel, self.x_log = x_names, x_vals, xlabel, x_log
        self.line_arg, self.line_vals, self.line_names = line_arg, line_vals, line_names
        self.plot_name, self.ylabel, self.y_log, self.styles = plot_name, ylabel, y_log, styles
        self.args = args


def _table(header: list[str], rows: list[list[Any]]) -> str:
    lines = [header]
    lines += [[f"{x:.6g}" if isinstance(x, float) else str(x) for x in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)


def _column_names(sweep: Benchmark) -> list[str]:
    unit = f" ({sweep.ylabel})" if sweep.ylabel else ""
    return [f"{name}{unit}" for name in sweep.line_names]


def _print_sweep(
    sweep: Benchmark, rows: list[list[Any]], clocks: list[str], has_diff: bool
) -> None:
    names = _column_names(sweep)
    if len(set(clocks)) > 1:
        measured = "; ".join(f"{name} on {clock}" for name, clock in zip(sweep.line_names, clocks))
    else:
        measured = f"on {clocks[0] if clocks else _timing.CPU}"
    if has_diff and len(sweep.line_vals) == 2:
        names.append("Diff")
        rows = [[*row, row[-1] - row[-2]] for row in rows]
    print(f"{sweep.plot_name} (measured {measured}):\n{_table([*sweep.x_names, *names], rows)}")


def _plot_sweep(sweep: Benchmark, rows: list[list[Any]], clocks: list[str]) -> None:
    import _charts

    plot = _charts.new_plot() | {
        "title": str(sweep.plot_name),
        "x": _charts.new_axis(str(sweep.xlabel or sweep.x_names[0]), sweep.x_log),
        "y": _charts.new_axis(str(sweep.ylabel), sweep.y_log),
        "legend": True,
    }
    sizes = _charts.listed(row[0] for row in rows)
    styles = [*(sweep.styles or ()), *[(None, None)] * len(clocks)]
    for line, (name, clock, style) in enumerate(zip(sweep.line_names, clocks, styles)):
        results = _charts.listed(row[len(sweep.x_names) + line] for row in rows)
        looks = {"color": style[0], "style": style[1], "markers": True}
        _charts.add_series(plot, "line", sizes, results, label=name, clock=clock, **looks)
    _charts.show([plot])


def _affordable(sweep: Benchmark, share: float) -> Iterator[Any]:
    """The sweep's points, until the next looks likely to overrun its share of the time allowed.

    Sweeps are sized for a GPU, and may take hours on the CPU.
    """
    import os

    allowed = float(os.getenv(_SWEEP_VARIABLE, "inf" if _timing.has_gpu() else _SWEEP_SECONDS))
    deadline, expected, last = time.perf_counter() + allowed * share, 0.0, 0.0
    for count, x in enumerate(sweep.x_vals):
        start = time.perf_counter()
        if count and start + expected > deadline:
            _interpreter.notice(
                f"perf_report stopped {sweep.plot_name!r} before {x}, to end within {allowed:g} s",
                f'to allow more seconds, set os.environ["{_SWEEP_VARIABLE}"]',
            )
            return
        yield x
        took = time.perf_counter() - start
        expected, last = took * min(max(took / (last or took or 1), 1), _STEEPEST_GROWTH), took


class Mark:
    """A function with the sweeps to run it over."""

    def __init__(self, fn: Callable[..., Any], benchmarks: Benchmark | list[Benchmark]) -> None:
        self.fn = fn
        self.benchmarks = benchmarks

    def run(
        self,
        show_plots: bool = False,
        print_data: bool = False,
        save_path: str = "",
        return_df: bool = False,
        diff_col: bool = False,
        save_precision: int = 6,
        **kwargs: Any,
    ) -> Any:
        if save_path:
            _interpreter.notice("perf_report saves no files in Kernelpad")
        if show_plots and not _audience.sees_charts():
            _interpreter.notice(
                "perf_report prints its tables here; the playground also plots them"
            )
        sweeps = [self.benchmarks] if isinstance(self.benchmarks, Benchmark) else self.benchmarks
        tables = []
        for sweep in sweeps:
            clocks: list[set[str]] = [set() for _ in sweep.line_vals]
            points = _affordable(sweep, share=1 / len(sweeps))
            rows = [self._row(sweep, x, kwargs, clocks) for x in points]
            labels = [" and ".join(sorted(names)) or _timing.CPU for names in clocks]
            if print_data or show_plots or save_path:
                _print_sweep(sweep, rows, labels, diff_col)
            if _audience.sees_charts():
                _plot_sweep(sweep, rows, labels)
            if return_df:
                from pandas import DataFrame

                tables.append(DataFrame(rows, columns=[*sweep.x_names, *_column_names(sweep)]))
        if not return_df:
            return None
        return tables[0] if isinstance(self.benchmarks, Benchmark) else tables

    def _row(
        self, sweep: Benchmark, x: Any, kwargs: dict[str, Any], clocks: list[set[str]]
    ) -> list[Any]:
        """Also adds, for each line, the clocks that timed it."""
        row = list(x) if isinstance(x, list | tuple) else [x] * len(sweep.x_names)
        if len(row) != len(sweep.x_names):
            raise ValueError(f"{x} in x_vals needs one value for each of {sweep.x_names}")
        point = dict(zip(sweep.x_names, row))
        for line, line_clocks in zip(sweep.line_vals, clocks):
            _timing.take_clocks()
            result = self.fn(**point, **{sweep.line_arg: line}, **sweep.args, **kwargs)
            line_clocks |= _timing.take_clocks()
            row.append(result[0] if isinstance(result, list | tuple) else result)
        return row


def perf_report(benchmarks: Benchmark | list[Benchmark]) -> Callable[[Callable[..., Any]], Mark]:
    return lambda fn: Mark(fn, benchmarks)
