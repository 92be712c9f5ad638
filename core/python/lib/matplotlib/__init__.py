"""A stand-in that lets scripts which plot run to their end, and says once that nothing is drawn."""

from __future__ import annotations

from typing import Any

import _interpreter

rcParams: dict[str, Any] = {}


def _notice() -> None:
    _interpreter.notice("matplotlib plots are not drawn in Kernelpad", "print the values instead")


class _Undrawn:
    """A figure, axes, line or anything else: whatever is asked of it gives another."""

    def __getattr__(self, name: str) -> _Undrawn:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> _Undrawn:
        _notice()
        return self

    def __getitem__(self, key: Any) -> _Undrawn:
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        """There is no drawing for the setting to change."""

    def __iter__(self) -> Any:
        return iter([self])

    def __enter__(self) -> _Undrawn:
        return self

    def __exit__(self, *failure: Any) -> None:
        """There is no style to restore."""


def use(backend: str, **options: Any) -> None:
    """No back end draws here."""


cm = colors = colormaps = style = ticker = rc = _Undrawn()
