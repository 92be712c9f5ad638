# error: line 11: `bias` (none), if bias is not none
"""An optional argument that is None is used unguarded."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    bias = None
    x = tl.load(bias + tl.arange(0, 16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
