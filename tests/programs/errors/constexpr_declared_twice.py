# error: line 11: already defined
"""A constexpr is declared twice."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    SIZE: tl.constexpr = 16
    SIZE: tl.constexpr = 32


kernel[(1,)](torch.ones(64, device="cuda"), 4)
