# error: line 11: the product is float32[4, accumulator
"""The accumulator has the wrong type."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 4)[:, None] * 16 + tl.arange(0, 16))
    y = tl.dot(x, x.T, tl.zeros((4, 4), tl.float16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
