# error: line 10: must be a constant, n: tl.constexpr
"""A tile's size is an ordinary argument."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    lanes = tl.arange(0, n)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
