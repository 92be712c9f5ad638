# error: line 11: do not broadcast, rows[:, cols[none
"""Two ranges are added without making them a column and a row."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    rows, cols = tl.arange(0, 4), tl.arange(0, 16)
    at = rows + cols


kernel[(1,)](torch.ones(64, device="cuda"), 4)
