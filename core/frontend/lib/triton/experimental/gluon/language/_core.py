"""The functions that differ from Triton's: those that take a layout."""

from __future__ import annotations

from triton.language import core
from triton.language.core import _describe, _fail, builtin, tensor

from ._inference import Layout, moves_nothing
from ._layouts import AutoLayout, DistributedLayout, DistributedLinearLayout


def _checked(layout: object, shape: tuple) -> Layout:
    """None for a layout that is left open."""
    if layout is None or isinstance(layout, AutoLayout):
        return None
    if not isinstance(layout, DistributedLayout):
        _fail(
            f"`layout` must be a register layout, but got {_describe(layout)}",
            "make one with `gl.BlockedLayout(...)` or `gl.SliceLayout(...)`",
            layout,
        )
    layout.check(core._num_warps())
    if layout.rank != len(shape):
        _fail(
            f"a layout of rank {layout.rank} does not fit a tile of shape {list(shape)}",
            "`gl.SliceLayout(dim, parent)` takes one axis off a layout",
            layout,
        )
    return layout


def _laid_out(value: tensor, layout: Layout) -> tensor:
    return core._with_layout(value, _checked(layout, value.shape)) if value.shape else value


def _layout_of(value: object) -> DistributedLayout:
    if not isinstance(value, tensor) or not value.shape:
        _fail(f"only a tile has a layout, but got {_describe(value)}", "use it as it is", value)
    return value.type.layout


@builtin
def arange(start: int, end: int, layout: Layout = None) -> tensor:
    return _laid_out(core.arange(start, end), layout)


@builtin
def full(shape: tuple, value: float, dtype: core.dtype, layout: Layout = None) -> tensor:
    return _laid_out(core.full(shape, value, dtype), layout)


@builtin
def zeros(shape: tuple, dtype: core.dtype, layout: Layout = None) -> tensor:
    return full(shape, 0, dtype, layout)


@builtin
def full_like(
    input: tensor,
    value: float,
    shape: tuple | None = None,
    dtype: core.dtype | None = None,
    layout: Layout = None,
) -> tensor:
    shape = input.shape if shape is None else shape
    if layout is None and shape:
        layout = _layout_of(input)
    return full(shape, value, input.dtype if dtype is None else dtype, layout)


@builtin
def zeros_like(
    input: tensor,
    shape: tuple | None = None,
    dtype: core.dtype | None = None,
    layout: Layout = None,
) -> tensor:
    return full_like(input, 0, shape, dtype, layout)


@builtin
def histogram(
    input: tensor, num_bins: int, mask: tensor | None = None, layout: Layout = None
) -> tensor:
    return _laid_out(core.histogram(input, num_bins, mask), layout)


@builtin
def convert_layout(
    value: tensor, layout: DistributedLayout, assert_trivial: bool = False
) -> tensor:
    before = _layout_of(value)
    result = _laid_out(value, layout)
    if assert_trivial and not moves_nothing(before, result.type.layout, list(value.shape)):
        _fail(
            f"the conversion from {before} to {layout} is not trivial",
            "it moves elements between threads; drop `assert_trivial` to allow that",
        )
    return result


@builtin
def set_auto_layout(value: tensor, layout: DistributedLayout) -> tensor:
    if not isinstance(_layout_of(value), AutoLayout):
        _fail(
            f"gl.set_auto_layout needs a tile with an AutoLayout, but it has {value.type.layout}",
            "use `gl.convert_layout`",
            value,
        )
    return _laid_out(value, layout)


@builtin
def to_linear_layout(layout: DistributedLayout, shape: tuple) -> DistributedLayout:
    if _checked(layout, shape) is None or isinstance(layout, DistributedLinearLayout):
        return layout
    linear = layout.linear_map(list(shape))
    if linear is None:
        raise NotImplementedError(f"gl.to_linear_layout of {layout} is not supported")
    return DistributedLinearLayout.of(linear)


@builtin
def dot_fma(a: tensor, b: tensor, acc: tensor) -> tensor:
    return core.dot(a, b, acc, input_precision="ieee", out_dtype=acc.dtype)


@builtin
def num_warps() -> int:
    return core._num_warps()


@builtin
def num_ctas() -> int:
    return core._num_ctas()


thread_barrier = core.debug_barrier
