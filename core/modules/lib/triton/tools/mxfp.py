"""Host tensors in the microscaling formats that `tl.dot_scaled` takes, one code in each byte."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

_FP4_MAGNITUDES = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
_FP4_SIGN = 8
_SCALE_BIAS = 127
_SCALE_NAN = 255


class _Codes:
    def __init__(self, data: Tensor | None = None, size: Any = None, device: Any = None) -> None:
        if data is None and size is None:
            raise ValueError("give either `data` or `size`")
        self.device = device if data is None else data.device
        if data is None:
            self.size = size if isinstance(size, tuple) else (size,)
        else:
            self.data = self._encode(data.float()).to(torch.uint8)

    def _draw(self, low: int, end: int) -> Tensor:
        return torch.randint(low, end, self.size, dtype=torch.uint8, device=self.device)

    def to(self, dtype: torch.dtype) -> Tensor:
        return self._decode(self.data.int()).to(dtype)


class MXFP4Tensor(_Codes):
    """e2m1: a sign, two bits of exponent and one of mantissa."""

    def _encode(self, values: Tensor) -> Tensor:
        size, codes = values.abs(), values.signbit() * _FP4_SIGN
        for code, (below, above) in enumerate(zip(_FP4_MAGNITUDES, _FP4_MAGNITUDES[1:])):
            middle = (below + above) / 2
            # Ties go to the even code.
            codes += ~(size < middle if code % 2 else size <= middle)
        return codes

    def _decode(self, codes: Tensor) -> Tensor:
        table = [sign * size for sign in (1, -1) for size in _FP4_MAGNITUDES]
        return torch.tensor(table, device=codes.device)[codes]

    def random(self) -> MXFP4Tensor:
        self.data = self._draw(0, 2) << 3 | self._draw(0, 4) << 1 | self._draw(0, 2)
        return self

    def to_packed_tensor(self, dim: int) -> Tensor:
        """Two codes in each byte, the first in the low bits."""
        codes = self.data.movedim(dim, -1)
        codes = torch.nn.functional.pad(codes, (0, codes.shape[-1] % 2))
        return (codes[..., ::2] | codes[..., 1::2] << 4).movedim(-1, dim).contiguous()

    def unpack_packed_tensor(self, packed_tensor: Tensor, dim: int, original_shape: Any) -> Tensor:
        dim %= packed_tensor.ndim
        codes = torch.stack([packed_tensor & 15, packed_tensor >> 4], dim + 1).flatten(dim, dim + 1)
        return codes.narrow(dim, 0, original_shape[dim])


class MXScaleTensor(_Codes):
    """e8m0: a power of two."""

    def _encode(self, values: Tensor) -> Tensor:
        codes = (values.log2().floor() + _SCALE_BIAS).clamp(0, _SCALE_NAN - 1)
        return torch.where(values.isfinite() & (values > 0), codes, _SCALE_NAN)

    def _decode(self, codes: Tensor) -> Tensor:
        return torch.where(codes == _SCALE_NAN, torch.nan, (codes - _SCALE_BIAS).float().exp2())

    def random(self, low: float | None = None, high: float | None = None) -> MXScaleTensor:
        def code(bound: float) -> int:
            return min(max(int(torch.tensor(bound).log2()) + _SCALE_BIAS, 0), _SCALE_NAN - 1)

        first, last = 0 if low is None else code(low), 254 if high is None else code(high)
        self.data = self._draw(first, last + 1)
        return self
