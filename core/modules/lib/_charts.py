"""Charts as plain data, in the shape of the JavaScript API's `Chart`. None stands for absent."""

from __future__ import annotations

import _audience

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


def show(plots: list[Data], columns: int = 1, title: str = "") -> None:
    _audience.show_chart({"title": title, "columns": columns, "plots": plots})
