"""fp8 e5, e4nv and e4b15: decoding, rounding, saturation, abs and an fp8 dot."""
# Triton's own interpreter is no reference here: it misrounds fp8 and mishandles overflow, infinity and NaN.
import torch
import triton
import triton.language as tl


@triton.jit
def decode(codes, out, FORMAT: tl.constexpr, ABS: tl.constexpr = False):
    i = tl.arange(0, 256)
    x = tl.load(codes + i).to(FORMAT, bitcast=True)
    if ABS:
        x = tl.abs(x)
    tl.store(out + i, x.to(tl.float32))


@triton.jit
def encode(src, dst, N: tl.constexpr, MODE: tl.constexpr):
    i = tl.arange(0, N)
    tl.store(dst + i, tl.load(src + i).to(dst.dtype.element_ty, fp_downcast_rounding=MODE))


@triton.jit
def product(a_ptr, b_ptr, c_ptr):
    at = tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    tl.store(c_ptr + at, tl.dot(tl.load(a_ptr + at), tl.load(b_ptr + at)))


def rounded(values, dtype, mode="rtne"):
    src = torch.tensor(values, dtype=torch.float32, device="cuda")
    dst = torch.empty(len(values), dtype=dtype, device="cuda")
    encode[(1,)](src, dst, len(values), mode)
    return dst.float().tolist()


codes = torch.arange(256, device="cuda").to(torch.uint8)
out = torch.empty(256, device="cuda")
for fmt, dtype in ((tl.float8e5, torch.float8_e5m2), (tl.float8e4nv, torch.float8_e4m3fn)):
    decode[(1,)](codes, out, fmt)
    torch.testing.assert_close(out, codes.view(dtype).float(), atol=0, rtol=0, equal_nan=True)

    torch.manual_seed(0)
    x = torch.randn(256) * 20
    assert rounded(x.tolist(), dtype) == x.to(dtype).float().tolist()

# Ties go to even, a carry reaches the exponent, and overflow saturates.
assert rounded([17, 19, 31.5, -0.3, 2.0**-10, 3 * 2.0**-10, 1000, -1e9], torch.float8_e4m3fn) == [
    16, 20, 32, -0.3125, 0, 2.0**-8, 448, -448]
assert rounded([9, 11, 15.5, 1e6], torch.float8_e5m2) == [8, 12, 16, 57344]
assert rounded([9.9, 11.9, -15.5, 0.3], torch.float8_e5m2, "rtz") == [8, 10, -14, 0.25]

# e4b15 has no torch dtype. It is e4nv with the exponent bias moved from 7 to 15.
e4b15 = codes.view(torch.float8_e4m3fn).float() / 256
decode[(1,)](codes, out, tl.float8e4b15)
assert torch.equal(out[:127], e4b15[:127]) and torch.equal(out[128:255], e4b15[128:255])
decode[(1,)](codes, out, tl.float8e4b15, ABS=True)
assert torch.equal(out[128:255], e4b15[:127])
raw = torch.empty(4, dtype=torch.uint8, device="cuda")
encode[(1,)](torch.tensor([1.0, -0.3, 0.99, 5.0], device="cuda"), triton.reinterpret(raw, tl.float8e4b15), 4, None)
assert raw.tolist() == [0x78, 0xEA, 0x78, 0x7E]

a, b = torch.randint(-3, 4, (2, 32, 32), device="cuda").float()
c = torch.empty(32, 32, device="cuda")
product[(1,)](a.to(torch.float8_e4m3fn), b.to(torch.float8_e5m2), c)
assert torch.equal(c, a @ b)
print("ok")
