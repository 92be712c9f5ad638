# error: line 14: must return a scalar
import torch
import triton
import triton.language as tl


@triton.jit
def nothing(x):
    return ()


@triton.jit
def kernel(x):
    tl.map_elementwise(nothing, tl.load(x + tl.arange(0, 8)))


kernel[(1,)](torch.ones(8, device="cuda"))
