"""fp8 e4b8 and e5b16, the formats without infinity or negative zero (real Triton has them on AMD only)."""
# Triton's own interpreter is no reference here: it cannot convert to these two types.
import torch
import triton
import triton.language as tl


@triton.jit
def convert(src, dst, N: tl.constexpr):
    i = tl.arange(0, N)
    tl.store(dst + i, tl.load(src + i).to(dst.dtype.element_ty))


@triton.jit
def round_trip(src, dst, FORMAT: tl.constexpr):
    i = tl.arange(0, 4)
    tl.store(dst + i, tl.load(src + i).to(FORMAT).to(tl.float32))


def to(x, dtype):
    y = torch.empty(x.shape, dtype=dtype, device="cuda")
    convert[(1,)](x, y, x.numel())
    return y


codes = torch.arange(256, device="cuda").to(torch.uint8)
torch.manual_seed(0)
x = torch.randn(256, device="cuda") * 20
for dtype, largest in ((torch.float8_e4m3fnuz, 240), (torch.float8_e5m2fnuz, 57344)):
    values = to(codes.view(dtype), torch.float32)
    torch.testing.assert_close(values, codes.view(dtype).float(), atol=0, rtol=0, equal_nan=True)
    assert values.isnan().nonzero().tolist() == [[0x80]] and values[0x7F].item() == largest
    assert torch.equal(to(x, dtype).view(torch.uint8), x.to(dtype).view(torch.uint8))
    assert to(torch.tensor([-0.0, -1e-12], device="cuda"), dtype).view(torch.uint8).tolist() == [0, 0]

src = torch.tensor([17.0, 19.0, 31.5, 2.0**-10], device="cuda")
dst = torch.empty_like(src)
round_trip[(1,)](src, dst, tl.float8e4b8)
assert dst.tolist() == [16, 20, 32, 2.0**-10]
round_trip[(1,)](src, dst, tl.float8e5b16)
assert dst.tolist() == [16, 20, 32, 2.0**-10]
print("ok")
