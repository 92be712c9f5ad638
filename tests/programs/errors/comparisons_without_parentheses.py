# error: line 11: chain of comparisons, parentheses
"""& binds more tightly than the comparisons around it."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    i = tl.arange(0, 16)
    mask = i < n & i > 2


kernel[(1,)](torch.ones(64, device="cuda"), 4)
