# error: line 10: tuple or list, [16]
"""A 1-D shape is given as a bare number."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    total = tl.zeros(16, tl.float32)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
