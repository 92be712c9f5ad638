# error: line 10: assigning to an item, tl.store
"""Memory is written with an assignment."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    data[0] = 1.0


kernel[(1,)](torch.ones(64, device="cuda"), 4)
