# error: line 10: needs a pointer, int32[16]
"""The base pointer is left out of a load."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(tl.arange(0, 16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
