# error: line 12: cannot read the global `scale`, scale = tl.constexpr(
"""A kernel reads a global that is only annotated as constexpr."""
import torch
import triton
import triton.language as tl

SCALE: tl.constexpr = 2.0


@triton.jit
def kernel(data, n):
    tl.store(data, SCALE)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
