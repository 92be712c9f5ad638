# error: line 12: inside a loop
"""A loop is left with return."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in range(n):
        if i > 2:
            return


kernel[(1,)](torch.ones(64, device="cuda"), 4)
