"""Stands in for the parts of Matplotlib that are not drawn, so that scripts run to their end."""

from __future__ import annotations

import _audience
import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The page lays charts out, and gives them a grid and a colour scale, by itself.
_LEFT_TO_THE_PAGE = (
    "axis colorbar grid margins rc set_aspect set_size_inches style subplots_adjust tick_params "
    "tight_layout"
).split()


def notice_if_unseen() -> bool:
    """Whether nobody sees charts in this run, as on the command line."""
    is_unseen = not _audience.sees_charts()
    if is_unseen:
        _interpreter.notice(
            "matplotlib plots are drawn only in the playground", "`kernelpad link FILE` opens it"
        )
    return is_unseen


def notice_undrawn(what: str) -> None:
    if not notice_if_unseen():
        _interpreter.notice(f"matplotlib's {what} is unsupported in Kernelpad, and is not drawn")


class Undrawn:
    """Whatever is asked of it gives another."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Undrawn:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> Undrawn:
        if self._name not in _LEFT_TO_THE_PAGE:
            notice_undrawn(f"`{self._name}`")
        return self

    def __getitem__(self, key: Any) -> Undrawn:
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        """There is no drawing for the setting to change."""

    def __iter__(self) -> Any:
        return iter([self])

    def __enter__(self) -> Undrawn:
        return self

    def __exit__(self, *failure: Any) -> None:
        """There is no style to restore."""


class PartlyDrawn:
    """A base for classes of which only some methods have an effect."""

    def __getattr__(self, name: str) -> Undrawn:
        if name.startswith("_"):
            raise AttributeError(name)
        return Undrawn(name)
