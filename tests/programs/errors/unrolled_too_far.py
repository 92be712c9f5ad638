# error: line 10: too large, use `range`
"""An unrolled loop has a billion passes."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in tl.static_range(10**9): tl.store(data, n + i)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
