"""Simple plots, which the page draws. What cannot be drawn is accepted, with one notice."""

from __future__ import annotations

from matplotlib._undrawn import Undrawn

__version__ = "3.10.0"

rcParams: dict[str, object] = {}


def use(backend: str, **options: object) -> None:
    """The page is the only back end."""


cm, colors, colormaps, style, ticker, rc = map(
    Undrawn, "cm colors colormaps style ticker rc".split()
)
