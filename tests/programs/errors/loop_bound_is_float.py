# error: line 10: integer scalars, tl.cdiv
"""A loop's bound is computed with /."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in range(n / 2):
        pass


kernel[(1,)](torch.ones(64, device="cuda"), 4)
