"""Tables of benchmark results. A column of numbers is a NumPy array, and any other a list."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from tabulate import tabulate

_DECIMALS = 6


def _column(values: Any) -> Any:
    values = values.tolist() if isinstance(values, np.ndarray) else list(values)
    return (
        np.array(values) if all(isinstance(v, int | float | np.generic) for v in values) else values
    )


def _cells(values: Any, float_format: Any) -> list[str]:
    """The floats of a column share the fewest decimals that show them all."""
    if not isinstance(values, np.ndarray) or values.dtype.kind != "f":
        return list(map(str, values))
    if float_format is None:
        fractions = [f"{v:.{_DECIMALS}f}".partition(".")[2].rstrip("0") for v in values.tolist()]
        float_format = f"%.{max([1, *map(len, fractions)])}f"
    write = float_format if callable(float_format) else lambda value: float_format % value
    return [write(value) if value == value else "NaN" for value in values.tolist()]


class DataFrame:
    """Made from a dict of columns, or from rows that are dicts or sequences."""

    def __init__(self, data: Any = (), *, columns: Any = None) -> None:
        if not isinstance(data, dict):
            rows = [
                row
                if isinstance(row, dict)
                else dict(zip(columns or range(len(row)), row, strict=True))
                for row in data
            ]
            names = columns or {name: None for row in rows for name in row}
            data = {name: [row.get(name, np.nan) for row in rows] for name in names}
        self._data: dict[Any, Any] = {}
        for name in columns or data:
            self[name] = data[name]

    columns = property(lambda self: list(self._data))
    shape = property(lambda self: (len(self), len(self._data)))

    def __len__(self) -> int:
        return len(next(iter(self._data.values()), ()))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._data)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, np.ndarray | slice):
            raise NotImplementedError(
                "selecting the rows of a DataFrame is unsupported in Kernelpad"
            )
        return DataFrame(self._data, columns=key) if isinstance(key, list) else self._data[key]

    def __setitem__(self, name: Any, values: Any) -> None:
        column = _column([values] * len(self) if isinstance(values, int | float | str) else values)
        if self._data and len(column) != len(self):
            raise ValueError(f"the column {name!r} has {len(column)} values, not {len(self)}")
        self._data[name] = column

    def round(self, decimals: int = 0) -> DataFrame:
        def rounded(values: Any) -> Any:
            return values.round(decimals) if isinstance(values, np.ndarray) else values

        return DataFrame({name: rounded(values) for name, values in self._data.items()})

    def to_string(self, *, index: bool = True, float_format: Any = None) -> str:
        columns = [[str(name), *_cells(self[name], float_format)] for name in self]
        columns = [["", *map(str, range(len(self)))]] * index + columns
        widths = [max(map(len, column)) for column in columns]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in zip(*columns))

    __repr__ = to_string

    def to_markdown(self, *, index: bool = True, **options: Any) -> str:
        columns = {"": range(len(self))} if index else {}
        for name, values in self._data.items():
            columns[str(name)] = values.tolist() if isinstance(values, np.ndarray) else values
        return tabulate(
            list(zip(*columns.values())), list(columns), **{"tablefmt": "github"} | options
        )

    def to_csv(self, path_or_buf: Any, **options: Any) -> None:
        import _interpreter

        _interpreter.notice(f"'{path_or_buf}' was not saved: scripts cannot write files")
