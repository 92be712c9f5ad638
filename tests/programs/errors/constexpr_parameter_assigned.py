# error: line 11: must be a constant, a new name if `block` is already defined
"""Assigning to a constexpr parameter makes it a run-time value."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n, BLOCK: tl.constexpr):
    BLOCK = BLOCK * 2
    lanes = tl.arange(0, BLOCK)


kernel[(1,)](torch.ones(64, device="cuda"), 4, 16)
