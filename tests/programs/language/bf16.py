"""bfloat16: rounding with rtne and rtz, arithmetic, promotion, reductions and dot."""
# Triton's own interpreter is no reference here: it truncates casts to bf16 and computes on the raw bits.
import torch
import triton
import triton.language as tl


@triton.jit
def narrow(src, nearest, chopped, N: tl.constexpr):
    i = tl.arange(0, N)
    x = tl.load(src + i)
    tl.store(nearest + i, x.to(nearest.dtype.element_ty, fp_downcast_rounding="rtne"))
    tl.store(chopped + i, x.to(chopped.dtype.element_ty, fp_downcast_rounding="rtz"))


@triton.jit
def arithmetic(a_ptr, b_ptr, out, wide):
    at = tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    a, b = tl.load(a_ptr + at), tl.load(b_ptr + at)
    tl.static_assert((a + b).dtype == tl.bfloat16 and (a * 2.0).dtype == tl.bfloat16)
    tl.static_assert((a / b).dtype == tl.float32 and (a + at).dtype == tl.float32)
    tl.static_assert((a + b.to(tl.float16)).dtype == tl.float16)
    tl.static_assert(tl.sum(a).dtype == tl.bfloat16 and tl.max(a).dtype == tl.float32)
    tl.store(out + at, a + b)
    tl.store(out + 256 + at, a * b)
    tl.store(out + 512 + at, tl.where(a < b, tl.abs(a), -b))
    tl.store(out + 768 + at, at + 1000)
    tl.store(wide + at, tl.dot(a, b))
    tl.store(wide + 256 + at, a / b)


def both(x, dtype):
    nearest, chopped = torch.empty_like(x, dtype=dtype), torch.empty_like(x, dtype=dtype)
    narrow[(1,)](x, nearest, chopped, x.numel())
    return nearest, chopped


inf = float("inf")
x = torch.tensor([257.0, 259.0, 257.5, -259.0, 255.75, 3.4e38, inf, 2.0**-130], device="cuda")
nearest, chopped = both(x, torch.bfloat16)
assert nearest.tolist() == [256, 260, 258, -260, 256, inf, inf, 2.0**-130]
assert chopped.tolist() == [256, 258, 256, -258, 255, 255 * 2.0**120, inf, 2.0**-130]

nearest, chopped = both(torch.tensor([2049.0, 2051.0, -2051.5, 1e6], device="cuda"), torch.float16)
assert nearest.tolist() == [2048, 2052, -2052, inf]
assert chopped.tolist() == [2048, 2050, -2050, 65504]

torch.manual_seed(0)
x = torch.randn(512, device="cuda") * 50
nearest, chopped = both(x, torch.bfloat16)
assert torch.equal(nearest, x.to(torch.bfloat16))
assert torch.equal(chopped.float(), (x.view(torch.int32) & -65536).view(torch.float32))

a, b = nearest.view(2, 16, 16)
out = torch.empty((4, 16, 16), dtype=torch.bfloat16, device="cuda")
wide = torch.empty((2, 16, 16), device="cuda")
arithmetic[(1,)](a, b, out, wide)
assert torch.equal(out[0], a + b) and torch.equal(out[1], a * b)
assert torch.equal(out[2], torch.where(a < b, a.abs(), -b))
assert torch.equal(out[3].flatten(), torch.arange(1000, 1256, device="cuda").bfloat16())
torch.testing.assert_close(wide[0], a.float() @ b.float(), atol=0.05, rtol=1e-4)
torch.testing.assert_close(wide[1], a.float() / b.float())
print("ok")
