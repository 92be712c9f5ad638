"""Simple plots, which the page draws. What cannot be drawn is accepted, with one notice."""

from __future__ import annotations

import sys

from matplotlib._undrawn import Undrawn

__version__ = "3.10.0"

rcParams: dict[str, object] = {}


def use(backend: str, **options: object) -> None:
    """The page is the only back end."""


colormaps, rc = Undrawn("colormaps"), Undrawn("rc")
for _name in "cm colors gridspec lines patches style ticker".split():
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = Undrawn(_name)
