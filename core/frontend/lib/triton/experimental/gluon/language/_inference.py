"""The layout of each op's results. The compiler calls `infer` when an operand has a layout."""

from __future__ import annotations

from triton.language.core import _fail

from ._layouts import BlockedLayout, DistributedLayout, DistributedLinearLayout, SliceLayout
from ._linear import LinearMap, along

Layout = DistributedLayout | None

_CONVERT = "bring one to the layout of the other with `gl.convert_layout(x, layout)`"


class InferredLayout(DistributedLinearLayout):
    """The result of a rearrangement.

    Triton may spell it as another kind of layout, so it matches any that deals out the same
    elements to each thread.
    """


def _is_inferred(layout: DistributedLayout) -> bool:
    while isinstance(layout, SliceLayout):
        layout = layout.parent
    return isinstance(layout, InferredLayout)


def moves_nothing(a: DistributedLayout, b: DistributedLayout, shape: list[int]) -> bool:
    """False only if some element is known to change threads between the two."""
    first, second = a.linear_map(shape), b.linear_map(shape)
    return not first or not second or first.ownership() == second.ownership()


def _common(layouts: tuple, shape: list[int], where: str = "between operands") -> Layout:
    first, *others = sorted((layout for layout in layouts if layout), key=_is_inferred)
    for other in others:
        if other != first and not (_is_inferred(other) and moves_nothing(first, other, shape)):
            _fail(f"layout mismatch {where}: {first} and {other}", _CONVERT)
    return first


def _rearranged(layout: DistributedLayout, shape: list[int], change: object) -> Layout:
    linear = layout.linear_map(shape)
    return linear and InferredLayout.of(change(linear))


def _expand_dims(layouts: tuple, shape: list[int], axis: int) -> Layout:
    layout = layouts[0]
    if isinstance(layout, SliceLayout) and layout.dim == axis:
        return layout.parent
    if not _is_inferred(layout):
        _fail(
            f"a new axis {axis} needs a tile with a SliceLayout of dim {axis}, but it has {layout}",
            f"make the tile with `layout=gl.SliceLayout({axis}, parent)`, where `parent` is the "
            "layout of the result",
        )
    return None


def _transpose(layouts: tuple, shape: list[int], order: tuple) -> Layout:
    def arranged(values: list[int]) -> list[int]:
        return [values[axis] for axis in order]

    if isinstance(layouts[0], BlockedLayout):
        return layouts[0].permuted(order)
    return _rearranged(layouts[0], shape, lambda linear: linear.moved(arranged, arranged(shape)))


def _reshape(layouts: tuple, shape: list[int], result: tuple) -> Layout:
    return _rearranged(layouts[0], shape, lambda linear: linear.reshaped(result))


def _join(layouts: tuple, shape: list[int], result: tuple) -> Layout:
    def with_pairs(linear: LinearMap) -> LinearMap:
        joined = linear.moved(lambda basis: [*basis, 0], result)
        joined.registers.insert(0, along(len(shape), 1, len(result)))
        return joined

    return _rearranged(_common(layouts, shape), shape, with_pairs)


def _split(layouts: tuple, shape: list[int], result: tuple) -> Layout:
    def without_pairs(linear: LinearMap) -> LinearMap:
        if not any(basis[-1] for basis in linear.registers):
            _fail(
                f"a split needs both halves of each pair in one thread, but has {layouts[0]}",
                "convert to a layout whose `size_per_thread` is at least 2 along that axis",
            )
        return linear.without_axis(len(result))

    return _rearranged(layouts[0], shape, without_pairs)


_RULES = {
    "ExpandDims": _expand_dims,
    "Transpose": _transpose,
    "Reshape": _reshape,
    "Join": _join,
    "Split": _split,
    # What a longer axis makes of an inferred layout depends on how Triton spells it.
    "Broadcast": lambda layouts, shape, _: None if _is_inferred(layouts[0]) else layouts[0],
    "Reduce": lambda layouts, shape, axis: SliceLayout(axis, _common(layouts, shape)),
    "Gather": lambda layouts, shape, _: layouts[1],
    "Dot": lambda layouts, shape, _: layouts[2],
    "Histogram": lambda layouts, shape, _: None,
    "Concat": lambda layouts, shape, _: None,
    "Print": lambda layouts, shape, _: None,
    "If": lambda layouts, shape, _: _common(layouts, shape, "between the branches"),
    "Loop": lambda layouts, shape, _: _common(layouts, shape, "round the loop"),
}


def infer(op: str, layouts: tuple, shape: tuple, detail: object) -> Layout:
    """`shape` is the first operand's. `detail` is the op's axis or order, or its result's shape."""
    if op in _RULES:
        return _RULES[op](layouts, list(shape), detail)
    return _common(layouts, list(shape))
