# error: line 11: 16 elements, has 32
"""A reshape changes the number of elements."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x.reshape(4, 8)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
