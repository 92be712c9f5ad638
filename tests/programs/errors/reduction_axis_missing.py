# error: line 11: `x` (float32[16]) has no axis 1, only axis is 0
"""A vector is summed along axis 1."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.sum(x, axis=1)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
