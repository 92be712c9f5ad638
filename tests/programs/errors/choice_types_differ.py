# error: line 11: needs one type, tl.where
"""The sides of a run-time conditional expression differ in shape."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x if n > 2 else 0.0


kernel[(1,)](torch.ones(64, device="cuda"), 4)
