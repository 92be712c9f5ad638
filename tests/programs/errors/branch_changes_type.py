# error: line 12: before a run-time `if`, float16[16]
"""A branch changes the type that a variable had before."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    if n > 2:
        x = x.to(tl.float16)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
