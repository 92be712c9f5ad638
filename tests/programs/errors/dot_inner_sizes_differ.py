# error: line 11: inner sizes, tl.trans(x)
"""The second matrix needs a transpose."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 4)[:, None] * 16 + tl.arange(0, 16))
    y = tl.dot(x, x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
