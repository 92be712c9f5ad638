# error: line 10: int32 in one branch and float32
"""The two branches give a name different types."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    if n > 2:
        y = 1
    else:
        y = 0.5


kernel[(1,)](torch.ones(64, device="cuda"), 4)
