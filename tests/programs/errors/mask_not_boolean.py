# error: line 11: must be boolean, lanes != 0
"""A mask is an integer tile."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    lanes = tl.arange(0, 16)
    x = tl.load(data + lanes, mask=lanes)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
