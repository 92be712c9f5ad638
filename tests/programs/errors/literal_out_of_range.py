# error: line 11: 300 is out of range for uint8, 0 to 255
"""A literal does not fit the tile's type."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    small = tl.arange(0, 16).to(tl.uint8)
    y = small + 300


kernel[(1,)](torch.ones(64, device="cuda"), 4)
