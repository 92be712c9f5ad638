# error: line 11: must be one value, tl.where
"""An `if` tests a whole tile."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    if x > 0:
        x = -x


kernel[(1,)](torch.ones(64, device="cuda"), 4)
