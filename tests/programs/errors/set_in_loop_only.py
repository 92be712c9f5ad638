# error: line 12: `last` is undefined here, before the loop
"""A name that a loop sets is used after it."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in range(n):
        last = tl.load(data + i)
    tl.store(data, last)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
