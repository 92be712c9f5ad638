# error: line 11: as the axis, tl.maximum(a
"""`tl.max` is taken for `tl.maximum`."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.max(x, 0.0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
