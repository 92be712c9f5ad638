# error: line 12: must be a constant, functions of `tl`
"""A function of Python's math module is given a run-time value."""
import math

import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    y = math.sqrt(n)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
