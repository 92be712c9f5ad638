# error: line 12: `y` is undefined here, one branch
"""A name is set only when a run-time condition holds."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    if n > 2:
        y = 1.0
    tl.store(data, y)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
