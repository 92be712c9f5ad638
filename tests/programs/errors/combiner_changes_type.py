# error: line 15: combine function returns float32
"""A combine function turns integers into floats."""
import torch
import triton
import triton.language as tl


@triton.jit
def mean(a, b):
    return (a + b) / 2


@triton.jit
def kernel(data, n):
    y = tl.reduce(tl.arange(0, 16), 0, mean)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
