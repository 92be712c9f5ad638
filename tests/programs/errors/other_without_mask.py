# error: line 10: without a `mask`
"""A load has a fill value but no mask."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data, other=0.0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
