"""Every function here accepts its arguments and draws nothing."""

from __future__ import annotations

from typing import Any

from matplotlib import _notice, _Undrawn


class _Grid(list):
    """The array of axes that `subplots` gives, which scripts unpack and index."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple):
            return super().__getitem__(key)
        row, column = key
        return (
            _Grid(axes[column] for axes in self[row])
            if isinstance(row, slice)
            else self[row][column]
        )

    def flatten(self) -> _Grid:
        return _Grid(axes for row in self for axes in row)

    ravel = flatten
    flat = property(flatten)


def subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: Any) -> tuple:
    _notice()
    axes = _Grid(_Grid(_Undrawn() for _ in range(ncols)) for _ in range(nrows))
    if squeeze and 1 in (nrows, ncols):
        axes = axes.flatten() if nrows * ncols > 1 else _Undrawn()
    return _Undrawn(), axes


__getattr__ = _Undrawn().__getattr__
