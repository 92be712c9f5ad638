# error: line 11: cannot bitcast, 32 and 16
"""A bitcast goes from 32 to 16 bits."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x.to(tl.int16, bitcast=True)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
