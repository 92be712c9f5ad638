# error: line 10: must be boolean, n != 0
"""`and` is applied to integers."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    if n and n > 2:
        tl.store(data, 1.0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
