# error: line 10: offset must be an integer, divide offsets with
"""An offset is computed with / and so is a float."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + n / 2)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
