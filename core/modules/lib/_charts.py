"""Charts as plain data, in the shape of the JavaScript API's `Chart`. None stands for absent."""

from __future__ import annotations

import math

import _audience
import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Data = dict[str, Any]

_COLOURS = {
    "b": "blue",
    "g": "green",
    "r": "red",
    "c": "darkturquoise",
    "m": "magenta",
    "y": "goldenrod",
    "k": "currentcolor",
    "black": "currentcolor",
    "w": "white",
}
# What one chart may hold, so that the page stays responsive. Ticks count for each axis.
_MOST_PLOTS, _MOST_SERIES, _MOST_POINTS, _MOST_TICKS = 64, 1000, 40_000, 200
DASHES = {"--": "dashed", "-.": "dashdot", ":": "dotted"}


def new_axis(label: str = "", is_log: bool = False) -> Data:
    return {"label": label, "scale": "log" if is_log else "linear"}


def new_plot() -> Data:
    return {"title": "", "x": new_axis(), "y": new_axis(), "legend": False, "series": []}


def listed(values: Any) -> list[Any]:
    """A tensor, an array, any other iterable or one value, as a list."""
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str) or not hasattr(values, "__iter__"):
        return [values]
    return [value.tolist() if hasattr(value, "tolist") else value for value in values]


def positions(axis: Data, values: list[Any]) -> list[float | None]:
    """Numbers stand for themselves. Anything else is a category, which gets the next tick."""
    if all(value is None or isinstance(value, int | float) for value in values):
        return [None if value is None else float(value) for value in values]
    ticks = axis.setdefault("ticks", [])
    places = {tick["label"]: tick["at"] for tick in ticks}
    for label in map(str, values):
        if label not in places:
            places[label] = len(ticks)
            ticks.append({"at": places[label], "label": label})
    return [places[str(value)] for value in values]


def css_colour(colour: Any) -> str | None:
    """None leaves the choice to the page, as for Matplotlib's numbered colours."""
    if not isinstance(colour, str):
        return None
    name = _COLOURS.get(colour, colour).removeprefix("tab:")
    is_plain = name.isascii() and (name.isalpha() or (name[:1] == "#" and name[1:].isalnum()))
    return name if is_plain else None


def add_series(plot: Data, kind: str, x: list[Any], y: list[Any], **looks: Any) -> Data:
    if len(x) != len(y):
        raise ValueError(f"x and y must have the same length, but have {len(x)} and {len(y)}")
    style = looks.pop("style", None)
    series = {
        **looks,
        "kind": kind,
        "label": str(looks.get("label") or ""),
        "x": positions(plot["x"], x),
        "y": positions(plot["y"], y),
        "color": css_colour(looks.get("color")),
        "dash": style if style in DASHES.values() else DASHES.get(style),
    }
    plot["series"].append(series)
    return series


def _thinned(series: Data, most: int) -> Data:
    """Of each run of points, the first, the lowest, the highest and one that is missing stay."""
    x, y = series["x"], series["y"]
    if len(y) <= most:
        return series
    _interpreter.notice(f"a chart is thinned to {_MOST_POINTS:,} points, which keep its extremes")

    def extremes(values: list[Any], run: range) -> list[int]:
        drawn = [at for at in run if values[at] is not None and math.isfinite(values[at])]
        gaps = [min(set(run) - set(drawn))] if len(drawn) < len(run) else []
        return [pick(drawn, key=values.__getitem__) for pick in (min, max) if drawn] + gaps

    places = range(len(y))
    kept, length = {places[-1], *extremes(x, places)}, math.ceil(len(y) / (most // 4 - 1))
    for start in places[::length]:
        kept.update([start, *extremes(y, places[start : start + length])])
    return series | {name: [series[name][at] for at in sorted(kept)] for name in "xy"}


def _share_of_points(plots: list[Data]) -> int:
    """The most that one series may keep. What short ones leave goes to the long."""
    lengths = sorted((len(each["y"]) for plot in plots for each in plot["series"]), reverse=True)
    left = _MOST_POINTS
    while lengths and lengths[-1] * len(lengths) <= left:
        left -= lengths.pop()
    return left // len(lengths) if lengths else _MOST_POINTS


def _bounded(plots: list[Data]) -> list[Data]:
    kept, room = [], _MOST_SERIES
    for plot in plots[:_MOST_PLOTS]:
        kept.append(plot | {"series": plot["series"][: max(room, 0)]})
        room -= len(plot["series"])
    if room < 0 or len(kept) < len(plots):
        _interpreter.notice(
            f"a chart shows its first {_MOST_PLOTS} plots and {_MOST_SERIES:,} series"
        )
    share = _share_of_points(kept)
    for plot in kept:
        plot["series"] = [_thinned(series, share) for series in plot["series"]]
        for name in "xy":
            if ticks := plot[name].get("ticks"):
                plot[name] = plot[name] | {"ticks": ticks[:: math.ceil(len(ticks) / _MOST_TICKS)]}
    return kept


def show(plots: list[Data], columns: int = 1, title: str = "") -> None:
    _audience.show_chart({"title": title, "columns": columns, "plots": _bounded(plots)})
