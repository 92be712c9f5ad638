# error: line 10: not defined in kernels, write `tl.abs`
"""A kernel calls Python's abs."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    y = abs(tl.load(data))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
