# error: line 10: must be one of ".ca"
"""A load is given a store's cache modifier."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data, cache_modifier=".wb")


kernel[(1,)](torch.ones(64, device="cuda"), 4)
