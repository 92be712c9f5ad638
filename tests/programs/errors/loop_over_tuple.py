# error: line 10: a loop over, static_range(len
"""A kernel loops over a tuple."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for size in (1, 2):
        pass


kernel[(1,)](torch.ones(64, device="cuda"), 4)
