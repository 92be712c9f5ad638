# error: line 10: must be an integer, divide integers with
"""A size is computed with / and so is a float."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    lanes = tl.arange(0, 32 / 2)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
