# error: line 11: have no `**`, multiply
"""A tile is squared with **."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x**2


kernel[(1,)](torch.ones(64, device="cuda"), 4)
