"""Commonly used libdevice functions, reached through each of their import paths."""
# Triton's own interpreter is no reference here: it has no libdevice.
import torch
import triton
import triton.language as tl
from triton.language.extra import libdevice
from triton.language.extra.cuda.libdevice import tanh


@triton.jit
def reals(x_ptr, y_ptr, out, N: tl.constexpr):
    i = tl.arange(0, N)
    x, y = tl.load(x_ptr + i), tl.load(y_ptr + i)
    results = (
        tanh(x), libdevice.pow(y, x), libdevice.pow(x, 3), libdevice.log1p(y), libdevice.expm1(x),
        libdevice.log10(y), libdevice.tan(y), libdevice.asin(y / 2), libdevice.acos(y / 2), libdevice.atan(x),
        libdevice.atan2(x, y), libdevice.sinh(x), libdevice.cosh(x), libdevice.erfc(x), libdevice.erfinv(y / 2),
        libdevice.lgamma(y), libdevice.hypot(x, y), libdevice.fmod(x, y), libdevice.copysign(y, x),
        libdevice.exp(x), tl.extra.cuda.libdevice.rsqrt(y),
    )
    for row in tl.static_range(len(results)):
        tl.store(out + row * N + i, results[row])


@triton.jit
def exact(x_ptr, special_ptr, k_ptr, out):
    i = tl.arange(0, 4)
    x, special, k = tl.load(x_ptr + i), tl.load(special_ptr + i), tl.load(k_ptr + i)
    results = (
        libdevice.rint(x), libdevice.round(x), libdevice.trunc(x), libdevice.llrint(x),
        libdevice.fast_dividef(x, 0.25), libdevice.isnan(special), libdevice.isinf(special),
        libdevice.popc(k), libdevice.clz(k), libdevice.ffs(k),
    )
    for row in tl.static_range(len(results)):
        tl.store(out + row * 4 + i, results[row])


torch.manual_seed(0)
for dtype in (torch.float32, torch.float64):
    x = torch.randn(32, dtype=dtype, device="cuda")
    y = torch.rand(32, dtype=dtype, device="cuda") + 0.25
    want = torch.stack([
        x.tanh(), y**x, x**3, y.log1p(), x.expm1(), y.log10(), y.tan(), (y / 2).asin(), (y / 2).acos(), x.atan(),
        torch.atan2(x, y), x.sinh(), x.cosh(), x.erfc(), (y / 2).erfinv(), y.lgamma(), torch.hypot(x, y),
        torch.fmod(x, y), torch.copysign(y, x), x.exp(), y.rsqrt(),
    ])
    out = torch.empty_like(want)
    reals[(1,)](x, y, out, 32)
    torch.testing.assert_close(out, want)

x = torch.tensor([0.5, 1.5, -2.5, 2.75], device="cuda")
special = torch.tensor([float("nan"), float("inf"), float("-inf"), 1.0], device="cuda")
k = torch.tensor([0, 1, 40, -1], dtype=torch.int32, device="cuda")
out = torch.empty((10, 4), device="cuda")
exact[(1,)](x, special, k, out)
assert out.tolist() == [
    [0, 2, -2, 3], [1, 2, -3, 3], [0, 1, -2, 2], [0, 2, -2, 3], [2, 6, -10, 11],
    [1, 0, 0, 0], [0, 1, 1, 0], [0, 1, 2, 32], [32, 31, 26, 0], [0, 1, 4, 1],
]
print("ok")
