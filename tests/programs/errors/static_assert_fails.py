# error: line 11: static assertion failed: too small
"""A static assertion fails."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    SIZE: tl.constexpr = 8
    tl.static_assert(SIZE >= 16, "too small")


kernel[(1,)](torch.ones(64, device="cuda"), 4)
