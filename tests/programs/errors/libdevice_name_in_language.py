# error: line 11: triton has no `tl.tanh`, `libdevice.tanh`
"""A function that only libdevice has is looked for in `tl`."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.tanh(x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
