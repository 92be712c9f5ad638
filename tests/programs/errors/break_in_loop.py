# error: line 12: `break` is not supported, flag
"""A loop is left with break."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in range(n):
        if i > 2:
            break


kernel[(1,)](torch.ones(64, device="cuda"), 4)
