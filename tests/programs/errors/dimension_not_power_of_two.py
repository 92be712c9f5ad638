# error: line 10: power of 2, round it up to 32
"""One dimension of a shape is 24."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    total = tl.zeros((16, 24), tl.float32)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
