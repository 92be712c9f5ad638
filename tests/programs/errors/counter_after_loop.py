# error: line 12: counts the loop
"""An inner loop's counter is used after the outer loop."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for j in range(n):
        for i in range(j): pass
    tl.store(data, i)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
