"""A grid of plots."""

from __future__ import annotations

import _charts
import _interpreter

from matplotlib._undrawn import PartlyDrawn, notice_if_unseen
from matplotlib.axes import Axes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Grid(list):
    """The array of axes that `subplots` gives, which scripts unpack and index."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple):
            return super().__getitem__(key)
        row, column = key
        if isinstance(row, slice):
            return _Grid(axes[column] for axes in self[row])
        return self[row][column]

    def flatten(self) -> _Grid:
        return _Grid(axes for row in self for axes in (row if isinstance(row, list) else [row]))

    ravel = flatten
    flat = property(flatten)


class Figure(PartlyDrawn):
    def __init__(self) -> None:
        self._shown = None
        self.clear()

    def clear(self) -> None:
        self._title, self._columns = "", 1
        self._cells: dict[int, Axes] = {}
        self._current: Axes | None = None

    def add_subplot(self, *place: int, **options: Any) -> Axes:
        if len(place) == 1:
            place = tuple(map(int, str(place[0])))
        rows, self._columns, number = place or (1, 1, 1)
        if not 1 <= number <= rows * self._columns:
            raise ValueError(f"num must be from 1 to {rows * self._columns}, not {number}")
        self._current = self._cells.setdefault(number, Axes())
        return self._current

    def subplots(
        self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: Any
    ) -> Any:
        axes = _Grid(
            _Grid(
                self.add_subplot(nrows, ncols, row * ncols + column + 1) for column in range(ncols)
            )
            for row in range(nrows)
        )
        if not squeeze or 1 not in (nrows, ncols):
            return axes
        return axes.flatten() if nrows * ncols > 1 else axes[0][0]

    def gca(self) -> Axes:
        return self._current or self.add_subplot()

    def suptitle(self, t: Any, **options: Any) -> None:
        self._title = str(t)

    def show(self, *args: Any, **options: Any) -> None:
        """A figure that is saved and then shown, unchanged, is drawn once."""
        if notice_if_unseen() or not self._cells:
            return
        plots = [self._cells[number]._plot for number in sorted(self._cells)]
        if (contents := repr([self._title, plots])) != self._shown:
            self._shown = contents
            _charts.show(plots, self._columns, self._title)

    def savefig(self, fname: Any, **options: Any) -> None:
        _interpreter.notice("savefig writes no file in Kernelpad")
        self.show()
