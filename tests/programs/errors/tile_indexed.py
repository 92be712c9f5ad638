# error: line 11: can be subscripted only, tl.gather
"""A tile is indexed with a number."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    first = x[0]


kernel[(1,)](torch.ones(64, device="cuda"), 4)
