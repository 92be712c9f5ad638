"""Tiles of fp32 pairs, each pair in one int64, for Blackwell's two-lane arithmetic."""

from triton.language import core
from triton.language._aggregates import aggregate
from triton.language.core import _describe, _fail, _resolve_axis, builtin, tensor

from ... import _core as gluon


def _lanewise(opcode: str, *operands: tensor) -> tensor:
    registers = ", ".join(f"${number}" for number in range(len(operands) + 1))
    constraints = "=l" + ",l" * len(operands)
    return core.inline_asm_elementwise(
        f"{opcode}.f32x2 {registers};", constraints, operands, core.int64, True, 1
    )


def _pairs_of(value: object) -> tensor:
    if not isinstance(value, Float2Tensor):
        _fail(
            f"this needs a Float2Tensor, but got {_describe(value)}",
            "make one with `float2.pack`, `float2.pack2` or `float2.full_like`",
            value,
        )
    return value.value


def _on_pairs(opcode: str, *operands: "Float2Tensor") -> "Float2Tensor":
    return Float2Tensor(_lanewise(opcode, *map(_pairs_of, operands)))


def _fp32(value: tensor | float) -> tensor:
    tile = core.to_tensor(value)
    if tile.dtype != core.float32:
        _fail(
            f"a pair holds float32, but got {_describe(value)}",
            "convert it with `.to(gl.float32)`",
            value,
        )
    return tile


@aggregate
class Float2Tensor:
    value: tensor

    def __init__(self, value: tensor) -> None:
        self.value = value

    @builtin
    def __add__(self, rhs: "Float2Tensor") -> "Float2Tensor":
        return _on_pairs("add", self, rhs)

    @builtin
    def __sub__(self, rhs: "Float2Tensor") -> "Float2Tensor":
        return _on_pairs("sub", self, rhs)

    @builtin
    def __mul__(self, rhs: "Float2Tensor") -> "Float2Tensor":
        return _on_pairs("mul", self, rhs)

    @builtin
    def sum(self, axis: int) -> "Float2Tensor":
        return Float2Tensor(core.reduce(self.value, axis, lambda a, b: _lanewise("add", a, b)))


@builtin
def fma(a: Float2Tensor, b: Float2Tensor, c: Float2Tensor) -> Float2Tensor:
    return _on_pairs("fma.rn", a, b, c)


@builtin
def pack2(x0: tensor, x1: tensor) -> Float2Tensor:
    pairs = core.inline_asm_elementwise(
        "mov.b64 $0, {$1, $2};", "=l,r,r", (x0, x1), core.int64, True, 1
    )
    return Float2Tensor(pairs)


@builtin
def unpack2(x: Float2Tensor) -> tuple:
    halves = (core.float32, core.float32)
    return core.inline_asm_elementwise(
        "mov.b64 {$0, $1}, $2;", "=r,=r,l", (_pairs_of(x),), halves, True, 1
    )


@builtin
def pack(x: tensor, axis: int) -> Float2Tensor:
    """Pairs each even element along the axis with the next."""
    axis = _resolve_axis(x, axis)
    shape = x.shape
    if shape[axis] < 2:
        _fail(f"axis {axis} of {_describe(x)} is too short for a pair", "pack another axis", x)
    spread = core.reshape(x, *shape[:axis], shape[axis] // 2, 2, *shape[axis + 1 :])
    # As in Triton, the new axis trades places with the last one.
    order = list(range(len(shape) + 1))
    order[axis + 1], order[-1] = order[-1], order[axis + 1]
    return pack2(*core.split(core.permute(spread, *order)))


@builtin
def unpack(x: Float2Tensor, axis: int) -> tensor:
    axis = _resolve_axis(_pairs_of(x), axis)
    shape = x.value.shape
    rank = len(shape)
    spread = core.permute(core.join(*unpack2(x)), *range(axis + 1), rank, *range(axis + 1, rank))
    return core.reshape(spread, *shape[:axis], 2 * shape[axis], *shape[axis + 1 :])


@builtin
def full_like(x: Float2Tensor, fill_value: tensor) -> Float2Tensor:
    filled = gluon.full_like(_pairs_of(x), _fp32(fill_value), dtype=core.float32)
    return pack2(filled, filled)
