# error: line 11: must be a constant, size: tl.constexpr =
"""A plain assignment makes the size a run-time value."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    size = 16
    lanes = tl.arange(0, size)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
