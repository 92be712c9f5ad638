# error: line 10: only one of them is signed
"""A signed value is divided by an unsigned one."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    y = n // n.to(tl.uint32)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
