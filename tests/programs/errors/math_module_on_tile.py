# error: line 12: only `tl` functions run in kernels, write `tl.sqrt`
"""A function of Python's math module is given a run-time value."""
import math

import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    y = math.sqrt(n)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
