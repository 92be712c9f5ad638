"""One plot. Options that only refine its looks, such as widths and fonts, have no effect."""

from __future__ import annotations

import math

import _charts
from _charts import listed

from matplotlib._undrawn import PartlyDrawn, Undrawn, notice_undrawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _charts import Data

_LONGEST_IMAGE_SIDE = 256


def _is_table(rows: list[Any]) -> bool:
    return bool(rows) and isinstance(rows[0], list | tuple | range)


def _columns(values: Any) -> list[list[Any]]:
    rows = listed(values)
    return [*map(list, zip(*rows))] if _is_table(rows) else [rows]


def _flat(values: Any) -> list[Any]:
    rows = listed(values)
    return [item for row in rows for item in row] if _is_table(rows) else rows


def _paired_columns(x: Any, y: Any) -> list[tuple[list[Any], list[Any]]]:
    """A side that has one column shares it among those of the other."""
    ys = _columns(y)
    xs = [[*range(len(column))] for column in ys[:1]] if x is None else _columns(x)
    if len(xs) != len(ys) and 1 not in (len(xs), len(ys)):
        raise ValueError(f"x has {len(xs)} columns but y has {len(ys)} columns")
    return [*zip(xs * len(ys) if len(xs) == 1 else xs, ys * len(xs) if len(ys) == 1 else ys)]


def _read_format(text: str) -> Data:
    """Reads a format such as "ro--"."""
    style = next((dashes for dashes in (*_charts.DASHES, "-") if dashes in text), None)
    rest = text.replace(style or "-", "")
    if len(rest) > 2 and rest.isalpha():
        return {"color": rest, "linestyle": style}
    colour = next((letter for letter in rest if letter in "bgrcmykw"), None)
    marker = next((letter for letter in rest if letter in ".,ov^<>sp*hH+xDd|_"), None)
    return {"color": colour, "marker": marker, "linestyle": style or ("none" if marker else None)}


def _take_line(arguments: list[Any]) -> tuple[Any, Any, Data]:
    """Removes one `[x], y, [format]` from the front."""
    x, y = None, arguments.pop(0)
    if arguments and not isinstance(arguments[0], str):
        x, y = y, arguments.pop(0)
    has_format = arguments and isinstance(arguments[0], str)
    return x, y, _read_format(arguments.pop(0) if has_format else "")


def _image(data: Any, cmap: Any, vmin: float | None, vmax: float | None) -> Data:
    import torch

    whole = torch.as_tensor(data).detach()
    if whole.ndim == 3 and whole.shape[2] == 1:
        whole = whole[..., 0]
    if not whole.numel() or whole.shape[2:] not in [(), (3,), (4,)] or whole.ndim < 2:
        raise TypeError(f"Invalid shape {tuple(whole.shape)} for image data")
    down, across = (math.ceil(size / _LONGEST_IMAGE_SIDE) for size in whole.shape[:2])
    pixels = whole[::down, ::across].double()
    if whole.ndim == 3 and not whole.is_floating_point():
        pixels = pixels / 255
    finite = pixels[pixels.isfinite()]
    low, high = (finite.min().item(), finite.max().item()) if finite.numel() else (0, 0)
    return {
        "height": pixels.shape[0],
        "width": pixels.shape[1],
        "channels": whole.shape[2] if whole.ndim == 3 else 1,
        "values": pixels,
        "shape": list(whole.shape[:2]),
        "min": low if vmin is None else float(vmin),
        "max": high if vmax is None else float(vmax),
        "colormap": cmap if isinstance(cmap, str) else "viridis",
    }


def _bin_edges(values: list[float], bins: Any, limits: Any) -> list[float]:
    if not isinstance(bins, int | str):
        return [float(edge) for edge in listed(bins)]
    count = bins if isinstance(bins, int) else max(1, len(values).bit_length())
    if count < 1:
        raise ValueError("`bins` must be positive, when an integer")
    low, high = limits or (min(values, default=0), max(values, default=1))
    if low == high:
        low, high = low - 0.5, high + 0.5
    return [low + (high - low) * step / count for step in range(count)] + [high]


class Axes(PartlyDrawn):
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._plot = _charts.new_plot()

    def _add(self, kind: str, x: list[Any], y: list[Any], options: Data, **looks: Any) -> Undrawn:
        colour = options.get("color") or options.get("c")
        _charts.add_series(
            self._plot, kind, x, y, label=options.get("label"), color=colour, **looks
        )
        return Undrawn(f"change to a finished {kind}")

    def plot(self, *args: Any, **options: Any) -> list[Undrawn]:
        arguments, lines = list(args), []
        while arguments:
            x, y, looks = _take_line(arguments)
            looks |= options
            style = looks.get("ls", looks["linestyle"])
            kind = "scatter" if style in ("none", "None", "") else "line"
            for places, column in _paired_columns(x, y):
                markers = bool(looks.get("marker"))
                lines.append(self._add(kind, places, column, looks, style=style, markers=markers))
        return lines

    def semilogx(self, *args: Any, **options: Any) -> list[Undrawn]:
        self.set_xscale("log")
        return self.plot(*args, **options)

    def semilogy(self, *args: Any, **options: Any) -> list[Undrawn]:
        self.set_yscale("log")
        return self.plot(*args, **options)

    def loglog(self, *args: Any, **options: Any) -> list[Undrawn]:
        self.set_xscale("log")
        return self.semilogy(*args, **options)

    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, **options: Any) -> Undrawn:
        if not isinstance(c, str | None):
            notice_undrawn("colour for each point")
        return self._add("scatter", _flat(x), _flat(y), {"c": c, **options})

    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = None, **options: Any) -> Any:
        if bottom is not None:
            notice_undrawn("`bottom` of a bar")
        places, heights = listed(x), listed(height)
        heights = heights * len(places) if len(heights) == 1 else heights
        return self._add("bar", places, heights, options, barWidth=min(listed(width)))

    def hist(
        self, x: Any, bins: Any = 10, range: Any = None, density: bool = False, **options: Any
    ) -> tuple[Any, Any, Undrawn]:
        from bisect import bisect_right

        import numpy as np

        values = [
            float(value) for column in _columns(x) for value in column if math.isfinite(value)
        ]
        edges = _bin_edges(values, bins, range)
        spans = [*zip(edges, edges[1:])]
        counts = [0.0] * len(spans)
        for value in values:
            if edges[0] <= value <= edges[-1]:
                counts[min(bisect_right(edges, value), len(spans)) - 1] += 1
        if density:
            total = sum(counts) or 1
            counts = [count / total / (high - low) for count, (low, high) in zip(counts, spans)]
        if options.pop("log", False):
            self.set_yscale("log")
        centres, widths = zip(*[((low + high) / 2, high - low) for low, high in spans])
        return np.array(counts), np.array(edges), self.bar(centres, counts, widths, **options)

    def imshow(
        self,
        X: Any,
        cmap: Any = None,
        *,
        vmin: float | None = None,
        vmax: float | None = None,
        origin: str | None = None,
        **options: Any,
    ) -> Undrawn:
        for name in ("norm", "extent"):
            if options.get(name) is not None:
                notice_undrawn(f"`{name}` of an image")
        image = self._plot["image"] = _image(X, cmap, vmin, vmax)
        pixels = image["values"].flip(0) if origin == "lower" else image["values"]
        image["values"] = pixels.flatten().tolist()
        return Undrawn("change to a finished image")

    matshow = imshow

    def legend(self, *args: Any, labels: Any = None, **options: Any) -> Undrawn:
        self._plot["legend"] = True
        for series, label in zip(self._plot["series"], labels or (args[-1] if args else ())):
            series["label"] = str(label)
        return Undrawn("change to a finished legend")

    def set_title(self, label: Any, *args: Any, **options: Any) -> None:
        self._plot["title"] = str(label)

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)


def _add_axis_methods(name: str, low_name: str, high_name: str) -> None:
    """Gives `Axes` its `set_xlabel`, `set_xscale` and so on, or the same for y."""

    def set_label(self: Axes, label: Any, *args: Any, **options: Any) -> None:
        self._plot[name]["label"] = str(label)

    def set_scale(self: Axes, value: str, **options: Any) -> None:
        if value in ("linear", "log"):
            self._plot[name]["scale"] = value
        else:
            notice_undrawn(f"{value} scale")

    def set_lim(self: Axes, low: Any = None, high: Any = None, **options: Any) -> None:
        low, high = low if isinstance(low, list | tuple) else (low, high)
        limits = {"min": options.get(low_name, low), "max": options.get(high_name, high)}
        self._plot[name] |= {key: float(at) for key, at in limits.items() if at is not None}

    def set_ticks(self: Axes, ticks: Any = None, labels: Any = None, **options: Any) -> None:
        if ticks is not None:
            places = _charts.positions(self._plot[name], listed(ticks))
            pairs = zip(places, listed(ticks if labels is None else labels))
            self._plot[name]["ticks"] = [{"at": at, "label": str(label)} for at, label in pairs]

    def set_ticklabels(self: Axes, labels: Any, **options: Any) -> None:
        for tick, label in zip(self._plot[name].get("ticks", ()), listed(labels)):
            tick["label"] = str(label)

    for method in (set_label, set_scale, set_lim, set_ticks, set_ticklabels):
        setattr(Axes, method.__name__.replace("_", f"_{name}"), method)


_add_axis_methods("x", "left", "right")
_add_axis_methods("y", "bottom", "top")
