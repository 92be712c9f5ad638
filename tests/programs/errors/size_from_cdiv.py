# error: line 10: must be a constant, triton.cdiv
"""tl.cdiv of constants is a run-time value."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    lanes = tl.arange(0, tl.cdiv(32, 2))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
