# error: line 12: different types, int32 and float32
"""A helper returns an int or a float, as run time decides."""
import torch
import triton
import triton.language as tl


@triton.jit
def halve(n):
    if n < 2:
        return 0
    return n / 2


@triton.jit
def kernel(data, n):
    tl.store(data, halve(n))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
