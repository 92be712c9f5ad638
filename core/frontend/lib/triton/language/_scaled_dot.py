"""The matrix product of microscaled formats: both sides are decoded to float32 and multiplied."""

from __future__ import annotations

from . import core
from .core import _describe, _fail, builtin, tensor
from .standard import interleave

# The type of each format, and the integer type that may hold its bits instead.
_FORMATS = {
    "e2m1": (core.uint8, core.uint8),
    "e4m3": (core.float8e4nv, core.uint8),
    "e5m2": (core.float8e5, core.uint8),
    "bf16": (core.bfloat16, core.uint16),
    "fp16": (core.float16, core.uint16),
}


def _from_e2m1(codes: tensor) -> tensor:
    # Placed in a float16, the code keeps its meaning but for the exponent's bias.
    codes = codes.to(core.uint16)
    bits = (codes & 8) << 12 | (codes & 7) << 9
    return bits.to(core.float16, bitcast=True).to(core.float32) * 2.0**14


def _unpack_e2m1(packed: tensor, along_rows: bool) -> tensor:
    if not along_rows:
        return core.trans(_unpack_e2m1(core.trans(packed), along_rows=True))
    return interleave(_from_e2m1(packed & 15), _from_e2m1(packed >> 4))


def _decode(x: tensor, format: str, packs_rows: bool) -> tensor:
    if format not in _FORMATS:
        _fail(f"there is no format {format!r}", f"the formats are {', '.join(_FORMATS)}", format)
    number, bits = _FORMATS[format]
    if x.dtype not in (number, bits) or len(x.shape) not in (2, 3):
        _fail(
            f"{_describe(x)} is not a matrix in the format {format!r}",
            f"give a tile of {number.codegen_name()} with 2 or 3 axes",
            x,
        )
    if format == "e2m1":
        return _unpack_e2m1(x, packs_rows)
    return x.to(number, bitcast=True).to(core.float32)


def _from_e8m0(scale: tensor) -> tensor:
    exponent = scale.to(core.uint8, bitcast=True).to(core.int32)
    # The lowest code is a subnormal float32, and the highest is NaN.
    top_mantissa_bit = ((exponent == 0) | (exponent == 255)).to(core.int32) << 22
    return (exponent << 23 | top_mantissa_bit).to(core.float32, bitcast=True)


def _scale_rows(x: tensor, scale: tensor | None) -> tensor:
    """Multiplies each group of neighbours along the last axis, which is K, by its scale."""
    if scale is None:
        return x
    is_float = scale.dtype.is_fp8e4nv()
    group = 16 if is_float else 32
    expected = (*x.shape[:-1], x.shape[-1] // group)
    if scale.shape != expected:
        _fail(
            f"the scales must have shape {list(expected)}, but got {_describe(scale)}",
            f"there is one for every {group} values along K, and K is the last axis on both sides",
            scale,
        )
    factors = scale.to(core.float32) if is_float else _from_e8m0(scale)
    return (x.reshape(*expected, group) * core.expand_dims(factors, -1)).reshape(x.shape)


@builtin
def dot_scaled(
    lhs: tensor,
    lhs_scale: tensor | None,
    lhs_format: str,
    rhs: tensor,
    rhs_scale: tensor | None,
    rhs_format: str,
    acc: tensor | None = None,
    fast_math: bool = False,
    lhs_k_pack: bool = True,
    rhs_k_pack: bool = True,
    out_dtype: core.dtype = core.float32,
) -> tensor:
    if out_dtype != core.float32:
        _fail("tl.dot_scaled gives only float32", "convert the result with `.to(...)`", out_dtype)
    if not (lhs_k_pack or lhs_format == "e2m1") or not (rhs_k_pack or rhs_format == "e2m1"):
        _fail("only the format 'e2m1' can be packed along M or N", "leave `k_pack` as it is")
    left = _scale_rows(_decode(lhs, lhs_format, packs_rows=lhs_k_pack), lhs_scale)
    right = _decode(rhs, rhs_format, packs_rows=not rhs_k_pack)
    right = core.trans(_scale_rows(core.trans(right), rhs_scale))
    return core.dot(left, right, acc, input_precision="ieee")
