# error: line 10: does not work on, 32 or 64 bits
"""An atomic is applied to int8."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    tl.atomic_add(data.to(tl.pointer_type(tl.int8)), 1)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
