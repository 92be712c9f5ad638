# error: line 11: libdevice.tanh takes, got (float16)
"""libdevice has no tanh of float16."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.extra.libdevice.tanh(x.to(tl.float16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
