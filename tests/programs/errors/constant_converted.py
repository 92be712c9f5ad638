# error: line 11: is a constant, tl.cast(size
"""A constant is converted as if it were a tile."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    SIZE: tl.constexpr = 16
    y = SIZE.to(tl.int64)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
