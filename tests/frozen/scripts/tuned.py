import torch
import triton
import triton.language as tl


@triton.autotune([triton.Config({"B": 16}), triton.Config({"B": 8})], key=["n"])
@triton.jit
def square(x, out, n, B: tl.constexpr):
    tl.static_assert(B >= 16)
    at = tl.arange(0, B)[:, None] * n + tl.arange(0, B)[None, :]
    tl.store(out + at, tl.dot(tl.load(x + at), tl.load(x + at)))


x = torch.zeros(16, 16, device="cuda")
x[1, 1] = 1 + 2**-15
out = torch.zeros_like(x)
square[(1,)](x, out, 16)
print("rounded" if out[1, 1].item() == 1 else "exact")
