# error: line 10: 3 names cannot be filled
"""Three names take a pair."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    a, b, c = tl.split(tl.arange(0, 2))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
