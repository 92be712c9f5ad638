# error: line 11: as the axis, tl.minimum(a
"""`tl.min` is taken for `tl.minimum`."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.min(x, x * 2)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
