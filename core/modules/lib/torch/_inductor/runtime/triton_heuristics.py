"""The decorators of Inductor's kernels, which choose the blocks and the grid."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import _interpreter
from torch._inductor.runtime.hints import AutotuneHint  # noqa: F401
from triton import JITFunction, cdiv
from triton.runtime._introspection import by_name, with_types

Grid = Callable[[dict[str, Any]], tuple]

# Inductor drops a mask where a size is a multiple of its own largest block, which these divide.
_LARGEST_BLOCK = 1024
_LARGEST_SHORT_SIDE = 32
_PLAIN_GRIDS = ("Grid1D", "Grid2D", "Grid3D", "Grid2DWithYZOverflow")


def grid(*numels: int) -> Grid:
    """The sizes come in the order z, y, x."""
    return lambda meta: tuple(
        cdiv(numel, meta.get(f"{axis}BLOCK", 1)) for axis, numel in zip("XYZ", reversed(numels))
    )


def _blocks(kernel: JITFunction, size_hints: dict[str, int] | list[int]) -> dict[str, int]:
    """Long along the reduction if there is one, and otherwise along x."""
    names = [name for name in kernel.arg_names if name.endswith("numel")]
    hints = size_hints.values() if isinstance(size_hints, dict) else size_hints
    blocks = {}
    for name, hint in zip(names, hints):
        largest = _LARGEST_BLOCK if name == names[-1] else _LARGEST_SHORT_SIDE
        blocks[name.removesuffix("numel").upper() + "BLOCK"] = min(hint, largest)
    return {name: size for name, size in blocks.items() if name in kernel.arg_names}


class CachingAutotuner:
    def __init__(
        self,
        kernel: JITFunction,
        size_hints: Any,
        triton_meta: dict[str, Any],
        inductor_meta: dict[str, Any],
    ) -> None:
        self.fn = with_types(kernel, by_name(kernel, triton_meta.get("signature")))
        self._blocks, self._meta = _blocks(kernel, size_hints), inductor_meta

    def _grid(self, args: tuple) -> Grid:
        if (kind := self._meta.get("grid_type")) not in _PLAIN_GRIDS:
            _interpreter.reject(f"Inductor's {kind}")
        given = dict(zip(self.fn.arg_names, args))
        return grid(*[given[name] for name in ("znumel", "ynumel", "xnumel") if name in given])

    def run(self, *args: Any, grid: Grid | None = None, stream: int = 0) -> None:
        self.fn[grid or self._grid(args)](*args, **self._blocks)


def pointwise(
    size_hints: Any,
    *,
    triton_meta: dict[str, Any] | None = None,
    inductor_meta: dict[str, Any] | None = None,
    meta: dict[str, Any] | None = None,
    **tuning_hints: Any,
) -> Callable[[JITFunction], CachingAutotuner]:
    """Older versions call `triton_meta` just `meta`."""
    described = triton_meta or meta or {}, inductor_meta or {}
    return lambda kernel: CachingAutotuner(kernel, size_hints, *described)


reduction = persistent_reduction = pointwise


def start_graph() -> None:
    """It only marks a place for Inductor's profiler."""


end_graph = start_graph


def split_scan_grid(*numels: int) -> None:
    _interpreter.reject("this kind of Inductor grid")


grid_combo_kernels = cooperative_reduction_grid = split_scan_grid
