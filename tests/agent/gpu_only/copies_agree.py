"""Every thread's copy of a sum has the same bits, though products may fuse with additions."""

import torch
import triton
import triton.language as tl


@triton.jit
def spread_dot(x, y, out, SIZE: tl.constexpr):
    at = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    tl.store(out + at, tl.sum(tl.load(x + at) * tl.load(y + at)))


for size in 2, 32, 128, 512:
    x, y, out = torch.randn(3, 16, size, device="cuda")
    spread_dot[(16,)](x, y, out, SIZE=size)
    assert (out == out[:, :1]).all(), size
print("ok")
