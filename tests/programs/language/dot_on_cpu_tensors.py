"""Scripts for Triton's CPU back end use blocks that are too shallow for tensor cores."""

import torch
import triton
import triton.language as tl


@triton.jit
def square(x, out, N: tl.constexpr):
    offsets = tl.arange(0, N)[:, None] * N + tl.arange(0, N)
    tile = tl.load(x + offsets)
    tl.store(out + offsets, tl.dot(tile, tile, input_precision="ieee"))


for size in (1, 2, 8):
    x, out = torch.randn(size, size), torch.empty(size, size)
    square[(1,)](x, out, size)
    torch.testing.assert_close(out, x @ x)
print("ok")
