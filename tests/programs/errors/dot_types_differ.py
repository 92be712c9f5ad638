# error: line 11: one element type, x.to(tl.float16)
"""A dot mixes float32 and float16."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 4)[:, None] * 16 + tl.arange(0, 16))
    y = tl.dot(x, x.T.to(tl.float16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
