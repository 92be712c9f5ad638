# error: line 10: cannot return a value, tl.store
"""A launched kernel returns its result."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    return tl.load(data)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
