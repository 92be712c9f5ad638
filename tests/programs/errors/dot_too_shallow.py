# error: line 11: at least 16
"""The inner size of a dot is 4."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 4)[:, None] * 16 + tl.arange(0, 16))
    y = tl.dot(x.T, x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
