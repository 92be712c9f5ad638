# error: line 12: counts the loop
"""A loop's counter is used after the loop."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in range(n):
        pass
    tl.store(data, i)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
