"""`torch.finfo` and `torch.iinfo`."""

from __future__ import annotations

import torch

# Bits after the binary point, the exponent of the least normal number, the greatest number, and
# whole decimal digits of precision.
_FLOATS = {
    torch.float64: (52, -1022, 1.7976931348623157e308, 15),
    torch.float32: (23, -126, 3.4028234663852886e38, 6),
    torch.float16: (10, -14, 65504.0, 3),
    torch.bfloat16: (7, -126, 3.3895313892515355e38, 2),
    torch.float8_e4m3fn: (3, -6, 448.0, 0),
    torch.float8_e4m3fnuz: (3, -7, 240.0, 0),
    torch.float8_e5m2: (2, -14, 57344.0, 0),
    torch.float8_e5m2fnuz: (2, -15, 57344.0, 0),
}


class finfo:
    def __init__(self, type: torch.dtype | None = None) -> None:
        dtype = torch.float64 if type is float else type or torch.get_default_dtype()
        if dtype not in _FLOATS:
            raise TypeError(
                f"torch.finfo() requires a floating point input type. "
                f"Use torch.iinfo to handle '{dtype}'"
            )
        fraction_bits, least_exponent, self.max, digits = _FLOATS[dtype]
        self.min = -self.max
        self.bits = dtype.itemsize * 8
        self.eps = 2.0**-fraction_bits
        self.tiny = self.smallest_normal = 2.0**least_exponent
        self.resolution = 1 / 10**digits
        self.dtype = str(dtype).removeprefix("torch.")

    def __repr__(self) -> str:
        names = "resolution", "min", "max", "eps", "smallest_normal", "tiny"
        fields = ", ".join(f"{name}={getattr(self, name):g}" for name in names)
        return f"finfo({fields}, dtype={self.dtype})"


class iinfo:
    def __init__(self, type: torch.dtype) -> None:
        dtype = torch.int64 if type is int else type
        if not isinstance(dtype, torch.dtype) or dtype.is_floating_point or dtype is torch.bool:
            raise TypeError(
                f"torch.iinfo() requires an integer input type. Use torch.finfo to handle '{dtype}'"
            )
        self.bits = dtype.itemsize * 8
        self.min = -(1 << self.bits - 1) if dtype.is_signed else 0
        self.max = self.min + (1 << self.bits) - 1
        self.dtype = str(dtype).removeprefix("torch.")

    def __repr__(self) -> str:
        return f"iinfo(min={self.min:g}, max={self.max:g}, dtype={self.dtype})"
