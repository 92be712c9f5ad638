# error: line 11: a single pointer, its own address
"""A whole tile is stored through one pointer."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    tl.store(data, x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
